
// Lays a view over its still picture in JupyterLab, and keeps that picture up to date in the notebook.
// A notebook that is saved at any moment then holds pictures, and no widget that a later kernel lacks.
// This part reaches into JupyterLab's model of the notebook. In other front ends it only says that it is ready.

const checkGap = 500; // milliseconds between looks for a view that has been cleared
const kernelEndings = ["restarting", "autorestarting", "dead"];

const context = (model) => model.widget_manager?.context;
const marker = (model) => `pb-view-${model.get("view")}`;
const memory = (model) => `puzzlebook:${model.get("view")}`;
const display = (data) => ({ output_type: "display_data", data, metadata: {} });
const outputsOf = (model) => [model.get("still"), model.get("picture")].filter(Boolean);

function initialize({ model }) {
  const kernel = context(model)?.sessionContext?.session?.kernel;
  if (kernel && context(model).model?.cells) follow(listening(model, kernel), kernel);
  else model.send({ ready: true });
}

// listening returns the model with its updates taken straight from the kernel. If this script
// has taken over two seconds to load, as on a busy machine, anywidget passes on none of them.
function listening(model, kernel) {
  const state = {};
  const events = new EventTarget();
  const hear = (_, { direction, msg: { header, content } }) => {
    if (direction !== "recv" || header.msg_type !== "comm_msg" || content.comm_id !== model.get("view")) return;
    const changed = content.data.state ?? content.data.content;
    Object.assign(state, changed);
    for (const name of Object.keys(changed)) events.dispatchEvent(new Event(`change:${name}`));
  };
  kernel.anyMessage.connect(hear);
  return {
    ...model,
    get: (name) => state[name] ?? model.get(name),
    on: (event, listener, options) => events.addEventListener(event, listener, options),
    off: (event, listener) => events.removeEventListener(event, listener),
    stopListening: () => kernel.anyMessage.disconnect(hear),
  };
}

async function follow(model, kernel) {
  await context(model).ready;
  if (model.get("live")) putBack(model);
  if (!findOutput(model)) {
    if (!model.get("live")) model.send({ gone: true });
    return model.stopListening();
  }
  model.on("change:still", () => write(model, [model.get("still")]));
  model.on("change:picture", () => write(model, [null, model.get("picture")]));
  model.on("change:live", () => keepLive(model, kernel), { once: true }); // no answer comes for a view that has ended
  model.send({ ready: true, inPlace: true });
}

// keepLive shows the controls until the view, its kernel or its notebook goes.
function keepLive(model, kernel) {
  remember(model);
  const unmount = mountOverStills(model);
  const timer = setInterval(() => {
    if (context(model)?.isDisposed !== false) stop(); // the notebook was closed, and may be opened again
    else if (kernel.isDisposed) end();
    else if (!findOutput(model)) model.send({ gone: true }); // a game would keep the kernel busy for good
  }, checkGap);
  const stop = () => {
    clearInterval(timer);
    model.stopListening();
    unmount();
  };
  const end = () => {
    stop();
    localStorage.removeItem(memory(model));
  };
  model.on("change:last", () => {
    write(model, model.get("last"));
    end();
  });
  kernel.statusChanged.connect((_, status) => kernelEndings.includes(status) && end());
}

// mountOverStills shows the view wherever its still picture is on the page, now or later. It returns a function that ends this.
function mountOverStills(model) {
  const mounts = new Map(); // from the element of an output to what undoes its mount
  const stills = document.getElementsByClassName(marker(model));
  const update = () => {
    for (const [output, undo] of mounts) {
      if (!output.isConnected) undo();
    }
    for (const still of stills) {
      const output = still.closest(".jp-OutputArea-output");
      if (!output || mounts.has(output)) continue;
      const el = document.createElement("div");
      el.className = "jp-OutputArea-output pb-mount";
      output.before(el);
      const stop = render({ model, el });
      mounts.set(output, () => {
        stop();
        el.remove();
        mounts.delete(output);
      });
    }
  };
  const changes = new MutationObserver(update);
  changes.observe(document.body, { childList: true, subtree: true });
  update();
  return () => {
    changes.disconnect();
    mounts.forEach((undo) => undo());
  };
}

function* places(model) {
  const start = `<div class="${marker(model)}">`;
  for (const [position, cell] of [...(context(model)?.model?.cells ?? [])].entries()) {
    for (let index = 0; index < (cell.outputs?.length ?? 0); index++) {
      const page = cell.outputs.get(index).data["text/html"];
      if (typeof page === "string" && page.startsWith(start)) yield { cell, position, index };
    }
  }
}

const findOutput = (model) => places(model).next().value;

// write replaces the view's outputs, but for those that are null. Updates by display ID would not reach a moved cell or a reloaded page.
function write(model, outputs) {
  for (const { cell, index } of [...places(model)]) {
    outputs.forEach((data, i) => data && index + i < cell.outputs.length && cell.outputs.set(index + i, display(data)));
  }
}

function remember(model) {
  const { cell, position } = findOutput(model) ?? {};
  if (!cell) return;
  localStorage.setItem(memory(model), JSON.stringify({ id: cell.id, position, source: cell.sharedModel.getSource() }));
}

// putBack shows the view after a reload, which brings back only what was saved, and may not trust that.
function putBack(model) {
  const book = context(model).model;
  const was = JSON.parse(localStorage.getItem(memory(model)));
  if (!findOutput(model) && was) {
    let cell = [...book.cells].find(({ id }) => id === was.id);
    if (!cell) {
      const position = Math.min(was.position, book.cells.length);
      book.sharedModel.insertCell(position, { cell_type: "code", id: was.id, source: was.source });
      cell = book.cells.get(position);
    }
    if (!cell.puzzlebookPutBack) cell.outputs.clear(); // they are of an earlier run, unless another view has just come back
    cell.puzzlebookPutBack = true;
    outputsOf(model).forEach((data) => cell.outputs.add(display(data)));
  }
  const cell = findOutput(model)?.cell;
  if (!cell) return;
  cell.trusted = true; // all its output comes from this kernel
  write(model, outputsOf(model));
}

export default { initialize, render };

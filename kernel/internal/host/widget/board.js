// Shows the HTML that a cell sends, and sends back the action of each button
// and field. It knows no game's rules.

const widgetView = "application/vnd.jupyter.widget-view+json";
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function initialize({ model }) {
  model.on("change:still", () => rememberCell(model));
  model.on("msg:custom", ({ still }) => end(model, still));
  model.on("comm_live_update", () => end(model, model.get("still"))); // the kernel has restarted
  model.send({ ready: true });
  if (model.get("still")) putBack(model);
}

function render({ model, el }) {
  const root = el.appendChild(document.createElement("div"));
  root.className = "pb-live";
  root.tabIndex = -1; // a click between the controls keeps the keyboard here
  const send = (action) => model.send({ action });
  const draw = () => {
    const next = document.createElement("div");
    next.innerHTML = model.get("html");
    const hadFocus = root.contains(document.activeElement);
    const stop = root.querySelector('.pb-square[tabindex="0"]');
    morph(root, next);
    setTabStop(root, root.contains(stop) ? stop : null);
    if (hadFocus && !root.contains(document.activeElement)) focusBoard(root);
  };
  model.on("change:html", draw);
  draw();

  root.addEventListener("click", ({ target }) => {
    const button = target.closest("button[data-action]");
    if (!button || button.hasAttribute("aria-disabled")) return;
    send(button.dataset.action);
    if (button.dataset.action === "done") moveOn(root);
  });
  root.addEventListener("change", ({ target }) => {
    if (!target.matches(".pb-field")) submit(target, send);
  });
  root.addEventListener("focusin", ({ target }) => {
    if (target.matches(".pb-square")) setTabStop(root, target);
    if (target.matches("input")) target.select();
  });
  root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    event.stopPropagation(); // or JupyterLab would cut the cell for an x
    const key = event.shiftKey && event.key === "Enter" ? "Shift-Enter" : event.key;
    if (pressKey(root, event.target, key, send)) event.preventDefault();
  });

  const appeared = new IntersectionObserver(() => {
    if (!root.offsetParent) return;
    appeared.disconnect();
    focusBoard(root);
  });
  appeared.observe(root);
  return () => {
    appeared.disconnect();
    // A board that was cleared or deleted would keep the kernel busy for good.
    setTimeout(() => notebook(model) && !findOutput(model) && !model.get("ended") && send("done"), 500);
  };
}

// pressKey reports whether it has used the key.
function pressKey(root, target, key, send) {
  if (key === "Escape") {
    root.closest(".jp-Cell")?.focus();
    return true;
  }
  if (target.matches("input") && key !== "Shift-Enter") {
    if (key === "Enter") submit(target, send);
    return key === "Enter";
  }
  if (key in arrows) {
    neighbour(root, target, arrows[key])?.focus();
    return true;
  }
  const button = [...root.querySelectorAll("[data-key]")].find((b) => b.dataset.key.toLowerCase() === key.toLowerCase());
  button?.click();
  return Boolean(button);
}

// submit sends a field's text. The field shows the game's own value again until the cell has taken the new one.
function submit(input, send) {
  if (input.value === input.defaultValue) return;
  send(`${input.dataset.action} ${input.value}`);
  input.value = input.defaultValue;
}

// neighbour returns the nearest button in a direction, and prefers those straight ahead.
function neighbour(root, from, [dx, dy]) {
  const centre = (element) => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [fromX, fromY] = centre(from);
  let nearest = null;
  let least = Infinity;
  for (const button of root.querySelectorAll("button")) {
    const [x, y] = centre(button);
    const ahead = (x - fromX) * dx + (y - fromY) * dy;
    const aside = Math.abs((x - fromX) * dy + (y - fromY) * dx);
    if (ahead > 4 && ahead + 2 * aside < least) [nearest, least] = [button, ahead + 2 * aside];
  }
  return nearest;
}

// setTabStop makes Tab stop once on a board, not on each square.
function setTabStop(root, stop) {
  const squares = root.querySelectorAll(".pb-square");
  for (const square of squares) square.tabIndex = square === (stop ?? squares[0]) ? 0 : -1;
}

function focusBoard(root) {
  root.querySelector('.pb-square[tabindex="0"], .pb-number')?.focus();
}

// moveOn selects the next cell, so that Shift-Enter does not start the game again.
function moveOn(root) {
  const cell = root.closest(".jp-Cell");
  (cell?.nextElementSibling ?? cell)?.focus({ preventScroll: true });
}

// morph makes node like next. It keeps the elements that it can, and with them the focus and half-typed text.
function morph(node, next) {
  const [olds, news] = [[...node.childNodes], [...next.childNodes]];
  olds.slice(news.length).forEach((old) => old.remove());
  news.forEach((fresh, i) => {
    const old = olds[i];
    if (!old) return node.append(fresh);
    if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.data !== fresh.data) old.data = fresh.data;
      return;
    }
    if (old.nodeName === "INPUT" && old.defaultValue !== fresh.defaultValue) old.value = fresh.value;
    for (const name of old.getAttributeNames()) {
      if (name !== "tabindex" && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    morph(old, fresh);
  });
}

// The rest reaches into JupyterLab's model of the notebook, and does nothing in other front ends.

const notebook = (model) => model.widget_manager?.context?.model;
const memory = (model) => `puzzlebook:${model.widget_manager?.context?.path}:${model.get("board")}`;
const display = (data) => ({ output_type: "display_data", data, metadata: {} });

function findOutput(model) {
  for (const [position, cell] of [...(notebook(model)?.cells ?? [])].entries()) {
    for (let index = 0; index < (cell.outputs?.length ?? 0); index++) {
      if (cell.outputs.get(index).data[widgetView]?.model_id === model.get("board")) return { cell, position, index };
    }
  }
  return null;
}

function end(model, still) {
  const place = findOutput(model);
  model.set("ended", true);
  place?.cell.outputs.set(place.index, display(still));
  localStorage.removeItem(memory(model));
}

function rememberCell(model) {
  const place = findOutput(model);
  if (!place) return;
  const { cell, position } = place;
  localStorage.setItem(memory(model), JSON.stringify({ id: cell.id, position, source: cell.sharedModel.getSource() }));
}

// putBack shows the board after a reload, which brings back only what was saved, and may not trust that.
async function putBack(model) {
  await model.widget_manager?.context?.ready;
  const book = notebook(model);
  let cell = findOutput(model)?.cell;
  const was = JSON.parse(localStorage.getItem(memory(model)));
  if (!cell && book && was) {
    cell = [...book.cells].find(({ id }) => id === was.id);
    if (!cell) {
      const position = Math.min(was.position, book.cells.length);
      book.sharedModel.insertCell(position, { cell_type: "code", id: was.id, source: was.source });
      cell = book.cells.get(position);
    }
    cell.outputs.clear();
    cell.outputs.add(display({ ...model.get("still"), [widgetView]: { model_id: model.get("board"), version_major: 2, version_minor: 0 } }));
  }
  if (cell) cell.trusted = true; // all its output comes from the run in progress
}

export default { initialize, render };

/* global connect, driveOf, mendNotebooks, Notice, saveInTurn, Store, writtenFor */

const base = new URL(".", document.currentScript.src);

// A browser would go on using its copy of the site's files, and of their list, for hours after they are published again.
const plainFetch = fetch;
const published = ["../../files/", "../../api/contents/"].map((path) => new URL(path, base).href);
globalThis.fetch = (url, options) => {
  const isPublished = typeof url === "string" && published.some((start) => new URL(url, location).href.startsWith(start));
  return plainFetch(url, isPublished ? { cache: "no-cache", ...options } : options);
};

// openSite fetches what all of a page's kernels share, and returns the methods that they call.
async function openSite(notice) {
  const response = await fetch(new URL("index.json", base), { cache: "no-cache" });
  if (!response.ok) throw new Error(`the server says ${response.status}`);
  const text = await response.text();
  const index = JSON.parse(text);
  if (index.Worker + index.Kernel !== writtenFor) {
    await fetch(new URL("extension.js", base), { cache: "reload" });
    throw new Error("the site has changed, so reload the page");
  }
  const store = new Store(base, index.Sizes, (progress) => notice.progress(progress));
  const modules = new Map();
  async function compiled(name) {
    await store.compressed(name); // which alone can fail
    if (!modules.has(name)) modules.set(name, store.bytes(name).then(WebAssembly.compile));
    return modules.get(name);
  }
  const [script, kernel] = await Promise.all([store.bytes(index.Worker), compiled(index.Kernel)]);
  for (const name of [index.Compile, index.Link]) compiled(name).catch(() => {}); // a cell tries again
  const scriptURL = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

  const tools = connect(new Worker(scriptURL), {});
  const given = new Set();
  let turn = Promise.resolve();
  async function runTool(job) {
    const give = async (name) => {
      await tools("put", `/packages/${name}`, await store.bytes(name));
      given.add(name);
    };
    const [module] = await Promise.all([compiled(job.file), ...job.archives.filter((name) => !given.has(name)).map(give)]);
    return tools("tool", module, job);
  }
  const methods = {
    fetch: async (names) => void (await Promise.all(names.map((name) => store.compressed(name)))),
    download: (name) => store.bytes(name),
    recall: (key) => store.recall(key),
    remember: (key, program) => store.remember(key, program),
    tool: (job) => (turn = turn.catch(() => {}).then(() => runTool(job))),
  };
  return { scriptURL, kernel, index: text, methods, store };
}

function activate({ Signal, Widget }, app, specs, client) {
  const notice = new Notice(async () => {
    const open = [app.shell.currentWidget, ...app.shell.widgets("main")].find((widget) => widget?.context && widget.isVisible);
    if (!open) return notice.say("Open a notebook first.");
    await open.context.save();
    await open.context.download();
  });
  app.shell.add(new Widget({ node: notice.node }), "header");
  mendNotebooks(app.serviceManager.contents);
  for (const factory of ["Notebook", "Editor"]) app.docRegistry.addWidgetExtension(factory, { createNew: saveInTurn });
  const drive = driveOf(app.serviceManager.contents);
  const kernels = new Map();
  let opening, store;

  // The reader's work comes before the programs that share its quota.
  const save = app.serviceManager.contents.save.bind(app.serviceManager.contents);
  app.serviceManager.contents.save = (...args) =>
    save(...args).catch(async (cause) => {
      if (cause.name !== "QuotaExceededError" || !store) throw cause;
      await store.forgetPrograms();
      return save(...args);
    });

  // A Kernel only carries messages. It takes each at once, so that a click need not wait for a cell.
  class Kernel {
    ready = Promise.resolve();
    disposed = new Signal(this);
    isDisposed = false;
    #worker;
    #call;
    #send;
    #session;

    constructor({ id, name, location, sendMessage }) {
      Object.assign(this, { id, name, location });
      this.#send = sendMessage;
      this.#call = this.#start();
      kernels.set(id, this);
    }

    async #start() {
      const site = await (opening ??= notice.persist(() => openSite(notice)));
      store = site.store;
      if (this.isDisposed) return () => {};
      this.#worker = new Worker(site.scriptURL);
      const call = connect(this.#worker, {
        ...site.methods,
        drive: (method, ...args) => drive[method](...args),
        send: (text) => this.#post(JSON.parse(text)),
      });
      await app.serviceManager.sessions.refreshRunning();
      const notebook = [...app.serviceManager.sessions.running()].find((session) => session.kernel?.id === this.id)?.path ?? "";
      const env = ["HOME=/drive", `JPY_SESSION_NAME=${notebook}`];
      const dir = this.location ? `/drive/${this.location}` : "/drive";
      call("kernel", { module: site.kernel, index: site.index, env, dir }).then((lastWords) => {
        notice.say(`The kernel has stopped (${lastWords.trim()}). Restart it from the Kernel menu.`);
        const header = { msg_id: `${this.id}-dead`, msg_type: "status", username: "kernel", version: "5.4" };
        this.#post({ channel: "iopub", header, parent_header: {}, metadata: {}, content: { execution_state: "dead" } });
      });
      return call;
    }

    // JupyterLite routes a message by the session in its own header, which has to be a client's.
    #post(message) {
      message.header.session = message.parent_header.session ?? this.#session;
      if (message.header.session && !this.isDisposed) this.#send(message);
    }

    async handleMessage(message) {
      this.#session = message.header.session;
      this.#call.then((call) => call("message", JSON.stringify(message)));
    }

    interrupt() {
      const header = { msg_id: `${this.id}-${Date.now()}`, msg_type: "interrupt_request", session: this.#session, username: "", version: "5.4" };
      return this.handleMessage({ channel: "control", header, parent_header: {}, metadata: {}, content: {} });
    }

    dispose() {
      if (this.isDisposed) return;
      this.isDisposed = true;
      this.#worker?.terminate(); // and with it the workers of its programs
      kernels.delete(this.id);
      this.disposed.emit();
    }
  }

  // JupyterLite's own interrupt only drops the cells that wait, and tells no kernel.
  client.interrupt = async (id) => kernels.get(id)?.interrupt();
  const logo = new URL("logo.svg", base).href;
  specs.register({
    spec: { name: "puzzlebook", display_name: "Go (Puzzlebook)", language: "go", argv: [], resources: { "logo-svg": logo } },
    create: async (options) => new Kernel(options),
  });
}

// This is what a bundler would write for an extension of JupyterLab.
let sharedScope;
const shared = async (name) => (await Object.values(sharedScope[name])[0].get())();
(globalThis._JUPYTERLAB ??= {}).puzzlebook = {
  init: (scope) => (sharedScope = scope),
  async get() {
    const [lite, signaling, widgets] = await Promise.all(["@jupyterlite/services", "@lumino/signaling", "@lumino/widgets"].map(shared));
    const plugin = {
      id: "puzzlebook:kernel",
      autoStart: true,
      requires: [lite.IKernelSpecs, lite.IKernelClient],
      activate: (...args) => activate({ ...signaling, ...widgets }, ...args),
    };
    return () => ({ __esModule: true, default: plugin });
  },
};

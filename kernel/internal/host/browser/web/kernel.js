/* global Descriptors, Files, Process, runGo */
/* exported Queue, serveKernel */

// A Queue hands over items to one reader, which waits when there is none.
class Queue {
  items = [];
  #wake = () => {};

  push(item) {
    this.items.push(item);
    this.#wake();
  }

  async next() {
    while (this.items.length === 0) await new Promise((resolve) => (this.#wake = resolve));
    return this.items.shift();
  }
}

// The key and the module of the program at each path. Its runs, and a check's copies of it, share what the browser has compiled.
const modules = new Map();

// spawn gives Go a Process, and what it does to its devices as a row of events.
async function spawn(files, args, env, dir, paths) {
  const events = new Queue();
  const deviceAt = (device) => ({
    read: (length) => (length === 0 ? new Uint8Array() : new Promise((answer) => events.push({ kind: "read", device, length, answer }))),
    write: (bytes) => new Promise((taken) => events.push({ kind: "write", device, bytes, taken })),
  });
  await files.findFolder(dir).catch(() => Promise.reject(new Error(`the working folder ${dir} is gone: choose another with %cd`)));
  const job = { module: await modules.get(args[0]).module, args, env, dir };
  const process = new Process(files, job, Object.fromEntries(paths.map((path) => [path, deviceAt(path)])));
  process.ended.then((code) => events.push({ kind: code === null ? "killed" : "exited", code }));
  return {
    kill: () => process.kill(),
    async next() {
      const event = await events.next();
      event.taken?.();
      return event;
    },
  };
}

// serveKernel runs the kernel, with the host that host_js.go calls. It returns its last words.
function serveKernel(page, messages, { module, index, env, dir }) {
  const files = new Files((...args) => page("drive", ...args));
  globalThis.host = {
    index,
    send: (message) => page("send", message),
    receive: () => messages.next(),
    spawn: (...args) => spawn(files, ...args),
    fetch: (names) => page("fetch", names),
    download: (name) => page("download", name),
    async tool(job) {
      const inputs = await Promise.all(job.inputs.map(async (path) => [path, await files.read(path)]));
      const { output, ...result } = await page("tool", { ...job, inputs });
      if (output) files.put(job.output, output);
      return result;
    },
    remember(key, path) {
      const program = files.read(path);
      modules.set(path, { key, module: program.then(WebAssembly.compile) });
      setTimeout(async () => page("remember", key, new Blob([await program])), 400); // by when most cells have ended
    },
    async recall(key, path) {
      if (modules.get(path)?.key === key) return true;
      const program = await page("recall", key);
      const headers = { "Content-Type": "application/wasm" };
      // What cannot be read is built again.
      const module = program && (await WebAssembly.compileStreaming(new Response(program, { headers })).catch(() => null));
      if (module) modules.set(path, { key, module });
      return Boolean(module);
    },
  };
  let lastWords = "";
  const log = {
    write(bytes) {
      const text = new TextDecoder().decode(bytes);
      console.log(text);
      lastWords = /^(panic|fatal error): .*/m.exec(lastWords)?.[0] ?? text;
    },
  };
  const descriptors = new Descriptors(files, { "/dev/stdout": log, "/dev/stderr": log });
  return new Promise((resolve) => {
    runGo(module, { args: ["kernel"], env, dir, server: true }, (...call) => descriptors.call(...call), () => resolve(lastWords));
  });
}

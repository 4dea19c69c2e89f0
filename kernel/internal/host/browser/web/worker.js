/* global connect, Descriptors, Files, Queue, runGo, serveKernel */

// A worker becomes the kernel, the tools or a program by the first call that it gets.
const inbox = new Queue();
const toolFiles = new Files();

const caller = connect(self, {
  kernel: (options) => serveKernel(caller, inbox, options),
  message: (message) => inbox.push(message),

  put: (path, data) => toolFiles.put(path, data),
  async tool(module, job) {
    for (const [path, data] of job.inputs) toolFiles.put(path, data);
    toolFiles.put(job.output, new Uint8Array());
    let said = "";
    const decoder = new TextDecoder();
    const log = { write: (bytes) => (said += decoder.decode(bytes, { stream: true })) };
    const descriptors = new Descriptors(toolFiles, { "/dev/stdout": log, "/dev/stderr": log });
    const code = await new Promise((exit) => runGo(module, job, (...call) => descriptors.call(...call), exit));
    return { code, said, output: code === 0 ? await toolFiles.read(job.output) : null };
  },

  run({ module, ...job }) {
    // net/http calls this.
    globalThis.fetch = () => Promise.reject(new Error("a cell on this site has no network: run this notebook with puzzlebook lab"));
    runGo(module, job, (...call) => caller("system", ...call), (code) => caller("exit", code));
  },
});

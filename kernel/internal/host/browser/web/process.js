/* global connect, failure, Descriptors, openFlags */
/* exported Process */

// A worker takes a while to start, so one always waits.
let spareWorker;

// A Process is a cell's program, as the kernel's worker sees it. Its calls take effect in the order in which it makes them.
class Process {
  #worker = spareWorker ?? new Worker(location.href);
  #files;
  #descriptors;
  #turn = Promise.resolve();
  #copies = new Map();
  #failed = false;
  #saving = false;
  #resolve;
  // ended gives the exit status, or null after a kill.
  ended = new Promise((resolve) => (this.#resolve = resolve));

  // job has a WebAssembly module, args, env and dir.
  constructor(files, job, devices) {
    this.#files = files;
    this.#descriptors = new Descriptors(files, devices);
    const special = {
      // Go cannot wait for an answer to this, so it cannot be given an error.
      chdir: (dir) => this.#inTurn(() => files.findFolder(dir).catch(() => this.#fail(`chdir ${dir}: no such folder`))),
      fork: (env, output, dir) => this.#fork({ ...job, env, dir }, output),
      kill: (output) => this.#copies.get(output)?.kill(),
    };
    const call = connect(this.#worker, {
      system: (name, ...args) => (special[name] ? special[name](...args) : this.#call(name, args)),
      exit: (code) => this.#end(code),
    });
    this.#worker.onerror = (event) => this.#fail(event.message ?? "the browser cannot start a worker");
    call("run", job).catch(() => {}); // as onerror has said
    spareWorker = new Worker(location.href);
  }

  #inTurn(step) {
    const result = this.#turn.then(() => (this.#failed ? Promise.reject(failure("EIO")) : step()));
    this.#turn = result.catch(() => {});
    return result;
  }

  // A device may take for ever to answer, so the next call waits only until it has been asked.
  async #call(name, args) {
    if (name === "write") this.#saveSoon();
    const { answer } = await this.#inTurn(async () => {
      const waits = this.#descriptors.isDevice(args[0]);
      const answer = this.#descriptors.call(name, ...args);
      return { answer: waits ? answer : await answer };
    });
    return answer;
  }

  // The program of a slider or a game may hold a file open until the tab is closed.
  #saveSoon() {
    if (this.#saving) return;
    this.#saving = true;
    setTimeout(() => {
      this.#saving = false;
      this.#inTurn(() => this.#descriptors.saveAll()).catch((cause) => this.#fail(`a file could not be saved: ${cause.message}`));
    }, 1000);
  }

  // #fork runs a copy of the program, which prints to a file.
  async #fork(job, output) {
    const fd = await this.#call("open", [output, openFlags.O_WRONLY | openFlags.O_APPEND]);
    const log = { write: (bytes) => this.#descriptors.write(fd, bytes, null) };
    const copy = new Process(this.#files, job, { "/dev/stdout": log, "/dev/stderr": log });
    this.#copies.set(output, copy);
    const code = await copy.ended;
    this.#copies.delete(output);
    await this.#call("close", [fd]);
    return code;
  }

  #complain(text) {
    this.#descriptors.write(2, new TextEncoder().encode(`${text}\n`));
  }

  #fail(text) {
    if (this.#failed) return;
    this.#complain(text);
    this.#failed = true;
    this.#end(1);
  }

  kill() {
    this.#end(null);
  }

  #end(code) {
    this.#worker.terminate();
    for (const copy of this.#copies.values()) copy.kill();
    this.#turn = this.#turn.then(async () => {
      try {
        await this.#descriptors.saveAll();
      } catch (cause) {
        this.#complain(`a file could not be saved: ${cause.message}`);
        code ||= 1;
      }
      this.#resolve(code);
    });
  }
}

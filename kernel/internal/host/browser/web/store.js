/* exported Store */

// A Store downloads the site's files and keeps them, and the programs built from them, in IndexedDB:
// the Cache API needs HTTPS, which a school's own server may lack. What cannot be kept is fetched or built again.
class Store {
  #base;
  #sizes;
  #report;
  #database;
  #files = new Map();
  #progress = { done: 0, total: 0 };
  // For programs. It must hold a whole lesson's, or Run All drops each before it is used again.
  #room = 800e6;

  // report takes the bytes done and the total, of the downloads under way.
  constructor(base, sizes, report) {
    [this.#base, this.#sizes, this.#report] = [base, sizes, report];
    this.#database = new Promise((resolve, reject) => {
      const request = indexedDB.open(`Puzzlebook cache - ${base}`, 1);
      request.onupgradeneeded = () => ["files", "programs", "uses"].forEach((name) => request.result.createObjectStore(name));
      request.onsuccess = () => resolve(request.result);
      request.onerror = reject;
    });
    this.#try("files", "getAllKeys").then((names = []) => {
      for (const name of names.filter((name) => !(name in sizes))) this.#try("files", "delete", name);
    });
  }

  async #try(table, method, ...args) {
    try {
      const transaction = (await this.#database).transaction(table, method.startsWith("get") ? "readonly" : "readwrite");
      const request = transaction.objectStore(table)[method](...args);
      await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
      return request.result;
    } catch {
      return undefined;
    }
  }

  async #download(name) {
    const size = this.#sizes[name];
    let done = 0;
    const advance = (bytes, total = 0) => {
      this.#progress.done += bytes;
      this.#progress.total += total;
      if (this.#progress.done === this.#progress.total) this.#progress = { done: 0, total: 0 };
      this.#report(this.#progress);
    };
    advance(0, size);
    try {
      const response = await fetch(new URL(name, this.#base), { cache: "no-store" });
      if (response.status === 404) throw new Error("the site has changed, so reload the page");
      if (!response.ok) throw new Error(`the server says ${response.status}`);
      const data = new Uint8Array(size);
      for (let reader = response.body.getReader(), chunk; (chunk = (await reader.read()).value); done += chunk.length) {
        data.set(chunk, done);
        advance(chunk.length);
      }
      if (done !== size) throw new Error("it was cut short");
      this.#try("files", "put", data, name);
      return data;
    } finally {
      advance(size - done);
    }
  }

  // compressed holds on to a file, so that a later use of it cannot fail.
  compressed(name) {
    if (!this.#files.has(name)) {
      const failed = (cause) => {
        this.#files.delete(name);
        throw new Error(`a download from this site failed (${cause.message}): check the network, and try again`);
      };
      this.#files.set(name, this.#try("files", "get", name).then((kept) => kept ?? this.#download(name).catch(failed)));
    }
    return this.#files.get(name);
  }

  async bytes(name) {
    const stream = new Response(await this.compressed(name)).body.pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  }

  // A program is a Blob, which passes between workers without a copy.
  async recall(key) {
    const program = await this.#try("programs", "get", key);
    if (program) this.#try("uses", "put", { key, size: program.size, time: Date.now() }, key);
    return program;
  }

  async forgetPrograms() {
    await Promise.all(["programs", "uses"].map((table) => this.#try(table, "clear")));
  }

  async remember(key, program) {
    await this.#try("uses", "put", { key, size: program.size, time: Date.now() }, key);
    const kept = await this.#try("programs", "put", program, key);
    const uses = (await this.#try("uses", "getAll")) ?? [];
    // The browser's quota is reached, and the newest programs should stay.
    if (!kept) this.#room = uses.reduce((total, use) => total + use.size, 0) / 2;
    let total = 0;
    for (const use of uses.sort((a, b) => b.time - a.time)) {
      if ((total += use.size) <= this.#room) continue;
      await this.#try("programs", "delete", use.key);
      await this.#try("uses", "delete", use.key);
    }
  }
}

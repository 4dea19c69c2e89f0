/* global failure */
/* exported Files, parentOf */

const parentOf = (path) => path.slice(0, path.lastIndexOf("/")) || "/";

// Files is a file system in memory, with absolute, clean paths. What lies under /drive is only a copy of
// JupyterLite's files: each use of a path looks there again, and a changed file is saved there when it is closed or left a while.
class Files {
  #nodes = new Map();
  #lastInode = 0;
  #drive;

  // drive calls a function of drive.js. Without it, /drive is a folder like any other.
  constructor(drive) {
    this.#drive = drive;
    for (const path of ["/", "/tmp", "/drive"]) this.#add(path, true);
  }

  #add(path, folder) {
    const node = { path, folder, inode: ++this.#lastInode, data: new Uint8Array(), size: 0, modified: Date.now() };
    this.#nodes.set(path, node);
    return node;
  }

  #onDrive(path) {
    return this.#drive && `${path}/`.startsWith("/drive/");
  }

  #ask(method, path, ...args) {
    return this.#drive(method, path.slice("/drive/".length), ...args);
  }

  async #lookUp(path) {
    let node = this.#nodes.get(path);
    if (!this.#onDrive(path) || path === "/drive" || node?.changed) return node;
    const found = await this.#ask("stat", path);
    if (!found) {
      this.#nodes.delete(path);
      return undefined;
    }
    if (node?.folder !== found.folder) node = this.#add(path, found.folder);
    if (node.version !== found.modified) Object.assign(node, found, { version: found.modified, outdated: !found.folder });
    return node;
  }

  async find(path) {
    const node = await this.#lookUp(path);
    if (!node) throw failure("ENOENT");
    return node;
  }

  async findFolder(path) {
    if (!(await this.find(path)).folder) throw failure("ENOTDIR");
  }

  // open returns a node whose data is up to date.
  async open(path, { create, exclusive }) {
    const node = await this.#lookUp(path);
    if (node && create && exclusive) throw failure("EEXIST");
    if (!node && !create) throw failure("ENOENT");
    if (node?.outdated) {
      const data = await this.#ask("read", path);
      Object.assign(node, { data, size: data.length, outdated: false });
    }
    return node ?? this.#create(path, false);
  }

  async #create(path, folder) {
    await this.findFolder(parentOf(path));
    const node = Object.assign(this.#add(path, folder), { changed: true });
    await this.save(node);
    return node;
  }

  resize(node, size) {
    if (size > node.data.length) {
      const data = new Uint8Array(Math.max(size, 2 * node.data.length));
      data.set(node.data);
      node.data = data;
    }
    node.data.fill(0, size, node.size);
    Object.assign(node, { size, changed: true, modified: Date.now() });
  }

  async save(node) {
    if (!node.changed || this.#nodes.get(node.path) !== node) return;
    node.changed = false;
    if (!this.#onDrive(node.path)) return;
    try {
      node.version = await this.#ask("write", node.path, node.folder ? null : node.data.slice(0, node.size));
    } catch (cause) {
      node.version = undefined; // so that nothing reads what was not saved
      throw cause;
    }
  }

  async read(path) {
    const node = await this.open(path, {});
    return node.data.slice(0, node.size);
  }

  // put sets a file that is not on the drive, and makes its folder.
  put(path, data) {
    for (let folder = parentOf(path); !this.#nodes.has(folder); folder = parentOf(folder)) this.#add(folder, true);
    Object.assign(this.#add(path, false), { data, size: data.length });
  }

  async mkdir(path) {
    if (await this.#lookUp(path)) throw failure("EEXIST");
    await this.#create(path, true);
  }

  async list(path) {
    await this.findFolder(path);
    if (this.#onDrive(path)) return this.#ask("list", path);
    const children = [...this.#nodes.keys()].filter((other) => other !== "/" && parentOf(other) === path);
    return children.map((child) => child.slice(child.lastIndexOf("/") + 1));
  }

  async remove(path, folder) {
    if ((await this.find(path)).folder !== folder) throw failure(folder ? "ENOTDIR" : "EISDIR");
    if (path === "/drive") throw failure("EBUSY");
    if (folder && (await this.list(path)).length > 0) throw failure("ENOTEMPTY");
    if (this.#onDrive(path)) await this.#ask("remove", path);
    this.#nodes.delete(path);
  }

  async rename(from, to) {
    const node = await this.open(from, {});
    if (from === to) return;
    if (to.startsWith(`${from}/`)) throw failure("EINVAL");
    if (node.folder) {
      await this.mkdir(to);
      for (const name of await this.list(from)) await this.rename(`${from}/${name}`, `${to}/${name}`);
      return this.remove(from, true);
    }
    await this.findFolder(parentOf(to));
    const replaced = (await this.#lookUp(to)) && (await this.open(to, {}));
    if (replaced?.folder) throw failure("EISDIR");
    const place = (file, path) => {
      this.#nodes.set(path, Object.assign(file, { path, changed: true }));
      return this.save(file);
    };
    this.#nodes.delete(from);
    await place(node, to).catch((cause) => {
      this.#nodes.delete(to);
      this.#nodes.set(from, Object.assign(node, { path: from }));
      throw cause;
    });
    try {
      if (this.#onDrive(from)) await this.#ask("remove", from);
    } catch (cause) {
      await (replaced ? place(replaced, to) : this.remove(to, false)); // one of the site's own files cannot be moved
      throw cause;
    }
  }
}

/* global failure */
/* exported Descriptors, openFlags */

// These are the values of Go's own flags under GOOS=js.
const openFlags = { O_WRONLY: 0o1, O_RDWR: 0o2, O_CREAT: 0o100, O_EXCL: 0o200, O_TRUNC: 0o1000, O_APPEND: 0o2000, O_DIRECTORY: 0o20000 };

// Descriptors answers the system calls of one program. Each method is named as in Go's syscall/fs_js.go.
class Descriptors {
  #files;
  #devices;
  #open = new Map();
  #next = 0;

  // A device has read(length) and write(bytes), and is known by its path.
  constructor(files, devices) {
    this.#files = files;
    this.#devices = { "/dev/null": { read: () => new Uint8Array(), write() {} }, ...devices };
    for (const path of ["/dev/stdin", "/dev/stdout", "/dev/stderr"]) {
      this.#add({ device: this.#devices[path] ?? this.#devices["/dev/null"] });
    }
  }

  #add(file) {
    this.#open.set(this.#next, file);
    return this.#next++;
  }

  #file(fd) {
    if (!this.#open.has(fd)) throw failure("EBADF");
    return this.#open.get(fd);
  }

  // As on Linux, /proc/self/fd/N stands for an open file.
  #named(path) {
    return this.#open.get(Number(/^\/proc\/self\/fd\/(\d+)$/.exec(path)?.[1]));
  }

  call(name, ...args) {
    if (!this[name]) throw failure("ENOSYS");
    return this[name](...args);
  }

  isDevice(fd) {
    return Boolean(this.#open.get(fd)?.device);
  }

  async open(path, flags) {
    if (this.#devices[path]) return this.#add({ device: this.#devices[path] });
    if (this.#named(path)) return this.#add(this.#named(path));
    const node = await this.#files.open(path, { create: flags & openFlags.O_CREAT, exclusive: flags & openFlags.O_EXCL });
    const writable = flags & (openFlags.O_WRONLY | openFlags.O_RDWR);
    if (node.folder && writable) throw failure("EISDIR");
    if (!node.folder && flags & openFlags.O_DIRECTORY) throw failure("ENOTDIR");
    if (writable && flags & openFlags.O_TRUNC) this.#files.resize(node, 0);
    return this.#add({ node, flags, writable, position: 0 });
  }

  read(fd, length, position) {
    const file = this.#file(fd);
    if (file.device) return file.device.read(length);
    if (file.node.folder) throw failure("EISDIR");
    if (file.flags & openFlags.O_WRONLY) throw failure("EBADF");
    const start = position ?? file.position;
    const bytes = file.node.data.slice(start, Math.min(start + length, file.node.size));
    if (position === null) file.position += bytes.length;
    return bytes;
  }

  write(fd, bytes, position) {
    const file = this.#file(fd);
    if (file.device) return file.device.write(bytes);
    if (!file.writable) throw failure("EBADF");
    const start = file.flags & openFlags.O_APPEND ? file.node.size : (position ?? file.position);
    this.#files.resize(file.node, Math.max(file.node.size, start + bytes.length));
    file.node.data.set(bytes, start);
    if (position === null) file.position = start + bytes.length;
  }

  async fsync(fd) {
    if (!this.isDevice(fd)) await this.#files.save(this.#file(fd).node);
  }

  async close(fd) {
    try {
      await this.fsync(fd);
    } finally {
      this.#open.delete(fd);
    }
  }

  async saveAll() {
    await Promise.all([...this.#open.keys()].map((fd) => this.fsync(fd)));
  }

  ftruncate(fd, size) {
    if (!this.#file(fd).writable) throw failure("EINVAL");
    this.#files.resize(this.#file(fd).node, size);
  }

  async truncate(path, size) {
    const fd = await this.open(path, openFlags.O_WRONLY);
    this.ftruncate(fd, size);
    await this.close(fd);
  }

  // Go has no fcntl here, so rdev, which only a device would need, tells package persist how a file was opened.
  #status({ node, flags = 0 }) {
    const { inode = 0, size = 0, modified = 0, folder, permissions = folder ? 0o755 : 0o644 } = node ?? {};
    const mode = (node ? (folder ? 0o040000 : 0o100000) : 0o020000) | permissions;
    const times = { atimeMs: modified, mtimeMs: modified, ctimeMs: modified };
    return { dev: 1, ino: inode, mode, nlink: 1, uid: 0, gid: 0, rdev: flags, size, blksize: 4096, blocks: Math.ceil(size / 512), ...times };
  }

  fstat(fd) {
    return this.#status(this.#file(fd));
  }

  async stat(path) {
    return this.#status(this.#devices[path] ? {} : { node: await this.#files.find(path) });
  }

  lstat(path) {
    return this.stat(path);
  }

  async readlink(path) {
    if (this.#named(path)?.node) return this.#named(path).node.path;
    await this.#files.find(path);
    throw failure("EINVAL");
  }

  fchmod(fd, mode) {
    Object.assign(this.#file(fd).node ?? {}, { permissions: mode & 0o777 });
  }

  async chmod(path, mode) {
    (await this.#files.find(path)).permissions = mode & 0o777;
  }

  async utimes(path, _, seconds) {
    (await this.#files.find(path)).modified = 1000 * seconds;
  }

  mkdir(path) {
    return this.#files.mkdir(path);
  }

  readdir(path) {
    return this.#files.list(path);
  }

  rename(from, to) {
    return this.#files.rename(from, to);
  }

  unlink(path) {
    return this.#files.remove(path, false);
  }

  rmdir(path) {
    return this.#files.remove(path, true);
  }
}

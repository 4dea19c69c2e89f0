/* global Go, failure, openFlags */
/* exported runGo */

// How many of the arguments of each of Go's system calls are paths.
const pathCounts = {
  close: 0, fchmod: 0, fchown: 0, fstat: 0, fsync: 0, ftruncate: 0, link: 2, rename: 2, symlink: 2,
  chmod: 1, chown: 1, lchown: 1, lstat: 1, mkdir: 1, open: 1, readdir: 1, readlink: 1, rmdir: 1, stat: 1, truncate: 1, unlink: 1, utimes: 1,
};

// A print does not wait for its answer until this many are under way.
const printsAhead = 500;

// runGo runs one Go program in this worker, with system(name, ...args) for its system calls, and calls exit with its status.
// Unless the program is a server, it is told of a deadlock once it has nothing to wait for.
async function runGo(module, { args, env, dir, server }, system, exit) {
  const go = new Go();
  let awaited = 0;
  let prints = 0;
  let runtimeText = [];

  function resolve(path) {
    const names = [];
    for (const name of (path.startsWith("/") ? path : `${dir}/${path}`).split("/")) {
      if (name === "..") names.pop();
      else if (name !== "" && name !== ".") names.push(name);
    }
    return `/${names.join("/")}`;
  }

  async function print(fd, bytes) {
    prints++;
    try {
      await system("write", fd, bytes, null);
    } finally {
      prints--;
    }
  }

  // The runtime writes a line in many pieces, and cannot be made to wait but by spinning.
  function flush() {
    if (runtimeText.length === 0) return;
    print(2, Uint8Array.from(runtimeText)).catch(() => {});
    runtimeText = [];
    for (const until = performance.now() + 0.2; prints > printsAhead && performance.now() < until; );
  }

  async function answer(callback, work) {
    flush();
    awaited++;
    let result;
    try {
      result = [null, await work()];
    } catch (cause) {
      result = [/^E[A-Z]+$/.test(cause.code) ? cause : failure("EIO")]; // Go panics at a code that it does not know
    }
    awaited--;
    if (!go.exited) callback(...result);
  }

  globalThis.fs = {
    constants: openFlags,
    writeSync(_, bytes) {
      for (const byte of bytes) runtimeText.push(byte);
      if (bytes.at(-1) === 10) flush();
    },
    write(fd, bytes, _, length, position, callback) {
      const isPrint = fd === 1 || fd === 2;
      if (!isPrint || prints >= printsAhead) return answer(callback, async () => (await system("write", fd, bytes, position), length));
      flush();
      print(fd, bytes).catch(() => {});
      callback(null, length);
    },
    read: (fd, buffer, _, length, position, callback) =>
      answer(callback, async () => {
        const bytes = await system("read", fd, length, position);
        buffer.set(bytes);
        return bytes.length;
      }),
  };
  for (const [name, paths] of Object.entries(pathCounts)) {
    globalThis.fs[name] = (...given) =>
      answer(given.pop(), async () => {
        const value = await system(name, ...given.map((arg, i) => (i < paths ? resolve(arg) : arg)));
        return value?.mode ? { ...value, isDirectory: () => value.mode >> 12 === 4 } : value;
      });
  }
  globalThis.path = { resolve };
  Object.assign(globalThis.process, {
    umask: () => 0o022,
    cwd: () => dir,
    chdir: (path) => system("chdir", (dir = resolve(path))),
    // These two are for a lesson's checks.
    fork: (variables, output, callback) => answer(callback, () => system("fork", variables, output, dir)),
    kill: (output) => system("kill", output),
  });

  function end(code) {
    flush();
    go.exited = true;
    for (const timeout of go._scheduledTimeouts.values()) clearTimeout(timeout);
    exit(code);
  }

  // The browser's own errors are put as Go's runtime puts its own.
  function crash(cause) {
    if (go.exited) return;
    const reason = /call stack|recursion/.test(cause.message) ? "stack overflow" : cause.message;
    runtimeText.push(...new TextEncoder().encode(`fatal error: ${reason}\n\ngoroutine 0 [running]:\n`));
    end(2);
  }

  const isStuck = () => !server && !go.exited && awaited === 0 && go._scheduledTimeouts.size === 0;
  function lookForDeadlock() {
    if (!isStuck()) return;
    setTimeout(() => {
      if (!isStuck()) return;
      go._pendingEvent = { id: 0 }; // which syscall/js takes for "no event will come"
      go._resume();
    }, 10);
  }

  go.argv = args;
  go.env = Object.fromEntries(env.map((entry) => /^([^=]*)=?(.*)$/s.exec(entry).slice(1)));
  go.exit = end;
  go._resume = () => {
    try {
      Go.prototype._resume.call(go);
    } catch (cause) {
      crash(cause);
    }
    lookForDeadlock();
  };
  try {
    const instance = await WebAssembly.instantiate(module, go.importObject);
    go.run(instance).catch(crash);
    lookForDeadlock();
  } catch (cause) {
    crash(cause);
  }
}

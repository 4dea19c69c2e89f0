/* exported connect, failure */

// failure is an error with the code of a system call, such as ENOENT.
const failure = (code, message = code) => Object.assign(new Error(message), { code });

// connect lets the two ends of a worker call each other's methods. It returns the way to call the other's.
function connect(port, methods) {
  const waiting = new Map();
  let lastID = 0;
  port.onmessage = async ({ data: { id, method, args, value, error } }) => {
    if (method) {
      try {
        port.postMessage({ id, value: await methods[method](...args) });
      } catch (cause) {
        port.postMessage({ id, error: { code: cause.code, message: cause.message } });
      }
      return;
    }
    const { resolve, reject } = waiting.get(id);
    waiting.delete(id);
    if (error) reject(failure(error.code, error.message));
    else resolve(value);
  };
  port.addEventListener("error", ({ message = "the browser cannot start a worker" }) => {
    for (const { reject } of waiting.values()) reject(failure("EIO", message));
  });
  return (method, ...args) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastID, { resolve, reject });
      port.postMessage({ id: lastID, method, args });
    });
}

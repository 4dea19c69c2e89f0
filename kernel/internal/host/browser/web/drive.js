/* global failure */
/* exported driveOf */

// driveOf returns what files.js asks of the files in JupyterLite's file browser.
function driveOf(contents) {
  // JupyterLite decodes a path as it would a URL's, and takes what precedes a colon for the name of a drive.
  const address = (path) => encodeURIComponent(path).replaceAll("%2F", "/");
  const find = (path, content) =>
    contents.get(address(path), { content }).catch((cause) => (cause.response?.status === 404 ? null : Promise.reject(cause)));
  return {
    async stat(path) {
      const model = await find(path, false);
      return model && { folder: model.type === "directory", size: model.size, modified: Date.parse(model.last_modified) };
    },
    list: async (path) => (await find(path, true)).content.map((model) => model.name),
    // Asking for the content would give text, in which bytes that are not UTF-8 are lost.
    async read(path) {
      const url = await contents.getDownloadUrl(address(path));
      const response = await fetch(url).finally(() => URL.revokeObjectURL(url));
      if (!response.ok) throw failure("EIO");
      return new Uint8Array(await response.arrayBuffer());
    },
    // write makes a folder if there are no bytes. It returns the time that stat will give.
    async write(path, bytes) {
      const name = path.slice(path.lastIndexOf("/") + 1);
      let model = { name, type: "directory", format: "json" };
      if (bytes) {
        let binary = "";
        for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
        model = { name, type: "file", format: "base64", content: btoa(binary) };
      }
      const saved = await contents.save(address(path), model).catch((cause) => {
        throw cause.name === "QuotaExceededError" ? failure("ENOSPC", "this browser has no room left") : cause;
      });
      return Date.parse(saved.last_modified);
    },
    // To delete a file that came with the site only drops the reader's edits, so those are put back.
    async remove(path) {
      const before = await this.stat(path);
      const bytes = before.folder ? null : await this.read(path);
      await contents.delete(address(path));
      const after = await this.stat(path);
      if (after && after.modified !== before.modified) await this.write(path, bytes);
      if (after) throw failure("EROFS");
    },
  };
}

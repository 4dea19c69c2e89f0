/* exported Notice */

// A Notice is the strip at the top of the page. It says where work is kept, and what is being downloaded or has failed.
class Notice {
  node = document.createElement("div");
  #status = document.createElement("span");

  constructor(download) {
    this.node.id = "puzzlebook-notice";
    this.node.style.cssText = `display: flex; gap: 1em; align-items: center; min-height: 30px; padding: 0 12px; white-space: nowrap;
      font: var(--jp-ui-font-size1) var(--jp-ui-font-family); color: var(--jp-ui-font-color1); background: var(--jp-layout-color2)`;
    this.#status.role = "status";
    this.#status.style.cssText = "margin-left: auto; font-weight: bold";
    const text = document.createElement("span");
    text.textContent = "Your work is saved in this browser only. Download it to keep a copy or hand it in.";
    text.style.cssText = "overflow: hidden; text-overflow: ellipsis";
    this.node.append(text, this.#button("Download notebook", download), this.#status);
  }

  #button(label, action) {
    return Object.assign(document.createElement("button"), { textContent: label, onclick: action, style: "font: inherit; cursor: pointer" });
  }

  say(text) {
    this.#status.replaceChildren(text);
  }

  progress({ done, total }) {
    const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
    if (this.#status.querySelector("button")) return;
    this.say(total === 0 ? "" : `Downloading Go: ${megabytes(done)} of ${megabytes(total)} MB`);
  }

  // persist calls start until it succeeds. After each failure it waits for a click.
  async persist(start) {
    for (;;) {
      try {
        return await start();
      } catch (cause) {
        this.#retry ??= new Promise((again) => {
          this.#status.replaceChildren(`Go cannot start: ${cause.message} `, this.#button("Try again", again));
        }).then(() => {
          this.#retry = null;
          this.say("");
        });
        await this.#retry;
      }
    }
  }

  #retry;
}

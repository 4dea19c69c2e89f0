// Turns each film on the page into a player. pack.go puts this in a block, after the constant `styles`.

const icons = {
  first: "M1 1h2v12H1zM13 1v12L4 7z",
  back: "M9 1l1.6 1.6L6.2 7l4.4 4.4L9 13 3 7z",
  next: "M5 1L3.4 2.6 7.8 7l-4.4 4.4L5 13l6-6z",
  last: "M11 1h2v12h-2zM1 1v12l9-6z",
  play: "M3 1v12l10-6z",
  pause: "M2 1h4v12H2zM8 1h4v12H8z",
  screen: "M0 0h5v2H2v3H0zM9 0h5v5h-2V2H9zM0 9h2v3h3v2H0zM12 9h2v5H9v-2h3z",
};
const icon = (name) => `<svg viewBox="0 0 14 14" aria-hidden="true"><path d="${icons[name]}"/></svg>`;

const button = (action, name, key, content = icon(action)) =>
  `<button type="button" data-do="${action}" aria-label="${name}" title="${name} (${key})">${content}</button>`;

const keys = {
  Home: "first", ArrowLeft: "back", PageUp: "back", ArrowRight: "next", PageDown: "next", End: "last",
  ArrowDown: "over", ArrowUp: "out", " ": "play", f: "screen", F: "screen",
};

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

// For the full screen.
const triedFrames = 30;
const pageWidth = 960;
const mostZoom = 10;

// keepInView scrolls a pb-scroll part as it was in the last frame, or else round its pb-here part.
function keepInView(box, [left, top]) {
  const here = box.querySelector(".pb-here");
  const margin = 20;
  const along = (was, start, size, room) =>
    start - margin >= was && start + size + margin <= was + room ? was : start + (size - room) / 2;
  box.scrollLeft = here ? along(left, here.offsetLeft, here.offsetWidth, box.clientWidth) : left;
  box.scrollTop = here ? along(top, here.offsetTop, here.offsetHeight, box.clientHeight) : top;
}

class Player {
  constructor(root, { pieces, frames }) {
    Object.assign(this, { root, pieces, frames, at: 0, timer: 0, room: null, tallest: 0 });
    this.hasCalls = frames.some((frame) => frame.depth !== frames[0].depth);
    const view = document.createElement("div");
    view.innerHTML = `<style>${styles}</style><div class="pb-controls">` +
      button("first", "First", "Home") + button("back", "Back", "←") + button("next", "Next", "→") + button("last", "Last", "End") +
      (this.hasCalls ? button("over", "Step over a call", "↓", "Over") + button("out", "Step out of this call", "↑", "Out") : "") +
      button("play", "Play or pause", "Space") +
      `<input type="range" aria-label="Frame" min="1" max="${frames.length}"><span class="pb-count"></span>` +
      (document.fullscreenEnabled ? button("screen", "Full screen", "F") : "") +
      `</div><div class="pb-caption" role="status"></div><div class="pb-hall"><div class="pb-stage"></div></div>`;
    [this.slider, this.count, this.caption, this.stage] =
      ["input", ".pb-count", ".pb-caption", ".pb-stage"].map((selector) => view.querySelector(selector));
    this.view = view;
    view.className = "pb-playing";
    this.count.style.minWidth = 2 * frames.length.toLocaleString("en").length + 2 + "ch";
    root.querySelector(".pb-stills").replaceWith(view);
    root.tabIndex = 0;
    root.setAttribute("role", "group");
    root.setAttribute("aria-label", "Player");
    this.listen();
    this.show(Number(root.dataset.start ?? 0));
  }

  listen() {
    const { root } = this;
    root.addEventListener("click", ({ target }) => {
      const action = target.closest("[data-do]")?.dataset.do;
      const place = target.closest("[data-place]")?.dataset.place;
      if (action) this.act(action);
      else if (place && getSelection().isCollapsed) this.visit(place);
      // JupyterLab hands the focus to the cell, and a new frame drops it.
      if (!root.contains(document.activeElement)) root.focus({ preventScroll: true });
    });
    root.addEventListener("keydown", (event) => {
      const command = event.ctrlKey || event.metaKey;
      // JupyterLab would cut the cell for an x. It gets only the keys that save, and those that run the cell.
      if (command ? event.key === "s" || event.key === "Enter" : event.shiftKey && event.key === "Enter") return;
      event.stopPropagation();
      if (event.key === "Escape") root.closest(".jp-Cell")?.focus();
      if (command || event.altKey || event.target.closest(".pb-stage :is(input, textarea, select)")) return;
      const action = keys[event.key];
      if (!action) return;
      event.preventDefault();
      this.act(action);
    });
    // Some browsers press the focused button when Space is let go.
    root.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
    this.slider.addEventListener("input", () => this.go(this.slider.value - 1));
    root.addEventListener("fullscreenchange", () => this.dress());
    // The screen's size may settle later.
    new ResizeObserver(() => this.room && this.dress()).observe(root);
  }

  // target returns the frame that an action leads to.
  target(action) {
    const { at, frames } = this;
    const last = frames.length - 1;
    const nextWithin = (depth) => {
      const found = frames.findIndex((frame, i) => i > at && (frame.depth ?? 0) <= depth);
      return found < 0 ? last : found;
    };
    const depth = frames[at].depth ?? 0;
    switch (action) {
      case "first": return 0;
      case "back": return Math.max(at - 1, 0);
      case "next": return Math.min(at + 1, last);
      case "last": return last;
      case "over": return nextWithin(depth);
      case "out": return this.hasCalls ? nextWithin(depth - 1) : Math.max(at - 1, 0);
    }
  }

  act(action) {
    if (action === "play") this.play(!this.timer);
    else if (action !== "screen") this.go(this.target(action));
    else if (document.fullscreenElement) document.exitFullscreen();
    else this.root.requestFullscreen?.();
  }

  // visit goes to the next frame at a place, and from the last of them round to the first.
  visit(place) {
    const later = this.frames.findIndex((frame, i) => i > this.at && frame.place === place);
    const found = later < 0 ? this.frames.findIndex((frame) => frame.place === place) : later;
    if (found >= 0) this.go(found);
  }

  go(index) {
    this.play(false);
    this.show(index);
  }

  play(on) {
    if (on === Boolean(this.timer)) return;
    const last = this.frames.length - 1;
    clearInterval(this.timer);
    this.timer = 0;
    this.root.querySelector("[data-do=play]").innerHTML = icon(on ? "pause" : "play");
    this.caption.setAttribute("aria-live", on ? "off" : "polite");
    if (!on) return;
    if (this.at === last) this.show(0);
    // A short film goes slowly enough to read, and a long one faster.
    const pause = Math.min(1200, Math.max(250, 40000 / this.frames.length));
    this.timer = setInterval(() => {
      this.show(this.target("next"));
      if (this.at === last || !this.root.isConnected) this.play(false);
    }, pause);
  }

  draw(index) {
    const frame = this.frames[index];
    this.stage.innerHTML = frame.pieces.map((piece) => this.pieces[piece]).join("");
    this.caption.textContent = frame.caption ?? "";
  }

  show(index) {
    const { stage } = this;
    const scrolled = [...stage.querySelectorAll(".pb-scroll")].map((box) => [box.scrollLeft, box.scrollTop]);
    const hadFocus = stage.contains(document.activeElement);
    this.at = index;
    this.draw(index);
    if (hadFocus) this.root.focus({ preventScroll: true });
    this.slider.value = index + 1;
    this.count.textContent = `${(index + 1).toLocaleString("en")} / ${this.frames.length.toLocaleString("en")}`;
    for (const control of this.view.querySelectorAll("[data-do]")) {
      control.setAttribute("aria-disabled", this.target(control.dataset.do) === index);
    }
    if (this.room) {
      this.fit();
    } else {
      // The stage never shrinks, so that the page does not jump under the pointer.
      this.tallest = Math.max(this.tallest, stage.clientHeight);
      stage.style.minHeight = this.tallest + "px";
    }
    stage.querySelectorAll(".pb-scroll").forEach((box, i) => keepInView(box, scrolled[i] ?? [0, 0]));
  }

  // dress gives a full-screen player the page's ground, and the size for a projector.
  dress() {
    const full = document.fullscreenElement === this.root;
    let ground = "";
    for (let element = this.root.parentElement; full && element && !ground; element = element.parentElement) {
      const colour = getComputedStyle(element).backgroundColor;
      if (colour.startsWith("rgb(")) ground = colour;
    }
    this.root.style.background = full ? ground || "Canvas" : "";
    this.stage.style.cssText = this.caption.style.cssText = "";
    this.room = full ? { width: 1, height: 1, caption: 0 } : null;
    // One size for the whole film is easier to follow, so some frames are tried first.
    const { length } = this.frames;
    for (let i = 0; full && i < Math.min(length, triedFrames); i++) {
      this.draw(length <= triedFrames ? i : Math.round(i * (length - 1) / (triedFrames - 1)));
      this.fit();
    }
    this.show(this.at);
  }

  // fit makes room for the frame as a notebook would lay it out, and enlarges that room to fill the screen.
  fit() {
    const { stage, room, caption } = this;
    stage.style.cssText = `width:max-content;max-width:${pageWidth}px`;
    room.width = Math.max(room.width, stage.scrollWidth + 1);
    room.height = Math.max(room.height, stage.scrollHeight + 1);
    room.caption = Math.max(room.caption, caption.offsetHeight);
    caption.style.minHeight = room.caption + "px";
    const hall = stage.parentElement;
    const zoom = Math.min(hall.clientWidth / room.width, hall.clientHeight / room.height, mostZoom) * 0.98;
    stage.style.cssText = `width:${room.width}px;height:${room.height}px;zoom:${zoom}`;
  }
}

// A script inside a shadow tree cannot tell where it is, and looks at all the page.
const own = document.currentScript?.closest(".pb-player");
for (const root of own ? [own] : document.querySelectorAll(".pb-player[data-film]")) {
  if (root.started) continue;
  root.started = true;
  unpack(root.dataset.film).then((film) => new Player(root, film));
}

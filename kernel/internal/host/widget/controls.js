// Shows the HTML that a cell sends, and sends back the action of each button,
// field and control. It knows no game's rules, and uses only anywidget's published interface.

const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const moveGap = 30; // milliseconds between the moves that one drag sends
let greeted = false; // each view has its own copy of this script

// render shows the view in el, and returns a function that stops doing so.
function render({ model, el }) {
  const root = el.appendChild(document.createElement("div"));
  root.className = "pb-live";
  root.tabIndex = -1; // a click between the controls keeps the keyboard here
  const send = (action) => model.send({ action });
  let inHand = null;
  const draw = () => {
    const next = document.createElement("div");
    next.innerHTML = model.get("html");
    const hadFocus = root.contains(document.activeElement);
    const stop = root.querySelector('.pb-square[tabindex="0"]');
    morph(root, next, inHand);
    setTabStop(root, root.contains(stop) ? stop : null);
    if (hadFocus && !root.contains(document.activeElement)) focusBoard(root);
  };
  model.on("change:html", draw);
  draw();

  const move = throttled(send);
  root.addEventListener("input", ({ target }) => {
    inHand = target.matches(".pb-control") ? target : null;
    if (inHand) move(target.dataset.action, target.type === "checkbox" ? target.checked : target.value);
  });
  root.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-action]:not(input, select)");
    if (!button || button.hasAttribute("aria-disabled")) return;
    send(button.dataset.action);
    if (button.dataset.action === "done") moveOn(root);
  });
  root.addEventListener("change", ({ target }) => {
    if (!target.matches(".pb-field, .pb-control")) submit(target, send);
  });
  root.addEventListener("focusin", ({ target }) => {
    if (target.matches(".pb-square")) setTabStop(root, target);
    if (target.matches("input:not(.pb-control)")) target.select();
  });
  root.addEventListener("keydown", (event) => {
    const command = event.ctrlKey || event.metaKey;
    const key = event.shiftKey && event.key === "Enter" ? "Shift-Enter" : event.key;
    // JupyterLab would cut the cell for an x, or move it for Ctrl-Shift-Up. It gets only the keys that save, or run the cell.
    if (command ? key === "s" || key === "Enter" : key === "Shift-Enter" && model.get("lasting")) return;
    event.stopPropagation();
    if (command || event.altKey || event.isComposing) return;
    if (pressKey(root, event.target, key, send)) event.preventDefault();
  });

  const appeared = new IntersectionObserver(() => {
    if (!root.offsetParent) return;
    appeared.disconnect();
    greet(root);
  });
  if (!model.get("lasting")) appeared.observe(root);
  return () => {
    appeared.disconnect();
    model.off("change:html", draw);
  };
}

// throttled returns a function that sends a control's value at once, or the latest of each control after a short gap.
function throttled(send) {
  const held = new Map();
  let timer = null;
  const flush = () => {
    timer = held.size > 0 ? setTimeout(flush, moveGap) : null;
    held.forEach((value, action) => send(`${action} ${value}`));
    held.clear();
  };
  return (action, value) => {
    held.set(action, value);
    if (timer === null) flush();
  };
}

// pressKey reports whether it has used the key.
function pressKey(root, target, key, send) {
  if (key === "Escape") {
    root.closest(".jp-Cell")?.focus();
    return true;
  }
  if (target.matches("input, select") && key !== "Shift-Enter") {
    if (key === "Enter" && !target.matches(".pb-control")) submit(target, send);
    return key === "Enter";
  }
  if (key in arrows) {
    neighbour(root, target, arrows[key])?.focus();
    return true;
  }
  const button = [...root.querySelectorAll("[data-key]")].find((b) => b.dataset.key.toLowerCase() === key.toLowerCase());
  button?.click();
  return Boolean(button);
}

// submit sends a field's text. The field shows the game's own value again until the cell has taken the new one.
function submit(input, send) {
  if (input.value === input.defaultValue) return;
  send(`${input.dataset.action} ${input.value}`);
  input.value = input.defaultValue;
  if (input === document.activeElement) input.select(); // so that a correction replaces it
}

// neighbour returns the nearest button in a direction, and prefers those straight ahead.
function neighbour(root, from, [dx, dy]) {
  const centre = (element) => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [fromX, fromY] = centre(from);
  let nearest = null;
  let least = Infinity;
  for (const button of root.querySelectorAll("button")) {
    const [x, y] = centre(button);
    const ahead = (x - fromX) * dx + (y - fromY) * dy;
    const aside = Math.abs((x - fromX) * dy + (y - fromY) * dx);
    if (ahead > 4 && ahead + 2 * aside < least) [nearest, least] = [button, ahead + 2 * aside];
  }
  return nearest;
}

// setTabStop makes Tab stop once on a board, not on each square.
function setTabStop(root, stop) {
  const squares = root.querySelectorAll(".pb-square");
  for (const square of squares) square.tabIndex = square === (stop ?? squares[0]) ? 0 : -1;
}

function focusBoard(root) {
  (root.querySelector('.pb-square[tabindex="0"], .pb-number') ?? root.querySelector("button"))?.focus();
}

// greet shows a game that has just appeared. It takes the keyboard only from its own cell, and never from an editor:
// in any other cell, the next key may be meant for JupyterLab.
function greet(root) {
  if (greeted) return;
  greeted = true;
  if (document.activeElement === root.closest(".jp-Cell")) focusBoard(root);
  const reveal = () => {
    const active = document.activeElement;
    if (!active?.matches("input, textarea, select") && !active?.isContentEditable) root.scrollIntoView({ block: "nearest" });
  };
  reveal();
  setTimeout(reveal, 200); // JupyterLab has only guessed the heights of the cells that were out of sight
}

// moveOn selects the next cell, so that Shift-Enter does not start the game again.
function moveOn(root) {
  const cell = root.closest(".jp-Cell");
  (cell?.nextElementSibling ?? cell)?.focus({ preventScroll: true });
}

function setValue(input, value) {
  input.value = value;
  if (input === document.activeElement && !input.matches(".pb-control")) input.select();
}

// morph makes node like next. It keeps the elements that it can, and with them the focus and half-typed text.
// The control that is in the user's hand may be ahead of the cell, and keeps its value.
function morph(node, next, inHand) {
  const [olds, news] = [[...node.childNodes], [...next.childNodes]];
  olds.slice(news.length).forEach((old) => old.remove());
  news.forEach((fresh, i) => {
    const old = olds[i];
    if (!old) return node.append(fresh);
    if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.data !== fresh.data) old.data = fresh.data;
      return;
    }
    if (old.nodeName === "INPUT" && old !== inHand && old.defaultValue !== fresh.defaultValue) setValue(old, fresh.value);
    for (const name of old.getAttributeNames()) {
      if (name !== "tabindex" && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    morph(old, fresh, inHand);
  });
}

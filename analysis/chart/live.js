// Gives the values of the mark nearest to the pointer or to a tap, and lets the arrow keys walk along the marks.
// tips.go puts the marks in the SVG, as rectangles with titles. The element holds one chart.
/* global element */
const chart = element.querySelector(".pb-chart");
const svg = chart.querySelector("svg");
const takeTitle = (node) => node.removeChild(node.querySelector("title")).textContent;
svg.setAttribute("aria-label", takeTitle(svg));
const marks = [...svg.querySelectorAll(".pb-tips rect")].map((rect) => {
  const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => +rect.getAttribute(name));
  return { rect, text: takeTitle(rect), x: x + width / 2, y: y + height / 2, width, height, isDot: rect.hasAttribute("rx") };
});
if (marks.length) {
  const tip = chart.appendChild(document.createElement("div"));
  tip.setAttribute("role", "status");
  const cursor = marks[0].rect.cloneNode();
  svg.querySelector(".pb-tips").replaceChildren(cursor);
  let shown = -1;

  const show = (index, pointer) => {
    const mark = marks[(shown = index)];
    chart.classList.toggle("pb-pointed", !!mark);
    tip.textContent = mark?.text ?? "";
    if (!mark) return;
    const [width, height] = mark.isDot ? [9, 9] : [mark.width, mark.height];
    const place = { x: mark.x - width / 2, y: mark.y - height / 2, width, height, rx: mark.isDot ? 5 : 0 };
    for (const name in place) cursor.setAttribute(name, place[name]);
    const { x, y } = mark.isDot || !pointer ? new DOMPoint(mark.x, mark.y).matrixTransform(svg.getScreenCTM()) : pointer;
    const box = chart.getBoundingClientRect();
    const above = y - box.top - tip.offsetHeight - 14;
    tip.style.left = `${Math.max(0, Math.min(x - box.left - tip.offsetWidth / 2, box.width - tip.offsetWidth))}px`;
    tip.style.top = `${above < 0 ? y - box.top + 18 : above}px`;
  };

  // A dot close by wins over the bar that it lies on.
  const point = (event) => {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const distances = marks.map(({ x, y, width, height, isDot }) => {
      const [across, down] = [Math.abs(at.x - x), Math.abs(at.y - y)];
      return isDot ? Math.hypot(across, down) - 3 : Math.hypot(Math.max(across - width / 2, 0), Math.max(down - height / 2, 0));
    });
    show(distances.indexOf(Math.min(...distances)), { x: event.clientX, y: event.clientY });
  };

  chart.tabIndex = 0;
  chart.onpointerdown = chart.onpointermove = point;
  // A finger leaves as it lifts, so its values stay until the focus moves on.
  chart.onpointerleave = (event) => event.pointerType === "touch" || show(-1);
  chart.onpointercancel = chart.onblur = () => show(-1);
  chart.onfocus = () => shown < 0 && show(0);
  chart.onkeydown = (event) => {
    const last = marks.length - 1;
    const next = { ArrowLeft: Math.max(shown - 1, 0), ArrowRight: Math.min(shown + 1, last), Home: 0, End: last, Escape: -1 }[event.key];
    if (next === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    show(next);
  };
}

// Lets each table on the page be sorted and searched. sortable.go writes the index, with the order of each column.

const sheet = `
  .pb-table { outline: none; }
  .pb-table button { all: unset; cursor: pointer; }
  .pb-table button:focus-visible { outline: 2px solid #2196f3; outline-offset: 1px; border-radius: 2px; }
  .pb-table th:has(button) { cursor: pointer; }
  .pb-table th button { display: inline-block; position: relative; }
  /* The arrow stands in the padding, so that a table that fits a phone still does. */
  .pb-table th button::after { content: ""; position: absolute; left: calc(100% + 2px); bottom: .5em; opacity: .25; }
  .pb-table th button::after { border: 3px solid transparent; border-top: 0; border-bottom: 6px solid; }
  .pb-table th[aria-sort] button::after { opacity: 1; }
  .pb-table th[aria-sort=descending] button::after { rotate: 180deg; }
  .pb-search { display: flex; flex-wrap: wrap; align-items: baseline; gap: .2em .8em; margin: 3px 2px 5px; font-size: 13px; }
  .pb-search input { width: 11em; padding: 1px 6px; font: inherit; color: inherit; background: none; }
  .pb-search input { border: 1px solid #8887; border-radius: 4px; }
  .pb-search input::placeholder { color: inherit; opacity: .6; }
  .pb-search button { text-decoration: underline; }
  .pb-table [hidden] { display: none !important; }
  @media print {
    .pb-search button, .pb-search input:placeholder-shown, .pb-table th:not([aria-sort]) button::after { display: none; }
    .pb-search { margin: 0; }
  }`;

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const count = (n) => n.toLocaleString("en");

// A search heeds neither case, nor accents, nor the commas in 1,234.
const fold = (text) => text.normalize("NFKD").toUpperCase().replace(/[\u0300-\u036f]/g, "").replace(/(\d),(?=\d{3})/g, "$1");

class SortableTable {
  constructor(root, { total, columns, gap, cells }) {
    const table = root.querySelector("table");
    Object.assign(this, { total, columns, gap, body: table.tBodies[0], column: -1, sign: 0 });
    this.written = [...this.body.rows];
    this.rows = cells ? cells.map((texts) => this.newRow(texts)) : this.written.filter((_, i) => i !== gap);
    this.shortened = Boolean(cells);

    this.box = element("input", { type: "search", placeholder: "Search", ariaLabel: "Search the table", oninput: () => this.show() });
    this.status = element("span", { role: "status" });
    this.more = element("button", { type: "button", onclick: () => this.toggleLength() });
    const bar = element("div", { className: "pb-search" });
    bar.append(this.box, this.status, this.more);
    root.prepend(element("style", { textContent: sheet }), bar);
    // The status takes over from the note on rows, which would not stay true.
    const note = root.querySelector(":scope > p > small");
    if (note) note.textContent = note.textContent.replace(/Left out: \S+ of \S+ rows\./, "");

    this.headings = [...table.tHead.rows[0].cells];
    this.headings.forEach((heading, column) => this.addButton(heading, column));
    this.holdKeys(root);
    this.show();
  }

  newRow(texts) {
    const row = this.written[0].cloneNode(true);
    texts.forEach((text, i) => (row.cells[i].textContent = text));
    return row;
  }

  addButton(heading, column) {
    const button = element("button", { type: "button", title: `Sort by ${heading.title || heading.textContent}` });
    button.append(...heading.childNodes);
    heading.append(button);
    heading.onclick = () => this.sortBy(column);
  }

  // JupyterLab would cut the cell for an x. It still gets the keys that save, and those that run or leave the cell.
  holdKeys(root) {
    root.tabIndex = -1;
    root.addEventListener("keydown", (event) => {
      const command = event.ctrlKey || event.metaKey;
      const leaves = event.key === "Escape" || (event.key === "Enter" && (event.shiftKey || command));
      const passes = (command && event.key === "s") || (leaves && event.target !== this.box);
      if (!passes) event.stopPropagation();
    });
    // JupyterLab hands the focus to the cell.
    root.addEventListener("click", ({ target }) => {
      if (root.contains(document.activeElement)) return;
      (target.closest("input, button") ?? root).focus({ preventScroll: true });
    });
  }

  // Rising, then falling, then as written.
  sortBy(column) {
    const { error } = this.columns[column];
    if (error) {
      this.status.textContent = error;
      return;
    }
    this.sign = column !== this.column || this.sign === 0 ? 1 : this.sign === 1 ? -1 : 0;
    this.column = column;
    for (const heading of this.headings) heading.removeAttribute("aria-sort");
    if (this.sign) this.headings[column].setAttribute("aria-sort", this.sign > 0 ? "ascending" : "descending");
    this.show();
  }

  toggleLength() {
    this.whole = !this.whole;
    this.show();
  }

  // The rows that hold all the words, in order. Equal rows keep their places, and empty cells come last.
  matches(words) {
    let places = [...this.rows.keys()];
    if (words.length) {
      this.texts ??= this.rows.map((row) => fold([...row.cells].map((cell) => cell.textContent).join(" ")));
      places = places.filter((i) => words.every((word) => this.texts[i].includes(word)));
    }
    if (this.sign) {
      const { ranks } = this.columns[this.column];
      places.sort((a, b) => !ranks[a] - !ranks[b] || this.sign * (ranks[a] - ranks[b]));
    }
    return places.map((i) => this.rows[i]);
  }

  show() {
    const words = fold(this.box.value).match(/\S+/g) ?? [];
    const found = this.matches(words);
    const room = this.written.length - 1;
    const overflows = this.shortened && found.length > room;
    const cut = overflows && !this.whole;
    let shown = found;
    if (!words.length && !this.sign && !this.whole) shown = this.written;
    else if (cut) shown = [...found.slice(0, this.gap), this.written[this.gap], ...found.slice(found.length - (room - this.gap))];

    // Emptied at one stroke: taking rows out one by one is slow in a long table.
    this.body.replaceChildren();
    for (const row of shown) this.body.append(row);

    const notes = [];
    if (words.length) notes.push(`Found ${count(found.length)} of ${count(this.rows.length)} rows.`);
    if (cut) notes.push(words.length ? `Showing ${count(room)}.` : `Showing ${count(room)} of ${count(found.length)} rows.`);
    if (this.rows.length < this.total) {
      notes.push(`Sorting and searching cover only the ${count(this.rows.length)} rows on this page, of ${count(this.total)}.`);
    }
    this.status.textContent = notes.join(" ");
    this.more.hidden = !overflows;
    this.more.textContent = this.whole ? "Show fewer" : "Show all";
  }
}

// A script inside a shadow tree cannot tell where it is, and looks at all the page.
const own = document.currentScript?.closest(".pb-table");
for (const root of own ? [own] : document.querySelectorAll(".pb-table[data-index]")) {
  root.sortable ??= new SortableTable(root, JSON.parse(root.dataset.index));
}

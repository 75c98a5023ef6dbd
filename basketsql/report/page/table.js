// A table to sort, filter and lengthen. Names only ever enter the page as text nodes.
const PAGE = 15;

const embedded = (name) => JSON.parse(document.getElementById(`${name}-data`).textContent);
const unpacked = ([keys, ...rows]) =>
  rows.map((row) => Object.fromEntries(keys.map((key, place) => [key, row[place]])));
const folded = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/\s+/g, " ").trim();
const fixed = (value, digits) =>
  value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
const counted = (count, noun) => `${fixed(count, 0)} ${noun}${count === 1 ? "" : "s"}`;

const FORMATS = {
  count: (value) => fixed(value, 0),
  amount: (value) => fixed(value, Number.isInteger(value) || value >= 10 ? 0 : 1),
  money: (value, hasThousands) => fixed(value, hasThousands ? 0 : 2),
  share: (value) => `${fixed(100 * value, 1)}%`,
  ratio: (value) => `${fixed(value, value >= 1000 ? 0 : 2)}×`,
};

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// `find(view)` gives the matching rows, best first, with `count(shown)` and `whyEmpty` in words.
// `cells` draws the columns of text. `filters` are the controls' first values.
class Table {
  constructor(id, { filters, find, cells }) {
    const section = document.getElementById(id);
    Object.assign(this, { section, filters, find, cells });
    this.form = section.querySelector("form");
    this.headings = [...section.querySelectorAll("th")];
    tables[id] = this;

    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("input", ({ target: { name, type, value, checked } }) => {
      if (type === "checkbox") this.change({ [name]: checked });
      else amend(() => this.show({ ...this.view, [name]: value, length: PAGE }));
    });
    for (const heading of this.headings) {
      heading.addEventListener("click", () => this.change(this.nextOrder(heading)));
    }
    this.part("restore").addEventListener("click", () => this.change({ column: null }, true));
    this.part("clear").addEventListener("click", () => this.change(this.cleared, true));
    this.part("more").addEventListener("click", () => {
      const { length } = this.view;
      this.change({ length: length + 4 * PAGE });
      Object.assign(section.querySelector("tbody").rows[length], { tabIndex: -1 }).focus();
    });
    this.show(history.state?.views[id] ?? { ...filters, column: null, length: PAGE });
  }

  part(name) {
    return this.section.querySelector(`.${name}`);
  }

  // `takesFocus` is for a control that the change removes.
  change(changes, takesFocus = false) {
    step(() => this.show({ ...this.view, length: PAGE, ...changes }));
    if (takesFocus) this.part("count").focus({ preventScroll: true });
  }

  // One way, the other way, and best first again.
  nextOrder({ dataset: { sort: column, kind } }) {
    const first = kind ? -1 : 1;
    if (this.view.column !== column) return { column, direction: first };
    return this.view.direction === first ? { direction: -first } : { column: null };
  }

  show(view) {
    this.view = view;
    for (const control of this.form.elements) {
      const value = view[control.name];
      if (control.type === "checkbox") control.checked = value;
      else if (control.value !== value) control.value = value;
    }
    const { rows, count, whyEmpty, cleared } = this.find(view);
    this.cleared = cleared ?? this.filters;
    let order = "";
    for (const heading of this.headings) {
      const isSorted = heading.dataset.sort === view.column;
      const way = view.direction > 0 ? "ascending" : "descending";
      heading.ariaSort = isSorted ? way : null;
      if (isSorted) order = ` Sorted by “${heading.textContent}”, ${way}.`;
    }
    const shown = (view.column ? rows.toSorted(inOrder(view)) : rows).slice(0, view.length);
    this.section.querySelector("tbody").replaceChildren(...shown.map((row) => this.row(row, shown)));
    this.part("count").textContent = count(shown.length) + order;
    this.part("restore").hidden = !view.column;
    this.part("more").hidden = rows.length <= view.length;
    this.part("empty").hidden = rows.length > 0;
    this.part("empty").firstChild.textContent = rows.length ? "" : whyEmpty();
  }

  row(row, shown) {
    const cells = this.headings.map(({ className, dataset: { sort: key, kind, heading } }) => {
      const hasThousands = kind === "money" && shown.some((other) => other[key] >= 1000);
      const figure = kind && (row[key] === null ? "–" : FORMATS[kind](row[key], hasThousands));
      const cell = element("td", className, ...(kind ? [figure] : this.cells[key](row)));
      // On a phone each figure carries its heading.
      if (kind) cell.dataset.heading = heading;
      return cell;
    });
    return element("tr", "", ...cells);
  }
}

function inOrder({ column, direction }) {
  return ({ [column]: left }, { [column]: right }) => {
    if (left === null || right === null) return (left === null) - (right === null);
    return direction * (typeof left === "string" ? left.localeCompare(right) : left - right);
  };
}

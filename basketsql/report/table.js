// The table of rules. Names only ever enter the page as text nodes.
const PAGE = 15;
const { names, rules } = JSON.parse(document.getElementById("table-data").textContent);
const section = document.getElementById("rules");
const form = document.getElementById("filters");
const more = document.getElementById("more");
const headings = [...section.querySelectorAll("th")];
const view = { items: [], column: null, direction: 1, length: PAGE };

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const fixed = (value, digits) =>
  value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });

for (const rule of rules) {
  rule.items = [...rule.if_ids, ...rule.then_ids];
  rule.if_text = folded(rule.if_ids.map((id) => names[id]).join(" + "));
  rule.then_text = folded(rule.then_ids.map((id) => names[id]).join(" + "));
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function itemButton(id, className = "item") {
  const button = element("button", className, names[id]);
  button.dataset.item = id;
  return button;
}

const side = (ids) => ids.flatMap((id, place) => [place ? " + " : "", itemButton(id)]);
const cells = {
  if_text: (rule) => side(rule.if_ids),
  then_text: (rule) => side(rule.then_ids),
  support_count: (rule) => [fixed(rule.support_count, 0)],
  confidence: (rule) => [`${fixed(100 * rule.confidence, 1)}%`],
  lift: (rule) => [`${fixed(rule.lift, 2)}×`],
  revenue: (rule) => [rule.revenue === null ? "n/a" : fixed(rule.revenue, 2)],
};

function row(rule) {
  const columns = headings.map((heading) => heading.dataset.sort);
  return element("tr", "", ...columns.map((name) => element("td", "", ...cells[name](rule))));
}

function matching() {
  const { search, confidence, lift, significant } = form.elements;
  const words = folded(search.value).split(/\s+/);
  return rules.filter(
    (rule) =>
      view.items.every((id) => rule.items.includes(id)) &&
      words.every((word) => rule.if_text.includes(word) || rule.then_text.includes(word)) &&
      rule.confidence >= confidence.value / 100 &&
      rule.lift >= Number(lift.value) &&
      (rule.is_significant || !significant.checked),
  );
}

function inOrder(a, b) {
  const [left, right] = [a[view.column], b[view.column]];
  if (left === null || right === null) return (left === null) - (right === null);
  return view.direction * (typeof left === "string" ? left.localeCompare(right) : left - right);
}

function show(length = PAGE) {
  view.length = length;
  const all = matching();
  const found = form.elements.variations.checked ? all : all.filter((rule) => rule.is_best);
  if (view.column) found.sort(inOrder);
  section.querySelector("tbody").replaceChildren(...found.slice(0, length).map(row));
  more.hidden = found.length <= length;

  const counted = (count, noun) => `${fixed(count, 0)} ${noun}${count === 1 ? "" : "s"}`;
  const hidden = all.length - found.length;
  document.getElementById("count").textContent =
    counted(found.length, "rule") + (hidden ? `, ${counted(hidden, "variation")} hidden` : "");
  const chips = view.items.map((id) => itemButton(id, "chip"));
  for (const chip of chips) chip.title = "Stop narrowing to this item";
  document.getElementById("chosen").replaceChildren(...chips);
}

function choose(items) {
  view.items = items;
  form.elements.search.value = "";
  const all = matching();
  // A click on a rule that is a variation must not lead to an empty table.
  if (all.length && !all.some((rule) => rule.is_best)) form.elements.variations.checked = true;
  show();
  section.scrollIntoView();
}

for (const heading of headings) {
  heading.addEventListener("click", () => {
    const column = heading.dataset.sort;
    const firstDirection = column.endsWith("_text") ? 1 : -1;
    view.direction = view.column === column ? -view.direction : firstDirection;
    view.column = column;
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = view.direction > 0 ? "ascending" : "descending";
    show();
  });
}
document.addEventListener("click", ({ target }) => {
  if (!target.dataset?.item) return;
  const id = Number(target.dataset.item);
  choose(target.className === "chip" ? view.items.filter((other) => other !== id) : [id]);
});
document.addEventListener("choose-items", ({ detail }) => choose(detail));
form.addEventListener("input", () => show());
form.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", () => show(view.length + 4 * PAGE));
show();

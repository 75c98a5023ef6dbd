// Each click is a step in the browser's history, so that Back undoes it and returns the reader to
// where they were. A table's whole state is its `view`, which is plain data.
const tables = {};

const views = () => Object.fromEntries(Object.entries(tables).map(([id, { view }]) => [id, view]));

// Tables are drawn anew, so the focus is remembered as a selector.
function focusPlace() {
  const control = document.activeElement;
  const section = control.closest("section");
  const name = ["data-item", "name", "class"].find((attribute) => control.hasAttribute(attribute));
  const heading = control.closest("th");
  if (heading) return `#${section.id} [data-sort=${heading.dataset.sort}] button`;
  return section && name && `#${section.id} [${name}="${CSS.escape(control.getAttribute(name))}"]`;
}

function step(change) {
  history.replaceState({ views: views(), top: scrollY, focus: focusPlace() }, "");
  history.pushState(null, "");
  amend(change);
}

// Typing changes the present step, or Back would go letter by letter.
function amend(change) {
  change();
  history.replaceState({ views: views() }, "");
}

addEventListener("popstate", ({ state }) => {
  if (!state) return;
  for (const [id, view] of Object.entries(state.views)) tables[id].show(view);
  if (state.focus) document.querySelector(state.focus)?.focus({ preventScroll: true });
  if ("top" in state) scrollTo(0, state.top);
});

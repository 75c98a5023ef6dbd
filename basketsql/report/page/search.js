// Finds items by what is typed, and offers their names under the search box.
const MOST_OFFERS = 8;

const wordsOf = (text) => folded(text).split(/[^\p{L}\p{N}]+/u).filter(Boolean);

// The items that match, closest first: by the whole name or code, whole words, the starts of words,
// and parts of words. So "ham" means ham before it means a hamburger.
function matchingItems(items, typed) {
  const [text, words] = [folded(typed), wordsOf(typed)];
  const has = (item, test) =>
    words.length && words.every((word) => item.words.some((own) => test(own, word)));
  const tests = [
    (item) => item.text === text || folded(item.code) === text,
    (item) => has(item, (own, word) => own === word),
    (item) => has(item, (own, word) => own.startsWith(word)),
    (item) => has(item, (own, word) => own.includes(word)) || item.text.includes(text),
  ];
  return items
    .map((item) => ({ item, distance: tests.findIndex((test) => test(item)) }))
    .filter(({ distance }) => distance >= 0)
    .sort((a, b) => a.distance - b.distance || b.item.receipts - a.item.receipts);
}

function offerNames(input, list, items, choose) {
  let offers = [];
  let active = -1;

  function show(some, place = -1) {
    [offers, active] = [some, place];
    const options = offers.map((item, number) => {
      const receipts = element("small", "", counted(item.receipts, "receipt"));
      const option = element("li", "", element("span", "", item.name), receipts);
      option.addEventListener("click", () => take(item));
      const ariaSelected = number === active;
      return Object.assign(option, { id: `offer-${number}`, role: "option", ariaSelected });
    });
    list.replaceChildren(...options);
    list.hidden = !offers.length;
    input.ariaExpanded = !list.hidden;
    input.setAttribute("aria-activedescendant", options[active]?.id ?? "");
  }

  function take(item) {
    show([]);
    choose(item);
  }

  function offer() {
    const found = input.value.trim() ? matchingItems(items, input.value) : [];
    show(found.slice(0, MOST_OFFERS).map(({ item }) => item));
  }

  input.addEventListener("input", offer);
  input.addEventListener("blur", () => show([]));
  addEventListener("popstate", () => show([]));
  // A click on an offer must not take the focus, which would close the list before it lands.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (!offers.length) return move && offer();
    if (move) show(offers, (Math.max(active + move, -1) + offers.length) % offers.length);
    else if (event.key === "Enter") take(offers[Math.max(active, 0)]);
    else if (event.key === "Escape") show([]);
    else return;
    event.preventDefault();
  });
}

// The table of rules. It holds some of the run's; `tallies` say how many there are in all, by the
// sorted ids of an item or a drawn pair, as [without variations, with].
{
  const { tallies, pairs, topItems, minCount, limits, ...packed } = embedded("rules");
  const allItems = unpacked(packed.items);
  const items = new Map(allItems.map((item) => [item.item_id, item]));
  const rules = unpacked(packed.rules);
  const NO_FILTERS = { search: "", confidence: "", lift: "", significant: false };
  const isWhole = rules.length === tallies[""][1];

  for (const item of allItems) {
    Object.assign(item, { text: folded(item.name), words: wordsOf(item.name) });
  }
  for (const rule of rules) {
    rule.items = [...rule.if_ids, ...rule.then_ids];
    rule.if_text = rule.if_ids.map((id) => items.get(id).text).join(" + ");
    rule.then_text = rule.then_ids.map((id) => items.get(id).text).join(" + ");
  }

  const keyOf = (ids) => ids.toSorted((a, b) => a - b).join();
  const namesOf = (ids) => ids.map((id) => items.get(id).name).join(" and ");
  const holding = (ids) => rules.filter((rule) => ids.every((id) => rule.items.includes(id)));

  // The items that a rule must all have, and those of which it must have one.
  function subjectOf({ chosen, search }) {
    if (!search.trim()) return { ids: chosen };
    const found = matchingItems(allItems, search);
    const closest = found.filter(({ distance }) => distance === found[0].distance);
    const anyOf = closest.map(({ item }) => item.item_id);
    if (anyOf.length === 1) return { ids: [...new Set([...chosen, ...anyOf])] };
    return { ids: chosen, anyOf: new Set(anyOf), typed: `“${search.trim()}”` };
  }

  function find(view) {
    const { ids, anyOf, typed } = subjectOf(view);
    const about = holding(ids).filter((rule) => !anyOf || rule.items.some((id) => anyOf.has(id)));
    const listed = about.filter((rule) => view.variations || rule.is_best);
    const passes = (rule) =>
      rule.confidence >= view.confidence / 100 &&
      rule.lift >= Number(view.lift) &&
      (rule.is_significant || !view.significant);
    const rows = listed.filter(passes);
    const filters = [
      Number(view.confidence) && `confidence from ${view.confidence}%`,
      Number(view.lift) && `lift from ${view.lift}`,
      view.significant && "beyond chance only",
    ]
      .filter(Boolean)
      .join(", ");
    const subject = [namesOf(ids), typed].filter(Boolean).join(" and ");
    const withSubject = subject && ` with ${subject}`;
    const isTallied = !anyOf && (ids.length < 2 || keyOf(ids) in pairs);
    const [best, total] = isTallied
      ? (tallies[keyOf(ids)] ?? [0, 0])
      : [about.filter((rule) => rule.is_best).length, about.length];
    const known = view.variations ? total : best;
    const isAll = isTallied ? listed.length === known : isWhole;

    function count(shown) {
      const of = `Showing ${fixed(shown, 0)} of ${counted(filters ? rows.length : known, "rule")}`;
      const hidden = view.variations || filters ? 0 : total - best;
      const room = isTallied
        ? `This page holds ${fixed(listed.length, 0)} of ` +
          (filters ? `the ${counted(known, "rule")} to filter.` : "them.")
        : "The run may have more than this page holds.";
      return [
        `${of}${withSubject}${filters && ` (${filters})`}${view.variations ? ", variations too" : ""}.`,
        isAll ? "" : room,
        hidden ? `${counted(hidden, "variation")} hidden.` : "",
      ]
        .filter(Boolean)
        .join(" ");
    }

    function whyEmpty() {
      if (listed.length) {
        return `This page has ${counted(listed.length, "rule")}${withSubject}, and the filters (${filters}) leave none.`;
      }
      if (about.length) return `Every rule${withSubject} is a variation; tick “Show variations”.`;
      if (anyOf?.size === 0) return `No item here has ${typed} in its name. ${limits}`;
      if (!isAll) return `No rule${withSubject} is among those that this page holds.`;
      return `${anyOf ? "" : howOften(ids)}There is no rule${withSubject}. ${limits}`;
    }

    document.getElementById("chosen").replaceChildren(...view.chosen.map(chip));
    const cleared = listed.length && !rows.length ? { ...NO_FILTERS, search: view.search } : null;
    return { rows, count, whyEmpty, cleared };
  }

  function howOften(ids) {
    if (ids.length === 1) {
      return `${namesOf(ids)} is on ${counted(items.get(ids[0]).receipts, "receipt")}. `;
    }
    const together = pairs[keyOf(ids)];
    if (together) return `They are together on ${counted(together, "receipt")}. `;
    const isCrossed = ids.length === 2 && ids.every((id) => topItems.includes(id));
    return isCrossed ? `They are together on fewer than ${counted(minCount, "receipt")}. ` : "";
  }

  function itemButton(id, className = "item") {
    const button = element("button", className, items.get(id).name);
    button.dataset.item = id;
    return button;
  }

  function chip(id) {
    return Object.assign(itemButton(id, "chip"), { title: "Stop narrowing to this item" });
  }

  const side = (ids) => ids.flatMap((id, place) => [place ? " + " : "", itemButton(id)]);
  function doubt(rule) {
    if (rule.is_significant === null) return "not tested";
    return rule.has_few_buyers ? "a few buyers' habit" : "could be chance";
  }

  const table = new Table("rules", {
    filters: { ...NO_FILTERS, chosen: [], variations: false },
    find,
    cells: {
      if_text: (rule) => side(rule.if_ids),
      then_text: (rule) => [
        ...side(rule.then_ids),
        ...(rule.is_significant ? [] : [" ", element("span", "doubt", doubt(rule))]),
      ],
    },
  });

  // A click on a rule that is a variation must not lead to an empty table.
  function narrowedTo(chosen) {
    const found = holding(chosen);
    const needsVariations = found.length > 0 && !found.some((rule) => rule.is_best);
    return { chosen, search: "", variations: table.view.variations || needsVariations };
  }

  function goTo(chosen) {
    table.change(narrowedTo(chosen), true);
    table.section.querySelector(".card").scrollIntoView();
  }

  document.addEventListener("choose-items", ({ detail }) => goTo(detail));
  document.addEventListener("click", (event) => {
    const { className, dataset } = event.target;
    if (!dataset?.item) return;
    event.preventDefault();
    const id = Number(dataset.item);
    if (className !== "chip") return goTo([id]);
    table.change({ chosen: table.view.chosen.filter((other) => other !== id) }, true);
  });
  offerNames(table.form.elements.search, document.getElementById("offers"), allItems, (item) =>
    table.change(narrowedTo([...new Set([...table.view.chosen, item.item_id])])),
  );
}

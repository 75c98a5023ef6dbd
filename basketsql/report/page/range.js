// The range table of a category review.
{
  const { noun, total, rows: packed } = embedded("range");
  const range = unpacked(packed);
  for (const row of range) row.text = folded(`${row.name} ${row.code} ${row.category ?? ""}`);

  function find({ search }) {
    const words = folded(search).split(" ");
    const rows = range.filter((row) => words.every((word) => row.text.includes(word)));
    const typed = search.trim() && `“${search.trim()}”`;
    return {
      rows,
      count: (shown) =>
        `Showing ${fixed(shown, 0)} of ${counted(typed ? rows.length : total, noun)}` +
        `${typed && ` that match ${typed}`}.`,
      whyEmpty: () => `No ${noun} in this table has ${typed} in its name or code.`,
    };
  }

  function name(row) {
    const hasCode = row.name === row.code || row.name.endsWith(`(${row.code})`);
    const basis = row.alternatives_basis === "switching" ? "Buyers switch to" : "Of the same kind:";
    const details = [!hasCode && `Code ${row.code}`, row.category].filter(Boolean).join(" · ");
    return [
      element("b", "", row.name),
      details && element("small", "code", details),
      row.alternatives ? element("small", "", `${basis} ${row.alternatives}`) : "",
    ];
  }

  new Table("range", { filters: { search: "" }, find, cells: { name } });
}

// Hands each figure to Plotly, and passes a click on its items to the table.
const figures = JSON.parse(document.getElementById("chart-data").textContent);
const charts = [...document.querySelectorAll(".chart")];
// In pixels, inside the margins that page.css sets for A4.
const PAPER = { whole: 690, half: 330 };
let isPrinting = false;

// Plotly's own resizing would let go of the height, and knows nothing of the other widths' figures.
function draw(chart, width = chart.clientWidth) {
  const widths = Object.keys(figures[chart.id]);
  const { data, layout } = figures[chart.id][widths.findLast((from) => from <= width) ?? widths[0]];
  const sized = { ...structuredClone(layout), width };
  return Plotly.react(chart, data, sized, { displayModeBar: false });
}

const resized = new ResizeObserver((entries) => {
  for (const { target: chart } of entries) {
    requestAnimationFrame(() => {
      if (!isPrinting && chart.clientWidth && chart.clientWidth !== chart.layout.width) draw(chart);
    });
  }
});

// A browser runs no script once it has laid the page out for paper, so that width is drawn first.
addEventListener("beforeprint", () => {
  isPrinting = true;
  for (const chart of charts) draw(chart, chart.matches(".half") ? PAPER.half : PAPER.whole);
});
addEventListener("afterprint", () => {
  isPrinting = false;
  // Firefox still has the paper's styles here. Observing anew redraws once the screen's are back.
  resized.disconnect();
  for (const chart of charts) resized.observe(chart);
});

for (const chart of charts) {
  await draw(chart);
  resized.observe(chart);
  chart.on("plotly_click", ({ points: [{ customdata: items }] }) => {
    if (items?.length) document.dispatchEvent(new CustomEvent("choose-items", { detail: items }));
  });
}
document.body.classList.add("drawn");

// Hands each figure to Plotly, and passes a click on its items to the table.
const figures = JSON.parse(document.getElementById("chart-data").textContent);
const NARROW_BELOW = 780;

// Plotly's own resizing would let go of the height, and knows nothing of the narrow figures.
function draw(chart) {
  const width = chart.clientWidth;
  const figure = (width < NARROW_BELOW && figures.narrow[chart.id]) || figures.wide[chart.id];
  return Plotly.react(chart, figure.data, { ...figure.layout, width }, { displayModeBar: false });
}

const resized = new ResizeObserver((entries) => {
  for (const { target: chart } of entries) {
    if (chart.clientWidth && chart.clientWidth !== chart.layout.width) {
      requestAnimationFrame(() => draw(chart));
    }
  }
});

for (const chart of document.querySelectorAll(".chart")) {
  await draw(chart);
  resized.observe(chart);
  chart.on("plotly_click", ({ points: [{ customdata: items }] }) => {
    if (items?.length) document.dispatchEvent(new CustomEvent("choose-items", { detail: items }));
  });
}
document.body.classList.add("drawn");

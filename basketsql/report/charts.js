// Hands each figure to Plotly, and passes a click on its items to the table.
const figures = JSON.parse(document.getElementById("chart-data").textContent);
const phone = matchMedia("(max-width: 860px)");

function draw(chart) {
  const { data, layout } = (phone.matches && figures.narrow[chart.id]) || figures.wide[chart.id];
  chart.style.height = `${layout.height}px`;
  return Plotly.react(chart, data, layout, { displayModeBar: false, responsive: true });
}

for (const chart of document.querySelectorAll(".chart")) {
  await draw(chart);
  phone.addEventListener("change", () => draw(chart));
  chart.on("plotly_click", ({ points: [{ customdata: items }] }) => {
    if (items?.length) document.dispatchEvent(new CustomEvent("choose-items", { detail: items }));
  });
}
document.body.classList.add("drawn");

// Swap each explorer's saved picture for its widget, and say how that is going.
const explorers = [...document.querySelectorAll(".explorer")];
const statusLine = document.querySelector("#status");
let hasFailed = false;

function countLive() {
  for (const explorer of explorers) {
    if (explorer.matches(".live") || !explorer.querySelector("svg.course-layer")) continue;
    explorer.classList.add("live");
    fitAfresh();
  }
  const live = explorers.filter((explorer) => explorer.matches(".live")).length;
  if (hasFailed) statusLine.textContent = "Some sliders did not start. Reload the page; the terminal has the cause.";
  else statusLine.textContent = live < explorers.length ? `Starting the sliders: ${live} of ${explorers.length}` : "";
  if (live === explorers.length) arrivals.disconnect();
}

// Voilà would ask for each model before it has fetched them. ipywidgets then polls for two seconds,
// and gives up for good if the models come during its last pause.
async function drawWidget(explorer, manager) {
  if (!manager.restoredStatus) await new Promise((resolve) => manager.restored.connect(resolve));
  const id = document.querySelector(`data[data-for="${explorer.dataset.cell}"]`).value;
  const { luminoWidget: widget } = await manager.create_view(await manager.get_model(id));
  widget.constructor.attach(widget, explorer);
}

async function drawWidgets(voila) {
  const drawn = await Promise.allSettled(explorers.map((explorer) => drawWidget(explorer, voila.widgetManager)));
  hasFailed = drawn.some(({ status }) => status === "rejected");
  setTimeout(countLive);
}

// A widget's parts arrive before their layout, and a slide that has shrunk to fit them stays small.
const arrivals = new MutationObserver(() => setTimeout(countLive));
for (const explorer of explorers) arrivals.observe(explorer, { childList: true, subtree: true });
countLive();
Object.defineProperty(window, "jupyterapp", { set: drawWidgets }); // Voilà sets it once it has started

import { showChart, updateBoard } from "./board.js";
import "./drafts.js";
import { keepUpdating } from "./live.js";
import { updateLog } from "./log.js";

// A refusal is this page under the address of what was refused, which neither a refresh nor a reload may ask again.
const refusal = document.getElementById("refusal");
const [own] = location.pathname.match(/^\/jobs\/[^/]+/);
if (location.pathname !== own) history.replaceState(null, "", own);
refusal?.focus();

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.chart) showChart(button.dataset.chart);
  if (button?.dataset.confirm && !confirm(button.dataset.confirm)) event.preventDefault();
});
keepUpdating(async () => (await Promise.all([updateBoard(), updateLog()]))[0]);

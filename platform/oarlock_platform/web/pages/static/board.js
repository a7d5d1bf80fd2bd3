// The charts of a page, as #chart-plan lays them out. Time counts from each job's first point.
// What the reader has chosen is kept in the address, so that Back, a reload and a copied link show the same.

import { Chart } from "./chart.js";
import { get, unlessAway } from "./live.js";

const POINTS = 1200;
const NAMES_IN_A_REQUEST = 25;
const [axis, logScale, whole, holder, from, to] = ["axis", "log-scale", "whole", "charts", "from", "to"].map((id) => document.getElementById(id));
const origins = new Map();
const asked = new Set();
const more = Object.assign(document.createElement("select"), { id: "more-charts", ariaLabel: "Add a chart", hidden: true });
let charts = [];
let curves = new Map();
let outlines = curves;
let plan, planText, range;
let requests = 0;
let sought;

const key = (job, name) => `${job} ${name}`;
const xsOf = (job, curve) => (axis.value === "time" ? curve.times.map((time) => time - origins.get(job)) : curve.steps);

// The steps that hold the chosen range. By time, they follow from the job's densest curve.
function stepsAround(job, names) {
  let [first, last] = [Math.max(0, Math.floor(range[0])), Math.max(0, Math.ceil(range[1]))];
  if (axis.value === "time") {
    const [curve] = names.map((name) => curves.get(key(job, name)) ?? outlines.get(key(job, name))).filter(Boolean).sort((a, b) => b.steps.length - a.steps.length);
    const xs = curve ? xsOf(job, curve) : [];
    first = curve?.steps[xs.findLastIndex((x) => x <= range[0])] ?? 0;
    last = curve?.steps[xs.findIndex((x) => x >= range[1])] ?? Number.MAX_SAFE_INTEGER;
  }
  return [["firstStep", first], ["lastStep", last]];
}

// With the nearest known point on each side, so that a sparse line still crosses a narrow range.
function extended(curve, query) {
  const wide = outlines.get(curve.key);
  if (!query.has("firstStep") || !wide) return curve;
  const before = wide.steps.findLastIndex((step) => step < Number(query.get("firstStep")));
  const after = wide.steps.findIndex((step) => step > Number(query.get("lastStep")));
  for (const field of ["steps", "times", "values"]) {
    curve[field] = [...(before < 0 ? [] : [wide[field][before]]), ...curve[field], ...(after < 0 ? [] : [wide[field][after]])];
  }
  return curve;
}

async function fetchCurves(lines, isZoomed) {
  const api = document.getElementById("chart-plan").dataset.api;
  const found = new Map();
  await Promise.all([...new Set(lines.map(([job]) => job))].map(async (job) => {
    const names = lines.filter(([owner]) => owner === job).map(([, name]) => name);
    const steps = isZoomed ? stepsAround(job, names) : [];
    const starts = [];
    for (let at = 0; at < names.length; at += NAMES_IN_A_REQUEST) {
      const query = new URLSearchParams([["points", POINTS], ...names.slice(at, at + NAMES_IN_A_REQUEST).map((name) => ["name", name]), ...steps]);
      const { items } = await get(`${api}/jobs/${job}/curves?${query}`);
      for (const curve of items) found.set((curve.key = key(job, curve.name)), curve.steps.length < 3 ? extended(curve, query) : curve);
      starts.push(...items.flatMap((curve) => curve.times.slice(0, 1)));
    }
    if (!isZoomed && (!range || !Number.isFinite(origins.get(job)))) origins.set(job, Math.min(...starts));
  }));
  return found;
}

async function load() {
  const request = ++requests;
  const lines = charts.flatMap((chart) => chart.lines);
  // A zoomed curve is placed by its whole, which a page that opens zoomed does not have yet.
  const wholes = await fetchCurves(range ? lines.filter(([job, name]) => !outlines.has(key(job, name))) : lines, false);
  if (request !== requests) return;
  outlines = range ? new Map([...outlines, ...wholes]) : wholes;
  const found = range ? await fetchCurves(lines, true) : wholes;
  if (request !== requests) return;
  curves = found;
  const shown = [...holder.children];
  if (charts.length !== shown.length || charts.some((chart, at) => chart.figure !== shown[at])) holder.replaceChildren(...charts.map((chart) => chart.figure));
  draw();
  charts.find((chart) => chart.quantity === sought)?.figure.scrollIntoView({ block: "center" });
  sought = undefined;
}

// A script does not tell which step it goes on from, and its metrics may each count their own. So a chart has the
// restart at its first point after it, or at its last point until there is one.
function stepOfRestart(chart, time) {
  const [curve] = chart.lines.map(([job, name]) => curves.get(key(job, name))).filter((line) => line?.steps.length).sort((a, b) => b.steps.length - a.steps.length);
  if (!curve) return null;
  const next = curve.times.findIndex((at) => at >= time);
  if (range && next <= 0) return outlines.get(curve.key)?.steps.at(outlines.get(curve.key).times.findIndex((at) => at >= time)) ?? null;
  return curve.steps.at(next);
}

function marksOf(chart) {
  const [origin] = origins.values();
  const place = ({ kind, step, time }) => (axis.value === "time" ? time - origin : (step ?? (kind === "restart" ? stepOfRestart(chart, time) : null)));
  return plan.marks.map((mark) => ({ kind: mark.kind, x: place(mark) })).filter((mark) => mark.x !== null);
}

function draw() {
  whole.hidden = !range;
  for (const chart of charts) {
    const areShares = chart.lines.every(([job, name]) => [outlines, curves].every((known) => known.get(key(job, name))?.values.every((y) => Math.abs(y) <= 1) ?? true));
    chart.draw(chart.lines.map(([job, name]) => {
      const curve = curves.get(key(job, name));
      const points = curve ? xsOf(job, curve).map((x, at) => [x, curve.values[at]]).sort((a, b) => a[0] - b[0]) : [];
      return [points.map(([x]) => x), points.map(([, y]) => y)];
    }), { axis: axis.value, isLog: logScale.checked, marks: marksOf(chart), range, areShares });
  }
}

let pending;
function reload() {
  // The charts share a cursor, so each of them tells of the same drag.
  clearTimeout(pending);
  pending = setTimeout(() => {
    remember();
    load().catch((error) => {
      planText = null;
      unlessAway(error);
    });
  });
}

function setRange(chosen) {
  range = chosen && [Math.min(...chosen), Math.max(...chosen, Math.min(...chosen) + 2)];
  [from.value, to.value] = range && axis.value === "step" ? range.map((step) => Math.max(0, Math.round(step))) : ["", ""];
}

function zoom(chosen) {
  setRange(chosen);
  reload();
}

function remember() {
  const address = new URL(location);
  const ends = range?.map((end) => Number(end.toFixed(2))) ?? [];
  const chosen = { by: axis.value === "time" ? ["time"] : [], scale: logScale.checked ? ["log"] : [], zoom: ends, chart: [...asked] };
  for (const [name, values] of Object.entries(chosen)) {
    address.searchParams.delete(name);
    for (const value of values) address.searchParams.append(name, value);
  }
  history.replaceState(history.state, "", address);
}

function recall() {
  const query = new URLSearchParams(location.search);
  const ends = query.getAll("zoom").map(Number);
  axis.value = query.get("by") === "time" ? "time" : "step";
  logScale.checked = query.get("scale") === "log";
  setRange(ends.length === 2 && ends.every((end) => Math.abs(end) <= 1e15) ? ends : undefined);
  for (const quantity of query.getAll("chart")) asked.add(quantity);
}

function layOut() {
  const isShown = ([quantity, , , , isOnRequest]) => !isOnRequest || asked.has(quantity);
  const earlier = new Map(charts.map((chart) => [chart.layout, chart]));
  charts = plan.charts.filter(isShown).map((layout) => earlier.get(JSON.stringify(layout.slice(0, 4))) ?? new Chart(layout, zoom));
  for (const chart of earlier.values()) if (!charts.includes(chart)) chart.close();
  const rest = plan.charts.filter((layout) => !isShown(layout));
  const options = [new Option(`Add a chart (${rest.length} more)`, ""), ...rest.map(([quantity, title]) => new Option(title, quantity))];
  // Only if they differ, since the menu may be open.
  if (options.map((option) => option.outerHTML).join("") !== more.innerHTML) more.replaceChildren(...options);
  more.hidden = !rest.length;
}

export function showChart(quantity) {
  if (!plan) return;
  if (!charts.some((chart) => chart.quantity === quantity)) asked.add(quantity);
  sought = quantity;
  layOut();
  reload();
}

// Returns whether nothing more can come.
export async function updateBoard() {
  const text = document.getElementById("chart-plan").textContent;
  if (text !== planText) {
    plan = JSON.parse(text);
    layOut();
    await load();
    planText = text;
  }
  return plan.settled;
}

// After Back, a browser would put its own memory into the controls, and tell no one.
for (const control of [axis, logScale, from, to, more]) control.setAttribute("autocomplete", "off");
more.style.maxWidth = "13rem";
whole.after(more);
recall();

axis.addEventListener("change", () => zoom());
logScale.addEventListener("change", () => {
  remember();
  draw();
});
more.addEventListener("change", () => showChart(more.value));
document.getElementById("steps").addEventListener("submit", (event) => {
  event.preventDefault();
  axis.value = "step";
  const last = Math.max(...plan.steps, ...[...outlines.values()].map((curve) => curve.steps.at(-1) ?? 0));
  zoom(from.value || to.value ? [Number(from.value), Number(to.value || Math.max(last, from.value))] : undefined);
});
whole.addEventListener("click", () => zoom());
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => charts.forEach((chart) => chart.plot?.redraw()));

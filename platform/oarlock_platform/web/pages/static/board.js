// The charts of a page, as #chart-plan lays them out. Time counts from each job's first point.

import { Chart } from "./chart.js";
import { get, unlessAway } from "./live.js";

const POINTS = 1200;
const [axis, logScale, whole, holder, from, to] = ["axis", "log-scale", "whole", "charts", "from", "to"].map((id) => document.getElementById(id));
const origins = new Map();
let charts = [];
let curves = new Map();
let outlines = curves;
let plan, planText, range;
let requests = 0;

const key = (job, name) => `${job} ${name}`;
const xsOf = (job, curve) => (axis.value === "time" ? curve.times.map((time) => time - origins.get(job)) : curve.steps);

// The steps that hold the chosen range. By time, they follow from the job's densest curve.
function stepsAround(job, names) {
  if (!range) return [];
  let [first, last] = [Math.max(0, Math.floor(range[0])), Math.max(0, Math.ceil(range[1]))];
  if (axis.value === "time") {
    const [curve] = names.map((name) => curves.get(key(job, name))).filter(Boolean).sort((a, b) => b.steps.length - a.steps.length);
    const xs = curve ? xsOf(job, curve) : [];
    first = curve?.steps[xs.findLastIndex((x) => x <= range[0])] ?? 0;
    last = curve?.steps[xs.findIndex((x) => x >= range[1])] ?? Number.MAX_SAFE_INTEGER;
  }
  return [["firstStep", first], ["lastStep", last]];
}

// With the nearest known point on each side, so that a sparse line still crosses a narrow range.
function extended(curve, query) {
  const wide = outlines.get(curve.key);
  if (!range || !wide) return curve;
  const before = wide.steps.findLastIndex((step) => step < Number(query.get("firstStep")));
  const after = wide.steps.findIndex((step) => step > Number(query.get("lastStep")));
  for (const field of ["steps", "times", "values"]) {
    curve[field] = [...(before < 0 ? [] : [wide[field][before]]), ...curve[field], ...(after < 0 ? [] : [wide[field][after]])];
  }
  return curve;
}

async function load() {
  const request = ++requests;
  const lines = charts.flatMap((chart) => chart.lines);
  const api = document.getElementById("chart-plan").dataset.api;
  const found = new Map();
  await Promise.all([...new Set(lines.map(([job]) => job))].map(async (job) => {
    const names = lines.filter(([owner]) => owner === job).map(([, name]) => name);
    const query = new URLSearchParams([["points", POINTS], ...names.map((name) => ["name", name]), ...stepsAround(job, names)]);
    const { items } = await get(`${api}/jobs/${job}/curves?${query}`);
    for (const curve of items) found.set((curve.key = key(job, curve.name)), curve.steps.length < 3 ? extended(curve, query) : curve);
    if (!range || !Number.isFinite(origins.get(job))) origins.set(job, Math.min(...items.flatMap((curve) => curve.times.slice(0, 1))));
  }));
  if (request !== requests) return;
  curves = found;
  if (!range) outlines = found;
  const shown = [...holder.children];
  if (charts.length !== shown.length || charts.some((chart, at) => chart.figure !== shown[at])) holder.replaceChildren(...charts.map((chart) => chart.figure));
  draw();
}

function draw() {
  const [origin] = origins.values();
  const marks = plan.marks
    .map(({ kind, step, time }) => ({ kind, x: axis.value === "time" ? time - origin : step }))
    .filter((mark) => mark.x !== null);
  const view = { axis: axis.value, isLog: logScale.checked, marks, range };
  whole.hidden = !range;
  for (const chart of charts) {
    chart.draw(chart.lines.map(([job, name]) => {
      const curve = curves.get(key(job, name));
      const points = curve ? xsOf(job, curve).map((x, at) => [x, curve.values[at]]).sort((a, b) => a[0] - b[0]) : [];
      return [points.map(([x]) => x), points.map(([, y]) => y)];
    }), view);
  }
}

let pending;
function zoom(chosen) {
  range = chosen && [chosen[0], Math.max(chosen[1], chosen[0] + 2)];
  [from.value, to.value] = range && axis.value === "step" ? range.map(Math.round) : ["", ""];
  // The charts share a cursor, so each of them tells of the same drag.
  clearTimeout(pending);
  pending = setTimeout(() => load().catch((error) => {
    planText = null;
    unlessAway(error);
  }));
}

// Returns whether nothing more can come.
export async function updateBoard() {
  const text = document.getElementById("chart-plan").textContent;
  if (text !== planText) {
    plan = JSON.parse(text);
    const earlier = new Map(charts.map((chart) => [chart.layout, chart]));
    charts = plan.charts.map((layout) => earlier.get(JSON.stringify(layout)) ?? new Chart(layout, zoom));
    for (const chart of earlier.values()) if (!charts.includes(chart)) chart.close();
    await load();
    planText = text;
  }
  return plan.settled;
}

axis.addEventListener("change", () => zoom());
logScale.addEventListener("change", draw);
document.getElementById("steps").addEventListener("submit", (event) => {
  event.preventDefault();
  axis.value = "step";
  zoom(from.value || to.value ? [Number(from.value), Number(to.value || Math.max(...plan.steps))] : undefined);
});
whole.addEventListener("click", () => zoom());
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => charts.forEach((chart) => chart.plot?.redraw()));

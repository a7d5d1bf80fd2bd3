// One chart: some lines by step or by time, with marks for restarts and checkpoints.

const HEIGHT = 220;
const FEW_POINTS = 60;
const SMALLEST_ON_LOG_SCALE = 1e-20; // below about 1e-22, uPlot's search for ticks never ends
const LARGEST_ON_LOG_SCALE = 1e30;
const color = (name) => () => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const FONT = "12px system-ui, sans-serif";
const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: FONT });
const widest = (labels) => Math.ceil(Math.max(0, ...labels.map((label) => ruler.measureText(label ?? "").width)));
const compact = new Intl.NumberFormat([], { notation: "compact", maximumSignificantDigits: 5 });
const percent = new Intl.NumberFormat([], { style: "percent", maximumFractionDigits: 2 });

function number(value) {
  const size = Math.abs(value);
  return size && (size < 1e-4 || size >= 1e12) ? Number(value.toPrecision(3)).toExponential() : compact.format(value);
}

function duration(seconds, isExact) {
  if (isExact && seconds >= 120) return [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((part) => `${Math.floor(part)}`.padStart(2, "0")).join(":");
  const [unit, length] = [["d", 86400], ["h", 3600], ["m", 60]].find(([, each]) => seconds >= 2 * each) ?? ["s", 1];
  return `${Number((seconds / length).toFixed(2))}${unit}`;
}

const STEPS = Array.from({ length: 19 }, (_, power) => [1, 2, 5].map((first) => first * 10 ** power)).flat();
const TIME_STEPS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800]
  .concat([1, 2, 3, 6, 12, 24, 48, 120, 240, 480, 1200, 2400, 12000].map((hours) => 3600 * hours));

export class Chart {
  // `onZoom` gets the two ends of a range that was dragged over, or nothing for the whole.
  constructor([quantity, title, lines, isShare], onZoom) {
    Object.assign(this, { quantity, lines, isShare, onZoom, layout: JSON.stringify([quantity, title, lines, isShare]) });
    this.figure = document.createElement("figure");
    this.figure.appendChild(document.createElement("figcaption")).textContent = title;
    this.element = this.figure.appendChild(document.createElement("div"));
    this.element.className = "chart";
    this.element.dataset.quantity = quantity;
    this.observer = new ResizeObserver(() => this.plot?.setSize({ width: this.element.clientWidth, height: HEIGHT }));
    this.observer.observe(this.element);
  }

  close() {
    this.observer.disconnect();
    this.plot?.destroy();
  }

  // `tables` has the x and the y values of each line.
  draw(tables, view) {
    if (isSteep(this.quantity, tables)) view = { ...view, isLog: true };
    if (view.isLog) tables = tables.map(([xs, ys]) => [xs, ys.map((y) => (y > 0 ? Math.min(Math.max(y, SMALLEST_ON_LOG_SCALE), LARGEST_ON_LOG_SCALE) : null))]);
    const data = uPlot.join(tables);
    const kind = `${view.axis} ${view.isLog}`;
    const hasPoints = tables.some(([, ys]) => ys.some((y) => y !== null));
    this.view = view;
    const isPercent = this.isShare && view.areShares; // an own task's accuracy may go above 1
    if (kind !== this.kind || isPercent !== this.isPercent || !hasPoints) {
      this.plot?.destroy();
      this.plot = null;
    }
    Object.assign(this, { kind, isPercent });
    if (hasPoints) (this.plot ??= this.create()).setData(data);
    this.element.dataset.points = hasPoints ? data[0].length : 0;
    this.element.dataset.view = kind;
  }

  create() {
    const format = this.isPercent ? percent.format : number;
    const byTime = this.view.axis === "time";
    const along = (x) => (byTime ? duration(x, this.view.range) : this.view.range ? x.toLocaleString() : compact.format(x));
    const shown = (form) => (_, value) => (value == null ? "–" : form(value));
    const ticks = (form) => (_, values) => values.map((value) => (value === null ? "" : form(value)));
    let labelsAlong = [];
    // A label is centred on its tick, and the last tick may be at the very edge.
    const widthAlong = (plot) => widest([along(Math.ceil(plot.scales.x.max ?? 0)), ...labelsAlong]);
    const axis = { font: FONT, stroke: color("faint"), grid: { stroke: color("line"), width: 1 }, ticks: { show: false } };
    const isSparse = (plot, index) => plot.data[index].filter((value) => value != null).length <= FEW_POINTS;
    const series = this.lines.map(([, , label, tone]) => ({
      label,
      value: shown(format),
      spanGaps: true,
      stroke: color(`tone-${tone}`),
      width: 1.5,
      points: { show: isSparse, size: 5, fill: color(`tone-${tone}`) },
    }));
    const plot = new uPlot({
      width: this.element.clientWidth,
      height: HEIGHT,
      padding: [10, (drawn) => Math.max(14, widthAlong(drawn) / 2 + 3), 0, 0],
      scales: { x: { time: false, range: (_, min, max) => this.view.range ?? [min, max > min ? max : min + 1] }, y: { distr: this.view.isLog ? 3 : 1 } },
      axes: [{ ...axis, size: 28, space: (drawn) => Math.max(60, widthAlong(drawn) + 16), values: (...given) => (labelsAlong = ticks(along)(...given)), incrs: byTime ? TIME_STEPS : STEPS }, { ...axis, size: (_, labels) => Math.max(58, widest(labels ?? []) + 10), values: ticks(format) }],
      series: [{ label: this.view.axis, value: shown(byTime ? (x) => duration(x, true) : (step) => step.toLocaleString()) }, ...series],
      cursor: { drag: { setScale: false, dist: 8 }, sync: { key: "board" }, dataIdx: nearestPoint },
      hooks: { draw: [(drawn) => this.mark(drawn)], setSelect: [(chosen) => this.zoom(chosen)] },
    }, [[], ...series.map(() => [])], this.element);
    plot.over.addEventListener("dblclick", () => this.onZoom());
    plot.ctx.canvas.setAttribute("role", "img");
    plot.ctx.canvas.setAttribute("aria-label", `Chart of ${this.quantity} by ${this.view.axis}`);
    return plot;
  }

  zoom(plot) {
    const { left, width } = plot.select;
    if (width > 0) this.onZoom([plot.posToVal(left, "x"), plot.posToVal(left + width, "x")]);
    plot.setSelect({ width: 0, height: 0 }, false);
  }

  mark(plot) {
    const { ctx, bbox } = plot;
    const [bottom, unit] = [bbox.top + bbox.height, devicePixelRatio];
    const drawn = [];
    for (const { kind, x } of this.view.marks) {
      let at = plot.valToPos(x, "x", true);
      // A job may restart before its first point, or after its last.
      if (kind === "restart" && !this.view.range) at = Math.min(Math.max(at, bbox.left), bbox.left + bbox.width);
      if (!(at >= bbox.left && at <= bbox.left + bbox.width + 1)) continue;
      drawn.push({ kind, x });
      ctx.save();
      ctx.fillStyle = color(kind === "restart" ? "bad" : "good")();
      if (kind === "restart") for (let y = bbox.top; y < bottom; y += 7 * unit) ctx.fillRect(at, y, 1.5 * unit, 4 * unit);
      else ctx.fill(new Path2D(`M${at} ${bottom - 7 * unit} l${4 * unit} ${7 * unit} h${-8 * unit} z`));
      ctx.restore();
    }
    this.element.dataset.marks = drawn.map((mark) => mark.kind).join(" ");
    this.element.dataset.restarts = drawn.filter((mark) => mark.kind === "restart").map((mark) => mark.x).join(" ");
  }
}

// A perplexity can begin in the thousands, and all that follows would be a flat line.
function isSteep(quantity, tables) {
  const values = quantity.endsWith("perplexity") ? tables.flatMap(([, ys]) => ys).filter((y) => y > 0) : [];
  return Math.max(...values) > 20 * Math.min(...values);
}

// Lines have their points at different steps, so the legend shows the nearest that each has.
// Before a line's first point and after its last it shows none, or a job that has ended would seem to go on.
function nearestPoint(plot, line, index) {
  const values = plot.data[line];
  const isPoint = (value) => value != null;
  if (index < values.findIndex(isPoint) || index > values.findLastIndex(isPoint)) return index;
  for (let away = 0; away < values.length; away++) {
    for (const at of [index - away, index + away]) if (values[at] != null) return at;
  }
  return index;
}

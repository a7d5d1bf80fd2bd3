// A chart of train/QUANTITY and val/QUANTITY by step.

const HEIGHT = 250;
const color = (name) => () => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

export class Chart {
  constructor(element) {
    this.element = element;
    this.quantity = element.dataset.quantity;
    this.curves = new Map(["train", "val"].map((split) => [`${split}/${this.quantity}`, new Map()]));
  }

  clear() {
    this.curves.forEach((curve) => curve.clear());
    if (this.plot) this.draw();
  }

  add(points) {
    const ours = points.filter((point) => this.curves.has(point.name));
    if (!ours.length) return;
    for (const point of ours) this.curves.get(point.name).set(point.step, point.value);
    this.draw();
  }

  draw() {
    const curves = [...this.curves.values()];
    const steps = [...new Set(curves.flatMap((curve) => [...curve.keys()]))].sort((a, b) => a - b);
    this.plot ??= this.create();
    this.plot.setData([steps, ...curves.map((curve) => steps.map((step) => curve.get(step) ?? null))]);
    this.element.dataset.points = steps.length;
  }

  create() {
    const isShare = this.quantity === "accuracy";
    const format = new Intl.NumberFormat([], isShare ? { style: "percent", maximumFractionDigits: 2 } : { maximumSignificantDigits: 4 });
    const axis = { stroke: color("faint"), grid: { stroke: color("line"), width: 1 }, ticks: { show: false } };
    const curve = { spanGaps: true, value: (_, value) => (value === null ? "--" : format.format(value)) };
    const options = {
      width: this.element.clientWidth,
      height: HEIGHT,
      scales: { x: { time: false } },
      axes: [{ ...axis, size: 30 }, { ...axis, values: (_, ticks) => ticks.map(format.format) }],
      series: [
        { label: "step" },
        { ...curve, label: "train", stroke: color("accent"), width: 1.25, points: { show: false } },
        { ...curve, label: "validation", stroke: color("second"), width: 2, points: { show: true, fill: color("second") } },
      ],
    };
    this.element.replaceChildren();
    const plot = new uPlot(options, [[], [], []], this.element);
    new ResizeObserver(() => plot.setSize({ width: this.element.clientWidth, height: HEIGHT })).observe(this.element);
    return plot;
  }
}

import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { element } from './dom.js';
import { SampleRing } from './sample-ring.js';

/** In CSS pixels. */
const PLOT_HEIGHT = 130;
/** Samples a second that are kept for the whole window: the highest step rate of any scene. */
const MAX_SAMPLE_RATE = 480;
/** The share of the data's span left clear above and below it. */
const HEADROOM = 0.1;
export const AXIS: uPlot.Axis = {
  stroke: '#a3b0cc',
  font: '11px Inter, system-ui, sans-serif',
  grid: { stroke: 'rgba(255, 255, 255, 0.08)', width: 1 },
  ticks: { show: false },
  gap: 4,
};

export interface PlotSeries {
  /** Empty for a line that the title names. */
  readonly label: string;
  readonly color: string;
  readonly dashed?: boolean;
}

export interface PlotOptions {
  readonly title: string;
  readonly unit: string;
  readonly series: readonly PlotSeries[];
  /** The width of the window that scrolls. */
  readonly seconds: number;
  /** A narrower window to start with, which widens as it fills. */
  readonly minSeconds?: number;
  /** The least height of the vertical axis, in `unit`, so that rounding noise is not blown up to fill it. */
  readonly minSpan: number;
  /** The vertical axis starts at zero, as for a distance. */
  readonly fromZero?: boolean;
  /** In CSS pixels. */
  readonly height?: number;
}

/** A moment that is picked out with an upright line. Once it has scrolled away, an arrow at the edge points to it. */
export interface PlotMark {
  readonly time: number;
  readonly color: string;
}

function drawMark(chart: uPlot, { time, color }: PlotMark): void {
  const { ctx, bbox } = chart;
  const unit = uPlot.pxRatio;
  const x = chart.valToPos(time, 'x', true);
  if (x > bbox.left + bbox.width) return;
  ctx.save();
  ctx.fillStyle = color;
  if (x >= bbox.left) ctx.fillRect(x - 0.75 * unit, bbox.top, 1.5 * unit, bbox.height);
  else {
    ctx.beginPath();
    ctx.moveTo(bbox.left, bbox.top + 4 * unit);
    ctx.lineTo(bbox.left + 7 * unit, bbox.top);
    ctx.lineTo(bbox.left + 7 * unit, bbox.top + 8 * unit);
    ctx.fill();
  }
  ctx.restore();
}

/** A scrolling plot of values over simulated time. It records while hidden, and draws only while it can be seen. */
export class LivePlot {
  readonly root: HTMLElement;
  private readonly area = element('div', { class: 'plot-area' });
  private readonly options: PlotOptions;
  private readonly samples: SampleRing;
  private chart: uPlot | null = null;
  private width = 0;
  private stale = true;
  private readonly height: number;
  private marked: PlotMark | null = null;

  constructor(options: PlotOptions) {
    this.options = options;
    this.height = options.height ?? PLOT_HEIGHT;
    this.samples = new SampleRing(1 + options.series.length, Math.ceil(options.seconds * MAX_SAMPLE_RATE));
    const legend = options.series
      .filter(({ label }) => label)
      .map(({ label, color, dashed }) =>
        element('span', { class: dashed ? 'legend dashed' : 'legend', style: `--color: ${color}` }, label),
      );
    const caption = element('figcaption', {}, element('b', {}, `${options.title}, ${options.unit}`), ...legend);
    this.root = element('figure', { class: 'plot' }, caption, this.area);
    this.area.style.height = `${this.height}px`;
    new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width;
      this.stale = true;
      this.refresh();
    }).observe(this.area);
  }

  /** One value for each series. `null` leaves a gap in its line. */
  push(time: number, values: readonly (number | null)[]): void {
    this.samples.push([time, ...values.map((value) => value ?? NaN)]);
    this.stale = true;
  }

  mark(mark: PlotMark | null): void {
    this.stale ||= mark?.time !== this.marked?.time;
    this.marked = mark;
  }

  clear(): void {
    this.samples.clear();
    this.stale = true;
  }

  refresh(): void {
    if (!this.stale || this.width === 0) return;
    this.stale = false;
    const times = this.samples.column(0);
    const start = (times.at(-1) ?? 0) - this.options.seconds;
    const first = times.findIndex((time) => time >= start);
    const lines = this.options.series.map((_, index) =>
      this.samples
        .column(index + 1)
        .slice(first)
        .map((value) => (Number.isFinite(value) ? value : null)),
    );
    this.chart ??= this.createChart();
    if (this.chart.width !== this.width) this.chart.setSize({ width: this.width, height: this.height });
    this.chart.setData([times.slice(first), ...lines]);
  }

  private createChart(): uPlot {
    const { series, seconds, minSeconds = seconds, minSpan, fromZero } = this.options;
    const timeRange = (_: uPlot, first: number | null, last: number | null): uPlot.Range.MinMax => {
      const start = first ?? 0;
      return [start, start + Math.min(seconds, Math.max(minSeconds, (last ?? 0) - start))];
    };
    const valueRange = (_: uPlot, min: number | null, max: number | null): uPlot.Range.MinMax => {
      const [low, high] = [min ?? 0, max ?? 0];
      if (fromZero) return [0, Math.max(minSpan, high * (1 + HEADROOM))];
      const half = Math.max(minSpan / 2, (high - low) * (0.5 + HEADROOM));
      return [(low + high) / 2 - half, (low + high) / 2 + half];
    };
    const lines = series.map(({ label, color, dashed }): uPlot.Series => {
      return { label, stroke: color, width: dashed ? 1 : 2, dash: dashed ? [5, 5] : [], points: { show: false } };
    });
    const chart: uPlot.Options = {
      width: this.width,
      height: this.height,
      padding: [8, 12, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false, range: timeRange }, y: { range: valueRange } },
      axes: [
        { ...AXIS, size: 22, space: 32, values: (_, ticks) => ticks.map((tick) => `${tick} s`) },
        { ...AXIS, size: 38, space: 24 },
      ],
      series: [{}, ...lines],
      hooks: { draw: [(drawn) => this.marked && drawMark(drawn, this.marked)] },
    };
    return new uPlot(chart, undefined, this.area);
  }
}

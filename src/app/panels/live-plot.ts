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
const AXIS: uPlot.Axis = {
  stroke: '#a3b0cc',
  font: '11px Inter, system-ui, sans-serif',
  grid: { stroke: 'rgba(255, 255, 255, 0.08)', width: 1 },
  ticks: { show: false },
  gap: 4,
};

export interface PlotSeries {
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
  /** The least height of the vertical axis, in `unit`, so that rounding noise is not blown up to fill it. */
  readonly minSpan: number;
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

  constructor(options: PlotOptions) {
    this.options = options;
    this.samples = new SampleRing(1 + options.series.length, Math.ceil(options.seconds * MAX_SAMPLE_RATE));
    const legend = options.series.map(({ label, color, dashed }) =>
      element('span', { class: dashed ? 'legend dashed' : 'legend', style: `--color: ${color}` }, label),
    );
    const caption = element('figcaption', {}, element('b', {}, `${options.title}, ${options.unit}`), ...legend);
    this.root = element('figure', { class: 'plot' }, caption, this.area);
    this.area.style.height = `${PLOT_HEIGHT}px`;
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
    if (this.chart.width !== this.width) this.chart.setSize({ width: this.width, height: PLOT_HEIGHT });
    this.chart.setData([times.slice(first), ...lines]);
  }

  private createChart(): uPlot {
    const { series, seconds, minSpan } = this.options;
    const timeRange = (_: uPlot, first: number | null): uPlot.Range.MinMax => [first ?? 0, (first ?? 0) + seconds];
    const valueRange = (_: uPlot, min: number | null, max: number | null): uPlot.Range.MinMax => {
      const [low, high] = [min ?? 0, max ?? 0];
      const half = Math.max(minSpan / 2, (high - low) * (0.5 + HEADROOM));
      return [(low + high) / 2 - half, (low + high) / 2 + half];
    };
    const lines = series.map(({ label, color, dashed }): uPlot.Series => {
      return { label, stroke: color, width: dashed ? 1 : 2, dash: dashed ? [5, 5] : [], points: { show: false } };
    });
    const chart: uPlot.Options = {
      width: this.width,
      height: PLOT_HEIGHT,
      padding: [8, 12, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false, range: timeRange }, y: { range: valueRange } },
      axes: [
        { ...AXIS, size: 22, values: (_, ticks) => ticks.map((tick) => `${tick} s`) },
        { ...AXIS, size: 38, space: 24 },
      ],
      series: [{}, ...lines],
    };
    return new uPlot(chart, undefined, this.area);
  }
}

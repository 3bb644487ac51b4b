import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { SOLVERS } from '../../physics/world.js';
import type { SolverName } from '../../physics/world.js';
import { element, setText } from '../panels/dom.js';
import { AXIS } from '../panels/live-plot.js';
import { SOLVER_LABELS } from '../panels/solver-switch.js';
import { SOLVER_CSS } from '../render/palette.js';
import { figure } from './figures.js';

/** Errors below this are rounding in a double, and are drawn on the floor of a logarithmic axis, as zero is. */
const LOG_FLOOR = 1e-15;
/** The share of a curve that may be cut off by the floor, such as the zero that every run starts from. */
const CUT_SHARE = 0.05;
/** A logarithmic axis is labelled at no more than this many powers of ten. */
const MAX_DECADE_LABELS = 4;
/** Havok's line is drawn first and wider, so that both show where they coincide. */
const LINES = [
  { solver: 'havok', width: 4 },
  { solver: 'custom', width: 1.75 },
] as const;
/** The greatest ratio of two curves that one linear axis shows well. */
const LINEAR_RATIO = 20;

export interface ErrorCurves {
  readonly title: string;
  readonly across: readonly number[];
  readonly errors: Readonly<Partial<Record<SolverName, readonly (number | null)[]>>>;
  readonly logarithmic: boolean;
}

export interface ErrorPlotOptions {
  /** In CSS pixels. */
  readonly height: number;
  /** Of the horizontal axis. */
  readonly unit: string;
  /** Makes the horizontal axis logarithmic from the first of these to the last, with a dot at each sample. */
  readonly stops?: readonly number[];
}

/** The power of ten below all but the lowest few of `errors`. */
function floorFor(errors: readonly (number | null)[]): number {
  const sorted = errors.filter((error) => error !== null).toSorted((a, b) => a - b);
  const low = sorted.at(Math.floor(CUT_SHARE * sorted.length)) ?? Infinity;
  return 10 ** Math.floor(Math.log10(Math.max(low, LOG_FLOOR)));
}

function decadeRange(_: uPlot, min: number | null, max: number | null): uPlot.Range.MinMax {
  const low = Math.floor(Math.log10(min ?? 1e-3));
  return [10 ** low, 10 ** Math.max(low + 1, Math.ceil(Math.log10(max ?? 1)))];
}

function decades(_: uPlot, _axis: number, min: number, max: number): number[] {
  const [low, high] = [Math.round(Math.log10(min)), Math.round(Math.log10(max))];
  const stride = Math.ceil((high - low + 1) / MAX_DECADE_LABELS);
  return Array.from({ length: Math.floor((high - low) / stride) + 1 }, (_unused, i) => 10 ** (low + i * stride));
}

/** Both solvers' errors as whole curves. The legend reads off their values at a marker. */
export class ErrorPlot {
  readonly root: HTMLElement;
  private readonly title = element('b');
  private readonly marker = element('i', { class: 'plot-marker' });
  private readonly area = element('div', { class: 'plot-area', role: 'img' });
  private readonly legends = SOLVERS.map((solver) =>
    element('span', { class: 'legend', style: `--color: ${SOLVER_CSS[solver]}` }),
  );
  private curves: ErrorCurves | null = null;
  private chart: uPlot | null = null;
  private width = 0;
  private marked = 0;

  constructor(private readonly options: ErrorPlotOptions) {
    const caption = element('figcaption', {}, this.title, ...this.legends);
    this.root = element('figure', { class: 'plot' }, caption, this.area);
    this.area.style.height = `${options.height}px`;
    new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width;
      this.draw();
    }).observe(this.area);
  }

  show(curves: ErrorCurves): void {
    this.curves = curves;
    setText(this.title, curves.title);
    this.area.setAttribute('aria-label', `Plot: ${curves.title}`);
    this.draw();
  }

  /** Puts the marker at a place on the horizontal axis. */
  mark(at: number): void {
    this.marked = at;
    const across = this.curves?.across ?? [];
    const index = across.findIndex((value) => value >= at);
    const known = index >= 0 && (!this.options.stops || across[index] === at);
    SOLVERS.forEach((solver, i) => {
      const errors = this.curves?.errors[solver];
      this.legends[i].hidden = !errors;
      setText(this.legends[i], `${SOLVER_LABELS[solver]} ${known ? figure(errors?.[index], 2) : ''}`);
    });
    const [low, high] = this.span();
    const share = this.options.stops ? Math.log(at / low) / Math.log(high / low) : (at - low) / (high - low);
    this.marker.style.left = `${100 * share}%`;
  }

  private span(): uPlot.Range.MinMax & [number, number] {
    const { stops } = this.options;
    return [stops?.[0] ?? 0, (stops ?? this.curves?.across)?.at(-1) ?? 1];
  }

  private draw(): void {
    if (!this.curves || this.width === 0) return;
    const { across, errors, logarithmic } = this.curves;
    const floor = logarithmic ? Math.min(...SOLVERS.map((solver) => floorFor(errors[solver] ?? []))) : 0;
    const drawn = (error: number | null | undefined): number | null =>
      typeof error === 'number' && Number.isFinite(error) ? Math.max(error, floor) : null;
    const lines = LINES.map(({ solver }) => across.map((_, i) => drawn(errors[solver]?.[i])));
    this.chart?.destroy();
    this.chart = new uPlot(this.chartOptions(logarithmic), [[...across], ...lines], this.area);
    this.chart.over.append(this.marker);
    this.mark(this.marked);
  }

  private chartOptions(logarithmic: boolean): uPlot.Options {
    const { height, unit, stops } = this.options;
    const everyTick = (_: uPlot, ticks: number[]): number[] => ticks;
    const fromZero = (_: uPlot, _min: number, max: number | null): uPlot.Range.MinMax => [0, 1.1 * (max || 1)];
    const lines = LINES.map(({ solver, width }): uPlot.Series => {
      const color = SOLVER_CSS[solver];
      return { stroke: color, width, points: { show: stops !== undefined, size: 2.5 * width + 1, fill: color } };
    });
    return {
      width: this.width,
      height,
      padding: [8, 20, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, distr: stops ? 3 : 1, range: () => this.span() },
        y: logarithmic ? { distr: 3, range: decadeRange } : { range: fromZero },
      },
      axes: [
        {
          ...AXIS,
          ...(stops && { splits: [...stops], filter: everyTick }),
          size: 22,
          values: (_, ticks) => ticks.map((tick) => `${figure(tick)} ${unit}`),
        },
        {
          ...AXIS,
          ...(logarithmic && { splits: decades, filter: everyTick }),
          size: 48,
          space: 24,
          values: (_, ticks) => ticks.map((tick) => figure(tick, 3)),
        },
      ],
      series: [{}, ...lines],
    };
  }
}

/** Whether one solver's worst error is so far below the other's that a linear axis would draw it as zero. */
export function spansDecades(a: readonly number[], b: readonly number[]): boolean {
  const peaks = [a, b].map((errors) => errors.reduce((peak, error) => Math.max(peak, error), 0));
  return Math.min(...peaks) > 0 && Math.max(...peaks) > LINEAR_RATIO * Math.min(...peaks);
}

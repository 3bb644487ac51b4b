import type { SideReading } from '../../compare/twin/side.js';
import type { TwinSample } from '../../compare/twin/twin-monitor.js';
import { SOLVERS } from '../../physics/world.js';
import { element } from '../panels/dom.js';
import { LivePlot } from '../panels/live-plot.js';
import type { PlotOptions } from '../panels/live-plot.js';
import { SOLVER_LABELS } from '../panels/solver-switch.js';
import { DIVERGENCE_CSS, SOLVER_CSS } from '../render/palette.js';
import { toDegrees } from './twin-format.js';
import { TwinRows } from './twin-rows.js';

/** In seconds: the time on show at first, and at most. */
const [FIRST_WINDOW, WINDOW] = [4, 20];
/** In CSS pixels. */
const HEIGHT = 100;

interface Quantity extends Omit<PlotOptions, 'seconds'> {
  readonly values: (sample: TwinSample) => (number | null)[];
}

function between(value: (sample: TwinSample) => number): Pick<Quantity, 'series' | 'values'> {
  return { series: [{ label: '', color: '#f1f5ff' }], values: (sample) => [value(sample)] };
}

/** The two lines often coincide, so the one that is drawn last is dashed and lets the other show through. */
function ofEach(value: (reading: SideReading) => number): Pick<Quantity, 'series' | 'values'> {
  return {
    series: SOLVERS.map((name, index) => ({ label: SOLVER_LABELS[name], color: SOLVER_CSS[name], dashed: index > 0 })),
    values: (sample) => SOLVERS.map((name) => value(sample[name])),
  };
}

const QUANTITIES: readonly Quantity[] = [
  { title: 'Distance apart', unit: 'm', minSpan: 0.02, fromZero: true, ...between((sample) => sample.distance) },
  { title: 'Angle apart', unit: '°', minSpan: 1, fromZero: true, ...between((sample) => toDegrees(sample.angle)) },
  { title: 'Speed', unit: 'm/s', minSpan: 5, fromZero: true, ...ofEach((it) => it.speed) },
  { title: 'Ride height', unit: 'm', minSpan: 0.1, ...ofEach((it) => it.rideHeight) },
  { title: 'Energy', unit: 'kJ', minSpan: 1, ...ofEach((it) => it.energy / 1000) },
  { title: 'Step time', unit: 'ms', minSpan: 0.1, fromZero: true, ...ofEach((it) => it.stepMilliseconds) },
];

/** Two solvers' runs side by side over time, with the first divergence marked on each plot. */
export class TwinPlots {
  private readonly plots = QUANTITIES.map(
    (each) => new LivePlot({ ...each, seconds: WINDOW, minSeconds: FIRST_WINDOW, height: HEIGHT }),
  );
  readonly root = element('div', { class: 'twin-plots' }, ...this.plots.map(({ root }) => root));
  private readonly rows: TwinRows;
  private turn = 0;

  /** `dt` is the length of a step in seconds. */
  constructor(private readonly dt: number) {
    this.rows = new TwinRows(WINDOW / dt);
  }

  /** Shows the samples up to `step`, and marks the step `marked`. */
  update(samples: readonly TwinSample[], step: number, marked: number | null): void {
    const { afresh, rows } = this.rows.read(samples, step);
    QUANTITIES.forEach(({ values, series }, index) => {
      const plot = this.plots[index];
      if (afresh) plot.clear();
      for (const row of rows) plot.push(row.step * this.dt, row.sample ? values(row.sample) : series.map(() => null));
      plot.mark(marked === null ? null : { time: marked * this.dt, color: DIVERGENCE_CSS });
    });
  }

  /** While time runs the plots take turns, one for each picture: they scroll by only a few pixels a second. */
  refresh(running: boolean): void {
    this.turn = (this.turn + 1) % this.plots.length;
    for (const plot of running ? [this.plots[this.turn]] : this.plots) plot.refresh();
  }
}

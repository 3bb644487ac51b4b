/** Turns a twin run's samples into the rows of its plots, through rewinds and spells with no twin. */
import type { TwinSample } from '../../compare/twin/twin-monitor.js';
import type { SolverName } from '../../physics/world.js';
import { RunningMean } from '../panels/running-mean.js';

export interface TwinRow {
  readonly step: number;
  /** `null` breaks the lines. Its step times are running means, and NaN at first, when one cold step would set the scale. */
  readonly sample: TwinSample | null;
}

type Means = Readonly<Record<SolverName, RunningMean>>;

function newMeans(): Means {
  return { custom: new RunningMean(), havok: new RunningMean() };
}

export class TwinRows {
  private last: TwinSample | null = null;
  private means = newMeans();

  /** `span` is the number of steps that the plots show. */
  constructor(private readonly span: number) {}

  /** The rows since the last call, up to `step`. With `afresh`, they replace all the rows so far. */
  read(samples: readonly TwinSample[], step: number): { readonly afresh: boolean; readonly rows: readonly TwinRow[] } {
    const end = samples.findLastIndex((sample) => sample.step <= step) + 1;
    const start = samples.findLastIndex((sample) => sample.step < step - this.span) + 1;
    const known = this.last && end > 0 ? samples.lastIndexOf(this.last, end - 1) : -1;
    const afresh = known < start;
    if (afresh) [this.last, this.means] = [null, newMeans()];
    const rows: TwinRow[] = [];
    for (const sample of samples.slice(afresh ? start : known + 1, end)) {
      if (this.last && sample.step > this.last.step + 1) rows.push({ step: sample.step - 1, sample: null });
      this.last = sample;
      rows.push({ step: sample.step, sample: this.smoothed(sample) });
    }
    return { afresh, rows };
  }

  private smoothed(sample: TwinSample): TwinSample {
    const [custom, havok] = (['custom', 'havok'] as const).map((solver) => {
      const mean = this.means[solver];
      mean.add(sample[solver].stepMilliseconds);
      return { ...sample[solver], stepMilliseconds: mean.full ? mean.value : NaN };
    });
    return { ...sample, custom, havok };
  }
}

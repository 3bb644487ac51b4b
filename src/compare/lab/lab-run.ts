import { createWorld } from '../../physics/create-world.js';
import { SOLVERS } from '../../physics/world.js';
import type { SolverName } from '../../physics/world.js';
import type { Experiment, Marker, Setup } from './experiment.js';
import { findExperiment } from './experiments.js';
import { makeSettings } from './settings.js';
import type { LabSettings } from './settings.js';
import { SolverRun } from './solver-run.js';
import type { MakeWorld } from './solver-run.js';

export interface LabOptions {
  /** Default: headless worlds. */
  readonly makeWorld?: MakeWorld;
}

export const headlessWorld: MakeWorld = (solver) => createWorld({ solver });

/** One experiment on both solvers in lockstep, for watching. Headlines come from `score`. */
export class LabRun {
  private constructor(
    readonly experiment: Experiment,
    readonly settings: LabSettings,
    readonly setup: Setup,
    /** Each has its `world`, its `rig.bodies` to draw and its `samples` to plot. */
    readonly sides: Readonly<Record<SolverName, SolverRun>>,
  ) {}

  static async create(given: LabSettings, { makeWorld = headlessWorld }: LabOptions = {}): Promise<LabRun> {
    const settings = makeSettings(given.experiment, given.values, given.rate);
    const experiment = findExperiment(settings.experiment);
    const setup = experiment.setup(settings.values);
    const custom = SolverRun.start(await makeWorld('custom'), setup, settings.rate);
    try {
      const havok = SolverRun.start(await makeWorld('havok'), setup, settings.rate);
      return new LabRun(experiment, settings, setup, { custom, havok });
    } catch (error) {
      custom.world.dispose();
      throw error;
    }
  }

  get time(): number {
    return this.sides.custom.time;
  }

  get done(): boolean {
    return this.sides.custom.done;
  }

  /** Advances both solvers by one step of 1 / `settings.rate`. Does nothing once the run is done. */
  step(): void {
    if (!this.done) for (const solver of SOLVERS) this.sides[solver].step();
  }

  markers(time: number = this.time): Marker[] {
    return this.setup.markers(time);
  }

  dispose(): void {
    for (const solver of SOLVERS) this.sides[solver].world.dispose();
  }
}

import type { SolverName, World } from '../../physics/world.js';
import { GRAVITY } from './apparatus.js';
import type { Rig, Sample, Setup } from './experiment.js';

/** Makes an empty world. Whoever asked for it disposes of it. */
export type MakeWorld = (solver: SolverName) => Promise<World>;

/** In steps. Keeps a duration that is a whole number of steps, but for rounding, from taking one more. */
const ROUNDING = 1e-9;

function stepCount(setup: Setup, rate: number): number {
  return Math.max(1, Math.ceil(setup.duration * rate - ROUNDING));
}

export function exactHeadline(setup: Setup, rate: number): number {
  return setup.exactHeadline ?? setup.exact(stepCount(setup, rate) / rate);
}

/** One experiment on one solver. */
export class SolverRun {
  readonly rig: Rig;
  /** One for the start, and one after each step. */
  readonly samples: Sample[] = [];
  readonly steps: number;

  private constructor(
    readonly world: World,
    private readonly setup: Setup,
    private readonly rate: number,
  ) {
    world.setGravity([0, -GRAVITY, 0]);
    this.steps = stepCount(setup, rate);
    this.rig = setup.build(world);
    this.sample();
  }

  /** Takes over `world`, and disposes of it if the scene cannot be built. */
  static start(world: World, setup: Setup, rate: number): SolverRun {
    try {
      return new SolverRun(world, setup, rate);
    } catch (error) {
      world.dispose();
      throw error;
    }
  }

  get time(): number {
    return (this.samples.length - 1) / this.rate;
  }

  get done(): boolean {
    return this.samples.length > this.steps;
  }

  step(): void {
    this.rig.control?.(this.time, 1 / this.rate);
    this.world.step(1 / this.rate);
    this.sample();
  }

  headline(): number {
    return this.rig.headline?.(this.samples) ?? this.samples[this.samples.length - 1].observed;
  }

  private sample(): void {
    const time = this.samples.length / this.rate;
    const observed = this.rig.observe(time);
    const exact = this.setup.exact(time);
    this.samples.push({ time, observed, exact, error: observed - exact });
  }
}

/** One solver's headline, from as many runs as it takes. */
export function measureHeadline(setup: Setup, rate: number, makeWorld: () => Promise<World>): Promise<number> {
  const trial = async (tried: Setup): Promise<number> => {
    const run = SolverRun.start(await makeWorld(), tried, rate);
    try {
      while (!run.done && !run.rig.settled?.()) run.step();
      return run.headline();
    } finally {
      run.world.dispose();
    }
  };
  return setup.search ? setup.search(trial) : trial(setup);
}

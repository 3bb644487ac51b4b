/**
 * Runs a scene on both solvers, and again on each with a much finer step. There is no exact answer to compare with, but
 * a solver that stays near its own finer run has converged. The four runs go in step, so nothing of the past is kept.
 */
import { checkRange } from '../../core/checks.js';
import type { WorldOptions } from '../../physics/create-world.js';
import { SOLVERS } from '../../physics/world.js';
import type { SolverName } from '../../physics/world.js';
import { bodyGeometry } from './measures/body-geometry.js';
import { DivergenceWatch } from './measures/divergence.js';
import { Obstacles } from './measures/obstacles.js';
import { ObservedRun } from './measures/observed-run.js';
import { RunMeasures } from './measures/run-measures.js';
import type { PhysicsScene } from './physics-scene.js';
import type { ComparisonReport, Findings } from './report.js';
import { SceneRun } from './scene-run.js';
import { judge } from './verdict.js';

export const SECONDS = { default: 5, min: 0.001, max: 3600 } as const;
/** Steps a second. Most games step at 60. */
export const RATE = { default: 60, min: 10, max: 1000 } as const;
/** How many steps a finer run takes for each of the others'. */
const REFINEMENT = 8;
/** As a share of a step: what rounding may leave of the time that was asked for. */
const LEFTOVER = 1e-6;

export interface ComparisonOptions extends Pick<WorldOptions, 'havok'> {
  /** The clock that times a step, in milliseconds: `() => performance.now()`. */
  readonly now: () => number;
  readonly seconds?: number;
  readonly rate?: number;
}

interface Side {
  readonly measured: ObservedRun;
  readonly finer: ObservedRun;
  readonly measures: RunMeasures;
  readonly convergence: DivergenceWatch;
}

/** For the finer runs. Havok counts its wait for sleep in steps, and at a fine step would freeze what has only begun to move. */
function sleepless(scene: PhysicsScene): PhysicsScene {
  const bodies = scene.bodies.map((body) => ({
    ...body,
    options: { ...body.options, canSleep: body.asleep ?? false },
  }));
  return { ...scene, bodies };
}

/** What began asleep in a finer run is as sleepless as the rest once it has woken. */
function keepAwake({ run, dynamic }: ObservedRun): void {
  for (const body of dynamic.map((index) => run.bodies[index]))
    if (body.canSleep && !body.sleeping) body.setCanSleep(false);
}

export class Comparison {
  private readonly sides: Readonly<Record<SolverName, Side>>;
  private readonly divergence: DivergenceWatch;
  private readonly finerDivergence: DivergenceWatch;
  private steps = 0;

  private constructor(
    runs: readonly SceneRun[],
    private readonly obstacles: Obstacles,
    private readonly seconds: number,
    private readonly rate: number,
    private readonly now: () => number,
  ) {
    const geometry = runs[0].bodies.map(bodyGeometry);
    const sideOf = (solver: SolverName): Side => {
      const [measured, finer] = runs
        .filter(({ world }) => world.solver === solver)
        .map((run) => new ObservedRun(run, geometry));
      return {
        measured,
        finer,
        measures: new RunMeasures(measured, obstacles),
        convergence: new DivergenceWatch([measured, finer]),
      };
    };
    const { custom, havok } = (this.sides = { custom: sideOf('custom'), havok: sideOf('havok') });
    this.divergence = new DivergenceWatch([custom.measured, havok.measured]);
    this.finerDivergence = new DivergenceWatch([custom.finer, havok.finer]);
  }

  static async create(scene: PhysicsScene, options: ComparisonOptions): Promise<Comparison> {
    const seconds = checkRange('seconds', options.seconds ?? SECONDS.default, SECONDS.min, SECONDS.max);
    const rate = checkRange('rate', options.rate ?? RATE.default, RATE.min, RATE.max);
    const runs: SceneRun[] = [];
    try {
      for (const each of [scene, sleepless(scene)]) {
        for (const solver of SOLVERS) runs.push(await SceneRun.create(each, solver, options));
      }
      const obstacles = await Obstacles.create(runs[0].bodies.map(bodyGeometry));
      return new Comparison(runs, obstacles, seconds, rate, options.now);
    } catch (error) {
      for (const run of runs) run.dispose();
      throw error;
    }
  }

  /** From 0 to 1. */
  get progress(): number {
    return this.done ? 1 : this.steps / this.rate / this.seconds;
  }

  get done(): boolean {
    return this.seconds * this.rate - this.steps < LEFTOVER;
  }

  /** Takes every run one step on. The last is short if the time is no whole number of steps. */
  step(): void {
    if (this.done) return;
    const left = this.seconds * this.rate - this.steps++;
    const dt = (left > 1 - LEFTOVER ? 1 : left) / this.rate;
    for (const { measured, finer, measures, convergence } of Object.values(this.sides)) {
      // Once a finer run has parted from both that it is held against, it has no more to tell.
      if (!convergence.found || !this.finerDivergence.found) {
        // It goes first, so that the code of this step is compiled before it is timed. At rest it is left, as in sleep.
        if (!finer.hasSettled) for (let i = 0; i < REFINEMENT; i++) finer.run.step(dt / REFINEMENT);
        finer.read();
        keepAwake(finer);
      } else finer.run.dispose();
      measured.run.prepare(dt);
      const start = this.now();
      measured.run.world.step(dt);
      const milliseconds = this.now() - start;
      measured.read();
      measures.observe(dt, milliseconds);
      convergence.observe(dt);
    }
    this.divergence.observe(dt);
    this.finerDivergence.observe(dt);
  }

  /** Of the time run so far. */
  report(): ComparisonReport {
    const { custom, havok } = this.sides;
    const [ours, theirs] = [custom, havok].map(({ measures, convergence }) => ({
      ...measures.report(),
      partsFromFinerRun: convergence.found,
    }));
    const findings: Findings = {
      seconds: this.progress * this.seconds,
      rate: this.rate,
      finerRate: REFINEMENT * this.rate,
      firstDivergence: this.divergence.found,
      finerRunsPart: this.finerDivergence.found,
      solvers: { custom: ours, havok: theirs },
    };
    const { measured } = custom;
    const bodies = measured.moving.map((index) => ({
      ...measured.body(index),
      custom: measured.states[index],
      havok: havok.measured.states[index],
    }));
    return { verdict: judge(findings), ...findings, bodies, warnings: measured.run.scene.warnings };
  }

  dispose(): void {
    this.obstacles.dispose();
    for (const { measured, finer } of Object.values(this.sides)) for (const { run } of [measured, finer]) run.dispose();
  }
}

export interface CompareOptions extends ComparisonOptions {
  /** Called after each step, with the share that is done. It may return a promise to let a page breathe, or throw to stop. */
  readonly onProgress?: (share: number) => void | Promise<void>;
}

export async function compareScene(scene: PhysicsScene, options: CompareOptions): Promise<ComparisonReport> {
  const comparison = await Comparison.create(scene, options);
  try {
    while (!comparison.done) {
      comparison.step();
      await options.onProgress?.(comparison.progress);
    }
    return comparison.report();
  } finally {
    comparison.dispose();
  }
}

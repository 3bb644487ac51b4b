/** The timed work: a scene on an engine, with the check of its result. */
import type { Level } from '../src/compare/stress-scenes/level.js';
import { advance } from './engines/engine.js';
import type { Engine, Simulation } from './engines/engine.js';
import type { Verdict } from './group.js';
import { castByBruteForce, checkRays, checkRoll, RAY_LENGTH, ROLL_STEPS } from './scenes/level-checks.js';
import type { Ray } from './scenes/level-checks.js';
import type { Run } from './scenes/runs.js';
import type { Trial } from './timing.js';

/** Untimed steps in a level, since some engines build their tree in the first ones. */
const LOADING_STEPS = 10;
/** Brute force is slow, so it checks only the first rays. */
const CHECKED_RAYS = 300;
/** A short list is cast many times over, since fetching a long one would be much of what is timed. */
const RAY_ROUNDS = 20;
/** V8 compiles every engine's calls again for a new world, which would be a third of what is timed for the quickest. */
const UNTIMED_RAY_ROUNDS = 4;

export type Workload = (engine: Engine) => Promise<Trial>;

function trial(simulation: Simulation, run: () => void, check: () => Verdict): Trial {
  return {
    run,
    finish() {
      const verdict = check();
      simulation.dispose();
      return verdict;
    },
  };
}

export function stepping({ scene, steps, check }: Run): Workload {
  return async (engine) => {
    const simulation = await engine(scene);
    return trial(
      simulation,
      () => advance(simulation, steps),
      () => check(simulation.states()),
    );
  };
}

export function worstStep(run: Run): Workload {
  return async (engine) => ({ ...(await stepping({ ...run, steps: 1 })(engine)), slowestOf: run.steps });
}

export function rolling(scene: Level): Workload {
  return async (engine) => {
    const simulation = await engine(scene);
    advance(simulation, LOADING_STEPS);
    const check = (): Verdict => checkRoll(simulation.states()[0], LOADING_STEPS + ROLL_STEPS);
    return trial(simulation, () => advance(simulation, ROLL_STEPS), check);
  };
}

export function casting(scene: Level, rays: readonly Ray[]): Workload {
  const count = rays.length;
  const exact = rays.slice(0, CHECKED_RAYS).map((ray) => castByBruteForce(scene, ray));
  return async (engine) => {
    const simulation = await engine({ ...scene, dynamics: [] });
    advance(simulation, LOADING_STEPS);
    const found = new Float64Array(count);
    const cast = (rounds: number): void => {
      for (let round = 0; round < rounds; round++) {
        for (let i = 0; i < count; i++) found[i] = simulation.raycast(rays[i].origin, rays[i].direction, RAY_LENGTH);
      }
    };
    cast(UNTIMED_RAY_ROUNDS);
    return trial(
      simulation,
      () => cast(RAY_ROUNDS),
      () => checkRays(found, exact),
    );
  };
}

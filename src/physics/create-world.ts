import type { Vec3 } from '../core/math/vec3.js';
import { CheckedWorld } from './checked-world.js';
import { checkChoice, checkKeys, checkVector } from '../core/checks.js';
import { createCustomSolver } from './custom/custom-solver.js';
import type { HavokOptions } from './havok/havok-solver.js';
import type { Solver } from './solver.js';
import { SOLVERS } from './world.js';
import type { SolverName, World } from './world.js';

export const EARTH_GRAVITY: Vec3 = [0, -9.8, 0];

export interface WorldOptions extends HavokOptions {
  /** Default `custom`. */
  readonly solver?: SolverName;
  /** Default [0, -9.8, 0]. */
  readonly gravity?: Vec3;
}

/** Makes an empty world. Havok is loaded only for a world on Havok, and Babylon only for that or a `scene`. */
export async function createWorld(options: WorldOptions = {}): Promise<World> {
  checkKeys('a world', options, ['solver', 'gravity', 'scene', 'havok']);
  const solver = checkChoice('solver', options.solver ?? 'custom', SOLVERS);
  const gravity = checkVector('gravity', options.gravity ?? EARTH_GRAVITY);
  if (solver === 'havok' || options.scene === undefined)
    return new CheckedWorld(await createSolver(solver, options), gravity);
  const { checkScene, ShownWorld } = await import('./havok/shown-world.js');
  const scene = checkScene(options.scene);
  return new ShownWorld(await createSolver(solver), gravity, scene);
}

export async function createSolver(solver: SolverName, options: HavokOptions = {}): Promise<Solver> {
  if (solver === 'custom') return createCustomSolver();
  const { createHavokSolver } = await import('./havok/havok-solver.js');
  return createHavokSolver(options);
}

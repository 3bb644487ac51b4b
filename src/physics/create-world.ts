import type { Vec3 } from '../core/math/vec3.js';
import { CheckedWorld } from './checked-world.js';
import { checkChoice, checkKeys, checkVector } from '../core/checks.js';
import { createCustomSolver } from './custom/custom-solver.js';
import type { HavokOptions } from './havok/havok-solver.js';
import { SOLVERS } from './world.js';
import type { SolverName, World } from './world.js';

export const EARTH_GRAVITY: Vec3 = [0, -9.8, 0];

export interface WorldOptions extends HavokOptions {
  /** Default `custom`. */
  readonly solver?: SolverName;
  /** Default [0, -9.8, 0]. */
  readonly gravity?: Vec3;
}

/** Makes an empty world. Babylon and Havok are loaded only when a Havok world is asked for. */
export async function createWorld(options: WorldOptions = {}): Promise<World> {
  checkKeys('a world', options, ['solver', 'gravity', 'scene', 'havok']);
  const solver = checkChoice('solver', options.solver ?? 'custom', SOLVERS);
  const gravity = checkVector('gravity', options.gravity ?? EARTH_GRAVITY);
  if (solver === 'custom') return new CheckedWorld(await createCustomSolver(), gravity);
  const { createHavokSolver } = await import('./havok/havok-solver.js');
  return new CheckedWorld(await createHavokSolver(options), gravity);
}

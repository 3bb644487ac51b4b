/** Solves an island by passing over its contacts again and again (projected Gauss-Seidel), until they settle. */
import type { IntList } from '../geometry/int-list.js';
import type { Simulation } from '../simulation.js';
import { solveBalls } from './ball-contact.js';
import { noteImpact } from './conservation.js';
import type { Island } from './islands.js';
import { addMomentum, startMomentum } from './momentum.js';
import { solvePatches } from './patch-contact.js';
import { solveResistance } from './resistance.js';

/**
 * Budgets are in visits to a ball's contact, with a patch counting as several. A solve may spend this many on the
 * whole world, so that a few bodies are solved to the last digit, even a tonne on a kilogram.
 */
const WORLD_BUDGET = 6000;
/** In a fuller world an island's velocities still get this many, which stills a stack of ten, up to this many in all. */
const ISLAND_BUDGET = 1000;
const CROWD_BUDGET = 24_000;
const PATCH_COST = 3;
const MOST_PASSES = 600;
const LEAST_POSITION_PASSES = 3;
const LEAST_PASSES = 4;
/** Flat faces can be stacked, so their velocities need more passes than those of a heap of balls. */
const LEAST_STACKING_PASSES = 5;
/** Momentum costs about half a pass, and repays that only over several. */
const PASSES_FOR_MOMENTUM = 8;
/**
 * In m/s. An island has settled when a pass changes no contact's speed by more than this: the first where passes are
 * plentiful, and the second where they are not. Both are far below what keeps a body awake.
 */
const SETTLED = 1e-7;
const SETTLED_IN_CROWD = 1e-4;
const PLENTIFUL_PASSES = 100;

export function solveIslandPositions(simulation: Simulation, island: Island): void {
  iterate(simulation, island, LEAST_POSITION_PASSES);
  noteImpact(simulation, island);
}

export function solveIslandVelocities(simulation: Simulation, island: Island): void {
  const least = island.patches.count > island.balls.count ? LEAST_STACKING_PASSES : LEAST_PASSES;
  const own = Math.min((ISLAND_BUDGET / cost(island)) | 0, (CROWD_BUDGET / cost(simulation.contacts)) | 0);
  iterate(simulation, island, Math.max(least, own));
}

function iterate({ contacts, table }: Simulation, island: Island, least: number): void {
  const { data } = contacts;
  const rows = table.data;
  const share = (WORLD_BUDGET / cost(contacts)) | 0;
  const passes = Math.min(MOST_PASSES, Math.max(least, share));
  // A lone ball is solved by its first pass, so it costs nothing to hold it to the finer tolerance.
  island.tolerance = share >= PLENTIFUL_PASSES || cost(island) === 1 ? SETTLED : SETTLED_IN_CROWD;
  for (let pass = 0; pass < passes; pass++) {
    const resistanceSettled = solveResistance(data, island, rows);
    const ballsSettled = solveBalls(data, island, rows);
    const patchesSettled = solvePatches(data, island, rows);
    if (resistanceSettled && ballsSettled && patchesSettled) return;
    if (passes < PASSES_FOR_MOMENTUM || pass === passes - 1) continue;
    if (pass === 0) startMomentum(data, island, rows);
    else addMomentum(data, rows);
  }
}

function cost({ balls, patches }: { balls: IntList; patches: IntList }): number {
  return balls.count + PATCH_COST * patches.count;
}

/** A change of size, collision or shape must not leave two units that block each other overlapping. */
import { clamp } from '../../math/scalar.js';
import type { MoveShape, Point } from '../movement/mover.js';
import { TOUCH } from '../rules/sizes.js';
import type { CrowdWorld } from '../world/crowd-world.js';
import { stops, type Unit } from '../world/unit.js';
import type { Field } from './field.js';
import { clashes, Occupancy } from './occupancy.js';

/** Game units between the places tried first: half a cell, which is how far a square can be shifted. */
const FINE_STEP = 16;
/** Places tried at the fine step: in the open, all within about 350 game units. */
const FINE_PLACES = 1024;
/** Places tried a square's side apart, which leave a block of several thousand units. */
const COARSE_PLACES = 16_384;
const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

/** Moves a changed unit to the nearest free place. If it cannot move, those that it overlaps go instead. */
export function stepClear({ world, mover: { shape } }: Field, unit: Unit): void {
  if (unit.stoppedBy === 0) return;
  const overlapped = world.units.filter((other) => other !== unit && clashes(shape, unit, other, unit.x, unit.y));
  if (unit.canMove && overlapped.length === 0 && fitsGround(world, unit, unit.x, unit.y)) return;
  const leaving = new Set(unit.canMove ? [unit] : overlapped.filter((other) => other.canMove && stops(unit, other)));
  const staying = world.units.filter((other) => !leaving.has(other));
  makeRoom(world, shape, staying, [...leaving]);
}

/** Parts all units that block each other and overlap. Of two, the one that was added first stays. */
export function partAll({ world, mover: { shape } }: Field): void {
  const solid = world.units.filter((unit) => unit.blocks !== 0 && unit.stoppedBy !== 0);
  const staying = solid.filter((unit) => !unit.canMove);
  const taken = new Occupancy(shape, staying);
  const leaving: Unit[] = [];
  for (const unit of solid.filter(({ canMove }) => canMove)) {
    const stays = taken.isFree(unit, unit.x, unit.y);
    (stays ? staying : leaving).push(unit);
    if (stays) taken.add(unit);
  }
  makeRoom(world, shape, staying, leaving);
}

/** Puts each of `leaving` at the nearest place that is free, which may be where it is. One that finds none stays. */
export function makeRoom(
  world: CrowdWorld,
  shape: MoveShape,
  staying: readonly Unit[],
  leaving: readonly Unit[],
): void {
  if (leaving.length === 0) return;
  const taken = new Occupancy(shape, staying);
  for (const unit of leaving) {
    const place =
      findPlace(world, taken, unit, FINE_STEP, FINE_PLACES) ?? findPlace(world, taken, unit, unit.side, COARSE_PLACES);
    if (place) [unit.x, unit.y] = [place.x, place.y];
    taken.add(unit);
  }
}

/** Breadth first, never from open cells into closed ones. A step of at most the square's side cannot jump a wall. */
function findPlace(world: CrowdWorld, taken: Occupancy, unit: Unit, step: number, most: number): Point | null {
  // With collision off, it may have walked any distance past the edge.
  const [startX, startY] = [clamp(unit.x, 0, world.width), clamp(unit.y, 0, world.height)];
  const places = [{ i: 0, j: 0, open: fitsGround(world, unit, startX, startY) }];
  const seen = new Set([0]);
  for (let next = 0; next < places.length && next < most; next++) {
    const { i, j, open } = places[next];
    const [x, y] = [startX + i * step, startY + j * step];
    if (open && taken.isFree(unit, x, y)) return { x, y };
    for (const [east, north] of STEPS) {
      const key = (j + north) * (2 * most + 1) + i + east;
      if (seen.has(key)) continue;
      const fits = fitsGround(world, unit, x + east * step, y + north * step);
      if (open && !fits) continue;
      seen.add(key);
      places.push({ i: i + east, j: j + north, open: fits });
    }
  }
  return null;
}

function fitsGround(world: CrowdWorld, { shift, side, stoppedBy }: Unit, x: number, y: number): boolean {
  return (world.blockedUnder(x + shift, y + shift, side - 2 * TOUCH) & stoppedBy) === 0;
}

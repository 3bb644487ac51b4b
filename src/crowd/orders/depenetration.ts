/** Depenetration: no change of size, collision, shape or map leaves a unit inside what blocks it. */
import type { MoveShape, Point } from '../movement/mover.js';
import type { CrowdWorld } from '../world/crowd-world.js';
import { stops, type Unit } from '../world/unit.js';
import type { OrderContext } from './field.js';
import { clashes, Occupancy } from './occupancy.js';
import { fitsGround, PlaceSearch } from './place-search.js';

/** Game units between the places tried first: half a cell, which is how far a square can be shifted. */
const FINE_STEP = 16;
/** Places tried at the fine step: in the open, all within about 350 game units. */
const FINE_PLACES = 1024;
/** Places tried a square's side apart, which leave a block of several thousand units. */
const COARSE_PLACES = 16_384;

/** Moves a changed unit to the nearest free place. If it cannot move, those that it overlaps go instead. */
export function stepClear({ world, mover: { shape } }: OrderContext, unit: Unit): void {
  if (unit.stoppedBy === 0) return;
  const overlapped = world.units.filter((other) => other !== unit && clashes(shape, unit, other, unit.x, unit.y));
  if (unit.canMove && overlapped.length === 0 && fitsGround(world, unit, unit.x, unit.y)) return;
  const leaving = new Set(unit.canMove ? [unit] : overlapped.filter((other) => other.canMove && stops(unit, other)));
  const staying = world.units.filter((other) => !leaving.has(other));
  relocate(world, shape, staying, [...leaving]);
}

/** Moves those of `units` that stand in closed cells to the nearest free places. */
export function leaveClosedCells({ world, mover: { shape } }: OrderContext, units: readonly Unit[]): void {
  const leaving = new Set(units.filter((unit) => unit.canMove && !fitsGround(world, unit, unit.x, unit.y)));
  if (leaving.size === 0) return;
  const staying = world.units.filter((other) => !leaving.has(other));
  relocate(world, shape, staying, [...leaving]);
}

/** Parts all units that block each other and overlap. Of two, the one that was added first stays. */
export function partAll({ world, mover: { shape } }: OrderContext): void {
  const solid = world.units.filter((unit) => unit.blocks !== 0 && unit.stoppedBy !== 0);
  const staying = solid.filter((unit) => !unit.canMove);
  const taken = new Occupancy(shape, staying);
  const leaving: Unit[] = [];
  for (const unit of solid.filter(({ canMove }) => canMove)) {
    const stays = taken.isFree(unit, unit.x, unit.y);
    (stays ? staying : leaving).push(unit);
    if (stays) taken.add(unit);
  }
  relocate(world, shape, staying, leaving);
}

/** Puts each of `leaving` at the nearest place that is free, which may be where it is. One that finds none stays. */
export function relocate(
  world: CrowdWorld,
  shape: MoveShape,
  staying: readonly Unit[],
  leaving: readonly Unit[],
): void {
  if (leaving.length === 0) return;
  const taken = new Occupancy(shape, staying);
  // Units buried in a throng share the long way out of it, or thousands would each search the whole of it.
  const waysOut: PlaceSearch[] = [];
  const placeFor = (unit: Unit): Point | null => {
    if (fitsGround(world, unit, unit.x, unit.y) && taken.isFree(unit, unit.x, unit.y)) return unit;
    const shared = waysOut.findLast((search) => search.serves(unit));
    const place = shared?.next(taken) ?? new PlaceSearch(world, unit, FINE_STEP, FINE_PLACES).next(taken);
    if (place || shared) return place;
    const search = new PlaceSearch(world, unit, unit.side, COARSE_PLACES);
    waysOut.push(search);
    return search.next(taken);
  };
  for (const unit of leaving) {
    const place = placeFor(unit);
    if (place) [unit.x, unit.y] = [place.x, place.y];
    taken.add(unit);
  }
}

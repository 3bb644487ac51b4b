/** A change of size or collision must not leave two units that block each other overlapping. */
import { TOUCH } from '../rules/sizes.js';
import type { CrowdWorld } from '../world/crowd-world.js';
import { squaresOverlap, stops, type Unit } from '../world/unit.js';

/** Game units between the places tried: half a cell, which is how far a square can be shifted. */
const STEP = 16;
/** Enough to leave a block of some 200 units; beyond that the unit stays where it is. */
const MAX_PLACES = 4096;
const STEPS = [
  [STEP, 0],
  [0, STEP],
  [-STEP, 0],
  [0, -STEP],
] as const;

/** Moves a unit to the nearest place where its square is free, without crossing closed cells from open ones. */
export function stepClear(world: CrowdWorld, unit: Unit): void {
  if (unit.stoppedBy === 0 || !unit.canMove) return;
  const reach = STEP * Math.sqrt(MAX_PLACES);
  const others = world.units.filter(
    (other) =>
      Math.abs(other.x - unit.x) < 2 * reach &&
      Math.abs(other.y - unit.y) < 2 * reach &&
      other !== unit &&
      !other.inside &&
      (stops(other, unit) || stops(unit, other)),
  );
  const fits = (x: number, y: number): boolean =>
    (world.blockedUnder(x + unit.shift, y + unit.shift, unit.side - 2 * TOUCH) & unit.stoppedBy) === 0;
  const places = [{ dx: 0, dy: 0 }];
  const seen = new Set(['0,0']);
  for (let i = 0; i < places.length && i < MAX_PLACES; i++) {
    const { dx, dy } = places[i];
    const [x, y] = [unit.x + dx, unit.y + dy];
    const open = fits(x, y);
    if (open && !others.some((other) => squaresOverlap(unit, other, x, y))) {
      unit.x = x;
      unit.y = y;
      return;
    }
    for (const [stepX, stepY] of STEPS) {
      const next = { dx: dx + stepX, dy: dy + stepY };
      const key = `${next.dx},${next.dy}`;
      if (
        seen.has(key) ||
        Math.max(Math.abs(next.dx), Math.abs(next.dy)) > reach ||
        (open && !fits(x + stepX, y + stepY))
      )
        continue;
      seen.add(key);
      places.push(next);
    }
  }
}

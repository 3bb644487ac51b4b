/** A search outward from a unit for places where it fits, which can go on for the next unit like it. */
import { clamp } from '../../core/math/scalar.js';
import type { Point } from '../movement/mover.js';
import { TOUCH } from '../rules/sizes.js';
import type { CrowdWorld } from '../world/crowd-world.js';
import type { Unit } from '../world/unit.js';
import type { Occupancy } from './occupancy.js';

/** Game units, along x or y. Half of what a fine search covers, so a unit this near a buried one is buried too. */
const SHARING_REACH = 160;
const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

/** Breadth first, never from open cells into closed ones. A step of at most the square's side cannot jump a wall. */
export class PlaceSearch {
  private readonly start: Point;
  private readonly places: { i: number; j: number; open: boolean }[];
  private readonly seen = new Set([0]);
  private tried = 0;

  constructor(
    private readonly world: CrowdWorld,
    private readonly unit: Unit,
    private readonly step: number,
    private readonly most: number,
  ) {
    // With collision off, it may have walked any distance past the edge.
    this.start = { x: clamp(unit.x, 0, world.width), y: clamp(unit.y, 0, world.height) };
    this.places = [{ i: 0, j: 0, open: fitsGround(world, unit, this.start.x, this.start.y) }];
  }

  /** The nearest free place of those not yet tried. `taken` must only grow between calls. */
  next(taken: Occupancy): Point | null {
    const { world, unit, step, start, places, seen } = this;
    while (this.tried < places.length && this.tried < this.most) {
      const { i, j, open } = places[this.tried++];
      const [x, y] = [start.x + i * step, start.y + j * step];
      for (const [east, north] of STEPS) {
        const key = this.keyOf(i + east, j + north);
        if (seen.has(key)) continue;
        const [nextX, nextY] = [x + east * step, y + north * step];
        const fits = fitsGround(world, unit, nextX, nextY);
        if (!fits && (open || nextX < 0 || nextY < 0 || nextX > world.width || nextY > world.height)) continue;
        seen.add(key);
        places.push({ i: i + east, j: j + north, open: fits });
      }
      if (open && taken.isFree(unit, x, y)) return { x, y };
    }
    return null;
  }

  /** Whether `other` fits where this search's unit does, and stands near its start with no wall between. */
  serves(other: Unit): boolean {
    const { unit, step, start } = this;
    const [east, north] = [other.x - start.x, other.y - start.y];
    return (
      Math.max(Math.abs(east), Math.abs(north)) <= SHARING_REACH &&
      (['side', 'collisionSize', 'blocks', 'stoppedBy'] as const).every((key) => other[key] === unit[key]) &&
      this.places[0].open &&
      fitsGround(this.world, other, other.x, other.y) &&
      this.seen.has(this.keyOf(Math.round(east / step), Math.round(north / step)))
    );
  }

  private keyOf(i: number, j: number): number {
    return j * (2 * this.most + 1) + i;
  }
}

export function fitsGround(world: CrowdWorld, { shift, side, stoppedBy }: Unit, x: number, y: number): boolean {
  return (world.blockedUnder(x + shift, y + shift, side - 2 * TOUCH) & stoppedBy) === 0;
}

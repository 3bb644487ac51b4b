/** What a line of sight meets on a map. */
import { surfaceHeight } from '../../../crowd/relief.js';
import type { MapState } from '../../../crowd/map-state.js';
import { CELL_SIZE } from '../../../crowd/rules/flags.js';
import type { Entity } from '../../../crowd/world/crowd-world.js';
import type { Unit } from '../../../crowd/world/unit.js';
import { clamp } from '../../../core/math/scalar.js';
import type { Stance } from './figure-batches.js';
import { structureStance } from './looks.js';
import type { GroundPoint } from './strategy-camera.js';

/** Where the line is at each height. */
export type Sight = (height: number) => GroundPoint;

/** In game units of height. An eighth of a cell, so that the line cannot pass through one unseen. */
const STEP = 4;
/** A unit figure's height over its half width. */
const UNIT_STATURE = 1.8;

/** `peak` is the greatest height of the map. */
export function groundAlong(map: MapState, peak: number, sight: Sight): GroundPoint {
  for (let height = peak; height > 0; height -= STEP) {
    const point = sight(height);
    if (surfaceHeight(map, point.x, point.y) >= height) return point;
  }
  return sight(0);
}

/** Units come first, so that one behind a building can still be picked. Of several, the one hit most squarely wins. */
export function entityAlong(map: MapState, stanceOf: (unit: Unit) => Stance, sight: Sight): Entity | null {
  const [base, above] = [sight(0), sight(1)];
  const [slopeX, slopeY] = [above.x - base.x, above.y - base.y];
  /** How near the line comes to the figure's axis, in half widths. */
  const miss = ({ x, y, height, halfLength, halfWidth, stature = UNIT_STATURE * halfWidth }: Stance): number => {
    const [dx, dy] = [base.x - x, base.y - y];
    const nearest = -(dx * slopeX + dy * slopeY) / (slopeX * slopeX + slopeY * slopeY || 1);
    // Every figure narrows toward its top, which therefore counts for less.
    const level = clamp(nearest, height, height + 0.7 * stature);
    return Math.max(Math.abs(dx + slopeX * level) / halfLength, Math.abs(dy + slopeY * level) / halfWidth);
  };
  const best = <T>(list: readonly T[], stance: (entity: T) => Stance): T | null => {
    let [found, least]: [T | null, number] = [null, 1];
    for (const entity of list) {
      const off = miss(stance(entity));
      if (off <= least) [found, least] = [entity, off];
    }
    return found;
  };
  const half = CELL_SIZE / 2;
  return (
    best(
      map.units.filter(({ inside }) => !inside),
      stanceOf,
    ) ??
    best(map.items, ({ x, y }) => ({
      x,
      y,
      height: surfaceHeight(map, x, y),
      heading: 0,
      halfLength: half,
      halfWidth: half,
    })) ??
    best(map.structures, (structure) => structureStance(map, structure))
  );
}

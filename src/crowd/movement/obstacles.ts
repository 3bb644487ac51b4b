/** What to show someone who asks why a unit does not move. */
import type { CrowdWorld } from '../world/crowd-world.js';
import { FEELER } from './arrival.js';
import { CELL } from './clearance.js';
import type { Obstacle } from './mover.js';
import type { Space } from './space.js';
import type { Walker } from './walker.js';

export function findObstacles(walker: Walker, space: Space, world: CrowdWorld): Obstacle[] {
  const found = new Map<string, Obstacle>();
  for (const axis of [0, 1] as const) {
    for (const sign of [1, -1]) {
      space.sweep(walker, axis, sign, FEELER);
      const obstacle: Obstacle | undefined = space.hitUnit
        ? { kind: 'unit', id: space.hitUnit.unit.id }
        : space.hitWall
          ? { kind: 'cell', x: space.hitColumn * CELL, y: space.hitRow * CELL }
          : undefined;
      if (obstacle) found.set(JSON.stringify(obstacle), obstacle);
    }
  }
  if (found.size > 0) return [...found.values()];
  // Nothing would stop it, as with a wandering ground unit, but its pathing type finds no way past these cells.
  const reach = walker.half + FEELER;
  const cells: Obstacle[] = [];
  for (let row = Math.floor((walker.y - reach) / CELL); row * CELL < walker.y + reach; row++) {
    for (let column = Math.floor((walker.x - reach) / CELL); column * CELL < walker.x + reach; column++) {
      if (world.blockedAt(column, row) & walker.pathFlags)
        cells.push({ kind: 'cell', x: column * CELL, y: row * CELL });
    }
  }
  return cells;
}

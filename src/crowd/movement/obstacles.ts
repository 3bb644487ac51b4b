/** What to show someone who asks why a unit does not move. */
import type { CrowdWorld } from '../world/crowd-world.js';
import { FEELER } from './arrival.js';
import { CELL } from './clearance.js';
import type { Obstacle } from './mover.js';
import type { CollisionGrid } from './collision-grid.js';
import type { Agent } from './agent.js';

export function findObstacles(agent: Agent, grid: CollisionGrid, world: CrowdWorld): Obstacle[] {
  const found = new Map<string, Obstacle>();
  for (const axis of [0, 1] as const) {
    for (const sign of [1, -1]) {
      grid.sweep(agent, axis, sign, FEELER);
      const obstacle: Obstacle | undefined = grid.hitUnit
        ? { kind: 'unit', id: grid.hitUnit.unit.id }
        : grid.hitWall
          ? { kind: 'cell', x: grid.hitColumn * CELL, y: grid.hitRow * CELL }
          : undefined;
      if (obstacle) found.set(JSON.stringify(obstacle), obstacle);
    }
  }
  if (found.size > 0) return [...found.values()];
  // Nothing would stop it, as with a wandering ground unit, but its pathing type finds no way past these cells.
  const reach = agent.half + FEELER;
  const cells: Obstacle[] = [];
  for (let row = Math.floor((agent.y - reach) / CELL); row * CELL < agent.y + reach; row++) {
    for (let column = Math.floor((agent.x - reach) / CELL); column * CELL < agent.x + reach; column++) {
      if (world.blockedAt(column, row) & agent.pathFlags) cells.push({ kind: 'cell', x: column * CELL, y: row * CELL });
    }
  }
  return cells;
}

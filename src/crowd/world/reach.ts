/** Attack collision: true circles about true positions, and for a structure its texture too. */
import { hypot } from '../../core/math/elementary.js';
import { CELL_SIZE, FLAG } from '../rules/flags.js';
import type { CrowdWorld } from './crowd-world.js';
import { forEachTextureCell, type Structure } from './structure.js';
import type { Unit } from './unit.js';

export type Target = Unit | Structure;

/** From a point to the edge of the target's circle; 0 within it. */
function distanceToCircle(x: number, y: number, target: Target): number {
  return Math.max(hypot(target.x - x, target.y - y) - target.collisionSize, 0);
}

/** From a point to the union of the target's circle and the cells that its texture closes to ground or air. */
export function distanceToTarget(x: number, y: number, target: Target): number {
  let distance = distanceToCircle(x, y, target);
  if (target.type === 'unit') return distance;
  forEachTextureCell(target, (column, row, flags) => {
    if (flags & (FLAG.ground | FLAG.air)) distance = Math.min(distance, distanceToCell(x, y, column, row));
  });
  return distance;
}

export function distanceToCell(x: number, y: number, column: number, row: number): number {
  const gap = (at: number, cell: number): number => Math.max(cell * CELL_SIZE - at, at - (cell + 1) * CELL_SIZE, 0);
  return hypot(gap(x, column), gap(y, row));
}

/** Range is counted from the edge of the attacker's circle. */
export function attackReaches(attacker: Unit, target: Target, range: number): boolean {
  return exposed(target) && distanceToTarget(attacker.x, attacker.y, target) <= range + attacker.collisionSize;
}

export function areaReaches(x: number, y: number, radius: number, target: Target): boolean {
  return exposed(target) && distanceToCircle(x, y, target) <= radius;
}

export function targetsInArea(world: CrowdWorld, x: number, y: number, radius: number): Target[] {
  return [...world.units, ...world.structures].filter((target) => areaReaches(x, y, radius, target));
}

function exposed(target: Target): boolean {
  return target.type === 'unit' ? !target.inside : target.type !== 'doodad';
}

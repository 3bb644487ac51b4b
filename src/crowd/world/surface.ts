/** What the cell under a unit's true position does for it. */
import { InputError } from '../../core/input-error.js';
import { UNIT_KINDS } from '../rules/catalogue.js';
import { FLAG } from '../rules/flags.js';
import { MOVEMENT_RULES } from '../rules/types.js';
import type { CrowdWorld } from './crowd-world.js';
import type { Unit } from './unit.js';

/** An amphibious unit swims, and can submerge, where the terrain's sea flag is open, whatever the cell looks like. */
export function swims(world: CrowdWorld, unit: Unit): boolean {
  const cell = world.cellAt(unit.x, unit.y);
  return unit.pathing === 'amphibious' && cell >= 0 && (world.terrainFlags[cell] & FLAG.sea) === 0;
}

export function checkSubmerging(world: CrowdWorld, unit: Unit): void {
  if (swims(world, unit)) return;
  throw new InputError(`the ${unit.kind} cannot submerge: only an amphibious unit can, where the sea flag is open`);
}

function isBlighted(world: CrowdWorld, x: number, y: number): boolean {
  const cell = world.cellAt(x, y);
  return cell >= 0 && (world.terrainFlags[cell] & FLAG.blight) !== 0;
}

export function regenerates(world: CrowdWorld, unit: Unit): boolean {
  return !UNIT_KINDS[unit.kind].needsBlight || isBlighted(world, unit.x, unit.y);
}

export function setsOffMines(unit: Unit): boolean {
  return !unit.inside && MOVEMENT_RULES[unit.movement].setsOffMines;
}

/** What the page says of the thing under the pointer. */
import type { Crowd } from '../../crowd/crowd.js';
import type { Obstacle } from '../../crowd/movement/mover.js';
import { STRUCTURE_KINDS, UNIT_KINDS } from '../../crowd/rules/catalogue.js';
import { CELL_SIZE, FLAG, flagNames } from '../../crowd/rules/flags.js';
import { TERRAIN_KINDS } from '../../crowd/rules/terrain.js';
import type { CrowdWorld, Entity } from '../../crowd/world/crowd-world.js';
import type { Unit } from '../../crowd/world/unit.js';
import { wordsOf } from '../panels/fields.js';
import type { Spot } from './editor.js';

/** A unit in a throng has more neighbours than are worth reading. */
const MAX_OBSTACLES = 5;

function nameOf(entity: Entity): string {
  if (entity.type === 'item') return `Item ${entity.id}`;
  return `${(entity.type === 'unit' ? UNIT_KINDS[entity.kind] : STRUCTURE_KINDS[entity.kind]).label} ${entity.id}`;
}

function describeObstacle({ world, mover }: Crowd, unit: Unit, obstacle: Obstacle): string[] {
  if (obstacle.kind === 'unit') {
    const other = world.get(obstacle.id);
    if (other?.type !== 'unit') return [];
    const shape = mover.shape === 'squares' ? `${other.side} square` : 'circle';
    return [`${nameOf(other)}: its ${shape} blocks ${flagNames(other.blocks & unit.stoppedBy).join(', ')}`];
  }
  const cell = world.cellAt(obstacle.x, obstacle.y);
  if (cell < 0) return ['the edge of the map'];
  // A cell that does not stop the unit can still be closed to its routes.
  const mask = world.blocked[cell] & unit.stoppedBy || world.blocked[cell] & unit.pathingMask;
  const closed = `closed to ${flagNames(mask).join(', ')}`;
  const covers = world.coversOf(cell, mask).map(nameOf);
  return (covers.length > 0 ? covers : [TERRAIN_KINDS[world.terrainKinds[cell]]]).map((name) => `${name}: ${closed}`);
}

function describeUnit(crowd: Crowd, unit: Unit): string[] {
  const activity = crowd.activityOf(unit.id);
  const found = crowd.mover.obstaclesOf(unit.id).flatMap((obstacle) => describeObstacle(crowd, unit, obstacle));
  const obstacles = [...new Set(found)];
  return [
    `${nameOf(unit)}, ${activity === 'unreachable' ? 'cannot reach its goal' : activity}`,
    `Size ${unit.collisionSize}, square ${unit.side}, ${unit.collision} collision`,
    ...obstacles.slice(0, MAX_OBSTACLES).map((text) => `Blocked by ${text}`),
    ...(obstacles.length > MAX_OBSTACLES ? [`and ${obstacles.length - MAX_OBSTACLES} more`] : []),
  ];
}

/** What sets a unit apart from a new one of its kind. */
function traitsOf(unit: Unit): string[] {
  const usual = UNIT_KINDS[unit.kind];
  const flies = unit.baseMovement === 'fly';
  const traits: Readonly<Record<string, boolean>> = {
    [`size ${unit.collisionSize}`]: unit.collisionSize !== usual.collisionSize,
    [wordsOf(unit.baseMovement)]: unit.baseMovement !== usual.movement,
    [`${unit.collision} collision`]: unit.baseCollision !== null || unit.harvesting,
    'collision off': unit.collisionOff,
    'wind-walking': unit.windWalk,
    'tornado wander': unit.tornadoWander,
    [unit.mine ? 'is a mine' : 'was a mine']: unit.mined && !usual.mine,
    [flies ? 'no separation' : 'separation']: unit.groupSeparation !== flies,
    submerged: unit.submerged,
    'at work': unit.working,
    [`health ${Math.ceil(unit.health)}`]: unit.health < usual.maxHealth,
  };
  return Object.keys(traits).filter((trait) => traits[trait]);
}

/** One short line. `heldUp` if the unit has an order and cannot go on. */
export function labelOf(crowd: Crowd, unit: Unit): { text: string; heldUp: boolean } {
  const state = crowd.mover.stateOf(unit.id);
  const trouble = state === 'stuck' ? ['stuck'] : state === 'unreachable' ? ['no way'] : [];
  return { text: [UNIT_KINDS[unit.kind].label, ...traitsOf(unit), ...trouble].join(' · '), heldUp: trouble.length > 0 };
}

function describeCell(world: CrowdWorld, { x, y }: Spot): string[] {
  const cell = world.cellAt(x, y);
  if (cell < 0) return [];
  const flags = world.flagsAt(x, y);
  const corner = [x, y].map((value) => Math.floor(value / CELL_SIZE) * CELL_SIZE).join(', ');
  return [
    `Cell (${corner}), ${flags & FLAG.blight ? 'blighted ' : ''}${TERRAIN_KINDS[world.terrainKinds[cell]]}`,
    `Closed to ${flagNames(flags & ~FLAG.blight).join(', ') || 'nothing'}`,
  ];
}

/** Lines of text, the first a title. Bare ground is described only `withCells`. */
export function describeSpot(crowd: Crowd, spot: Spot, withCells: boolean): string[] {
  const { entity } = spot;
  if (!entity) return withCells ? describeCell(crowd.world, spot) : [];
  if (entity.type === 'unit') return describeUnit(crowd, entity);
  if (entity.type === 'item') return [nameOf(entity), 'Blocks harvest collision'];
  const { collisionSize, texture, health } = entity;
  return [
    nameOf(entity),
    `Size ${collisionSize}, texture ${texture.columns} by ${texture.rows}, health ${Math.ceil(health)}`,
  ];
}

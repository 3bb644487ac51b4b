/** A unit: what is set on it, and what the rules derive from that. */
import { checkBoolean, checkChoice } from '../../core/checks.js';
import type { CrowdUnitSettings } from '../library/things.js';
import { UNIT_KIND_NAMES, UNIT_KINDS, type UnitKindName } from '../rules/catalogue.js';
import { squareRule, TOUCH } from '../rules/sizes.js';
import { ABILITIES, type Ability, SPECIAL_CASES, type State, STATES } from '../rules/special-cases.js';
import {
  COLLISION_RULES,
  COLLISION_TYPES,
  type CollisionType,
  MOVEMENT_RULES,
  MOVEMENT_TYPES,
  type MovementType,
  PATHING_MASKS,
  type PathingType,
} from '../rules/types.js';
import { checkNumber, checkPlace } from './checks.js';

/** What `CrowdWorld.updateUnit` changes, so that the derived fields follow: the library's settings, and every state. */
export interface UnitSettings extends CrowdUnitSettings, Record<Ability | State, boolean> {}

interface Derived {
  /** Of the pathing square. */
  side: number;
  /** The pathing centre, where the model is drawn, is (x + shift, y + shift). */
  shift: number;
  movement: MovementType;
  pathing: PathingType;
  collision: CollisionType;
  /** `FLAG` bits. Unit a stops unit b when `a.blocks & b.stoppedBy`, and a cell when `blocked[cell] & b.stoppedBy`. */
  blocks: number;
  /** 0 for a unit that passes everything, the map's edge included. */
  stoppedBy: number;
  /** The `FLAG` bits that its routes avoid. */
  pathingMask: number;
  canMove: boolean;
  invisible: boolean;
  height: number;
}

export interface Unit extends Readonly<UnitSettings>, Readonly<Derived> {
  readonly type: 'unit';
  /** Unique among the units, structures and items of its world. */
  readonly id: number;
  /** The true position. Write it freely. */
  x: number;
  y: number;
  /** A unit vector. */
  facingX: number;
  facingY: number;
  health: number;
  /** `speed` as it was set, before a harvest trimmed it. */
  readonly untrimmedSpeed: number;
}

export interface UnitOptions extends Partial<UnitSettings> {
  x: number;
  y: number;
  health?: number;
}

function kindSettings(kind: UnitKindName): Partial<UnitSettings> {
  checkChoice('kind', kind, UNIT_KIND_NAMES);
  const { collisionSize, movement, speed, height = 0, mine = false } = UNIT_KINDS[kind];
  return {
    kind,
    collisionSize,
    baseMovement: movement,
    baseCollision: null,
    speed,
    baseHeight: height,
    mine,
    mined: mine,
  };
}

/** A unit that belongs to no world yet. The default kind is the guard. */
export function createUnit(id: number, options: UnitOptions): Unit {
  const { x, y, kind = 'guard' } = options;
  // Every field is spelled out, so that all units share one shape in the engine's hot loops.
  const unit: Unit = {
    type: 'unit',
    id,
    x,
    y,
    facingX: 0,
    facingY: -1,
    health: 0,
    kind,
    owner: 0,
    collisionSize: 0,
    baseMovement: 'foot',
    baseCollision: null,
    speed: 0,
    untrimmedSpeed: 0,
    baseHeight: 0,
    collisionOff: false,
    windWalk: false,
    tornadoWander: false,
    mine: false,
    groupSeparation: false,
    mined: false,
    harvesting: false,
    working: false,
    submerged: false,
    inside: false,
    side: 0,
    shift: 0,
    movement: 'foot',
    pathing: 'ground',
    collision: 'ground',
    blocks: 0,
    stoppedBy: 0,
    pathingMask: 0,
    canMove: true,
    invisible: false,
    height: 0,
  };
  changeUnit(unit, kindSettings(kind));
  changeUnit(unit, options);
  unit.health = options.health ?? UNIT_KINDS[kind].maxHealth;
  checkNumber('health', unit.health, 0);
  return unit;
}

const SWITCHES = [...ABILITIES, ...STATES];
/** Those that a person sets. The other states are the game's to keep. */
export const CHOSEN_SETTINGS: readonly (keyof UnitSettings)[] = [
  'kind',
  'owner',
  'collisionSize',
  'baseMovement',
  'baseCollision',
  'speed',
  'baseHeight',
  ...ABILITIES,
  'submerged',
];
const UNIT_SETTINGS = [...new Set([...CHOSEN_SETTINGS, ...STATES])];

/** Applies all of the changes or, if one is refused, none. */
export function changeUnit(unit: Unit, changes: Partial<UnitSettings>): void {
  const turns = changes.kind !== undefined && changes.kind !== unit.kind;
  const given = UNIT_SETTINGS.filter((key) => changes[key] !== undefined).map((key) => [key, changes[key]] as const);
  const next = { ...unit, ...(turns ? kindSettings(changes.kind!) : {}), ...Object.fromEntries(given) };
  checkPlace(next);
  for (const key of ['collisionSize', 'speed', 'baseHeight'] as const) checkNumber(key, next[key], 0);
  checkChoice('baseMovement', next.baseMovement, MOVEMENT_TYPES);
  if (next.baseCollision !== null) checkChoice('baseCollision', next.baseCollision, COLLISION_TYPES);
  for (const key of SWITCHES) checkBoolean(key, next[key]);
  if (turns || changes.speed !== undefined) next.untrimmedSpeed = next.speed;
  if (next.mine) next.mined = true;
  if (changes.groupSeparation === undefined && (next.baseMovement === 'fly') !== (unit.baseMovement === 'fly')) {
    next.groupSeparation = next.baseMovement === 'fly';
  }
  if (turns) next.health *= UNIT_KINDS[next.kind].maxHealth / UNIT_KINDS[unit.kind].maxHealth;
  Object.assign(unit, next, derive(next));
}

function derive(settings: UnitSettings): Derived {
  const { side, shift } = squareRule(settings.collisionSize);
  const base = MOVEMENT_RULES[settings.baseMovement];
  let movement = settings.baseMovement;
  let collision = settings.baseCollision ?? base.collision;
  let blocks: number | undefined;
  let invisible = false;
  for (const row of SPECIAL_CASES) {
    if (!settings[row.when]) continue;
    movement = row.movement ?? movement;
    collision = row.collision ?? collision;
    blocks = row.blocks ?? blocks;
    invisible = row.invisible ?? invisible;
  }
  const rule = MOVEMENT_RULES[movement];
  return {
    side,
    shift,
    movement,
    pathing: base.pathing,
    collision,
    blocks: blocks ?? COLLISION_RULES[collision].blocks,
    stoppedBy: rule.passesEverything ? 0 : COLLISION_RULES[collision].stoppedBy,
    pathingMask: PATHING_MASKS[base.pathing],
    canMove: rule.moves,
    invisible,
    height: rule.hasHeight || base.hasHeight ? settings.baseHeight : 0,
  };
}

export function pathingCentre(unit: Unit): { x: number; y: number } {
  return { x: unit.x + unit.shift, y: unit.y + unit.shift };
}

export function stops(blocker: Unit, mover: Unit): boolean {
  return (blocker.blocks & mover.stoppedBy) !== 0;
}

/** With `a` at (x, y). Circles that only touch, to within rounding, do not overlap. */
export function circlesOverlap(a: Unit, b: Unit, x = a.x, y = a.y): boolean {
  const [east, north, reach] = [b.x - x, b.y - y, a.collisionSize + b.collisionSize - TOUCH];
  return reach > 0 && east * east + north * north < reach * reach;
}

/** With `a` at (x, y). Squares that only touch, to within rounding, do not overlap. */
export function squaresOverlap(a: Unit, b: Unit, x = a.x, y = a.y): boolean {
  const reach = (a.side + b.side) / 2 - TOUCH;
  return Math.abs(x + a.shift - b.x - b.shift) < reach && Math.abs(y + a.shift - b.y - b.shift) < reach;
}

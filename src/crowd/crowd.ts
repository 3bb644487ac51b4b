/** The crowd as one object: a world, its mover, the orders that units take, and a tick of fixed length. */
import {
  checkBoolean,
  checkChoice,
  checkFinite,
  checkKeys,
  checkNonNegative,
  checkObject,
  refuse,
} from '../physics/checks.js';
import { InputError } from '../physics/input-error.js';
import { Movement } from './movement/movement.js';
import type { Mover, MoveShape, MoveState, Point } from './movement/mover.js';
import { Attack } from './orders/attack.js';
import { type AreaEffect, castArea, regenerate, setOffMines, surface } from './orders/effects.js';
import {
  type Activity,
  type CrowdEvent,
  type Field,
  type Resource,
  type Stock,
  type Task,
  TICK_SECONDS,
} from './orders/field.js';
import { Economy, Harvest } from './orders/harvest.js';
import { stepClear } from './orders/room.js';
import { STRUCTURE_KINDS, UNIT_KINDS } from './rules/catalogue.js';
import { ABILITIES, STATES } from './rules/special-cases.js';
import { CrowdWorld } from './world/crowd-world.js';
import type { Target } from './world/reach.js';
import { swims } from './world/surface.js';
import { type Unit, UNIT_SETTINGS, type UnitSettings } from './world/unit.js';

export { TICK_SECONDS };
export type { Activity, AreaEffect, CrowdEvent };

export interface CrowdOptions {
  /** A map to play on. Without one, the map is open grass of `columns` by `rows` cells, 64 unless given. */
  world?: CrowdWorld;
  columns?: number;
  rows?: number;
  shape?: MoveShape;
}

export function createCrowd(options: CrowdOptions = {}): Crowd {
  checkKeys('options', options, ['world', 'columns', 'rows', 'shape']);
  const { world, columns, rows, shape = 'squares' } = options;
  checkChoice('shape', shape, ['squares', 'circles']);
  if (world !== undefined && !(world instanceof CrowdWorld)) refuse('world', "a crowd's world", world);
  if (world && (columns ?? rows) !== undefined)
    throw new InputError('give either a world or its columns and rows, not both');
  const crowd = new Crowd(world ?? new CrowdWorld(columns ?? 64, rows ?? 64));
  crowd.mover.shape = shape;
  return crowd;
}

/** Orders name units by id. A refused order changes nothing. */
export class Crowd {
  readonly mover: Mover;
  private readonly field: Field;
  private readonly economy = new Economy();
  private readonly tasks = new Map<number, Task>();

  constructor(readonly world: CrowdWorld) {
    this.mover = new Movement(world);
    this.field = { world, mover: this.mover, now: 0, events: [] };
    // A map saved in mid-harvest holds no order that would bring its miners out.
    for (const unit of world.units) if (unit.inside) this.release(unit);
  }

  /** Game seconds so far. */
  get time(): number {
    return this.field.now * TICK_SECONDS;
  }

  /** Advances by `TICK_SECONDS`, and returns what has happened since the tick before. */
  tick(): CrowdEvent[] {
    const { field } = this;
    field.now++;
    this.mover.tick(TICK_SECONDS);
    this.advanceTasks();
    setOffMines(field);
    regenerate(field);
    surface(field);
    return field.events.splice(0);
  }

  /** Sends the units to a point as one group. */
  move(ids: readonly number[], goal: Point): void {
    checkObject('goal', goal);
    const point = { x: checkFinite('goal.x', goal.x), y: checkFinite('goal.y', goal.y) };
    const units = this.unitsOf(ids);
    for (const unit of units) this.release(unit);
    this.mover.move(
      units.map(({ id }) => id),
      point,
    );
  }

  /** Returns the ids of those that took the order: the units that have an attack. */
  attack(ids: readonly number[], targetId: number): number[] {
    const target = this.targetOf(targetId);
    const able = this.unitsOf(ids).filter((unit) => unit !== target && UNIT_KINDS[unit.kind].damage > 0);
    return this.assign(able, (unit) => new Attack(this.field, unit, target));
  }

  /** Returns the ids of those that took the order: the units that can harvest. */
  harvest(ids: readonly number[], sourceId: number): number[] {
    const source = this.targetOf(sourceId);
    if (source.type === 'unit' || !STRUCTURE_KINDS[source.kind].resource) {
      throw new InputError(`${source.kind} ${sourceId} cannot be harvested: it is neither a gold mine nor a tree`);
    }
    const able = this.unitsOf(ids).filter((unit) => UNIT_KINDS[unit.kind].harvests);
    return this.assign(able, (unit) => new Harvest(this.field, this.economy, unit, source));
  }

  /** Ends the units' orders. They make way for nobody, unlike units that have come to rest after a move. */
  stop(ids: readonly number[]): void {
    for (const unit of this.unitsOf(ids)) this.release(unit);
  }

  /** Like `stop`, but group separation does not move the units either. */
  hold(ids: readonly number[]): void {
    this.stop(ids);
    for (const id of ids) this.mover.hold(id);
  }

  /** Hurts every circle that it touches, of any owner, and returns their ids. */
  areaEffect(effect: AreaEffect): number[] {
    checkKeys('effect', effect, ['x', 'y', 'radius', 'damage']);
    checkFinite('effect.x', effect.x);
    checkFinite('effect.y', effect.y);
    checkNonNegative('effect.radius', effect.radius);
    if (effect.damage !== undefined) checkNonNegative('effect.damage', effect.damage);
    return castArea(this.field, effect);
  }

  /**
   * Changes a unit's size, types or abilities; a new `kind` turns it into another unit. It keeps its order, and steps to
   * the nearest free place if it no longer fits.
   */
  change(id: number, changes: Partial<UnitSettings>): void {
    const [unit] = this.unitsOf([id]);
    checkKeys('changes', changes, UNIT_SETTINGS);
    if (changes.submerged && !swims(this.world, unit)) {
      throw new InputError(`unit ${id} cannot submerge: only an amphibious unit can, where the sea flag is open`);
    }
    for (const key of [...ABILITIES, ...STATES]) if (changes[key] !== undefined) checkBoolean(key, changes[key]);
    const { side, blocks, stoppedBy } = unit;
    this.world.updateUnit(unit, changes);
    const collidesAsBefore = unit.side === side && unit.blocks === blocks && unit.stoppedBy === stoppedBy;
    if (!collidesAsBefore && this.mover.shape === 'squares') stepClear(this.world, unit);
  }

  /** What a unit is busy with or, if it only walks or stands, how that is going. */
  activityOf(id: number): Activity | MoveState {
    this.unitsOf([id]);
    return this.tasks.get(id)?.activity ?? this.mover.stateOf(id);
  }

  /** What a worker carries, if anything. */
  loadOf(id: number): Resource | null {
    return this.economy.loads.get(this.unitsOf([id])[0])?.resource ?? null;
  }

  /** What an owner's workers have delivered. */
  stockOf(owner: number): Stock {
    return { ...this.economy.stockOf(checkNonNegative('owner', owner)) };
  }

  private advanceTasks(): void {
    for (const task of this.tasks.values()) {
      if (!this.world.has(task.unit) || !task.advance()) this.release(task.unit);
    }
  }

  private assign(units: readonly Unit[], taskFor: (unit: Unit) => Task): number[] {
    for (const unit of units) {
      this.release(unit);
      this.tasks.set(unit.id, taskFor(unit));
    }
    return units.map(({ id }) => id);
  }

  /** Every order starts here, which is why any order ends harvest collision. */
  private release(unit: Unit): void {
    this.tasks.get(unit.id)?.end?.();
    this.tasks.delete(unit.id);
    if (!this.world.has(unit)) return;
    this.mover.stop(unit.id);
    if (!unit.harvesting && !unit.working && !unit.inside) return;
    this.world.updateUnit(unit, { harvesting: false, working: false, inside: false });
    stepClear(this.world, unit);
  }

  private unitsOf(ids: readonly number[]): Unit[] {
    if (!Array.isArray(ids)) refuse('ids', 'a list of unit ids', ids);
    return Array.from(new Set<number>(ids), (id) => {
      const unit = this.world.get(id);
      return unit?.type === 'unit' ? unit : refuse('id', 'that of a unit on the map', id);
    });
  }

  private targetOf(id: number): Target {
    const target = this.world.get(id);
    if (target && target.type !== 'item' && target.type !== 'doodad') return target;
    return refuse('target', 'the id of a unit, building or destructible on the map', id);
  }
}

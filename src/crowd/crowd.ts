/** The crowd as one object: a world, its mover, the orders that units take, and a tick of fixed length. */
import { checkFinite, checkKeys, checkNonNegative, checkWholeNumber, refuse } from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import { Movement } from './movement/movement.js';
import type { Mover, MoveShape, MoveState, Point } from './movement/mover.js';
import { Attack } from './orders/attack.js';
import { type AreaEffect, castArea, regenerate, setOffMines, surface } from './orders/effects.js';
import {
  type Activity,
  type CrowdEvent,
  type OrderContext,
  type Resource,
  type Stock,
  type Task,
  TICK_SECONDS,
} from './orders/field.js';
import { Economy, Harvest } from './orders/harvest.js';
import { leaveClosedCells, partAll, relocate, stepClear } from './orders/depenetration.js';
import { STRUCTURE_KINDS, UNIT_KINDS } from './rules/catalogue.js';
import { OFF_DUTY } from './rules/special-cases.js';
import { checkPoint, MAX_OWNER } from './world/checks.js';
import { CrowdWorld, type Entity } from './world/crowd-world.js';
import type { Target } from './world/reach.js';
import { checkSubmerging } from './world/surface.js';
import { changeUnit, CHOSEN_SETTINGS, type Unit, type UnitSettings } from './world/unit.js';

export { TICK_SECONDS };
export type { Activity, AreaEffect, CrowdEvent, Resource, Stock };

/** For the page and the scenarios, which see the whole of a crowd. The library's is in `library/create-crowd.ts`. */
export function createCrowd(map: { world?: CrowdWorld; columns?: number; rows?: number } = {}): Crowd {
  return new Crowd(map.world ?? new CrowdWorld(map.columns ?? 64, map.rows ?? 64));
}

/** Orders name units by id. A refused order changes nothing. */
export class Crowd {
  readonly mover: Mover;
  private readonly context: OrderContext;
  private readonly economy = new Economy();
  private readonly tasks = new Map<number, Task>();
  /** The shape in which the units were last kept apart. */
  private partedShape: MoveShape;
  /** Of the map, when the units were last kept out of its closed cells. */
  private mapVersion: number;

  constructor(
    readonly world: CrowdWorld,
    shape: MoveShape = 'squares',
  ) {
    this.mover = new Movement(world);
    this.mover.shape = this.partedShape = shape;
    this.mapVersion = world.version;
    this.context = { world, mover: this.mover, now: 0, events: [] };
  }

  /** What units stop each other with. Setting it parts those that overlap in the new shape. */
  get shape(): MoveShape {
    return this.mover.shape;
  }

  set shape(shape: MoveShape) {
    this.mover.shape = shape;
    this.followShape();
  }

  /** Game seconds so far. */
  get time(): number {
    return this.context.now * TICK_SECONDS;
  }

  /** Advances by `TICK_SECONDS`, and returns what has happened since the tick before. */
  tick(): CrowdEvent[] {
    const { context } = this;
    context.now++;
    this.followShape();
    this.followMap();
    this.mover.tick(TICK_SECONDS);
    this.advanceTasks();
    setOffMines(context);
    regenerate(context);
    surface(context);
    return context.events.splice(0);
  }

  /** Sends the units to a point as one group. */
  move(ids: readonly number[], goal: Point): void {
    const point = checkPoint('goal', goal);
    const units = this.unitsOf(ids);
    for (const unit of units) this.release(unit);
    leaveClosedCells(this.context, units);
    this.mover.move(
      units.map(({ id }) => id),
      point,
    );
  }

  /** Returns the ids of those that took the order: the units that have an attack. */
  attack(ids: readonly number[], targetId: number): number[] {
    const target = this.targetOf(targetId);
    const able = this.unitsOf(ids).filter((unit) => unit !== target && UNIT_KINDS[unit.kind].damage > 0);
    return this.assign(able, (unit) => new Attack(this.context, unit, target));
  }

  /** Returns the ids of those that took the order: the units that can harvest. */
  harvest(ids: readonly number[], sourceId: number): number[] {
    const source = this.targetOf(sourceId);
    if (source.type === 'unit' || !STRUCTURE_KINDS[source.kind].resource) {
      throw new InputError(`${source.kind} ${sourceId} cannot be harvested: it is neither a gold mine nor a tree`);
    }
    const able = this.unitsOf(ids).filter((unit) => UNIT_KINDS[unit.kind].harvests);
    return this.assign(able, (unit) => new Harvest(this.context, this.economy, unit, source));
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
    return castArea(this.context, effect);
  }

  /**
   * Changes a unit's size, types or abilities; a new `kind` turns it into another unit. It keeps its order, and steps to
   * the nearest free place if it no longer fits.
   */
  change(id: number, changes: Partial<UnitSettings>): void {
    const unit = this.world.requireUnit(id);
    checkKeys('changes', changes, CHOSEN_SETTINGS);
    const before = { ...unit };
    if (changes.submerged) {
      const trial = { ...unit };
      changeUnit(trial, changes);
      checkSubmerging(this.world, trial);
    }
    this.world.updateUnit(unit, changes);
    const size = this.shape === 'squares' ? 'side' : 'collisionSize';
    if (([size, 'blocks', 'stoppedBy'] as const).some((key) => unit[key] !== before[key]))
      stepClear(this.context, unit);
  }

  /** Puts back what was removed from the world. Units whose places have been taken meanwhile stand nearby. */
  reinsert(entities: readonly Entity[]): void {
    const { world } = this;
    const staying = [...world.units];
    const missing = entities.filter((entity) => !world.has(entity));
    for (const entity of missing) world.reinsert(entity);
    relocate(
      world,
      this.shape,
      staying,
      missing.filter((entity): entity is Unit => entity.type === 'unit' && entity.canMove),
    );
  }

  /** What a unit is busy with or, if it only walks or stands, how that is going. */
  activityOf(id: number): Activity | MoveState {
    this.world.requireUnit(id);
    return this.tasks.get(id)?.activity ?? this.mover.stateOf(id);
  }

  /** What a worker carries, if anything. */
  loadOf(id: number): Resource | null {
    return this.economy.loads.get(this.world.requireUnit(id))?.resource ?? null;
  }

  /** What an owner's workers have delivered. */
  stockOf(owner: number): Stock {
    checkWholeNumber('owner', owner, 0, MAX_OWNER);
    return { ...this.economy.stockOf(owner) };
  }

  private followShape(): void {
    if (this.partedShape === this.shape) return;
    this.partedShape = this.shape;
    partAll(this.context);
  }

  private followMap(): void {
    const { world } = this;
    if (this.mapVersion === world.version) return;
    leaveClosedCells(this.context, world.unitsOnChangedCells(this.mapVersion));
    this.mapVersion = world.version;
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
    leaveClosedCells(this.context, units);
    return units.map(({ id }) => id);
  }

  /** Every order starts here, which is why any order ends harvest collision. */
  private release(unit: Unit): void {
    this.tasks.get(unit.id)?.end?.();
    this.tasks.delete(unit.id);
    if (!this.world.has(unit)) return;
    this.mover.stop(unit.id);
    if (!unit.harvesting && !unit.working && !unit.inside) return;
    this.world.updateUnit(unit, OFF_DUTY);
    stepClear(this.context, unit);
  }

  private unitsOf(ids: readonly number[]): Unit[] {
    if (!Array.isArray(ids)) refuse('ids', 'a list of unit ids', ids);
    return Array.from(new Set<number>(ids), (id) => this.world.requireUnit(id));
  }

  private targetOf(id: number): Target {
    const target = this.world.get(id);
    if (target && target.type !== 'item' && target.type !== 'doodad') return target;
    return refuse('target', 'the id of a unit, building or destructible on the map', id);
  }
}

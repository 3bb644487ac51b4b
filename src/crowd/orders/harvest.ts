/** A worker's round: fetch, wait or work, return, deliver. */
import { clamp } from '../../core/math/scalar.js';
import { STRUCTURE_KINDS, UNIT_KINDS } from '../rules/catalogue.js';
import { FLAG, SURFACE_FLAGS } from '../rules/flags.js';
import { distanceToTarget } from '../world/reach.js';
import type { Structure } from '../world/structure.js';
import { circlesOverlap, squaresOverlap, type Unit } from '../world/unit.js';
import { face, type OrderContext, hurt, type Resource, type Stock, type Task, ticksOf } from './field.js';
import { stepClear } from './depenetration.js';

/** Gold or wood a trip, taken from the source's health. */
const LOAD = 10;
/** A mine holds one worker, for this long. */
const MINING_TICKS = ticksOf(1);
const CHOPPING_TICKS = ticksOf(3);
/** A worker that stays within `STALL_DISTANCE` game units of one place for this long has stalled. */
const STALL_TICKS = ticksOf(3);
const STALL_DISTANCE = 48;
/** The most by which speed is trimmed, as a fraction. */
const MAX_TRIM = 0.1;
/** Game units beyond its square within which a worker reaches: enough for a corner, too little for a second row of trees. */
const ARM = 24;
/** Game units from a spent or unreachable tree within which a worker looks for another. */
const SEARCH_RADIUS = 768;

/** What all harvesters share. */
export class Economy {
  /** A load outlasts the order that fetched it. */
  readonly loads = new WeakMap<Unit, { resource: Resource; amount: number }>();
  /** Who works or waits at each source, in order of arrival. */
  private readonly queues = new WeakMap<Structure, Set<Unit>>();
  private readonly stocks = new Map<number, Stock>();

  queueAt(source: Structure): Set<Unit> {
    if (!this.queues.has(source)) this.queues.set(source, new Set());
    return this.queues.get(source)!;
  }

  stockOf(owner: number): Stock {
    if (!this.stocks.has(owner)) this.stocks.set(owner, { gold: 0, wood: 0 });
    return this.stocks.get(owner)!;
  }
}

/** The factor on speed that makes a round's walk last a whole number of mining turns, so that workers keep their slots. */
function speedTrim(walkTicks: number): number {
  const turns = Math.max(Math.round(walkTicks / MINING_TICKS), 1);
  return clamp(walkTicks / (turns * MINING_TICKS), 1 - MAX_TRIM, 1 + MAX_TRIM);
}

export class Harvest implements Task {
  activity: 'fetching' | 'waiting' | 'mining' | 'chopping' | 'returning' = 'fetching';
  private readonly resource: Resource;
  private readonly unreachable = new Set<Structure>();
  private goal: Structure;
  private doneAt = 0;
  private lastSeen = { x: 0, y: 0, tick: 0 };
  /** Of this round at untrimmed speed, or null while the round is not a whole and undisturbed one. */
  private walkTicks: number | null = null;

  constructor(
    private readonly context: OrderContext,
    private readonly economy: Economy,
    readonly unit: Unit,
    private source: Structure,
  ) {
    this.resource = STRUCTURE_KINDS[source.kind].resource ?? 'gold';
    this.goal = source;
    if (!economy.loads.has(unit) || !this.startReturn()) this.walkTo(source, 'fetching');
  }

  advance(): boolean {
    if (!UNIT_KINDS[this.unit.kind].harvests) return false;
    if (this.activity === 'returning') return this.carry();
    if (!this.context.world.has(this.source)) return this.findAnotherTree();
    return this.activity === 'fetching' ? this.fetch() : this.work();
  }

  end(): void {
    this.leaveSource();
    this.context.world.trimSpeed(this.unit, 1);
  }

  private fetch(): boolean {
    const { context, unit, source } = this;
    if (this.reaches(source)) {
      context.mover.hold(unit.id);
      face(unit, source);
      this.economy.queueAt(source).add(unit);
      this.activity = this.resource === 'gold' ? 'waiting' : 'chopping';
      this.doneAt = context.now + CHOPPING_TICKS;
      if (this.resource === 'gold') this.trimSpeed();
      return this.work();
    }
    if (!this.stalls()) return true;
    if (this.resource === 'wood' && !unit.harvesting) {
      this.unreachable.add(source);
      return this.findAnotherTree();
    }
    this.giveUpHarvestCollision();
    return true;
  }

  private work(): boolean {
    const { context, unit, source } = this;
    if (this.activity === 'waiting' && this.economy.queueAt(source).values().next().value === unit) {
      this.activity = 'mining';
      this.doneAt = context.now + MINING_TICKS;
      context.world.updateUnit(unit, { inside: true, working: false });
    }
    if (this.activity !== 'mining' && !unit.working && this.standsAlone())
      context.world.updateUnit(unit, { working: true });
    if (this.activity === 'waiting' || context.now < this.doneAt) return true;

    this.economy.loads.set(unit, { resource: this.resource, amount: Math.min(LOAD, source.health) });
    hurt(context, source, LOAD);
    context.world.updateUnit(unit, { harvesting: true });
    this.leaveSource();
    this.walkTicks = 0;
    return this.startReturn();
  }

  private carry(): boolean {
    const { context, economy, unit } = this;
    if (!context.world.has(this.goal)) return this.startReturn();
    if (!this.reaches(this.goal)) {
      if (this.stalls()) this.giveUpHarvestCollision();
      return true;
    }
    const load = economy.loads.get(unit)!;
    economy.loads.delete(unit);
    economy.stockOf(unit.owner)[load.resource] += load.amount;
    context.events.push({ type: 'delivery', id: unit.id, ...load, x: unit.x, y: unit.y });
    this.walkTo(this.source, 'fetching');
    return true;
  }

  /** False if its owner has no depot. */
  private startReturn(): boolean {
    const { unit } = this;
    const depots = this.context.world.structures.filter(
      ({ kind, owner }) => STRUCTURE_KINDS[kind].depot && owner === unit.owner,
    );
    const depot = cheapest(depots, (each) => distanceToTarget(unit.x, unit.y, each));
    if (depot) this.walkTo(depot, 'returning');
    return depot !== undefined;
  }

  private findAnotherTree(): boolean {
    const { unit, source } = this;
    this.leaveSource();
    if (this.resource === 'gold') return false;
    const trees = this.context.world.structures.filter(
      (tree) =>
        STRUCTURE_KINDS[tree.kind].resource === 'wood' &&
        !this.unreachable.has(tree) &&
        distanceToTarget(source.x, source.y, tree) <= SEARCH_RADIUS,
    );
    // Each worker already at a tree counts as a square's side of extra walking.
    const next = cheapest(
      trees,
      (tree) => distanceToTarget(unit.x, unit.y, tree) + this.economy.queueAt(tree).size * unit.side,
    );
    if (!next) return false;
    this.source = next;
    this.walkTo(next, 'fetching');
    return true;
  }

  private leaveSource(): void {
    const { unit, context } = this;
    this.economy.queueAt(this.source).delete(unit);
    if (!unit.working && !unit.inside) return;
    context.world.updateUnit(unit, { working: false, inside: false });
    stepClear(context, unit);
  }

  private walkTo(goal: Structure, activity: 'fetching' | 'returning'): void {
    const { context, unit } = this;
    this.goal = goal;
    this.activity = activity;
    this.lastSeen = { x: unit.x, y: unit.y, tick: context.now };
    context.mover.approach(unit.id, { at: goal, reached: () => this.reaches(goal) });
  }

  private reaches(goal: Structure): boolean {
    const { x, y, shift, side } = this.unit;
    return distanceToTarget(x + shift, y + shift, goal) <= side / 2 + ARM;
  }

  /** Counts one tick of walking, and tells whether the worker has got nowhere for too long. */
  private stalls(): boolean {
    const { unit, lastSeen, context } = this;
    if (this.walkTicks !== null) this.walkTicks += unit.speed > 0 ? unit.speed / unit.untrimmedSpeed : 1;
    const strayed = Math.max(Math.abs(unit.x - lastSeen.x), Math.abs(unit.y - lastSeen.y)) > STALL_DISTANCE;
    if (strayed) this.lastSeen = { x: unit.x, y: unit.y, tick: context.now };
    return context.now - this.lastSeen.tick >= STALL_TICKS;
  }

  /** Items stop harvest collision only, so ground collision gets a worker past them. */
  private giveUpHarvestCollision(): void {
    const { context, unit } = this;
    if (unit.harvesting) {
      context.events.push({ type: 'stall', id: unit.id, x: unit.x, y: unit.y });
      context.world.updateUnit(unit, { harvesting: false });
      stepClear(context, unit);
    }
    this.walkTicks = null;
    this.walkTo(this.goal, this.activity === 'returning' ? 'returning' : 'fetching');
  }

  private trimSpeed(): void {
    if (this.walkTicks !== null) this.context.world.trimSpeed(this.unit, speedTrim(this.walkTicks));
  }

  /** A worker starts to block only once nobody whom it would block overlaps it. */
  private standsAlone(): boolean {
    const { unit } = this;
    const overlap = this.context.mover.shape === 'squares' ? squaresOverlap : circlesOverlap;
    return !this.context.world.units.some(
      (other) => other !== unit && other.stoppedBy & (SURFACE_FLAGS | FLAG.harvest) && overlap(unit, other),
    );
  }
}

function cheapest(structures: readonly Structure[], costOf: (structure: Structure) => number): Structure | undefined {
  const costs = structures.map(costOf);
  return structures[costs.indexOf(costs.reduce((least, cost) => Math.min(least, cost), Infinity))];
}

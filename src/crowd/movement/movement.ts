/** Move orders and the movement tick. */
import { hypot } from '../../core/math/elementary.js';
import { checkChoice } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import { TOUCH } from '../rules/sizes.js';
import { checkNumber } from '../world/checks.js';
import type { CrowdWorld } from '../world/crowd-world.js';
import { hasFoundPlace } from './arrival.js';
import type { Approach, Mover, MoveShape, MoveState, Obstacle, Point } from './mover.js';
import { Navigator } from './navigator.js';
import { findObstacles } from './obstacles.js';
import { Party } from './party.js';
import { Routes } from './routes.js';
import { fallBack, personalSpace, separate } from './separation.js';
import { Space } from './space.js';
import { Stepper } from './stepping.js';
import { Traffic } from './traffic.js';
import { Walker } from './walker.js';

/** Ticks between sortings by right of way, which changes slowly. */
const SORT_INTERVAL = 15;
/** Seconds over which a unit's pace is averaged. */
const PACE_SECONDS = 1 / 3;

export class Movement implements Mover {
  private readonly space: Space;
  private readonly navigator: Navigator;
  private readonly stepper: Stepper;
  private readonly traffic: Traffic;
  private readonly routes: Routes;
  private byId = new Map<number, Walker>();
  private walkers: Walker[] = [];
  /** Those with an order, by right of way. */
  private active: Walker[] = [];
  private untilSort = 0;
  private unitVersion = -1;
  private mapVersion: number;
  private parties = 0;
  private lastOrder: { readonly goal: Point; readonly party: Party } | undefined = undefined;
  /** In seconds. */
  private now = 0;

  constructor(private readonly world: CrowdWorld) {
    this.space = new Space(world);
    this.navigator = new Navigator(this.space);
    this.traffic = new Traffic(world);
    this.routes = new Routes(world);
    this.mapVersion = world.version;
    this.stepper = new Stepper(this.space, (walker) => this.learnWall(walker));
  }

  get shape(): MoveShape {
    return this.space.shape;
  }

  set shape(shape: MoveShape) {
    checkChoice('shape', shape, ['squares', 'circles']);
    this.space.shape = shape;
  }

  move(ids: readonly number[], goal: Point): void {
    checkNumber('x', goal.x);
    checkNumber('y', goal.y);
    const walkers = [...new Set(ids)].map((id) => this.require(id));
    // Units that are sent to one point in a row, between two ticks, are one group.
    const last = this.lastOrder;
    const joins = last?.goal.x === goal.x && last.goal.y === goal.y;
    const party = joins ? last.party : new Party(this.parties++, this.now);
    this.lastOrder = { goal: { x: goal.x, y: goal.y }, party };
    for (const walker of walkers) this.send(walker, party, goal);
  }

  approach(id: number, target: Approach): void {
    const walker = this.require(id);
    this.send(walker, new Party(this.parties++, this.now), target.at);
    walker.target = target;
  }

  stop(id: number): void {
    this.rest(this.require(id), 'idle');
  }

  hold(id: number): void {
    this.rest(this.require(id), 'holding');
  }

  tick(seconds: number): void {
    checkNumber('seconds', seconds, 0);
    this.now += seconds;
    this.lastOrder = undefined;
    this.readWorld();
    for (const walker of this.walkers) walker.readPosition();
    this.space.index(this.walkers, seconds);
    this.sortByRightOfWay();
    this.traffic.update(this.walkers, this.routes);
    // A large crowd's tick is bound by memory, so only the steps are taken out of the order in which units are stored.
    this.decideAndDrift(seconds);
    this.stepper.stepAll(this.active, seconds);
    this.writeAndArrive(seconds);
  }

  stateOf(id: number): MoveState {
    return this.byId.get(id)?.state ?? 'idle';
  }

  pathOf(id: number): Point[] {
    const walker = this.byId.get(id);
    if (!walker?.active || !walker.planned) return [];
    return this.routes.trace(walker).map(({ x, y }) => ({ x: x + walker.shift, y: y + walker.shift }));
  }

  obstaclesOf(id: number): Obstacle[] {
    this.readWorld();
    const walker = this.byId.get(id);
    if (walker?.state !== 'stuck' && walker?.state !== 'unreachable') return [];
    this.space.index(this.walkers, 0);
    return findObstacles(walker, this.space, this.world);
  }

  private require(id: number): Walker {
    const unit = this.world.get(id);
    if (unit?.type !== 'unit') throw new InputError(`there is no unit ${id}`);
    const walker = this.byId.get(id) ?? new Walker(unit);
    this.byId.set(id, walker);
    walker.readSettings();
    walker.readPosition();
    return walker;
  }

  private readWorld(): void {
    const { world } = this;
    if (world.unitVersion !== this.unitVersion) {
      this.unitVersion = world.unitVersion;
      this.walkers = world.units.map(({ id }) => this.require(id));
      if (this.byId.size > this.walkers.length) this.byId = new Map(this.walkers.map((each) => [each.unit.id, each]));
      this.untilSort = 0;
    }
    if (world.version !== this.mapVersion) {
      this.routes.update(world.changedCellsSince(this.mapVersion), this.walkers);
      this.mapVersion = world.version;
    }
  }

  private send(walker: Walker, party: Party, goal: Point): void {
    if (walker.party !== party) party.size++;
    this.rest(walker, 'moving');
    walker.active = true;
    walker.pace = 1;
    walker.party = party;
    walker.goalX = goal.x - walker.shift;
    walker.goalY = goal.y - walker.shift;
    walker.remaining = hypot(walker.goalX - walker.x, walker.goalY - walker.y);
    this.untilSort = 0;
  }

  private rest(walker: Walker, state: MoveState): void {
    walker.state = state;
    walker.active = false;
    walker.restedAt = this.now;
    walker.party = undefined;
    walker.target = undefined;
    walker.learnedFlags = 0;
    walker.failures = 0;
    walker.side = 0;
    walker.dropPlan();
    walker.noteProgress();
  }

  /** Earlier orders first and, within an order, whoever is nearer the goal. */
  private sortByRightOfWay(): void {
    if (this.untilSort-- > 0) return;
    this.untilSort = SORT_INTERVAL;
    this.active = this.walkers
      .filter((walker) => walker.active)
      .map((walker) => ({ walker, serial: walker.party!.serial, remaining: Math.round(walker.remaining) }))
      .sort((a, b) => a.serial - b.serial || a.remaining - b.remaining)
      .map(({ walker }) => walker);
  }

  /** A plan knows only the pathing type, until the unit walks into something that stops its collision type. */
  private learnWall(walker: Walker): void {
    const { space, world } = this;
    const flags = world.blockedAt(space.hitColumn, space.hitRow);
    const unforeseen = !(flags & (walker.pathFlags | walker.learnedFlags));
    if (unforeseen) walker.learnedFlags |= walker.stoppedBy;
    if (unforeseen || (!walker.field && walker.detour.length === 0)) walker.planned = false;
    if (unforeseen) walker.leastRemaining = Infinity;
  }

  private decideAndDrift(seconds: number): void {
    const { space } = this;
    const fallingBack = new Set<Party>();
    this.navigator.beginTick(this.now);
    for (const walker of this.walkers) {
      if (walker.active && walker.target?.reached()) this.rest(walker, 'arrived');
      if (walker.active) this.navigator.choose(walker, this.routes, seconds);
      const { party } = walker;
      if (party?.shutOut) fallingBack.add(party);
      if (!walker.active && party?.shutOut) fallBack(walker, party, party.shutOut, space, seconds);
      else if (walker.separates && walker.state !== 'holding') separate(walker, space, seconds);
    }
    for (const party of fallingBack) party.shutOut = undefined;
  }

  private writeAndArrive(seconds: number): void {
    const followers: Walker[] = [];
    for (const walker of this.walkers) {
      this.writePosition(walker, seconds);
      walker.drift = 0;
      if (walker.target) followers.push(walker);
      else if (walker.active) this.checkArrival(walker);
    }
    // Their targets may be units, which must have moved first.
    for (const walker of followers) this.checkArrival(walker);
  }

  private writePosition(walker: Walker, seconds: number): void {
    const { unit } = walker;
    const east = walker.x + walker.shift - unit.x;
    const north = walker.y + walker.shift - unit.y;
    if (walker.active && walker.speed * seconds > 0) {
      const pace = Math.max(0, east * walker.headingX + north * walker.headingY) / (walker.speed * seconds);
      walker.pace += Math.min(1, seconds / PACE_SECONDS) * (Math.min(1, pace) - walker.pace);
    }
    if (Math.abs(east) + Math.abs(north) <= Number.EPSILON * (Math.abs(unit.x) + Math.abs(unit.y))) return;
    unit.x = walker.x + walker.shift;
    unit.y = walker.y + walker.shift;
    if (!walker.active || (walker.headingX === 0 && walker.headingY === 0)) return;
    unit.facingX = walker.headingX;
    unit.facingY = walker.headingY;
  }

  private checkArrival(walker: Walker): void {
    const { target, party } = walker;
    if (target?.reached()) return this.rest(walker, 'arrived');
    if (!walker.planned) return;
    const atEnd = hypot(walker.endX - walker.x, walker.endY - walker.y) <= TOUCH;
    const endsAtGoal = walker.endX === walker.goalX && walker.endY === walker.goalY;
    if (target) {
      if (!atEnd) return;
      if (hypot(target.at.x - walker.shift - walker.goalX, target.at.y - walker.shift - walker.goalY) <= TOUCH) {
        return this.rest(walker, 'unreachable');
      }
      walker.goalX = target.at.x - walker.shift;
      walker.goalY = target.at.y - walker.shift;
      return walker.dropPlan();
    }
    if (!atEnd && !hasFoundPlace(walker, party!, this.now, this.routes, this.space)) return;
    const width = 2 * (walker.separates ? personalSpace(walker) : this.space.extent(walker));
    party!.area += width * width;
    // A goal so near a wall that the square cannot quite stand on it has still been reached.
    const shortBy = Math.max(Math.abs(walker.endX - walker.goalX), Math.abs(walker.endY - walker.goalY));
    this.rest(walker, endsAtGoal || shortBy < walker.half ? 'arrived' : 'unreachable');
    walker.party = party;
  }
}

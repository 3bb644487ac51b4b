/** Move orders and the movement tick. */
import { InputError } from '../../physics/input-error.js';
import { TOUCH } from '../rules/sizes.js';
import { checkNumber, checkWord } from '../world/checks.js';
import type { CrowdWorld } from '../world/crowd-world.js';
import { CELL, length } from './clearance.js';
import { findDetour, MAX_DOUBLINGS } from './detour.js';
import type { Approach, Mover, MoveShape, MoveState, Obstacle, Point } from './mover.js';
import { Routes } from './routes.js';
import { fallBack, personalSpace, separate } from './separation.js';
import { Space } from './space.js';
import { Stepper } from './stepping.js';
import { givesWay, type Party, restingRadius, Walker } from './walker.js';

// Distances that a unit could have walked, in game units.
/** Between choices of a way point. */
const STEERING_INTERVAL = 1.5 * CELL;
/** Without progress, before it looks for a way round standing units. */
const DETOUR_AFTER = 3 * CELL;
/** Without progress, before it counts as stuck, or settles behind those of its group that have arrived. */
const STUCK_AFTER = 12 * CELL;

/** Game units. Coming nearer by less is not progress. */
const PROGRESS = 4;
/** The share of a group's radius within which a unit stops even in a narrow place. Farther out it presses on. */
const CORE = 0.4;
/** Seconds before the first new search for a detour. It grows with each failure. */
const RETRY_SECONDS = 0.15;
/** Places that searches for detours may look at in a tick, on average. Units take turns when there are more. */
const DETOUR_WORK = 400;
/** Ticks between sortings by right of way, which changes slowly. */
const SORT_INTERVAL = 8;
/** A target is planned for again when it has moved by this share of its distance, or by a cell if that is more. */
const TARGET_DRIFT = 0.2;
/** Game units. What is this near counts as touching a stuck unit. */
const FEELER = CELL / 2;

export class Movement implements Mover {
  private readonly space: Space;
  private readonly stepper: Stepper;
  private routes: Routes;
  private byId = new Map<number, Walker>();
  private walkers: Walker[] = [];
  /** Those with an order, by right of way. */
  private active: Walker[] = [];
  private untilSort = 0;
  private unitVersion = -1;
  private mapVersion: number;
  private parties = 0;
  /** In seconds. */
  private now = 0;
  private detourCredit = 0;

  constructor(private readonly world: CrowdWorld) {
    this.space = new Space(world);
    this.routes = new Routes(world);
    this.mapVersion = world.version;
    this.stepper = new Stepper(this.space, (walker) => this.learnWall(walker));
  }

  get shape(): MoveShape {
    return this.space.shape;
  }

  set shape(shape: MoveShape) {
    checkWord('shape', shape, ['squares', 'circles']);
    this.space.shape = shape;
  }

  move(ids: readonly number[], goal: Point): void {
    checkNumber('x', goal.x);
    checkNumber('y', goal.y);
    const party = { serial: this.parties++, area: 0, progressAt: this.now, shutOut: undefined };
    for (const walker of ids.map((id) => this.require(id))) this.send(walker, party, goal);
  }

  approach(id: number, target: Approach): void {
    const walker = this.require(id);
    this.send(walker, { serial: this.parties++, area: 0, progressAt: this.now, shutOut: undefined }, target.at);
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
    const { space, stepper } = this;
    this.now += seconds;
    this.readWorld();
    for (const walker of this.walkers) walker.readPosition();
    space.index(this.walkers, seconds);
    this.sortByRightOfWay();

    this.detourCredit = Math.min(DETOUR_WORK, this.detourCredit + DETOUR_WORK);
    for (const walker of this.active) if (walker.active) this.decide(walker, seconds);
    for (const walker of this.walkers) {
      walker.drift = 0;
      if (!walker.active && walker.party?.shutOut) fallBack(walker, walker.party, walker.party.shutOut, space, seconds);
      else if (walker.separates && walker.state !== 'holding') separate(walker, space, seconds);
    }
    stepper.begin(seconds);
    for (const walker of this.active) {
      if (walker.pause > 0) walker.pause -= seconds;
      else if (walker.active && walker.wait <= 0 && !stepper.hasStepped(walker)) stepper.walk(walker);
    }

    for (const walker of this.walkers) {
      this.writePosition(walker);
      if (walker.party) walker.party.shutOut = undefined;
    }
    for (const walker of this.active) if (walker.active) this.checkArrival(walker);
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
    const { space, world } = this;
    space.index(this.walkers, 0);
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
      this.mapVersion = world.version;
      this.routes = new Routes(world);
      for (const walker of this.walkers) walker.dropPlan();
    }
  }

  private send(walker: Walker, party: Party, goal: Point): void {
    this.rest(walker, 'moving');
    walker.active = true;
    walker.party = party;
    walker.goalX = goal.x - walker.shift;
    walker.goalY = goal.y - walker.shift;
    walker.remaining = length(walker.goalX - walker.x, walker.goalY - walker.y);
    this.untilSort = 0;
  }

  private rest(walker: Walker, state: MoveState): void {
    walker.state = state;
    walker.active = false;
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
      .sort((a, b) => a.party!.serial - b.party!.serial || a.remaining - b.remaining);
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

  /** Sets the way point for this tick. */
  private decide(walker: Walker, seconds: number): void {
    if (walker.target) {
      if (walker.target.reached()) return this.rest(walker, 'arrived');
      this.follow(walker, walker.target.at);
    }
    if (!walker.planned) this.routes.plan(walker);
    if (walker.wait > 0) {
      walker.wait -= seconds;
      if (walker.wait > 0) return;
    }
    const stride = walker.speed * seconds;
    walker.sinceProgress += stride;
    walker.untilSteering -= stride;
    if (walker.metStander && walker.sinceProgress > DETOUR_AFTER && this.detourCredit > 0) this.seekDetour(walker);

    const { detour } = walker;
    if (detour.length > 0 && walker.sinceProgress > STUCK_AFTER) detour.length = 0;
    while (detour.length > 0 && length(detour.at(-1)!.x - walker.x, detour.at(-1)!.y - walker.y) <= TOUCH) {
      detour.pop();
      walker.untilSteering = 0;
      walker.noteProgress();
    }
    if (detour.length > 0) {
      walker.wayX = detour.at(-1)!.x;
      walker.wayY = detour.at(-1)!.y;
    } else if (walker.untilSteering <= 0 || length(walker.wayX - walker.x, walker.wayY - walker.y) <= TOUCH) {
      this.steer(walker);
    }

    const distance = length(walker.wayX - walker.x, walker.wayY - walker.y);
    if (distance > TOUCH) {
      walker.headingX = (walker.wayX - walker.x) / distance;
      walker.headingY = (walker.wayY - walker.y) / distance;
    }
    walker.state = walker.speed === 0 || walker.wait > 0 || walker.sinceProgress > STUCK_AFTER ? 'stuck' : 'moving';
  }

  private follow(walker: Walker, at: Point): void {
    const x = at.x - walker.shift;
    const y = at.y - walker.shift;
    const moved = length(x - walker.goalX, y - walker.goalY);
    if (moved <= (walker.field ? Math.max(CELL, TARGET_DRIFT * walker.remaining) : PROGRESS)) return;
    walker.goalX = x;
    walker.goalY = y;
    walker.failures = 0;
    walker.dropPlan();
  }

  private steer(walker: Walker): void {
    this.routes.steer(walker);
    walker.untilSteering = STEERING_INTERVAL;
    if (walker.remaining >= walker.leastRemaining - PROGRESS) return;
    if (walker.leastRemaining < Infinity) {
      walker.failures = 0;
      walker.party!.progressAt = this.now;
      walker.noteProgress();
    }
    walker.leastRemaining = walker.remaining;
  }

  private seekDetour(walker: Walker): void {
    if (!walker.field) {
      this.routes.plan(walker, true);
      walker.leastRemaining = Infinity;
    }
    const { points, work } = walker.field ? findDetour(walker, walker.field, this.space) : { points: [], work: 1 };
    this.detourCredit -= work;
    walker.detour = points;
    // Only coming nearer the goal than ever before shows that a search succeeded.
    walker.failures++;
    if (points.length > 0) walker.noteProgress();
    else walker.wait = RETRY_SECONDS * Math.min(walker.failures, MAX_DOUBLINGS);
  }

  private writePosition(walker: Walker): void {
    const { unit } = walker;
    const east = walker.x + walker.shift - unit.x;
    const north = walker.y + walker.shift - unit.y;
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
    const atEnd = length(walker.endX - walker.x, walker.endY - walker.y) <= TOUCH;
    const endsAtGoal = walker.endX === walker.goalX && walker.endY === walker.goalY;
    if (target) {
      if (!atEnd) return;
      if (length(target.at.x - walker.shift - walker.goalX, target.at.y - walker.shift - walker.goalY) <= TOUCH) {
        return this.rest(walker, 'unreachable');
      }
      walker.goalX = target.at.x - walker.shift;
      walker.goalY = target.at.y - walker.shift;
      return walker.dropPlan();
    }
    if (!atEnd && !this.hasFoundPlace(walker, party!)) return;
    const width = 2 * (walker.separates ? personalSpace(walker) : this.space.extent(walker));
    party!.area += width * width;
    // A goal so near a wall that the square cannot quite stand on it has still been reached.
    const shortBy = Math.max(Math.abs(walker.endX - walker.goalX), Math.abs(walker.endY - walker.goalY));
    this.rest(walker, endsAtGoal || shortBy < walker.half ? 'arrived' : 'unreachable');
    walker.party = party;
  }

  /** Whether a unit short of the goal may stop, because others have taken the ground there. */
  private hasFoundPlace(walker: Walker, party: Party): boolean {
    if (walker.metMate && (this.now - party.progressAt) * walker.speed > STUCK_AFTER) return true;
    if (party.area > 0 && (walker.metMate || walker.separates)) {
      const radius = restingRadius(party);
      if (walker.remaining <= CORE * radius + 2 * walker.half) return true;
      if (walker.remaining <= radius && this.routes.isOpenToEnd(walker)) return true;
      if (walker.metMate && walker.sinceProgress > STEERING_INTERVAL) party.shutOut ??= walker;
    }
    if (!walker.metStander || walker.remaining > 4 * walker.half + STUCK_AFTER) return false;
    const { space } = this;
    const [east, north] = [walker.endX - walker.x, walker.endY - walker.y];
    const share = Math.min(1, FEELER / length(east, north));
    return space.near
      .slice(0, space.gather(walker.endX, walker.endY, space.extent(walker)))
      .some(
        (other) =>
          !givesWay(other, walker) &&
          space.covers(other, walker, east, north) &&
          space.covers(other, walker, east * share, north * share),
      );
  }
}

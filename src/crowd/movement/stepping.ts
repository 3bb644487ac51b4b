/**
 * One step for each unit, in order of right of way. A unit that is blocked asks the one in front to use its own step to
 * make room, and that one may ask the next: priority inheritance, as in Okumura's PIBT. Nobody steps twice in a tick or
 * is asked the same way twice, so nobody exceeds their speed and a tick's cost is linear in the units.
 */
import { hypot } from '../../core/math/elementary.js';
import { TOUCH } from '../rules/sizes.js';
import { DETOUR_AFTER } from './patience.js';
import type { Axis, Space } from './space.js';
import { givesWay, type Walker } from './walker.js';

/** The longest chain of units asking each other for room. It bounds the call stack. */
const MAX_CHAIN = 200;
/** The units that one can ask in a step. A wide unit may have several in front of it. */
const MAX_ASKED = 3;
/** The cosine within which a unit counts as already going the way that it is asked to. */
const SAME_WAY = 0.5;
/** A unit queues, and no longer steps round others, once its way point is this far to the side for each unit ahead. */
const FAN = 0.7;

/** Seconds. Without it, a unit that has backed off would walk straight into the room that it made. */
const PAUSE = 0.1;
/** With less pace than this at the head of a chain, other groups back off for it. */
const HINDERED = 0.5;
/** Units whose numbers are read ahead at once: see `fetch`. */
const BATCH = 64;
/** Ticks for which a deadlocked unit keeps to one way of making room. */
const RANDOM_SIDE_TICKS = 20;
/** 2^32 over the golden ratio. */
const GOLDEN_HASH = 0x9e3779b1;

export class Stepper {
  private tick = 0;
  private seconds = 0;
  /** Only keeps the compiler from dropping the reads of `fetch`. */
  private readonly fetched = new Float64Array(1);
  /** The unit that began the present chain of asking. */
  private head!: Walker;

  constructor(
    private readonly space: Space,
    private readonly onWall: (walker: Walker) => void,
  ) {}

  /** `walkers` are in order of right of way. */
  stepAll(walkers: readonly Walker[], seconds: number): void {
    this.tick++;
    this.seconds = seconds;
    for (let i = 0; i < walkers.length; i++) {
      if (i % BATCH === 0) this.fetch(walkers, i);
      const walker = walkers[i];
      if (walker.pause > 0) walker.pause -= seconds;
      else if (walker.active && walker.wait <= 0 && walker.steppedAt !== this.tick) this.walk(walker);
    }
  }

  /** Right of way is no order in memory. Reading a batch in one short loop lets its cache misses overlap. */
  private fetch(walkers: readonly Walker[], from: number): void {
    let sum = 0;
    for (let i = from; i < Math.min(walkers.length, from + BATCH); i++) {
      const walker = walkers[i];
      sum += walker.x + walker.pause + walker.sinceProgress + walker.record + walker.steppedAt;
    }
    this.fetched[0] = sum;
  }

  /** Steps towards the way point: along the axis with farther to go, then across it. */
  private walk(walker: Walker, chain = 0): void {
    const { space } = this;
    walker.steppedAt = this.tick;
    if (chain === 0) this.head = walker;
    const east = walker.wayX - walker.x;
    const north = walker.wayY - walker.y;
    const distance = hypot(east, north);
    if (distance <= TOUCH) return;
    const stride = Math.min(distance, walker.speed * this.seconds - walker.drift);
    const main: Axis = Math.abs(east) >= Math.abs(north) ? 0 : 1;
    const cross: Axis = main === 0 ? 1 : 0;
    const ahead = main === 0 ? east : north;
    const aside = main === 0 ? north : east;
    const forward = Math.sign(ahead);
    const wanted = (Math.abs(ahead) * stride) / distance;

    const gone = this.push(walker, main, forward, wanted, chain);
    const { hitUnit, hitWall } = space;
    const spare = Math.sqrt(Math.max(0, stride * stride - gone * gone));
    const inwards = Math.min(spare, Math.abs(aside));
    if (hitWall) {
      this.onWall(walker);
      this.push(walker, cross, Math.sign(aside), inwards, chain);
    } else if (hitUnit) {
      this.meet(walker, hitUnit);
      const forcedSide = walker.isDeadlocked ? this.randomSide(walker) : 0;
      if (forcedSide) this.push(walker, cross, forcedSide, spare, chain);
      else if (Math.abs(aside) < FAN * Math.abs(ahead)) this.stepRound(walker, hitUnit, cross, forward, spare);
      else this.push(walker, cross, Math.sign(aside), inwards, chain);
    } else {
      walker.side = 0;
      const across = space.slide(walker, cross, Math.sign(aside), inwards);
      if (space.hitWall) this.onWall(walker);
      if (space.hitWall || space.hitUnit) {
        const rest = Math.min(Math.abs(ahead), Math.sqrt(Math.max(0, stride * stride - across * across))) - gone;
        space.slide(walker, main, forward, rest);
      }
    }
  }

  private meet(walker: Walker, other: Walker): void {
    if (!other.active && other.party === walker.party) walker.metMate = true;
    else if (!givesWay(other, walker)) walker.metStander = true;
  }

  /** Slides along an axis, asking those in the way for room. */
  private push(walker: Walker, axis: Axis, sign: number, distance: number, chain: number): number {
    const { space } = this;
    let gone = space.slide(walker, axis, sign, distance);
    if (chain >= MAX_CHAIN) return gone;
    for (let asked = 0; asked < MAX_ASKED; asked++) {
      const other = space.hitUnit;
      if (!other || !this.mayAsk(other, walker, axis, sign)) break;
      const { x, y } = other;
      this.makeRoom(other, walker, axis, sign, chain + 1);
      if (other.x === x && other.y === y && other.party !== this.head.party) this.keepStep(other, axis, sign);
      gone += space.slide(walker, axis, sign, distance - gone);
    }
    return gone;
  }

  private mayAsk(walker: Walker, asker: Walker, axis: Axis, sign: number): boolean {
    const { head } = this;
    if (walker.steppedAt === this.tick || !givesWay(walker, head)) return false;
    if (walker.refusedAt === this.tick && walker.refusedWays & bitOf(axis, sign)) return false;
    // A group that is giving way must not drive back the one that it gives way to, or neither ever gets through.
    const turnsOnHead = walker.active && walker.party === head.party && asker.active && asker.party !== head.party;
    return !turnsOnHead || isHeading(walker, axis, sign) || head.isDeadlocked;
  }

  /** A unit that could not go one way may still be asked to go another. */
  private keepStep(walker: Walker, axis: Axis, sign: number): void {
    walker.refusedWays = (walker.refusedAt === this.tick ? walker.refusedWays : 0) | bitOf(axis, sign);
    walker.refusedAt = this.tick;
    walker.steppedAt = -1;
  }

  /**
   * How a unit makes room in a deadlock: ahead (0), or to one side (1 or -1), since the nearer side may be a wall. It is
   * a hash, so the same in every run, and holds long enough for the unit to get somewhere.
   */
  private randomSide(walker: Walker): number {
    const hash = Math.imul(walker.unit.id + 31 * Math.floor(this.tick / RANDOM_SIDE_TICKS), GOLDEN_HASH);
    return hash < 0 ? 0 : hash & (1 << 30) ? 1 : -1;
  }

  /** Walks on if that is the right way. Otherwise steps aside, or failing that backs off. */
  private makeRoom(walker: Walker, asker: Walker, axis: Axis, sign: number, chain: number): void {
    const { space, head } = this;
    const forcedSide = head.isDeadlocked ? this.randomSide(walker) : 0;
    if (!forcedSide && walker.active && walker.pause <= 0 && isHeading(walker, axis, sign)) {
      this.walk(walker, chain);
      return;
    }
    walker.steppedAt = this.tick;
    const stride = walker.speed * this.seconds - walker.drift;
    const cross: Axis = axis === 0 ? 1 : 0;
    const offset = space.offset(asker, walker, cross);
    const side = forcedSide || Math.sign(offset) || -rightOf(axis, sign);
    const wanted = Math.min(stride, space.spacing(asker, walker) - side * offset);
    const backsOff = head.sinceProgress > DETOUR_AFTER || (walker.party !== head.party && head.pace < HINDERED);
    if (backsOff) walker.pause = PAUSE;
    const prefersAhead = walker.active ? chain > 1 && !backsOff : hasRoomAhead(walker, axis, sign);
    if (head.isDeadlocked ? !forcedSide : prefersAhead) {
      const gone = this.push(walker, axis, sign, stride, chain);
      if (gone < stride / 2) space.slide(walker, cross, side, Math.min(stride - gone, wanted));
      return;
    }
    const gone = this.push(walker, cross, side, wanted, chain);
    if (gone >= wanted - TOUCH || (walker.active && !backsOff)) return;
    if (walker.active && space.hitWall) head.party!.drivenBack.add(walker.party!.serial);
    this.push(walker, axis, sign, stride - gone, chain);
  }

  /** Keeps to one side until that is shut, so that it does not dither between two units that stand abreast. */
  private stepRound(walker: Walker, other: Walker, cross: Axis, forward: number, distance: number): void {
    const { space } = this;
    const offset = space.offset(walker, other, cross);
    walker.side ||= -Math.sign(offset) || rightOf(cross === 0 ? 1 : 0, forward);
    const wanted = Math.min(distance, space.spacing(walker, other) + walker.side * offset);
    if (space.slide(walker, cross, walker.side, wanted) < wanted / 2) walker.side = -walker.side;
  }
}

/** Whether a unit at rest would still be within its group's disc if it moved on this way, or is coming nearer to it. */
function hasRoomAhead(walker: Walker, axis: Axis, sign: number): boolean {
  const east = walker.endX - walker.x;
  const north = walker.endY - walker.y;
  return sign * (axis === 0 ? east : north) > 0 || hypot(east, north) < walker.party!.restingRadius;
}

function isHeading(walker: Walker, axis: Axis, sign: number): boolean {
  return sign * (axis === 0 ? walker.headingX : walker.headingY) > SAME_WAY;
}

function bitOf(axis: Axis, sign: number): number {
  return 1 << (2 * axis + (sign > 0 ? 1 : 0));
}

/** The sign, on the other axis, of the right hand of a unit that goes this way. */
function rightOf(axis: Axis, sign: number): number {
  return axis === 0 ? -sign : sign;
}

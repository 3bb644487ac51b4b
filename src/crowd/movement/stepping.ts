/**
 * One step for each unit, in order of right of way. A unit that is blocked asks the one in front to use its own step to
 * make room, and that one may ask the next: priority inheritance, as in Okumura's PIBT. Nobody steps twice in a tick or
 * is asked the same way twice, so nobody exceeds their speed and a tick's cost is linear in the units.
 */
import { hypot } from '../../core/math/elementary.js';
import { TOUCH } from '../rules/sizes.js';
import { DETOUR_AFTER } from './timeouts.js';
import type { Axis, CollisionGrid } from './collision-grid.js';
import { givesWay, type Agent } from './agent.js';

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
  private head!: Agent;

  constructor(
    private readonly grid: CollisionGrid,
    private readonly onWall: (agent: Agent) => void,
  ) {}

  /** `agents` are in order of right of way. */
  stepAll(agents: readonly Agent[], seconds: number): void {
    this.tick++;
    this.seconds = seconds;
    for (let i = 0; i < agents.length; i++) {
      if (i % BATCH === 0) this.fetch(agents, i);
      const agent = agents[i];
      if (agent.pause > 0) agent.pause -= seconds;
      else if (agent.active && agent.wait <= 0 && agent.steppedAt !== this.tick) this.walk(agent);
    }
  }

  /** Right of way is no order in memory. Reading a batch in one short loop lets its cache misses overlap. */
  private fetch(agents: readonly Agent[], from: number): void {
    let sum = 0;
    for (let i = from; i < Math.min(agents.length, from + BATCH); i++) {
      const agent = agents[i];
      sum += agent.x + agent.pause + agent.sinceProgress + agent.record + agent.steppedAt;
    }
    this.fetched[0] = sum;
  }

  /** Steps towards the way point: along the axis with farther to go, then across it. */
  private walk(agent: Agent, chain = 0): void {
    const { grid } = this;
    agent.steppedAt = this.tick;
    if (chain === 0) this.head = agent;
    const east = agent.wayX - agent.x;
    const north = agent.wayY - agent.y;
    const distance = hypot(east, north);
    if (distance <= TOUCH) return;
    const stride = Math.min(distance, agent.speed * this.seconds - agent.drift);
    const main: Axis = Math.abs(east) >= Math.abs(north) ? 0 : 1;
    const cross: Axis = main === 0 ? 1 : 0;
    const ahead = main === 0 ? east : north;
    const aside = main === 0 ? north : east;
    const forward = Math.sign(ahead);
    const wanted = (Math.abs(ahead) * stride) / distance;

    const gone = this.push(agent, main, forward, wanted, chain);
    const { hitUnit, hitWall } = grid;
    const spare = Math.sqrt(Math.max(0, stride * stride - gone * gone));
    const inwards = Math.min(spare, Math.abs(aside));
    if (hitWall) {
      this.onWall(agent);
      this.push(agent, cross, Math.sign(aside), inwards, chain);
    } else if (hitUnit) {
      this.meet(agent, hitUnit);
      const forcedSide = agent.isDeadlocked ? this.randomSide(agent) : 0;
      if (forcedSide) this.push(agent, cross, forcedSide, spare, chain);
      else if (Math.abs(aside) < FAN * Math.abs(ahead)) this.stepRound(agent, hitUnit, cross, forward, spare);
      else this.push(agent, cross, Math.sign(aside), inwards, chain);
    } else {
      agent.side = 0;
      const across = grid.slide(agent, cross, Math.sign(aside), inwards);
      if (grid.hitWall) this.onWall(agent);
      if (grid.hitWall || grid.hitUnit) {
        const rest = Math.min(Math.abs(ahead), Math.sqrt(Math.max(0, stride * stride - across * across))) - gone;
        grid.slide(agent, main, forward, rest);
      }
    }
  }

  private meet(agent: Agent, other: Agent): void {
    if (!other.active && other.group === agent.group) agent.metArrived = true;
    else if (!givesWay(other, agent)) agent.metStationary = true;
  }

  /** Slides along an axis, asking those in the way for room. */
  private push(agent: Agent, axis: Axis, sign: number, distance: number, chain: number): number {
    const { grid } = this;
    let gone = grid.slide(agent, axis, sign, distance);
    if (chain >= MAX_CHAIN) return gone;
    for (let asked = 0; asked < MAX_ASKED; asked++) {
      const other = grid.hitUnit;
      if (!other || !this.mayAsk(other, agent, axis, sign)) break;
      const { x, y } = other;
      this.makeRoom(other, agent, axis, sign, chain + 1);
      if (other.x === x && other.y === y && other.group !== this.head.group) this.keepStep(other, axis, sign);
      gone += grid.slide(agent, axis, sign, distance - gone);
    }
    return gone;
  }

  private mayAsk(agent: Agent, asker: Agent, axis: Axis, sign: number): boolean {
    const { head } = this;
    if (agent.steppedAt === this.tick || !givesWay(agent, head)) return false;
    if (agent.refusedAt === this.tick && agent.refusedWays & bitOf(axis, sign)) return false;
    // A group that is giving way must not drive back the one that it gives way to, or neither ever gets through.
    const turnsOnHead = agent.active && agent.group === head.group && asker.active && asker.group !== head.group;
    return !turnsOnHead || isHeading(agent, axis, sign) || head.isDeadlocked;
  }

  /** A unit that could not go one way may still be asked to go another. */
  private keepStep(agent: Agent, axis: Axis, sign: number): void {
    agent.refusedWays = (agent.refusedAt === this.tick ? agent.refusedWays : 0) | bitOf(axis, sign);
    agent.refusedAt = this.tick;
    agent.steppedAt = -1;
  }

  /**
   * How a unit makes room in a deadlock: ahead (0), or to one side (1 or -1), since the nearer side may be a wall. It is
   * a hash, so the same in every run, and holds long enough for the unit to get somewhere.
   */
  private randomSide(agent: Agent): number {
    const hash = Math.imul(agent.unit.id + 31 * Math.floor(this.tick / RANDOM_SIDE_TICKS), GOLDEN_HASH);
    return hash < 0 ? 0 : hash & (1 << 30) ? 1 : -1;
  }

  /** Walks on if that is the right way. Otherwise steps aside, or failing that backs off. */
  private makeRoom(agent: Agent, asker: Agent, axis: Axis, sign: number, chain: number): void {
    const { grid, head } = this;
    const forcedSide = head.isDeadlocked ? this.randomSide(agent) : 0;
    if (!forcedSide && agent.active && agent.pause <= 0 && isHeading(agent, axis, sign)) {
      this.walk(agent, chain);
      return;
    }
    agent.steppedAt = this.tick;
    const stride = agent.speed * this.seconds - agent.drift;
    const cross: Axis = axis === 0 ? 1 : 0;
    const offset = grid.offset(asker, agent, cross);
    const side = forcedSide || Math.sign(offset) || -rightOf(axis, sign);
    const wanted = Math.min(stride, grid.spacing(asker, agent) - side * offset);
    const backsOff = head.sinceProgress > DETOUR_AFTER || (agent.group !== head.group && head.pace < HINDERED);
    if (backsOff) agent.pause = PAUSE;
    const prefersAhead = agent.active ? chain > 1 && !backsOff : hasRoomAhead(agent, axis, sign);
    if (head.isDeadlocked ? !forcedSide : prefersAhead) {
      const gone = this.push(agent, axis, sign, stride, chain);
      if (gone < stride / 2) grid.slide(agent, cross, side, Math.min(stride - gone, wanted));
      return;
    }
    const gone = this.push(agent, cross, side, wanted, chain);
    if (gone >= wanted - TOUCH || (agent.active && !backsOff)) return;
    if (agent.active && grid.hitWall) head.group!.drivenBack.add(agent.group!.serial);
    this.push(agent, axis, sign, stride - gone, chain);
  }

  /** Keeps to one side until that is shut, so that it does not dither between two units that stand abreast. */
  private stepRound(agent: Agent, other: Agent, cross: Axis, forward: number, distance: number): void {
    const { grid } = this;
    const offset = grid.offset(agent, other, cross);
    agent.side ||= -Math.sign(offset) || rightOf(cross === 0 ? 1 : 0, forward);
    const wanted = Math.min(distance, grid.spacing(agent, other) + agent.side * offset);
    if (grid.slide(agent, cross, agent.side, wanted) < wanted / 2) agent.side = -agent.side;
  }
}

/** Whether a unit at rest would still be within its group's disc if it moved on this way, or is coming nearer to it. */
function hasRoomAhead(agent: Agent, axis: Axis, sign: number): boolean {
  const east = agent.endX - agent.x;
  const north = agent.endY - agent.y;
  return sign * (axis === 0 ? east : north) > 0 || hypot(east, north) < agent.group!.restingRadius;
}

function isHeading(agent: Agent, axis: Axis, sign: number): boolean {
  return sign * (axis === 0 ? agent.headingX : agent.headingY) > SAME_WAY;
}

function bitOf(axis: Axis, sign: number): number {
  return 1 << (2 * axis + (sign > 0 ? 1 : 0));
}

/** The sign, on the other axis, of the right hand of a unit that goes this way. */
function rightOf(axis: Axis, sign: number): number {
  return axis === 0 ? -sign : sign;
}

/** A unit as movement sees it. Places are pathing centres. */
import { TOUCH } from '../rules/sizes.js';
import type { Unit } from '../world/unit.js';
import type { Bypass } from './bypass.js';
import type { FlowField } from './flow-field.js';
import type { Approach, MoveState, Point } from './mover.js';
import { type Packed, packFields } from './packed-fields.js';
import type { Group } from './group.js';
import { DEADLOCK_AFTER } from './timeouts.js';

export class Agent implements Packed {
  readonly numbers: Float64Array;
  readonly first: number;

  // Copied from the unit.
  declare x: number;
  declare y: number;
  /** The true position is this far east and north of the centre. */
  shift = 0;
  half = 0;
  radius = 0;
  declare speed: number;
  owner = 0;
  /** One unit stops another if its `blocks` shares a bit with the other's `stoppedBy`. */
  blocks = 0;
  stoppedBy = 0;
  /** The cell flags that its pathing type plans round. */
  pathFlags = 0;
  separates = false;

  /** Where `CollisionGrid` keeps its shape during a tick. */
  record = 0;

  state: MoveState = 'idle';
  /** Whether it has an order to carry out. */
  active = false;
  /** Kept after arrival. */
  group: Group | undefined = undefined;
  /** When its last order ended, in seconds. */
  declare restedAt: number;
  target: Approach | undefined = undefined;
  declare goalX: number;
  declare goalY: number;

  /** Flags that its plan ignored until it walked into them. */
  learnedFlags = 0;
  planned = false;
  /** Absent while the goal is in plain view. */
  field: FlowField | undefined = undefined;
  /** Overrides the field where the group is held up. */
  bypass: Bypass | undefined = undefined;
  /** Where the route ends: the goal, or the nearest place that can be reached. */
  declare endX: number;
  declare endY: number;
  declare wayX: number;
  declare wayY: number;
  /** A way round standing units, last point first. */
  detour: Point[] = [];
  /** Searches for a detour that have failed in a row. */
  failures = 0;
  /** Seconds until a unit that found no way round looks again. */
  declare wait: number;

  // Progress is counted in game units that it could have walked, so that it means the same at any speed.
  declare remaining: number;
  declare leastRemaining: number;
  declare sinceProgress: number;
  declare untilSteering: number;

  declare headingX: number;
  declare headingY: number;
  /** The share of its speed that it has lately made along its heading. */
  declare pace: number;
  /** The way that it is stepping round something: 1, -1, or 0 when it is not. */
  side = 0;
  /** The last tick on which it used its step. */
  steppedAt = -1;
  /** The last tick on which it could not make room, and a bit for each way that it was then asked to go. */
  refusedAt = -1;
  refusedWays = 0;
  /** Seconds for which it keeps out of the room that it has made in a jam. */
  declare pause: number;
  /** How much of this tick's step group separation has used. */
  declare drift: number;
  /** Since it last made progress. */
  metStationary = false;
  metArrived = false;

  constructor(readonly unit: Unit) {
    ({ numbers: this.numbers, first: this.first } = allocate());
    this.leastRemaining = Infinity;
  }

  /** Takes over what can be set on the unit, and drops a plan that was made for another size or type. */
  readSettings(): void {
    const { unit } = this;
    if (unit.side !== 2 * this.half || unit.pathingMask !== this.pathFlags || unit.stoppedBy !== this.stoppedBy) {
      this.goalX += this.shift + unit.shift;
      this.goalY += this.shift + unit.shift;
      this.learnedFlags = 0;
      this.dropPlan();
    }
    // Not `-unit.shift`, whose -0 would make this field fractional too.
    this.shift = 0 - unit.shift;
    this.half = unit.side / 2;
    this.radius = unit.collisionSize;
    this.speed = unit.canMove ? unit.speed : 0;
    this.owner = unit.owner;
    this.blocks = unit.blocks;
    this.stoppedBy = unit.stoppedBy;
    this.pathFlags = unit.pathingMask;
    this.separates = unit.groupSeparation && !unit.inside;
  }

  /** Anyone may move a unit between ticks. */
  readPosition(): void {
    const x = this.unit.x - this.shift;
    const y = this.unit.y - this.shift;
    if (Math.abs(x - this.x) + Math.abs(y - this.y) <= TOUCH) return;
    this.x = x;
    this.y = y;
    this.dropPlan();
  }

  /** True and false by turns while it gets nowhere, since any fixed rule has some jam that it never clears. */
  get isDeadlocked(): boolean {
    return Math.floor(this.sinceProgress / DEADLOCK_AFTER) % 2 === 1;
  }

  dropPlan(): void {
    this.planned = false;
    this.field = undefined;
    this.bypass = undefined;
    this.detour.length = 0;
    this.wait = 0;
    this.leastRemaining = Infinity;
  }

  noteProgress(): void {
    this.sinceProgress = 0;
    this.metStationary = false;
    this.metArrived = false;
  }
}

/** Those that every tick reads come first. */
const allocate = packFields(Agent.prototype, [
  'x',
  'y',
  'wayX',
  'wayY',
  'speed',
  'drift',
  'pause',
  'wait',
  'headingX',
  'headingY',
  'pace',
  'sinceProgress',
  'untilSteering',
  'remaining',
  'endX',
  'endY',
  'goalX',
  'goalY',
  'leastRemaining',
  'restedAt',
]);

/**
 * Whether a unit steps aside for one that has an order. One under way always does, and one that was placed, stopped or
 * told to hold never does. One at rest after a move keeps its ground against a lone friend or an enemy that sets out
 * later, so that units can be walked into a trap. A lone one keeps it against any enemy but one that it has driven back.
 */
export function givesWay(agent: Agent, to: Agent): boolean {
  if (agent.speed === 0) return false;
  if (agent.active) return agent.wait <= 0;
  if (!agent.group) return false;
  const cameBetween = to.group!.orderedAt < agent.restedAt;
  if (agent.owner !== to.owner)
    return cameBetween && (agent.group.size > 1 || agent.group.drivenBack.has(to.group!.serial));
  const sharesGoal = Math.max(Math.abs(agent.goalX - to.goalX), Math.abs(agent.goalY - to.goalY)) < 2 * agent.half;
  return cameBetween || sharesGoal || agent.group.size > 1 || to.group!.size > 1;
}

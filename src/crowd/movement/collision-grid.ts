/** Finds how far a unit can go. Every step is swept here, which is why units that block each other never overlap. */
import { hypot } from '../../core/math/elementary.js';
import { TOUCH } from '../rules/sizes.js';
import { CELL, type Ground } from './clearance.js';
import type { MoveShape } from './mover.js';
import type { Agent } from './agent.js';

/** 0 is x and 1 is y. */
export type Axis = 0 | 1;

/** Game units. Buckets are about one unit wide, and one giant must not make them wider than this. */
const MAX_BUCKET = 128;
/** Game units. Finer buckets for the smallest squares cost more in cache misses than they save in tests. */
const MIN_BUCKET = 48;

/** A unit's record is the middle of its shape, x then y, then its half side or radius, and the flags that it closes. */
const RECORD = 4;
const SIZE = 2;
const BLOCKS = 3;

export class CollisionGrid {
  shape: MoveShape = 'squares';
  /** What ended the last sweep early, if anything. The cell is a column and a row, and may be off the map. */
  hitUnit: Agent | undefined = undefined;
  hitWall = false;
  hitColumn = 0;
  hitRow = 0;
  /** The result of `gather`, in its first places. */
  readonly near: Agent[] = [];

  /** A counting sort of the units by bucket, so a row of buckets is one run of `sorted`. */
  private starts = new Int32Array(0);
  private readonly sorted: Agent[] = [];
  /** The bucket and the middle of each unit, in the order given. */
  private buckets = new Int32Array(0);
  private places = new Float64Array(0);
  /** Buckets to a game unit. */
  private density = 1 / MAX_BUCKET;
  private columns = 1;
  private rows = 1;
  /** The most that a shape reaches from where it was indexed, its step on this tick included. */
  private margin = 0;
  /** The longest step of this tick. */
  private leeway = 0;
  /** A record for each of `sorted`, kept up to date as units slide, so that a sweep visits no other unit's object. */
  private shapes = new Float64Array(0);

  constructor(private readonly ground: Ground) {}

  index(agents: readonly Agent[], seconds: number): void {
    if (this.buckets.length < agents.length) {
      this.buckets = new Int32Array(2 * agents.length);
      this.shapes = new Float64Array(2 * agents.length * RECORD);
      this.places = new Float64Array(4 * agents.length);
    }
    const { buckets, sorted, shapes, places } = this;
    const squares = this.shape === 'squares';
    let widest = CELL / 2;
    let fastest = 0;
    for (let i = 0; i < agents.length; i++) {
      const agent = agents[i];
      widest = Math.max(widest, squares ? agent.half : agent.radius);
      fastest = Math.max(fastest, agent.speed);
      places[2 * i] = agent.x + (squares ? 0 : agent.shift);
      places[2 * i + 1] = agent.y + (squares ? 0 : agent.shift);
    }
    this.leeway = fastest * seconds;
    this.margin = widest + this.leeway;
    const starts = this.clearBuckets(agents.length, widest);
    for (let i = 0; i < agents.length; i++) {
      buckets[i] = this.slot(places[2 * i + 1], this.rows) * this.columns + this.slot(places[2 * i], this.columns);
      starts[buckets[i]]++;
    }
    for (let i = 0, sum = 0; i < starts.length; i++) starts[i] = sum += starts[i];
    while (sorted.length < agents.length) sorted.push(agents[0]);
    for (let i = 0; i < agents.length; i++) {
      const agent = agents[i];
      const at = --starts[buckets[i]];
      sorted[at] = agent;
      agent.record = at * RECORD;
      shapes[at * RECORD] = places[2 * i];
      shapes[at * RECORD + 1] = places[2 * i + 1];
      shapes[at * RECORD + SIZE] = squares ? agent.half : agent.radius;
      shapes[at * RECORD + BLOCKS] = agent.blocks;
    }
  }

  /** Puts in `near` every unit whose shape may come within `reach` of a point on each axis, and counts them. */
  gather(x: number, y: number, reach: number): number {
    const range = reach + this.margin;
    const { starts, sorted, near, columns, rows, shapes } = this;
    const first = this.slot(x - range, columns);
    const last = this.slot(x + range, columns);
    const top = this.slot(y + range, rows);
    let count = 0;
    for (let row = this.slot(y - range, rows); row <= top; row++) {
      const end = starts[row * columns + last + 1];
      for (let i = starts[row * columns + first]; i < end; i++) {
        const apart = Math.max(Math.abs(shapes[i * RECORD] - x), Math.abs(shapes[i * RECORD + 1] - y));
        if (apart <= range) near[count++] = sorted[i];
      }
    }
    return count;
  }

  /** How far its shape reaches from its centre. */
  extent(agent: Agent): number {
    return this.shape === 'squares' ? agent.half : agent.radius + agent.shift;
  }

  /** From the middle of one shape to that of the other. */
  offset(from: Agent, to: Agent, axis: Axis): number {
    const centres = axis === 0 ? to.x - from.x : to.y - from.y;
    return this.shape === 'squares' ? centres : centres + to.shift - from.shift;
  }

  /** How far apart two units must stay. Those placed nearer than their sizes allow may part, but get no nearer. */
  spacing(a: Agent, b: Agent): number {
    const x = this.offset(a, b, 0);
    const y = this.offset(a, b, 1);
    return this.shape === 'squares'
      ? Math.min(a.half + b.half, Math.max(Math.abs(x), Math.abs(y)))
      : Math.min(a.radius + b.radius, hypot(x, y));
  }

  /** Whether `other` would stop the agent from standing this far from where it is. */
  covers(other: Agent, agent: Agent, east: number, north: number): boolean {
    if (other === agent || !(other.blocks & agent.stoppedBy)) return false;
    const x = Math.abs(this.offset(agent, other, 0) - east);
    const y = Math.abs(this.offset(agent, other, 1) - north);
    return (this.shape === 'squares' ? Math.max(x, y) : hypot(x, y)) < this.spacing(agent, other) - TOUCH;
  }

  /** Moves the agent as much of `distance` as it can go, and returns how much that was. */
  slide(agent: Agent, axis: Axis, sign: number, distance: number): number {
    const free = this.sweep(agent, axis, sign, distance);
    if (axis === 0) agent.x += sign * free;
    else agent.y += sign * free;
    this.shapes[agent.record + axis] += sign * free;
    return free;
  }

  sweep(agent: Agent, axis: Axis, sign: number, distance: number): number {
    this.hitUnit = undefined;
    this.hitWall = false;
    if (distance <= 0 || sign === 0) return 0;
    if (agent.stoppedBy === 0) return distance;
    let free = this.sweepCells(agent, axis, sign, distance);
    if (free === 0) return free;
    // The hottest loop of a tick, so it reads the buckets itself, and only those that lie ahead.
    const { starts, columns, rows, shapes } = this;
    const { record, stoppedBy } = agent;
    const squares = this.shape === 'squares';
    const size = shapes[record + SIZE];
    const along = shapes[record + axis];
    const across = shapes[record + 1 - axis];
    const wide = size + this.margin;
    const low = along - (sign > 0 ? this.leeway : wide + free);
    const high = along + (sign > 0 ? wide + free : this.leeway);
    const first = this.slot(axis === 0 ? low : across - wide, columns);
    const last = this.slot(axis === 0 ? high : across + wide, columns);
    const top = this.slot(axis === 0 ? across + wide : high, rows);
    let hit = -1;
    for (let row = this.slot(axis === 0 ? across - wide : low, rows); row <= top; row++) {
      const end = starts[row * columns + last + 1] * RECORD;
      for (let other = starts[row * columns + first] * RECORD; other < end; other += RECORD) {
        const ahead = sign * (shapes[other + axis] - along);
        const aside = Math.abs(shapes[other + 1 - axis] - across);
        const sizes = size + shapes[other + SIZE];
        // One branch for three tests, as each alone is a coin toss to the processor.
        if (!(+(ahead > 0) & +(aside < sizes) & +(ahead < sizes + free))) continue;
        if (!(shapes[other + BLOCKS] & stoppedBy)) continue;
        const spacing = Math.min(sizes, squares ? Math.max(ahead, aside) : hypot(ahead, aside));
        if (aside >= spacing - TOUCH) continue;
        const gap = Math.max(0, ahead - (squares ? spacing : Math.sqrt(spacing * spacing - aside * aside)));
        if (gap >= free) continue;
        free = gap;
        hit = other;
      }
    }
    if (hit >= 0) {
      this.hitUnit = this.sorted[hit / RECORD];
      this.hitWall = false;
    }
    return free;
  }

  /** Only cells that the square would enter count, so it can leave one that was closed under it. */
  private sweepCells(agent: Agent, axis: Axis, sign: number, distance: number): number {
    const { columns, rows, blocked } = this.ground;
    const edge = (axis === 0 ? agent.x : agent.y) + sign * agent.half;
    const middle = axis === 0 ? agent.y : agent.x;
    const first = Math.floor((middle - agent.half + TOUCH) / CELL);
    const last = Math.floor((middle + agent.half - TOUCH) / CELL);
    for (let line = Math.floor((edge - sign * TOUCH) / CELL) + sign; ; line += sign) {
      const gap = sign * ((sign > 0 ? line : line + 1) * CELL - edge);
      if (gap >= distance) return distance;
      for (let i = first; i <= last; i++) {
        const column = axis === 0 ? line : i;
        const row = axis === 0 ? i : line;
        const inside = column >= 0 && row >= 0 && column < columns && row < rows;
        if (inside && !(blocked[row * columns + column] & agent.stoppedBy)) continue;
        this.hitWall = true;
        this.hitColumn = column;
        this.hitRow = row;
        return Math.max(0, gap);
      }
    }
  }

  private clearBuckets(units: number, widest: number): Int32Array {
    const { columns, rows } = this.ground;
    // Clearing the buckets must not cost more than the units do.
    const sparse = CELL * Math.sqrt((columns * rows) / (32 * units + 1));
    this.density = 1 / Math.max(sparse, MIN_BUCKET, Math.min(MAX_BUCKET, 2 * widest));
    this.columns = Math.ceil(columns * CELL * this.density);
    this.rows = Math.ceil(rows * CELL * this.density);
    const count = this.columns * this.rows + 1;
    if (this.starts.length !== count) this.starts = new Int32Array(count);
    return this.starts.fill(0);
  }

  private slot(coordinate: number, count: number): number {
    return Math.max(0, Math.min(count - 1, (coordinate * this.density) | 0));
  }
}

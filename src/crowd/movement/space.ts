/** Finds how far a unit can go. Every step is swept here, which is why units that block each other never overlap. */
import { TOUCH } from '../rules/sizes.js';
import { CELL, type Ground, length } from './clearance.js';
import type { MoveShape } from './mover.js';
import type { Walker } from './walker.js';

/** 0 is x and 1 is y. */
export type Axis = 0 | 1;

/** Game units. Buckets are about one unit wide, and one giant must not make them wider than this. */
const MAX_BUCKET = 128;

export class Space {
  shape: MoveShape = 'squares';
  /** What ended the last sweep early, if anything. The cell is a column and a row, and may be off the map. */
  hitUnit: Walker | undefined = undefined;
  hitWall = false;
  hitColumn = 0;
  hitRow = 0;
  /** The result of `gather`, in its first places. */
  readonly near: Walker[] = [];

  /** A counting sort of the units by bucket, so a row of buckets is one run of `sorted`. */
  private starts = new Int32Array(0);
  private readonly sorted: Walker[] = [];
  private buckets = new Int32Array(0);
  private size = MAX_BUCKET;
  private columns = 1;
  private rows = 1;
  /** The most that a unit reaches from where it was indexed, its step on this tick included. */
  private margin = 0;
  /** The longest step of this tick. */
  private leeway = 0;
  /** Where each of `sorted` was indexed. Most units are rejected from these, without a visit to their objects. */
  private xs = new Float64Array(0);
  private ys = new Float64Array(0);

  constructor(private readonly ground: Ground) {}

  index(walkers: readonly Walker[], seconds: number): void {
    let widest = CELL / 2;
    let fastest = 0;
    for (const walker of walkers) {
      widest = Math.max(widest, this.extent(walker));
      fastest = Math.max(fastest, walker.speed);
    }
    this.leeway = fastest * seconds;
    this.margin = widest + this.leeway;
    // Clearing the buckets must not cost more than the units do.
    const sparse = CELL * Math.sqrt((this.ground.columns * this.ground.rows) / (32 * walkers.length + 1));
    this.size = Math.max(sparse, Math.min(MAX_BUCKET, 2 * widest));
    this.columns = Math.ceil((this.ground.columns * CELL) / this.size);
    this.rows = Math.ceil((this.ground.rows * CELL) / this.size);
    const count = this.columns * this.rows + 1;
    if (this.starts.length !== count) this.starts = new Int32Array(count);
    if (this.buckets.length < walkers.length) {
      this.buckets = new Int32Array(2 * walkers.length);
      this.xs = new Float64Array(2 * walkers.length);
      this.ys = new Float64Array(2 * walkers.length);
    }
    const { starts, buckets, sorted } = this;
    starts.fill(0);
    for (let i = 0; i < walkers.length; i++) {
      buckets[i] = this.slot(walkers[i].y, this.rows) * this.columns + this.slot(walkers[i].x, this.columns);
      starts[buckets[i]]++;
    }
    for (let i = 1; i < count; i++) starts[i] += starts[i - 1];
    while (sorted.length < walkers.length) sorted.push(walkers[0]);
    for (let i = 0; i < walkers.length; i++) {
      const at = --starts[buckets[i]];
      sorted[at] = walkers[i];
      this.xs[at] = walkers[i].x;
      this.ys[at] = walkers[i].y;
    }
  }

  /** Puts in `near` every unit whose shape may come within `reach` of a point on each axis, and counts them. */
  gather(x: number, y: number, reach: number): number {
    const range = reach + this.margin;
    const west = x - range;
    const east = x + range;
    const south = y - range;
    const north = y + range;
    const { starts, sorted, near, columns, rows, xs, ys } = this;
    const first = this.slot(west, columns);
    const last = this.slot(east, columns);
    const top = this.slot(north, rows);
    let count = 0;
    for (let row = this.slot(south, rows); row <= top; row++) {
      const end = starts[row * columns + last + 1];
      for (let i = starts[row * columns + first]; i < end; i++) {
        if (xs[i] >= west && xs[i] <= east && ys[i] >= south && ys[i] <= north) near[count++] = sorted[i];
      }
    }
    return count;
  }

  /** How far its shape reaches from its centre. */
  extent(walker: Walker): number {
    return this.shape === 'squares' ? walker.half : walker.radius + walker.shift;
  }

  /** From the middle of one shape to that of the other. */
  offset(from: Walker, to: Walker, axis: Axis): number {
    const centres = axis === 0 ? to.x - from.x : to.y - from.y;
    return this.shape === 'squares' ? centres : centres + to.shift - from.shift;
  }

  /** How far apart two units must stay. Those placed nearer than their sizes allow may part, but get no nearer. */
  spacing(a: Walker, b: Walker): number {
    const x = this.offset(a, b, 0);
    const y = this.offset(a, b, 1);
    return this.shape === 'squares'
      ? Math.min(a.half + b.half, Math.max(Math.abs(x), Math.abs(y)))
      : Math.min(a.radius + b.radius, length(x, y));
  }

  /** Whether `other` would stop the walker from standing this far from where it is. */
  covers(other: Walker, walker: Walker, east: number, north: number): boolean {
    if (other === walker || !(other.blocks & walker.stoppedBy)) return false;
    const x = Math.abs(this.offset(walker, other, 0) - east);
    const y = Math.abs(this.offset(walker, other, 1) - north);
    return (this.shape === 'squares' ? Math.max(x, y) : length(x, y)) < this.spacing(walker, other) - TOUCH;
  }

  /** Moves the walker as much of `distance` as it can go, and returns how much that was. */
  slide(walker: Walker, axis: Axis, sign: number, distance: number): number {
    const free = this.sweep(walker, axis, sign, distance);
    if (axis === 0) walker.x += sign * free;
    else walker.y += sign * free;
    return free;
  }

  sweep(walker: Walker, axis: Axis, sign: number, distance: number): number {
    this.hitUnit = undefined;
    this.hitWall = false;
    if (distance <= 0 || sign === 0) return 0;
    if (walker.stoppedBy === 0) return distance;
    let free = this.sweepCells(walker, axis, sign, distance);
    if (free === 0) return free;
    const across = axis === 0 ? 1 : 0;
    const squares = this.shape === 'squares';
    // The hottest loop of a tick, so it reads the buckets itself, and only those that lie ahead.
    const { starts, sorted, columns, rows, xs, ys } = this;
    const wide = this.extent(walker) + this.margin;
    const behind = this.leeway + (squares ? 0 : CELL / 2);
    const low = sign > 0 ? behind : wide + free;
    const high = sign > 0 ? wide + free : behind;
    const west = walker.x - (axis === 0 ? low : wide);
    const east = walker.x + (axis === 0 ? high : wide);
    const south = walker.y - (axis === 0 ? wide : low);
    const north = walker.y + (axis === 0 ? wide : high);
    const first = this.slot(west, columns);
    const last = this.slot(east, columns);
    const top = this.slot(north, rows);
    for (let row = this.slot(south, rows); row <= top; row++) {
      const end = starts[row * columns + last + 1];
      for (let i = starts[row * columns + first]; i < end; i++) {
        if (xs[i] < west || xs[i] > east || ys[i] < south || ys[i] > north) continue;
        const other = sorted[i];
        if (other === walker || !(other.blocks & walker.stoppedBy)) continue;
        const ahead = sign * this.offset(walker, other, axis);
        if (ahead <= 0) continue;
        const aside = Math.abs(this.offset(walker, other, across));
        const spacing = squares
          ? Math.min(walker.half + other.half, Math.max(ahead, aside))
          : this.spacing(walker, other);
        if (aside >= spacing - TOUCH) continue;
        const gap = Math.max(0, ahead - (squares ? spacing : Math.sqrt(spacing * spacing - aside * aside)));
        if (gap >= free) continue;
        free = gap;
        this.hitUnit = other;
        this.hitWall = false;
      }
    }
    return free;
  }

  /** Only cells that the square would enter count, so it can leave one that was closed under it. */
  private sweepCells(walker: Walker, axis: Axis, sign: number, distance: number): number {
    const { columns, rows, blocked } = this.ground;
    const edge = (axis === 0 ? walker.x : walker.y) + sign * walker.half;
    const middle = axis === 0 ? walker.y : walker.x;
    const first = Math.floor((middle - walker.half + TOUCH) / CELL);
    const last = Math.floor((middle + walker.half - TOUCH) / CELL);
    for (let line = Math.floor((edge - sign * TOUCH) / CELL) + sign; ; line += sign) {
      const gap = sign * ((sign > 0 ? line : line + 1) * CELL - edge);
      if (gap >= distance) return distance;
      for (let i = first; i <= last; i++) {
        const column = axis === 0 ? line : i;
        const row = axis === 0 ? i : line;
        const inside = column >= 0 && row >= 0 && column < columns && row < rows;
        if (inside && !(blocked[row * columns + column] & walker.stoppedBy)) continue;
        this.hitWall = true;
        this.hitColumn = column;
        this.hitRow = row;
        return Math.max(0, gap);
      }
    }
  }

  private slot(coordinate: number, count: number): number {
    return Math.max(0, Math.min(count - 1, Math.floor(coordinate / this.size))) | 0;
  }
}

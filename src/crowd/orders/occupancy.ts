/** Which ground a set of standing units takes, for asking about many places at once. */
import type { MoveShape } from '../movement/mover.js';
import { MAX_SQUARE_SIDE } from '../rules/sizes.js';
import { circlesOverlap, squaresOverlap, stops, type Unit } from '../world/unit.js';

/** Game units. A bucket holds a few squares. */
const BUCKET = MAX_SQUARE_SIDE;
/** More buckets than a row of the largest map has. Units far off the map may share a key, which only costs time. */
const BUCKETS_A_ROW = 4096;

/** Whether `unit`, put at (x, y), would overlap a unit that stops it or that it stops. */
export function clashes(shape: MoveShape, unit: Unit, other: Unit, x: number, y: number): boolean {
  if (other.inside || !(stops(other, unit) || stops(unit, other))) return false;
  return shape === 'squares' ? squaresOverlap(unit, other, x, y) : circlesOverlap(unit, other, x, y);
}

export class Occupancy {
  private readonly all: Unit[] = [];
  /** A unit is in every bucket that its shape reaches into. */
  private readonly buckets = new Map<number, Unit[]>();
  /** Circles have no upper limit, so those wider than a bucket are kept out of the buckets. */
  private readonly giants: Unit[] = [];
  /** Places are asked about side by side, so what took the last one often takes the next. */
  private lastInTheWay: Unit | undefined;

  constructor(
    private readonly shape: MoveShape,
    units: readonly Unit[],
  ) {
    for (const unit of units) this.add(unit);
  }

  add(unit: Unit): void {
    this.all.push(unit);
    if (this.isGiant(unit)) {
      this.giants.push(unit);
      return;
    }
    for (const key of this.keysUnder(unit, unit.x, unit.y)) {
      if (!this.buckets.has(key)) this.buckets.set(key, []);
      this.buckets.get(key)!.push(unit);
    }
  }

  isFree(unit: Unit, x: number, y: number): boolean {
    const inTheWay = (other: Unit): boolean => clashes(this.shape, unit, other, x, y);
    if (this.lastInTheWay && inTheWay(this.lastInTheWay)) return false;
    if (this.isGiant(unit)) return !this.all.some(inTheWay);
    if (this.giants.some(inTheWay)) return false;
    for (const key of this.keysUnder(unit, x, y)) {
      this.lastInTheWay = this.buckets.get(key)?.find(inTheWay);
      if (this.lastInTheWay) return false;
    }
    return true;
  }

  private isGiant(unit: Unit): boolean {
    return this.shape === 'circles' && unit.collisionSize > BUCKET;
  }

  private keysUnder(unit: Unit, x: number, y: number): number[] {
    const [shift, half] = this.shape === 'squares' ? [unit.shift, unit.side / 2] : [0, unit.collisionSize];
    const slot = (at: number): number => Math.floor((at + shift) / BUCKET) | 0;
    const keys: number[] = [];
    for (let row = slot(y - half); row <= slot(y + half); row++) {
      for (let column = slot(x - half); column <= slot(x + half); column++) keys.push(row * BUCKETS_A_ROW + column);
    }
    return keys;
  }
}

/**
 * A symmetric matrix of which each row is stored from its first entry that is not zero up to the diagonal, and its
 * factors L D Lᵀ, which fill nothing outside that envelope. Rows go two to a band, one in each lane, so a band is a run
 * of columns of two numbers. An odd row out is paired with one of zeros.
 */
import { List } from '../../memory/list';
import { create } from '../../memory/records';

/** A row whose pivot is less than this share of its diagonal only repeats those before it, and gets no impulse. */
const DEPENDENT: f64 = 1e-12;

@unmanaged
export class Envelope {
  columns: List<v128>;
  /** For each band, its first column, which is even, and where among the columns its column 0 would be. */
  firsts: List<i32>;
  bases: List<i32>;
  /** 1 / D */
  pivots: List<f64>;

  static create(): Envelope {
    const envelope = create<Envelope>();
    envelope.columns = create<List<v128>>();
    envelope.firsts = create<List<i32>>();
    envelope.bases = create<List<i32>>();
    envelope.pivots = create<List<f64>>();
    return envelope;
  }

  /** It is even. */
  @inline get size(): i32 {
    return 2 * this.firsts.length;
  }

  /** Rows are added in order, each with its first column. */
  @inline addRow(index: i32, first: i32): void {
    if (index & 1) this.firsts.put(index >> 1, min(this.firstOf(index), first & ~1));
    else this.firsts.push(first & ~1);
  }

  /** Comes once all rows are added, and makes every entry 0. */
  layOut(): void {
    let count = 0;
    this.bases.clear();
    for (let i = 0; i < this.size; i += 2) {
      this.bases.push(count - this.firstOf(i));
      count += i + 2 - this.firstOf(i);
    }
    this.columns.resize(count);
    for (let i = 0; i < count; i++) this.columns.put(i, f64x2.splat(0));
    this.pivots.resize(this.size);
  }

  @inline firstOf(row: i32): i32 {
    return this.firsts.at(row >> 1);
  }

  /** The address of column 0 of the band that a row is in. */
  @inline band(row: i32): usize {
    return this.columns.data + usize(this.bases.at(row >> 1) << 4);
  }

  /** Likewise of the row's own entry there. */
  @inline row(row: i32): usize {
    return this.band(row) + usize((row & 1) << 3);
  }

  /** Leaves L below the diagonal. */
  factor(): void {
    const pivots = this.pivots.data;
    for (let i = 0; i < this.size; i += 2) {
      const band = this.band(i);
      const first = this.firstOf(i);
      for (let j = first; j < i; j += 2) {
        const other = this.band(j);
        let left = columnOf(band, j);
        let right = columnOf(band, j + 1);
        for (let k = max(first, this.firstOf(j)); k < j; k += 2) {
          left = lessTwo(left, band, k, other + usize(k << 4), 16);
          right = lessTwo(right, band, k, other + usize(k << 4) + 8, 16);
        }
        setColumn(band, j, left);
        setColumn(band, j + 1, f64x2.sub(right, f64x2.mul(left, v128.load64_splat(other + usize(j << 4), 8))));
      }

      let left = columnOf(band, i);
      let right = columnOf(band, i + 1);
      const leastUpper = DEPENDENT * f64x2.extract_lane(left, 0);
      const leastLower = DEPENDENT * f64x2.extract_lane(right, 1);
      for (let j = first; j < i; j++) {
        const column = columnOf(band, j);
        const scaled = f64x2.mul(column, f64x2.splat(get(pivots, j)));
        setColumn(band, j, scaled);
        left = f64x2.sub(left, f64x2.mul(column, f64x2.shuffle(scaled, scaled, 0, 0)));
        right = f64x2.sub(right, f64x2.mul(column, scaled));
      }
      const upper = f64x2.extract_lane(left, 0);
      put(pivots, i, upper > leastUpper ? 1 / upper : 0);
      const between = f64x2.extract_lane(left, 1) * get(pivots, i);
      const lower = f64x2.extract_lane(right, 1) - between * f64x2.extract_lane(left, 1);
      put(pivots, i + 1, lower > leastLower ? 1 / lower : 0);
      setColumn(band, i, f64x2(0, between));
    }
  }

  /** Replaces a right-hand side with the solution. */
  solve(x: usize): void {
    const size = this.size;
    for (let i = 0; i < size; i += 2) {
      const band = this.band(i);
      let sum = v128.load(x + usize(i << 3));
      for (let k = this.firstOf(i); k < i; k += 2) sum = lessTwo(sum, band, k, x + usize(k << 3), 8);
      v128.store(x + usize(i << 3), f64x2.sub(sum, f64x2.mul(columnOf(band, i), f64x2.shuffle(sum, sum, 0, 0))));
    }
    for (let at: usize = 0; at < usize(size << 3); at += 16)
      v128.store(x + at, f64x2.mul(v128.load(x + at), v128.load(this.pivots.data + at)));
    for (let i = size - 2; i >= 0; i -= 2) {
      const band = this.band(i);
      const both = v128.load(x + usize(i << 3));
      const part = f64x2.mul(both, columnOf(band, i));
      const known = f64x2.sub(both, f64x2.shuffle(part, f64x2.splat(0), 1, 2));
      v128.store(x + usize(i << 3), known);
      for (let k = i - 2; k >= this.firstOf(i); k -= 2) {
        const left = f64x2.mul(columnOf(band, k), known);
        const right = f64x2.mul(columnOf(band, k + 1), known);
        const sums = f64x2.add(f64x2.shuffle(left, right, 0, 2), f64x2.shuffle(left, right, 1, 3));
        v128.store(x + usize(k << 3), f64x2.sub(v128.load(x + usize(k << 3)), sums));
      }
    }
  }
}

/** @inline */
function columnOf(band: usize, index: i32): v128 {
  return v128.load(band + usize(index << 4));
}

/** @inline */
function setColumn(band: usize, index: i32, column: v128): void {
  v128.store(band + usize(index << 4), column);
}

/**
 * Takes away two columns of a band, times two numbers that are `stride` bytes apart.
 * @inline
 */
function lessTwo(sum: v128, band: usize, index: i32, factors: usize, stride: usize): v128 {
  const first = f64x2.mul(columnOf(band, index), v128.load64_splat(factors));
  return f64x2.sub(sum, f64x2.add(first, f64x2.mul(columnOf(band, index + 1), v128.load64_splat(factors + stride))));
}

/** @inline */
export function get(numbers: usize, index: i32): f64 {
  return load<f64>(numbers + usize(index << 3));
}

/** @inline */
export function put(numbers: usize, index: i32, value: f64): void {
  store<f64>(numbers + usize(index << 3), value);
}

/**
 * A symmetric matrix of which each row is stored from its first entry that is not zero up to the diagonal, and its
 * factors L D Lᵀ, which fill nothing outside that envelope.
 */
import { List } from '../../memory/list';
import { create } from '../../memory/records';

/** A row whose pivot is less than this share of its diagonal only repeats those before it, and gets no impulse. */
const DEPENDENT: f64 = 1e-12;

@unmanaged
export class Envelope {
  entries: List<f64>;
  /** For each row, its first column, and where among the entries its column 0 would be. */
  firsts: List<i32>;
  bases: List<i32>;

  static create(): Envelope {
    const envelope = create<Envelope>();
    envelope.entries = create<List<f64>>();
    envelope.firsts = create<List<i32>>();
    envelope.bases = create<List<i32>>();
    return envelope;
  }

  @inline get size(): i32 {
    return this.firsts.length;
  }

  clear(): void {
    this.entries.clear();
    this.firsts.clear();
    this.bases.clear();
  }

  /** The address of a row's column 0. */
  @inline row(index: i32): usize {
    return this.entries.data + usize(this.bases.at(index) << 3);
  }

  /** Adds a row that holds rubbish, and gives the address of its column 0. */
  @inline addRow(first: i32): usize {
    const index = this.size;
    this.firsts.push(first);
    this.bases.push(this.entries.length - first);
    this.entries.resize(this.entries.length + index - first + 1);
    return this.row(index);
  }

  /** Leaves L below the diagonal, and 1 / D on it. */
  factor(): void {
    for (let i = 0; i < this.size; i++) {
      const row = this.row(i);
      const first = this.firsts.at(i);
      for (let j = first + 1; j < i; j++) {
        put(row, j, get(row, j) - dot(row, this.row(j), max(first, this.firsts.at(j)), j));
      }
      const diagonal = get(row, i);
      let pivot = diagonal;
      for (let j = first; j < i; j++) {
        const scaled = get(row, j) * get(this.row(j), j);
        pivot -= scaled * get(row, j);
        put(row, j, scaled);
      }
      put(row, i, pivot > DEPENDENT * diagonal ? 1 / pivot : 0);
    }
  }

  /** Replaces a right-hand side with the solution. */
  solve(x: usize): void {
    const size = this.size;
    for (let i = 0; i < size; i++) put(x, i, get(x, i) - dot(this.row(i), x, this.firsts.at(i), i));
    for (let i = 0; i < size; i++) put(x, i, get(x, i) * get(this.row(i), i));
    for (let i = size - 1; i > 0; i--) {
      const row = this.row(i);
      const known = get(x, i);
      for (let j = this.firsts.at(i); j < i; j++) put(x, j, get(x, j) - known * get(row, j));
    }
  }
}

/** @inline */
export function get(numbers: usize, index: i32): f64 {
  return load<f64>(numbers + usize(index << 3));
}

/** @inline */
export function put(numbers: usize, index: i32, value: f64): void {
  store<f64>(numbers + usize(index << 3), value);
}

/** @inline */
function dot(a: usize, b: usize, from: i32, to: i32): f64 {
  let sum: f64 = 0;
  for (let k = from; k < to; k++) sum += get(a, k) * get(b, k);
  return sum;
}

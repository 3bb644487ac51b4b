import type { IntList } from '../geometry/int-list.js';
import { GROUND, Row } from './body-table.js';

/** Bodies joined into groups (union-find). Each group is known by a number below `size`: that of one of its rows. */
export class Groups {
  private leaders = new Int32Array(0);

  get size(): number {
    return this.leaders.length;
  }

  /** Puts each body in a group of its own. */
  reset({ items, count }: IntList, rows: Float64Array): void {
    if (this.leaders.length * Row.Size < rows.length) this.leaders = new Int32Array(rows.length / Row.Size);
    for (let i = 0; i < count; i++) {
      const slot = (items[i] / Row.Size) | 0;
      this.leaders[slot] = slot;
    }
  }

  /** The ground joins nothing: what stands on it in one place is not felt in another. */
  join(rowA: number, rowB: number): void {
    if (rowB !== GROUND) this.leaders[this.of(rowB)] = this.of(rowA);
  }

  of(row: number): number {
    const { leaders } = this;
    let slot = (row / Row.Size) | 0;
    while (leaders[slot] !== slot) {
      leaders[slot] = leaders[leaders[slot]];
      slot = leaders[slot];
    }
    return slot;
  }
}

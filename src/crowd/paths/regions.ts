import type { BorderedGrid } from './walkable-grid.js';

/**
 * Which cells can reach each other. With no corner cutting, a diagonal step joins nothing that straight steps do not.
 * Cells carry labels, and labels are merged in a union-find forest. Only an edit that may split a region relabels.
 */
export class Regions {
  /** 0 where blocked. */
  private readonly labels: Int32Array;
  private readonly parents: number[] = [0];
  /** Offsets of the eight cells around one, in a circle. The even ones share a side with it. */
  private readonly ring: readonly number[];
  private stale = true;

  constructor(private readonly grid: BorderedGrid) {
    const { stride } = grid;
    this.labels = new Int32Array(grid.open.length);
    this.ring = [1, stride + 1, stride, stride - 1, -1, -stride - 1, -stride, 1 - stride];
  }

  /** The same positive number for all cells of a region, and 0 for a blocked cell. Call `refresh` first. */
  of(cell: number): number {
    return this.root(this.labels[cell]);
  }

  /** Call after the cell has changed in the grid. */
  noteEdit(cell: number): void {
    if (this.stale) return;
    if (this.grid.open[cell]) {
      let label = 0;
      for (let i = 0; i < 8; i += 2) label = this.merge(label, this.labels[cell + this.ring[i]]);
      this.labels[cell] = label || this.newLabel();
      // Endless edits must not grow the forest without end.
      this.stale = this.parents.length > this.labels.length;
    } else {
      this.labels[cell] = 0;
      this.stale = this.maySplit(cell);
    }
  }

  refresh(): void {
    if (!this.stale) return;
    const { labels } = this;
    const { open, stride } = this.grid;
    this.parents.length = 1;
    for (let cell = stride; cell < open.length; cell++) {
      if (!open[cell]) {
        labels[cell] = 0;
        continue;
      }
      const before = labels[cell - 1];
      const above = labels[cell - stride];
      labels[cell] = (before === above ? before : this.merge(above, before)) || this.newLabel();
    }
    this.stale = false;
  }

  /** Whether the open cells at the sides of a blocked one fail to meet by going round it. */
  private maySplit(cell: number): boolean {
    const { open } = this.grid;
    const { ring } = this;
    let groups = 0;
    for (let i = 0; i < 8; i += 2) {
      if (open[cell + ring[i]] && !(open[cell + ring[i + 1]] && open[cell + ring[(i + 2) % 8]])) groups++;
    }
    return groups > 1;
  }

  private newLabel(): number {
    return this.parents.push(this.parents.length) - 1;
  }

  private root(label: number): number {
    const { parents } = this;
    while (parents[label] !== label) label = parents[label] = parents[parents[label]];
    return label;
  }

  private merge(a: number, b: number): number {
    if (a === 0 || b === 0) return a + b;
    const root = this.root(a);
    this.parents[this.root(b)] = root;
    return root;
  }
}

const FIRST_CAPACITY = 4;

/** A table of 32-bit whole numbers that grows at its end. */
export class Rows {
  private data: Int32Array;
  private count: number;

  /** `data` holds whole rows, one after another, and is taken over. */
  constructor(
    readonly width: number,
    data: Int32Array = new Int32Array(0),
  ) {
    this.data = data;
    this.count = data.length / width;
  }

  get length(): number {
    return this.count;
  }

  /** Every row in turn, as a view like `row`. */
  get values(): Int32Array {
    return this.data.subarray(0, this.count * this.width);
  }

  /** A view, valid until the table next changes. */
  row(index: number): Int32Array {
    return this.data.subarray(index * this.width, (index + 1) * this.width);
  }

  at(index: number, column: number): number {
    return this.data[index * this.width + column];
  }

  push(row: ArrayLike<number>): void {
    if ((this.count + 1) * this.width > this.data.length) {
      const grown = new Int32Array(Math.max(FIRST_CAPACITY, Math.ceil(1.5 * this.count)) * this.width);
      grown.set(this.data);
      this.data = grown;
    }
    this.data.set(row, this.count++ * this.width);
  }

  truncate(length: number): void {
    this.count = Math.min(this.count, length);
  }

  /** A copy with columns of 0 added. */
  widened(width: number): Rows {
    const data = new Int32Array(width * this.count);
    for (let i = 0; i < this.count; i++) data.set(this.row(i), i * width);
    return new Rows(width, data);
  }

  /** A copy of the rows from `start` up to `end`. */
  slice(start = 0, end = this.count): Rows {
    return new Rows(this.width, this.data.slice(start * this.width, Math.min(end, this.count) * this.width));
  }
}

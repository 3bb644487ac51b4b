/** The latest rows of a table of numbers, in fixed memory. The first column is time, which only rises. */
export class SampleRing {
  private readonly columns: Float64Array[];
  private readonly capacity: number;
  private written = 0;
  private count = 0;

  constructor(columnCount: number, capacity: number) {
    this.columns = Array.from({ length: columnCount }, () => new Float64Array(capacity));
    this.capacity = capacity;
  }

  /** A row from the past, as after a rewind, takes the place of every row since. NaN stands for "no value". */
  push(row: readonly number[]): void {
    const [times] = this.columns;
    while (this.count > 0 && times[(this.written - 1) % this.capacity] >= row[0]) {
      this.written--;
      this.count--;
    }
    this.columns.forEach((column, index) => (column[this.written % this.capacity] = row[index]));
    this.written++;
    this.count = Math.min(this.count + 1, this.capacity);
  }

  clear(): void {
    this.count = 0;
  }

  /** One column, oldest first. */
  column(index: number): number[] {
    const first = this.written - this.count;
    return Array.from({ length: this.count }, (_, row) => this.columns[index][(first + row) % this.capacity]);
  }
}

/** The mean of the last `size` values. Browsers round their clock to about 0.1 ms, which only a mean sees through. */
export class RunningMean {
  private readonly values: number[] = [];

  constructor(private readonly size = 60) {}

  get value(): number {
    return this.values.reduce((sum, value) => sum + value, 0) / Math.max(1, this.values.length);
  }

  get full(): boolean {
    return this.values.length === this.size;
  }

  add(value: number): void {
    if (this.values.push(value) > this.size) this.values.shift();
  }
}

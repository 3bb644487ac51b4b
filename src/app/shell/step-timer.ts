/** Steps in one average. Browsers round their clock to about 0.1 ms, which only a mean of many steps sees through. */
const WINDOW = 60;

/** Measures what a step costs in real time, for display. */
export class StepTimer {
  private total = 0;
  private count = 0;
  private mean: number | null = null;

  /** The mean over the last full window, or over the steps so far. */
  get milliseconds(): number {
    return this.mean ?? this.total / Math.max(1, this.count);
  }

  time(step: () => void): void {
    const start = performance.now();
    step();
    this.total += performance.now() - start;
    if (++this.count < WINDOW) return;
    this.mean = this.total / this.count;
    this.total = this.count = 0;
  }
}

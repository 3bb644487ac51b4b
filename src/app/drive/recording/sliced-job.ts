import type { SceneContext } from '../../shell/scene.js';

/** In milliseconds: how long a job runs before the page gets a turn. */
const SLICE = 30;

/** A simulation on the page's own thread, with a progress bar. One runs at a time. */
export class SlicedJob {
  private running: object | null = null;

  constructor(private readonly context: SceneContext) {}

  get busy(): boolean {
    return this.running !== null;
  }

  cancel(): void {
    this.running = null;
  }

  /** Calls `step` so many times. Resolves to false if it was cancelled first, or another job began. */
  async run(label: string, steps: number, step: () => void): Promise<boolean> {
    const progress = this.context.notices.progress(label);
    this.running = progress;
    try {
      for (let done = 0; done < steps && this.running === progress;) {
        for (const end = performance.now() + SLICE; done < steps && performance.now() < end; done++) step();
        progress.set(done / steps);
        await new Promise((resolve) => setTimeout(resolve));
      }
      return this.running === progress;
    } finally {
      progress.close();
      if (this.running === progress) this.running = null;
      this.context.redraw();
    }
  }
}

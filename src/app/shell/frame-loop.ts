/** Input that may change a paused picture. */
const WAKING_EVENTS = ['click', 'wheel', 'input', 'change'];

export interface FrameHooks {
  /** Runs at the start of every frame. Returns whether the picture is changing by itself. */
  busy(): boolean;
  /** `seconds` is the real time since the last frame, and `steady` says that the last frame was drawn too. */
  draw(seconds: number, steady: boolean): void;
  /** The loop has stopped for good. */
  fail(error: unknown): void;
}

/** Draws with the display while anything changes, and costs nothing while the picture is still. */
export class FrameLoop {
  private stale = true;

  wake(): void {
    this.stale = true;
  }

  /** Says that the picture has just been drawn by other means. */
  rest(): void {
    this.stale = false;
  }

  start(hooks: FrameHooks): void {
    for (const type of WAKING_EVENTS)
      window.addEventListener(type, () => this.wake(), { capture: true, passive: true });
    window.addEventListener('pointermove', (event) => event.buttons !== 0 && this.wake());

    let last: number | null = null;
    let steady = false;
    // A hidden tab gets no frames, and the time spent away is not a slow frame.
    document.addEventListener('visibilitychange', () => ([last, steady] = [null, false]));

    const frame = (now: number): void => {
      try {
        const drawn = hooks.busy() || this.stale;
        if (drawn) {
          this.stale = false;
          hooks.draw((now - (last ?? now)) / 1000, steady);
        }
        [last, steady] = [now, drawn];
        requestAnimationFrame(frame);
      } catch (error) {
        hooks.fail(error);
      }
    };
    requestAnimationFrame(frame);
  }
}

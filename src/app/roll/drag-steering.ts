/** Steering by pointer: the ball follows a drag across the view, and a tap, an upward flick or a second press jumps. */

/** In metres across the course, for a drag as long as the view's shorter side. */
const DRAG_REACH = 9;
/** In pixels and milliseconds: a press that ends within both is a tap. */
const TAP = { travel: 8, time: 250 } as const;
/** A flick rises this many pixels within this many milliseconds. */
const FLICK = { rise: 36, time: 120 } as const;

export interface DragTarget {
  /** How far right of the course's axis the ball is, in metres. */
  offset(): number;
  /** Returns whether the press was used up, as it is by starting a try. */
  press(): boolean;
  jump(): void;
}

export class DragSteering {
  private drag: { readonly first: PointerEvent; last: PointerEvent; low: PointerEvent; taps: boolean } | null = null;
  private wanted: number | null = null;

  constructor(
    private readonly surface: HTMLElement,
    private readonly target: DragTarget,
  ) {
    surface.addEventListener('contextmenu', (event) => event.preventDefault());
    surface.addEventListener('pointerdown', (event) => this.down(event));
    window.addEventListener('pointermove', (event) => this.move(event));
    for (const type of ['pointerup', 'pointercancel'] as const) window.addEventListener(type, (it) => this.up(it));
    window.addEventListener('blur', () => (this.drag = null));
  }

  /** Where the drag wants the ball, like `offset`. `null` with no drag. */
  get goal(): number | null {
    return this.drag && this.wanted;
  }

  /** Call when the ball has been put somewhere else: a drag that is held goes on from there. */
  recenter(): void {
    this.wanted = null;
  }

  private down(event: PointerEvent): void {
    const used = this.target.press();
    if (this.drag || event.button !== 0) {
      if (!used) this.target.jump();
      return;
    }
    this.drag = { first: event, last: event, low: event, taps: !used };
    this.recenter();
  }

  private move(event: PointerEvent): void {
    const { drag, surface, target } = this;
    if (drag?.first.pointerId !== event.pointerId) return;
    // A second mouse button arrives as a move.
    if (event.buttons > drag.last.buttons) target.jump();
    const shift = (event.clientX - drag.last.clientX) / Math.min(surface.clientWidth, surface.clientHeight);
    this.wanted = (this.wanted ?? target.offset()) + shift * DRAG_REACH;
    if (Math.hypot(event.clientX - drag.first.clientX, event.clientY - drag.first.clientY) > TAP.travel) {
      drag.taps = false;
    }
    if (event.clientY >= drag.low.clientY || event.timeStamp - drag.low.timeStamp > FLICK.time) drag.low = event;
    if (drag.low.clientY - event.clientY > FLICK.rise) {
      drag.low = event;
      target.jump();
    }
    drag.last = event;
  }

  private up(event: PointerEvent): void {
    const { drag } = this;
    if (drag?.first.pointerId !== event.pointerId) return;
    this.drag = null;
    if (drag.taps && event.type === 'pointerup' && event.timeStamp - drag.first.timeStamp < TAP.time)
      this.target.jump();
  }
}

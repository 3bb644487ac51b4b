/** Turns mouse, pen and fingers into taps, drags, pans and zooms over the map. */
import { wheelZoom } from '../input/wheel.js';
import type { ScreenPoint } from './view/strategy-camera.js';

export interface Modifiers {
  /** By the right button. */
  readonly secondary: boolean;
  readonly touch: boolean;
  readonly shift: boolean;
}

export interface MapGestures {
  /** `null` when the pointer has left the view. */
  point(at: ScreenPoint | null): void;
  tap(at: ScreenPoint, modifiers: Modifiers): void;
  /** Whether a drag with the main button is the tool's. If not, it pans. */
  wantsDrag(): boolean;
  drag(from: ScreenPoint, to: ScreenPoint): void;
  /** `null` when the drag was given up. */
  endDrag(modifiers: Modifiers | null): void;
  /** Brings the ground under `from` to `to`. */
  pan(from: ScreenPoint, to: ScreenPoint): void;
  /** Above 1 moves away. */
  zoom(factor: number, at: ScreenPoint): void;
}

/** In pixels: how far a press may slip and still be a tap. */
const [MOUSE_SLOP, FINGER_SLOP] = [5, 12];
/** The logarithm of the zoom for each pixel scrolled. */
const WHEEL_RATE = 0.0015;
/** In pixels. Fingers any closer give no usable ratio. */
const MIN_PINCH = 10;

const gap = (a: ScreenPoint, b: ScreenPoint): number => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
const middle = (a: ScreenPoint, b: ScreenPoint): ScreenPoint => ({
  clientX: (a.clientX + b.clientX) / 2,
  clientY: (a.clientY + b.clientY) / 2,
});

export function listenForGestures(surface: HTMLElement, target: MapGestures): void {
  const held = new Map<number, ScreenPoint>();
  let gesture: { start: ScreenPoint; button: number; kind: 'tap' | 'drag' | 'pan' } | null = null;

  surface.addEventListener('contextmenu', (event) => event.preventDefault());
  surface.addEventListener('pointerdown', (event) => {
    held.set(event.pointerId, event);
    surface.setPointerCapture(event.pointerId);
    if (gesture?.kind === 'drag') target.endDrag(null);
    // On a Mac, Control and a click is the right button.
    const button = event.button === 0 && event.ctrlKey ? 2 : event.button;
    gesture = { start: event, button, kind: held.size > 1 || button === 1 ? 'pan' : 'tap' };
    target.point(event);
  });

  surface.addEventListener('pointermove', (event) => {
    const [at, last] = [event, held.get(event.pointerId)];
    target.point(at);
    if (!last || !gesture) return;
    if (gesture.kind === 'tap') {
      if (gap(at, gesture.start) <= (event.pointerType === 'touch' ? FINGER_SLOP : MOUSE_SLOP)) return;
      gesture.kind = gesture.button === 0 && target.wantsDrag() ? 'drag' : 'pan';
    }
    const other = [...held].find(([id]) => id !== event.pointerId)?.[1];
    held.set(event.pointerId, at);
    if (other) {
      target.pan(middle(last, other), middle(at, other));
      target.zoom(Math.max(MIN_PINCH, gap(last, other)) / Math.max(MIN_PINCH, gap(at, other)), middle(at, other));
    } else if (gesture.kind === 'drag') target.drag(gesture.start, at);
    else target.pan(last, at);
  });

  const release = (event: PointerEvent): void => {
    if (!held.delete(event.pointerId) || !gesture || held.size > 0) return;
    const { kind, button } = gesture;
    gesture = null;
    const modifiers = { secondary: button === 2, touch: event.pointerType === 'touch', shift: event.shiftKey };
    const finished = event.type === 'pointerup';
    if (kind === 'drag') target.endDrag(finished ? modifiers : null);
    else if (kind === 'tap' && finished) target.tap(event, modifiers);
  };
  surface.addEventListener('pointerup', release);
  surface.addEventListener('pointercancel', release);
  // A lifted finger leaves too, but what it touched stays pointed at, as a finger cannot hover.
  surface.addEventListener('pointerleave', ({ pointerType }) => pointerType === 'touch' || target.point(null));

  surface.addEventListener('wheel', (event) => target.zoom(wheelZoom(event, WHEEL_RATE), event), { passive: true });
}

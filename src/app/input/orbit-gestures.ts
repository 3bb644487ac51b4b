import { wheelZoom } from './wheel.js';

/** In radians for each CSS pixel dragged. */
const DRAG_RATE = 0.006;
/** The logarithm of the zoom for each pixel scrolled. */
const WHEEL_RATE = 0.0012;
/** In pixels. Fingers any closer give no usable ratio. */
const MIN_PINCH = 10;

export interface Orbiting {
  /** In radians. */
  drag(right: number, down: number): void;
  /** Above 1 moves away. */
  zoom(factor: number): void;
}

/** One pointer turns the view; the wheel or two fingers zoom it. */
export function listenForOrbit(surface: HTMLElement, target: Orbiting): void {
  const pointers = new Map<number, PointerEvent>();
  const gap = (a: PointerEvent, b: PointerEvent): number =>
    Math.max(MIN_PINCH, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));

  surface.addEventListener('pointerdown', (event) => pointers.set(event.pointerId, event));
  for (const type of ['pointerup', 'pointercancel'] as const) {
    window.addEventListener(type, (event) => pointers.delete(event.pointerId));
  }
  window.addEventListener('pointermove', (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || event.buttons === 0) return;
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    if (other) target.zoom(gap(last, other) / gap(event, other));
    else target.drag((event.clientX - last.clientX) * DRAG_RATE, (event.clientY - last.clientY) * DRAG_RATE);
    pointers.set(event.pointerId, event);
  });
  surface.addEventListener('wheel', (event) => target.zoom(wheelZoom(event, WHEEL_RATE)), { passive: true });
}

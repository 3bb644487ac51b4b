/** A press on a body selects it, and dragging pulls it on both solvers. Dragging anywhere else moves the view. */
import * as vec3 from '../../core/math/vec3.js';
import { listenForOrbit } from '../input/orbit-gestures.js';
import { required } from '../panels/dom.js';
import { sightLine } from '../render/projection.js';
import type { SceneContext } from '../shell/scene.js';
import type { CompareSession } from './compare-session.js';
import type { Picked } from './view/picking.js';

/** In CSS pixels: a press that moves less is a click. */
const CLICK = 5;
/** From the radians of an orbit to those of a pan, so that the scene about keeps up with the pointer. */
const PAN_RATE = 0.15;

interface Press {
  readonly event: PointerEvent;
  readonly picked: Picked | null;
  readonly pans: boolean;
  moved: boolean;
}

/** `selected` is called when a click has selected a body. */
export function listenToPointer(session: CompareSession, context: SceneContext, selected: () => void): void {
  const [canvas, { view }] = [required('view'), session];
  let press: Press | null = null;
  const release = (): void => {
    if (press?.picked) session.hold = undefined;
    [press, canvas.style.cursor] = [null, ''];
  };

  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener('pointerdown', (event) => {
    // A second finger makes it a pinch.
    if (!event.isPrimary) return release();
    const pans = event.button !== 0 || event.shiftKey;
    const picked = pans || !session.timeline ? null : view.pick(session.timeline, event);
    press = { event, picked, pans, moved: false };
    if (picked) view.selected = picked.body;
  });
  window.addEventListener('pointermove', (event) => {
    if (event.pointerId !== press?.event.pointerId) return;
    const { picked, event: first } = press;
    if (!press.moved && Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) > CLICK) {
      press.moved = true;
      if (picked && picked.body === view.selected) session.grab(picked);
    }
    if (!picked || !session.hold) return;
    const { origin, direction } = sightLine(context.stage, event);
    const target = vec3.addScaled(origin, direction, vec3.distance(origin, picked.point));
    [session.hold, canvas.style.cursor] = [{ ...session.hold, target }, 'grabbing'];
  });
  window.addEventListener('pointerup', () => {
    if (press && !press.moved && !press.pans) {
      if (press.picked) selected();
      else view.selected = null;
    }
    release();
  });
  for (const type of ['pointercancel', 'blur']) window.addEventListener(type, release);

  listenForOrbit(canvas, {
    zoom: (factor) => view.camera.zoom(factor),
    drag(right, down) {
      if (press?.pans) view.camera.pan(-PAN_RATE * right, PAN_RATE * down);
      else if (!press?.picked) view.camera.drag(right, down);
    },
  });
}

/** Aims the camera at the part of the view that no panel covers. */
import type { Point } from '../../crowd/movement/mover.js';
import { element, required } from '../panels/dom.js';
import { cameraSpan } from './focus.js';
import type { MapInPlay } from './map-in-play.js';
import type { ScreenPoint } from './view/strategy-camera.js';

export class Framing {
  /** Laid out by the style sheet over that part. */
  readonly room = element('div', { class: 'crowd-room' });
  /** At the last picture: whether the drawer was open, and where that left the middle. */
  private layout: { readonly open: boolean; readonly middle: ScreenPoint } | null = null;

  constructor(private readonly map: MapInPlay) {}

  get middle(): ScreenPoint {
    const { x, y, width, height } = this.room.getBoundingClientRect();
    return { clientX: x + width / 2, clientY: y + height / 2 };
  }

  /** Call before each picture, once the panels have been refreshed. */
  refresh(drawerOpen: boolean): void {
    const { map, layout } = this;
    this.layout = { open: drawerOpen, middle: this.middle };
    // The map makes way for the drawer, which on a phone would cover what was being looked at.
    if (layout && layout.open !== drawerOpen) map.view.camera.drag(layout.middle, this.layout.middle);
    if (map.wanted) this.lookAt(map.wanted, cameraSpan(map.wanted, required('view'), this.room));
    map.wanted = null;
  }

  /** Brings a point of the ground to the middle. */
  lookAt(point: Point, span?: number): void {
    const { view } = this.map;
    view.camera.focus(point, span);
    const seen = view.toScreen(point);
    if (seen) view.camera.drag(seen, this.middle);
  }
}

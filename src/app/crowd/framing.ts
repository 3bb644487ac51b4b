/** Aims the camera at the part of the view that no panel covers. */
import type { Point } from '../../crowd/movement/mover.js';
import { element, required } from '../panels/dom.js';
import { cameraSpan } from './focus.js';
import type { MapInPlay } from './map-in-play.js';
import type { ScreenPoint } from './view/strategy-camera.js';

interface Layout {
  readonly drawerOpen: boolean;
  /** Of the whole view. */
  readonly size: string;
  readonly middle: ScreenPoint;
  /** What lay under the middle. */
  readonly ground: Point;
}

export class Framing {
  /** Laid out by the style sheet over that part. */
  readonly room = element('div', { class: 'crowd-room' });
  /** At the last picture. */
  private layout: Layout | null = null;

  constructor(private readonly map: MapInPlay) {}

  get middle(): ScreenPoint {
    const { x, y, width, height } = this.room.getBoundingClientRect();
    return { clientX: x + width / 2, clientY: y + height / 2 };
  }

  /** Call before each picture, once the panels have been refreshed. */
  refresh(drawerOpen: boolean): void {
    const { map, layout, middle } = this;
    const [{ camera }, view] = [map.view, required('view')];
    const size = `${view.clientWidth} ${view.clientHeight}`;
    // What was being looked at stays in the middle, through the turn of a phone or the opening of the drawer.
    if (map.wanted) this.lookAt(map.wanted, cameraSpan(map.wanted, view, this.room));
    else if (layout && layout.size !== size) this.lookAt(layout.ground);
    else if (layout && layout.drawerOpen !== drawerOpen) camera.drag(layout.middle, middle);
    map.wanted = null;
    this.layout = { drawerOpen, size, middle, ground: camera.groundUnder(middle) };
  }

  /** Brings a point of the ground to the middle. */
  lookAt(point: Point, span?: number): void {
    const { view } = this.map;
    view.camera.focus(point, span);
    const seen = view.toScreen(point);
    if (seen) view.camera.drag(seen, this.middle);
  }
}

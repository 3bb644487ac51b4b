/** The route from above, with a dot for each board. */
import type { DriveReadings } from '../../../drive/drive-readings.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Route } from '../../../track/track.js';
import { element, svg } from '../../panels/dom.js';
import { riderCss } from '../../render/palette.js';

const SAMPLES = 240;
/** In per cent of the map's side. */
const MARGIN = 9;

type Projection = (position: Vec3) => readonly [across: number, down: number];

/** Into per cent of the map. A route that is flat from above, as round a room, is seen from the side. */
function projectionOf(points: readonly Vec3[]): Projection {
  const [min, max] = [Math.min, Math.max].map((pick) => [0, 1, 2].map((axis) => pick(...points.map((it) => it[axis]))));
  const size = (axis: number): number => max[axis] - min[axis];
  const upright = size(1) > 2 * Math.min(size(0), size(2));
  const [across, down] = upright ? [size(0) > size(2) ? 0 : 2, 1] : [0, 2];
  const scale = (100 - 2 * MARGIN) / Math.max(size(across), size(down));
  const place = (position: Vec3, axis: number): number => scale * (position[axis] - (min[axis] + max[axis]) / 2);
  return (position) => [50 + place(position, across), 50 + (upright ? -1 : 1) * place(position, down)];
}

export class Minimap {
  private readonly road = svg('polygon');
  private readonly line = svg('circle', { r: '2.5' });
  private readonly drawing = svg('svg', { viewBox: '0 0 100 100' }, this.road, this.line);
  readonly root = element('div', { class: 'glass minimap', role: 'img', 'aria-label': 'Map of the race' });
  private dots: HTMLElement[] = [];
  private places: string[] = [];
  private people = 0;
  private shown: { readonly route: Route; readonly project: Projection } | null = null;

  show({ track: { route }, riders, race }: DriveReadings): void {
    if (this.shown?.route !== route) this.shown = { route, project: this.drawRoute(route) };
    const people = race?.people ?? 1;
    if (this.dots.length !== riders.length || this.people !== people) {
      this.people = people;
      this.places = [];
      this.dots = riders.map((_, i) =>
        element('i', { class: i < people ? 'person' : '', style: `--color: ${riderCss(i)}` }),
      );
      // The people's lie on top.
      this.root.replaceChildren(this.drawing, ...this.dots.toReversed());
    }
    const { project } = this.shown;
    riders.forEach(({ lapDistance }, i) => {
      const place = project(route.at(lapDistance).position);
      const translate = `${Math.round(place[0])}% ${Math.round(place[1])}%`;
      if (this.places[i] !== translate) this.dots[i].style.translate = this.places[i] = translate;
    });
  }

  private drawRoute(route: Route): Projection {
    const points = Array.from({ length: SAMPLES }, (_, i) => route.at((i * route.length) / SAMPLES).position);
    const project = projectionOf(points);
    this.road.setAttribute('points', points.map((point) => project(point).join()).join(' '));
    const [across, down] = project(points[0]);
    this.line.setAttribute('cx', String(across));
    this.line.setAttribute('cy', String(down));
    return project;
  }
}

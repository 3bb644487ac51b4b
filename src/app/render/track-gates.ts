/** Checkpoint gates: round, where hoops are octagons, and fitted to the road's cross-section. */
import * as quat from '../../core/math/quat.js';
import { indexAt, intervalOf, valueAt } from '../../core/math/table.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { roadGrid } from '../../track/road-grid.js';
import type { Checkpoint, Track } from '../../track/track.js';
import { polygon } from './geometry.js';
import type { Model, Paint } from './geometry.js';
import { isRing } from './surface-pieces.js';

export interface GateRing {
  readonly center: Vec3;
  readonly forward: Vec3;
  readonly up: Vec3;
  /** In metres, to the middle of its rim. */
  readonly radius: number;
}

/** `thickness` is half that of the rim, in metres. The next gate's rim hides the plain one within it. */
const LOOKS: Record<'plain' | 'next', { thickness: number; lamp: Paint; band: Paint }> = {
  plain: {
    thickness: 0.3,
    lamp: { color: [0.78, 0.8, 0.86], emission: 1 },
    band: { color: [0.16, 0.42, 0.3], emission: 1 },
  },
  next: {
    thickness: 0.6,
    lamp: { color: [0.3, 1, 0.5], emission: 1 },
    band: { color: [0.8, 1, 0.85], emission: 1 },
  },
};
const SIDES = 32;
/** In metres: the room between a road and its gate, and the largest gate on open ground. */
const MARGIN = 2.5;
const GROUND_RADIUS = 10;

/** A ring for each of the track's checkpoints. In a tube it lines the bore, and elsewhere it stands clear. */
export function gateRings({
  surfaces,
  knots,
  route,
  checkpoints,
}: Pick<Track, 'surfaces' | 'knots' | 'route' | 'checkpoints'>): GateRing[] {
  const road = surfaces.find((surface) => surface.knots);
  const grid = road && roadGrid(road);
  return checkpoints.map(({ distance, position, rotation, halfWidth }: Checkpoint): GateRing => {
    const [forward, up] = [quat.rotate(rotation, vec3.Z), quat.rotate(rotation, vec3.Y)];
    if (!road?.knots || !grid) return { center: position, forward, up, radius: Math.min(halfWidth, GROUND_RADIUS) };
    if (route.at(distance).gap) return { center: position, forward, up, radius: halfWidth + MARGIN };
    const v = valueAt(road.knots, indexAt(knots, distance) % (road.knots.length - 1));
    const row = intervalOf(grid.along, v);
    const vertexAt = (index: number): Vec3 => vec3.read(road.positions, 3 * index);
    const cut = Array.from({ length: grid.columns }, (_, column) => vertexAt(row * grid.columns + column));
    const [left, middle, right] = [cut[0], cut[(grid.columns - 1) / 2], cut[grid.columns - 1]];
    const center = vec3.lerp(vec3.lerp(left, right, 0.5), middle, 0.5);
    const reach = Math.max(...cut.map((point) => vec3.distance(point, center)));
    const inside = isRing(road, grid, row) && vec3.dot(vec3.sub(center, position), up) > 0;
    // The route may wind across the road, and the gate stays square to the road.
    const along = vec3.normalize(vec3.sub(vertexAt((row + 1.5) * grid.columns - 0.5), middle), forward);
    const square = vec3.normalize(vec3.reject(up, along), vec3.perpendicular(along));
    return { center, forward: along, up: square, radius: inside ? reach : reach + MARGIN };
  });
}

export function addCheckpoint(model: Model, { center, forward, up, radius }: GateRing, look: keyof typeof LOOKS): void {
  const { thickness, lamp, band } = LOOKS[look];
  const right = vec3.cross(forward, up);
  const section = (out: number, ahead: number): Vec3[] => {
    const reach = radius + out * thickness;
    const middle = vec3.addScaled(center, forward, ahead * thickness);
    return polygon(middle, vec3.scale(right, reach), vec3.scale(up, reach), SIDES);
  };
  const sections = [section(-1, 0), section(0, 1.5), section(1, 0), section(0, -1.5), section(-1, 0)];
  model.loft(sections, (_span, side) => (side % 4 === 3 ? band : lamp));
}

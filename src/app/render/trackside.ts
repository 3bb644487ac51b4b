/** What stands beside a road and touches nothing: edge rails, hoops that mark the distance, and the start gate. */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { gridIndices } from '../../track/sheet.js';
import type { Route, Station } from '../../track/track.js';
import { Model, polygon } from './geometry.js';
import type { MeshData, Paint } from './geometry.js';
import type { EdgePoint } from './surface-pieces.js';

const FRAME: Paint = { color: [0.2, 0.19, 0.33], gloss: 0.4 };
const SHELL: Paint = { color: [0.86, 0.84, 0.94], gloss: 0.3 };
const PINK: Paint = { color: [1, 0.27, 0.6], emission: 1 };
const VIOLET: Paint = { color: [0.66, 0.42, 1], emission: 1 };
const BLACK: Paint = { color: [0.04, 0.04, 0.07] };
const WHITE: Paint = { color: [0.7, 0.68, 0.72], emission: 1 };

/** In metres. A rail lies outside the road, so nothing that is on the road passes through it. */
const RAIL = { width: 0.3, depth: 0.11, spacing: 1.9 } as const;
/** In metres: from one hoop to the next, and from the road's edge out to a hoop. */
const HOOP = { spacing: 64, margin: 4 } as const;
/** In metres, between the points of a route that a hoop is checked against. */
const CHECK_SPACING = 3;

/** Outward in rail widths and upward in rail depths, round a rail's section and back to its first corner. */
const RAIL_PROFILE = [
  [-0.1, 0],
  [0.15, 1],
  [1, 0],
  [0.15, -1],
  [-0.1, 0],
] as const;

/** `edges` come in pairs, one for each side of a road. A lamp is not shaded, so its facets can share vertices. */
export function railGeometry(edges: readonly (readonly EdgePoint[])[]): MeshData {
  const kept = edges.map((edge) => {
    let last = edge[0].position;
    return edge.filter(({ position }, i) => {
      if (i > 0 && i + 1 < edge.length && vec3.distance(position, last) < RAIL.spacing) return false;
      last = position;
      return true;
    });
  });
  const grids = kept.map((edge) => ({ rows: edge.length, columns: RAIL_PROFILE.length }));
  const count = grids.reduce((sum, { rows, columns }) => sum + rows * columns, 0);
  const [positions, normals, colors] = [3, 3, 4].map((size) => new Float32Array(size * count).fill(1));
  let vertex = 0;
  for (const [which, edge] of kept.entries()) {
    for (let i = 0; i < edge.length; i++) {
      const { position, normal } = edge[i];
      const along = vec3.sub(edge[Math.min(i + 1, edge.length - 1)].position, edge[Math.max(i - 1, 0)].position);
      const out = vec3.scale(vec3.normalize(vec3.cross(along, normal)), which % 2 ? RAIL.width : -RAIL.width);
      for (const corner of RAIL_PROFILE) {
        for (let axis = 0; axis < 3; axis++) {
          positions[3 * vertex + axis] = position[axis] + out[axis] * corner[0] + normal[axis] * corner[1] * RAIL.depth;
          normals[3 * vertex + axis] = normal[axis];
          colors[4 * vertex + axis] = PINK.color[axis];
        }
        vertex++;
      }
    }
  }
  return { positions, normals, colors, uvs: new Float32Array(2 * count), indices: gridIndices(grids) };
}

/** Leaves out a hoop near one of the `gates`, in a tube or a gap, and where another stretch would run through it. */
export function addHoops(
  model: Model,
  route: Route,
  gates: readonly Vec3[],
  edgeReach: (station: Station) => number | null,
): void {
  const stations = Array.from({ length: Math.ceil(route.length / CHECK_SPACING) }, (_, i) =>
    route.at(i * CHECK_SPACING),
  );
  const placed = [route.at(0).position, ...gates];
  for (let distance = HOOP.spacing; distance < route.length; distance += HOOP.spacing) {
    const station = route.at(distance);
    const reach = edgeReach(station);
    if (reach === null) continue;
    const radius = reach + HOOP.margin;
    const crowded = placed.some((other) => vec3.distance(other, station.position) < HOOP.spacing / 2);
    if (crowded || station.gap || stations.some((other) => cuts(other, station, radius))) continue;
    placed.push(station.position);
    addRing(model, station, radius, 0.55, VIOLET);
  }
}

function cuts(road: Station, hoop: Station, radius: number): boolean {
  if (vec3.distance(road.position, hoop.position) > 2 * radius) return false;
  const offset = vec3.sub(road.position, hoop.position);
  const fromRim = Math.hypot(vec3.dot(offset, hoop.forward), vec3.length(vec3.reject(offset, hoop.forward)) - radius);
  return fromRim < Math.min(road.halfWidth, radius - HOOP.margin) + HOOP.margin / 2;
}

/** An octagon about the road, so that it looks the same from either side of the surface. */
function addRing(
  model: Model,
  { position, forward, up }: Station,
  radius: number,
  thickness: number,
  lamp: Paint,
): void {
  const right = vec3.cross(forward, up);
  // Outward and forward, in multiples of the thickness, around the ring's section.
  const profile = [
    [0, -0.5],
    [0, 0.5],
    [0.45, 1],
    [1.5, 1],
    [1.5, -1],
    [0.45, -1],
    [0, -0.5],
  ];
  const sections = profile.map(([out, ahead]) => {
    const reach = (radius + out * thickness) / Math.cos(Math.PI / 8);
    return polygon(
      vec3.addScaled(position, forward, ahead * thickness),
      vec3.scale(right, reach),
      vec3.scale(up, reach),
      8,
    );
  });
  model.loft(sections, (span, side) => (span >= 2 && span <= 4 ? (span === 3 && side % 2 ? SHELL : FRAME) : lamp));
}

/** A heavy ring with a chequered banner under its top. */
export function addGate(model: Model, station: Station, edgeReach: number): void {
  const radius = edgeReach + 2;
  addRing(model, station, radius, 0.9, PINK);
  const right = vec3.cross(station.forward, station.up);
  const [columns, rows] = [18, 3];
  const cell = (2 * radius * Math.tan(Math.PI / 8)) / columns;
  const corner = (column: number, row: number): Vec3 =>
    vec3.addScaled(
      vec3.addScaled(station.position, right, (column - columns / 2) * cell),
      station.up,
      radius - row * cell,
    );
  for (let i = 0; i < columns * rows; i++) {
    const [x, y] = [i % columns, Math.floor(i / columns)];
    model.face([corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)], (x + y) % 2 ? BLACK : WHITE);
  }
}

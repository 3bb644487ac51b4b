/** A closed room: the inside of a box whose edges and corners are rounded. */
import { tan } from '../core/math/elementary.js';
import { clamp } from '../core/math/scalar.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { drapedRoute } from './route.js';
import type { Course, Mark } from './route.js';
import { triangulate } from './sheet.js';
import type { Grid, Vertex } from './sheet.js';
import type { RoomCourse } from './track-file.js';

/** Facets in the half of a fillet that belongs to one face. Each turns 1.9°, and is 0.5 m long on a 15 m radius. */
const FILLET_FACETS = 24;
const FLAT_FACETS = 16;
const EIGHTH_TURN = Math.PI / 4;

/** A line of the grid along one axis: where it is on the unrounded box, and how far that is over the surface. */
interface GridLine {
  readonly offset: number;
  readonly arcLength: number;
}

/** The room is every point at the fillet's radius from a smaller box, its core. */
export function buildRoom(name: string, { center, size, fillet, route }: RoomCourse): Course {
  const core = size.map((side) => side / 2 - fillet);
  const lines = core.map((half) => gridLines(half, fillet));

  /** The nearest point of the surface, with `offset` measured from the centre. */
  const project = (offset: Vec3): Pick<Vertex, 'position' | 'normal'> => {
    const inner = offset.map((value, axis) => clamp(value, -core[axis], core[axis]));
    const depths = core.map((half, axis) => half - Math.abs(offset[axis]));
    const nearest = depths.indexOf(Math.min(...depths));
    const side = offset[nearest] > 0 ? 1 : -1;
    inner[nearest] = side * core[nearest];
    const onCore = vec3.read(inner, 0);
    const straightOut = vec3.scale(vec3.AXES[nearest], side);
    const outward = depths[nearest] < 0 ? vec3.normalize(vec3.sub(offset, onCore), straightOut) : straightOut;
    return { position: vec3.add(center, vec3.addScaled(onCore, outward, fillet)), normal: vec3.negate(outward) };
  };

  const face = (axis: number, side: 1 | -1): Grid => {
    const rowAxis = (axis + (side > 0 ? 1 : 2)) % 3;
    const columnAxis = 3 - axis - rowAxis;
    const vertex = (row: number, column: number): Vertex => {
      const offset = [0, 0, 0];
      offset[axis] = side * (core[axis] + fillet);
      offset[rowAxis] = lines[rowAxis][row].offset;
      offset[columnAxis] = lines[columnAxis][column].offset;
      const { position, normal } = project(vec3.read(offset, 0));
      return { position, normal, u: lines[columnAxis][column].arcLength, v: lines[rowAxis][row].arcLength };
    };
    return { rows: lines[rowAxis].length, columns: lines[columnAxis].length, vertex };
  };

  const settle = (place: Vec3): Mark => {
    const { position, normal } = project(vec3.sub(place, center));
    return { position, up: normal, halfWidth: Math.min(...size) / 2, gap: false };
  };
  const sheet = triangulate([0, 1, 2].flatMap((axis) => [face(axis, -1), face(axis, 1)]));
  return { surfaces: [{ name, look: 'ground', width: size[0], ...sheet }], ...drapedRoute(route, settle) };
}

function gridLines(half: number, fillet: number): GridLine[] {
  const lines: GridLine[] = [];
  for (let i = 1; i <= FLAT_FACETS / 2; i++) {
    const offset = half * ((2 * i) / FLAT_FACETS);
    lines.push({ offset, arcLength: offset });
  }
  for (let i = 1; i <= FILLET_FACETS; i++) {
    const angle = (EIGHTH_TURN * i) / FILLET_FACETS;
    // Exactly 1 at the edge, so that neighbouring faces compute the same vertices.
    const slope = i === FILLET_FACETS ? 1 : tan(angle);
    lines.push({ offset: half + fillet * slope, arcLength: half + fillet * angle });
  }
  const mirrored = lines.map(({ offset, arcLength }) => ({ offset: -offset, arcLength: -arcLength })).toReversed();
  return [...mirrored, { offset: 0, arcLength: 0 }, ...lines];
}

/** Open ground: a height field that is the sum of hills, ramps, banks and a rim. */
import { atan2, cos, sin } from '../core/math/elementary.js';
import { radians, smoothstep } from '../core/math/scalar.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { drapedRoute } from './route.js';
import type { Course, Mark } from './route.js';
import { MAX_CELLS, triangulate } from './sheet.js';
import type { Vertex } from './sheet.js';
import type { TerrainCourse, TerrainFeature } from './track-file.js';

type HeightField = (x: number, z: number) => number;

/** In metres. */
const FACET = 1.5;
/** The share of a ramp's length that the drop behind its lip adds. */
const RAMP_DROP = 0.25;
/** In metres: the most room that the route claims to either side. */
const LANE_HALF_WIDTH = 10;

export function buildTerrain(name: string, course: TerrainCourse): Course {
  const [sizeX, sizeZ] = course.size;
  const height = heightField(course);
  const facet = Math.max(FACET, Math.sqrt((sizeX * sizeZ) / MAX_CELLS));
  const cellsX = Math.ceil(sizeX / facet);
  const cellsZ = Math.ceil(sizeZ / facet);

  // Columns run along -X, the right-hand side of +Z. A border of one more point gives the edges their slope.
  const points = Array.from({ length: cellsZ + 3 }, (_row, row) =>
    Array.from({ length: cellsX + 3 }, (_column, column): Vec3 => {
      const x = sizeX * (0.5 - (column - 1) / cellsX);
      const z = sizeZ * ((row - 1) / cellsZ - 0.5);
      return [x, height(x, z), z];
    }),
  );
  const vertex = (row: number, column: number): Vertex => {
    const position = points[row + 1][column + 1];
    const right = vec3.sub(points[row + 1][column + 2], points[row + 1][column]);
    const ahead = vec3.sub(points[row + 2][column + 1], points[row][column + 1]);
    return { position, normal: vec3.normalize(vec3.cross(right, ahead)), u: position[0], v: position[2] };
  };

  const settle = ([x, , z]: Vec3): Mark => {
    const fallX = height(x - facet / 2, z) - height(x + facet / 2, z);
    const fallZ = height(x, z - facet / 2) - height(x, z + facet / 2);
    const toEdge = Math.max(0, Math.min(sizeX / 2 - Math.abs(x), sizeZ / 2 - Math.abs(z)));
    const up = vec3.normalize([fallX, facet, fallZ]);
    return { position: [x, height(x, z), z], up, halfWidth: Math.min(LANE_HALF_WIDTH, toEdge), gap: false };
  };
  const sheet = triangulate([{ rows: cellsZ + 1, columns: cellsX + 1, vertex }]);
  const plan = course.route.map(([x, z]): Vec3 => [x, 0, z]);
  return { surfaces: [{ name, look: 'ground', width: sizeX, ...sheet }], ...drapedRoute(plan, settle) };
}

function heightField({ elevation, size, rim, features }: TerrainCourse): HeightField {
  const fields = features.map(featureField);
  if (rim) {
    fields.push((x, z) => {
      const intoX = Math.max(0, 1 - (size[0] / 2 - Math.abs(x)) / rim.width);
      const intoZ = Math.max(0, 1 - (size[1] / 2 - Math.abs(z)) / rim.width);
      return rim.height * (intoX * intoX + intoZ * intoZ);
    });
  }
  return (x, z) => {
    let sum = elevation;
    for (const field of fields) sum += field(x, z);
    return sum;
  };
}

function featureField(feature: TerrainFeature): HeightField {
  const sine = sin(radians(feature.heading));
  const cosine = cos(radians(feature.heading));
  return (x, z) => {
    const dx = x - feature.at[0];
    const dz = z - feature.at[1];
    return feature.height * relief(feature, dx * cosine - dz * sine, dx * sine + dz * cosine);
  };
}

/** From 0 to 1, at a place given in the feature's own frame. */
function relief(feature: TerrainFeature, aside: number, ahead: number): number {
  const halfWidth = feature.width / 2;
  if (feature.type === 'bank') {
    const crest = bump((Math.sqrt(aside * aside + ahead * ahead) - feature.radius) / halfWidth);
    if (crest === 0) return 0;
    const pastEnd = feature.radius * (Math.abs(atan2(aside, ahead)) - radians(feature.arc) / 2);
    return crest * (1 - smoothstep(0, feature.width, pastEnd));
  }
  const side = aside / halfWidth;
  if (feature.type === 'hill') {
    const along = (2 * ahead) / feature.length;
    return bump(Math.sqrt(side * side + along * along));
  }
  // A ramp is a parabola up to its lip at `at`, level across its middle half.
  const climb = Math.max(0, 1 + ahead / feature.length);
  const profile = ahead < 0 ? climb * climb : 1 - smoothstep(0, RAMP_DROP * feature.length, ahead);
  return profile * (1 - smoothstep(0.5, 1, Math.abs(side)));
}

/** (1 - x²)³, whose slope and curvature vanish at its foot. */
function bump(x: number): number {
  const rest = Math.max(0, 1 - x * x);
  return rest * rest * rest;
}

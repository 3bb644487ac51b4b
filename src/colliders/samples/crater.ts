import { cos, sin } from '../../core/math/elementary.js';
import { smoothstep, TAU } from '../../core/math/scalar.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { fromFaces } from '../export/shape-triangles.js';
import type { Model } from '../../models/model.js';
import { node } from './solids.js';

/** In metres. */
const RADIUS = 130;
const [RINGS, SPOKES] = [44, 96];

/** A peak in the middle, rollers all round it, and outside those a wall that curves up to a lip. */
function height(radius: number, angle: number): number {
  const peak = 12 * (1 - smoothstep(0, 42, radius));
  const rollers = 1.6 * (1 + cos(5 * angle)) * smoothstep(35, 60, radius) * (1 - smoothstep(60, 90, radius));
  const climb = Math.max(0, (radius - 80) / (RADIUS - 80));
  return peak + rollers + (28 + 4 * sin(3 * angle)) * climb * climb;
}

/** Ground to ride: one open sheet with no collision mesh. */
export function crater(): Model {
  const vertices: Vec3[] = [[0, height(0, 0), 0]];
  const faces: number[][] = [];
  const at = (ring: number, spoke: number): number => (ring === 0 ? 0 : 1 + (ring - 1) * SPOKES + (spoke % SPOKES));
  for (let ring = 1; ring <= RINGS; ring++) {
    for (let spoke = 0; spoke < SPOKES; spoke++) {
      const [radius, angle] = [(RADIUS * ring) / RINGS, (TAU * spoke) / SPOKES];
      vertices.push([radius * sin(angle), height(radius, angle), radius * cos(angle)]);
      faces.push([at(ring - 1, spoke), at(ring, spoke), at(ring, spoke + 1), at(ring - 1, spoke + 1)]);
    }
  }
  return { meshes: [node('Crater', fromFaces(vertices, faces))], warnings: [] };
}

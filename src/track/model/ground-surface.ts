import type { Triangles } from '../../colliders/export/shape-triangles.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Surface } from '../track.js';

/** The cosine of the angle from a facet's normal to its vertex's past which the corner is shaded as a sharp one. */
const CREASE = 0.95;

/** Any triangles as ground: shaded smoothly but for sharp edges, under a grid laid from above. */
export function groundSurface(name: string, width: number, { positions, indices }: Triangles): Surface {
  const vertices = Array.from({ length: positions.length / 3 }, (_, i) => vec3.read(positions, 3 * i));
  const sums = vertices.map(() => vec3.ZERO);
  const facets: Vec3[] = [];
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = indices.subarray(i, i + 3);
    const area = vec3.cross(vec3.sub(vertices[b], vertices[a]), vec3.sub(vertices[c], vertices[a]));
    for (const vertex of [a, b, c]) sums[vertex] = vec3.add(sums[vertex], area);
    facets.push(vec3.normalize(area, vec3.Y));
  }
  const normals = sums.map((sum) => vec3.normalize(sum, vec3.Y));
  const corners = indices.map((vertex, corner) => {
    const facet = facets[Math.floor(corner / 3)];
    if (vec3.dot(facet, normals[vertex]) >= CREASE) return vertex;
    normals.push(facet);
    return vertices.push(vertices[vertex]) - 1;
  });
  return {
    name,
    look: 'ground',
    width,
    positions: Float64Array.from(vertices.flat()),
    indices: corners,
    normals: Float32Array.from(normals.flat()),
    uvs: Float32Array.from(vertices.flatMap(([x, , z]) => [x, z])),
  };
}

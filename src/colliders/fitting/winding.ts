/** Mends faces that are inside out, as a mirrored half of a model often is. */
import type { Vec3 } from '../../core/math/vec3.js';
import { trianglesAtEdges } from '../triangle-edges.js';

type Corners = readonly [Vec3, Vec3, Vec3];

/** Whether two faces run along an edge in the same way. Faces that agree run in opposite ways. */
function runAlike(a: readonly number[], b: readonly number[]): boolean {
  return a.some((from, i) => b.includes(from) && b[(b.indexOf(from) + 1) % 3] === a[(i + 1) % 3]);
}

/** For each triangle, those across its edges, and whether the two disagree. An edge with more than two joins none. */
function neighboursOf(triangles: readonly Corners[]): (readonly [other: number, disagrees: boolean])[][] {
  const numbers = new Map<Vec3, number>();
  for (const corner of triangles.flat()) if (!numbers.has(corner)) numbers.set(corner, numbers.size);
  // A triangle with a corner twice faces no way, and is given no edges.
  const faces = triangles.map((corners) =>
    new Set(corners).size < 3 ? [] : corners.map((it) => numbers.get(it) ?? 0),
  );
  const neighbours = triangles.map((): [number, boolean][] => []);
  for (const users of trianglesAtEdges(faces, numbers.size)) {
    if (users.length !== 2) continue;
    const [first, second] = users;
    const disagrees = runAlike(faces[first], faces[second]);
    neighbours[first].push([second, disagrees]);
    neighbours[second].push([first, disagrees]);
  }
  return neighbours;
}

/** Which triangles to turn over, so that each patch of them follows its majority. A shared corner is one object. */
export function findTurned(triangles: readonly Corners[]): boolean[] {
  const neighbours = neighboursOf(triangles);
  const turned = triangles.map(() => false);
  const seen = triangles.map(() => false);
  for (let start = 0; start < triangles.length; start++) {
    if (seen[start]) continue;
    seen[start] = true;
    const patch = [start];
    for (const triangle of patch) {
      for (const [other, disagrees] of neighbours[triangle]) {
        if (seen[other]) continue;
        seen[other] = true;
        turned[other] = turned[triangle] !== disagrees;
        patch.push(other);
      }
    }
    if (2 * patch.filter((i) => turned[i]).length > patch.length) for (const i of patch) turned[i] = !turned[i];
  }
  return turned;
}

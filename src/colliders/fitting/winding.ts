/** Mends faces that are inside out, as a mirrored half of a model often is. */
import type { Vec3 } from '../../math/vec3.js';

type Corners = readonly [Vec3, Vec3, Vec3];

/** For each triangle, those across its edges, and whether the two disagree. An edge with more than two joins none. */
function neighboursOf(triangles: readonly Corners[]): (readonly [other: number, disagrees: boolean])[][] {
  const numbers = new Map<Vec3, number>();
  for (const corner of triangles.flat()) if (!numbers.has(corner)) numbers.set(corner, numbers.size);
  const users = new Map<number, { triangle: number; rising: boolean }[]>();
  triangles.forEach((corners, triangle) => {
    const [a, b, c] = corners.map((corner) => numbers.get(corner) ?? 0);
    if (a === b || b === c || c === a) return;
    for (const [from, to] of [
      [a, b],
      [b, c],
      [c, a],
    ]) {
      const edge = Math.min(from, to) * numbers.size + Math.max(from, to);
      const user = { triangle, rising: from < to };
      if (!users.get(edge)?.push(user)) users.set(edge, [user]);
    }
  });
  const neighbours = triangles.map((): [number, boolean][] => []);
  for (const [first, second, third] of users.values()) {
    if (!second || third) continue;
    // Two faces that agree run along their edge in opposite ways.
    const disagrees = first.rising === second.rising;
    neighbours[first.triangle].push([second.triangle, disagrees]);
    neighbours[second.triangle].push([first.triangle, disagrees]);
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

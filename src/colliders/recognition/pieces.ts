import { connectedGroups } from '../../models/connected-groups.js';
import { trianglesAtEdges } from '../triangle-edges.js';
import { thinDirections } from './polyhedron.js';
import { partOf, type Surface, type Triangle } from './surface.js';

/** The separate pieces of a surface. Solids that touch at a corner, an edge or a whole face are separate too. */
export function splitPieces(surface: Surface): Surface[] {
  if (surface.triangles.length === 0) return [surface];
  const atVertex = surface.points.map((): number[] => []);
  surface.triangles.forEach((triangle, number) => {
    for (const vertex of triangle) atVertex[vertex].push(number);
  });
  return connected(surface, atVertex).flatMap((island) => splitTouching(partOf(surface, island)));
}

/** How many edges have a triangle on one side only. */
export function openEdges(surface: Surface): number {
  return edgesOf(surface).filter((triangles) => triangles.length === 1).length;
}

/** Whether some edge has more than two triangles, as where a wall inside a solid meets its skin. */
export function hasInnerWalls(surface: Surface): boolean {
  return edgesOf(surface).some((triangles) => triangles.length > 2);
}

/** Where two solids meet, an edge has more than two triangles. A wall between them is a flat part with no vertex of its own. */
function splitTouching(island: Surface): Surface[] {
  const parts = connected(
    island,
    edgesOf(island).filter((triangles) => triangles.length === 2),
  );
  if (parts.length === 1) return [island];
  const isFlat = parts.map((part) => thinDirections(partOf(island, part)).length > 0);
  const solids = parts.filter((_, i) => !isFlat[i]);
  if (solids.length < 2 || new Set(solids.flat(2)).size < island.points.length) return [island];
  const walls = parts.filter((_, i) => isFlat[i]).flat();
  return solids.map((solid) => {
    const own = new Set(solid.flat());
    return partOf(island, [...solid, ...walls.filter((wall) => wall.every((vertex) => own.has(vertex)))]);
  });
}

function edgesOf({ points, triangles }: Surface): number[][] {
  return trianglesAtEdges(triangles, points.length);
}

/** The triangles whose numbers are in one list belong together. */
function connected({ triangles }: Surface, lists: readonly (readonly number[])[]): Triangle[][] {
  return connectedGroups(triangles, (link) => {
    for (const list of lists) for (const number of list) link(number, list[0]);
  });
}

/** How the corners, edges and faces of a polytope adjoin. Pieces with the same faces share one. */
import type { Polytope } from './polytope.js';

/** Where an edge's corners start among the vertices, and where the faces on its left and right start among the planes. */
export const enum Link {
  From = 0,
  To = 1,
  Left = 2,
  Right = 3,
  Size = 4,
}

export interface Adjacency {
  readonly links: Int32Array;
  /** For each corner, where those that it has an edge to start among the vertices. */
  readonly neighbours: readonly (readonly number[])[];
}

const known = new WeakMap<Polytope['faces'], Adjacency>();

export function adjacencyOf({ faces }: Polytope): Adjacency {
  return known.get(faces) ?? connect(faces);
}

/** Each edge runs one way round the face on its left, and the other way round the face on its right. */
function connect(faces: Polytope['faces']): Adjacency {
  const sides = faces.flatMap((corners, face) =>
    corners.map((from, i) => ({ from, to: corners[(i + 1) % corners.length], face })),
  );
  const faceAlong = new Map(sides.map(({ from, to, face }) => [`${from} ${to}`, face]));
  const links = sides
    .filter(({ from, to }) => from < to)
    .flatMap(({ from, to, face }) => [3 * from, 3 * to, 4 * face, 4 * (faceAlong.get(`${to} ${from}`) ?? face)]);
  const neighbours: number[][] = [];
  for (const { from, to } of sides) (neighbours[from] ??= []).push(3 * to);
  const adjacency = { links: Int32Array.from(links), neighbours };
  known.set(faces, adjacency);
  return adjacency;
}

import * as quat from '../../math/quat.js';
import * as vec3 from '../../math/vec3.js';
import type { Vec3 } from '../../math/vec3.js';
import { warning, type ColliderWarning, type PlacedShape, type Prefix } from '../collider.js';
import type { ModelMesh } from '../model.js';
import { corners, placeBox, recogniseBox } from './box.js';
import { concavity } from './hull-checks.js';
import { openEdges, splitPieces } from './pieces.js';
import { polyhedronOf, solidHull, thicknessFor, thinDirections, type Polyhedron } from './polyhedron.js';
import { recogniseCapsule, recogniseSphere } from './round-shapes.js';
import { surfaceOf, type Surface } from './surface.js';

export interface RecognisedPiece {
  readonly placed: PlacedShape;
  readonly explanation: string;
  /** For a hull. */
  readonly polyhedron?: Polyhedron;
}

export interface Recognised {
  readonly pieces: readonly RecognisedPiece[];
  readonly warnings: readonly ColliderWarning[];
}

const PRIMITIVES = {
  UBX: { noun: 'box', cure: 'Make it a box with six flat faces at right angles' },
  USP: { noun: 'sphere', cure: 'Make it an evenly scaled sphere of eight segments or more' },
  UCP: { noun: 'capsule', cure: 'Make it an evenly scaled capsule with round ends and eight segments or more' },
} as const;

type PrimitivePrefix = keyof typeof PRIMITIVES;

export function placeHull(points: readonly Vec3[]): PlacedShape {
  return { shape: { type: 'hull', points: points.flat() }, position: vec3.ZERO, rotation: quat.IDENTITY };
}

/** The shapes of one collision node. Each kind of warning is given once, however many pieces earn it. */
export function recogniseMesh(mesh: ModelMesh, prefix: Prefix, strict: boolean): Recognised {
  const surfaces = splitPieces(surfaceOf(mesh));
  const results = surfaces.map((surface) =>
    prefix === 'UCX' || prefix === 'MCDCX'
      ? asHull(mesh.name, surface)
      : asPrimitive(mesh.name, surface, prefix, strict),
  );
  const warnings = results.flatMap((result) => result.warnings);
  return {
    pieces: results.flatMap(({ pieces }, i) =>
      pieces.map((piece) =>
        results.length > 1
          ? { ...piece, explanation: `Piece ${i + 1} of ${results.length}. ${piece.explanation}` }
          : piece,
      ),
    ),
    warnings: [...new Set(warnings.map(({ code }) => code))].flatMap(
      (code) => warnings.find((w) => w.code === code) ?? [],
    ),
  };
}

function hullPiece(polyhedron: Polyhedron, explanation: string): RecognisedPiece {
  return { placed: placeHull(polyhedron.vertices), explanation, polyhedron };
}

function millimetres(metres: number): string {
  return `${Number((1000 * metres).toPrecision(3))} mm`;
}

function asHull(node: string, surface: Surface): Recognised {
  const hull = solidHull(surface);
  if (thinDirections(surface).length > 0) {
    const thickness = millimetres(thicknessFor(surface));
    return {
      pieces: [hullPiece(hull, `The hull of a flat mesh, thickened to ${thickness}.`)],
      warnings: [
        warning(
          'flat',
          node,
          `It is flat, so it was thickened to ${thickness}.`,
          'Extrude it to the thickness you want.',
        ),
      ],
    };
  }
  const warnings: ColliderWarning[] = [];
  const depth = concavity(surface, hull);
  if (depth > 0) {
    const reason = `It is concave: its hull fills a hollow ${millimetres(depth)} deep.`;
    warnings.push(warning('concave', node, reason, 'Split it into convex pieces.'));
  }
  const edges = openEdges(surface);
  if (edges > 0) {
    const reason = `It is open along ${edges} edges, which its hull closes.`;
    warnings.push(warning('open', node, reason, 'Fill the holes, and weld the vertices along seams.'));
  }
  if (recogniseBox(surface)?.sheared === false) {
    warnings.push(
      warning('could-be-box', node, 'It is a box, which is cheaper than a hull.', 'Give it the prefix UBX.'),
    );
  }
  return { pieces: [hullPiece(hull, 'The convex hull of its vertices.')], warnings };
}

function asPrimitive(node: string, surface: Surface, prefix: PrimitivePrefix, strict: boolean): Recognised {
  const { noun, cure } = PRIMITIVES[prefix];
  const mismatch = (reason: string): Recognised => ({
    pieces: strict ? [] : [hullPiece(solidHull(surface), `A hull, as the mesh is not a ${noun}.`)],
    warnings: [
      warning(
        `not-a-${noun}`,
        node,
        `It is not a ${noun}: ${reason}. It ${strict ? 'was dropped' : 'became a hull'}.`,
        `${cure}, or give it the prefix UCX.`,
      ),
    ],
  });
  if (thinDirections(surface).length > 0) return mismatch('it is flat');
  if (prefix === 'UBX') {
    return (
      asBox(node, surface) ??
      mismatch(`its ${surface.points.length} vertices do not make three pairs of parallel faces`)
    );
  }
  const verdict = prefix === 'USP' ? recogniseSphere(surface) : recogniseCapsule(surface);
  if (typeof verdict === 'string') return mismatch(verdict);
  return { pieces: [{ placed: verdict, explanation: `The true ${noun} through its vertices.` }], warnings: [] };
}

function asBox(node: string, surface: Surface): Recognised | null {
  const box = recogniseBox(surface);
  if (!box) return null;
  if (!box.sheared) {
    return {
      pieces: [{ placed: placeBox(box), explanation: 'The box between its three pairs of faces.' }],
      warnings: [],
    };
  }
  const reason = 'It is a sheared box, so it became the hull of its eight corners.';
  return {
    pieces: [hullPiece(polyhedronOf(corners(box)), 'The hull of the eight corners of a sheared box.')],
    warnings: [warning('not-a-box', node, reason, 'Take the uneven scale off its parents, or give it the prefix UCX.')],
  };
}

import { warning, type ColliderWarning, type PlacedShape, type Prefix } from '../collider.js';
import type { ModelMesh } from '../../models/model.js';
import { corners, placeBox, recogniseBox } from './box.js';
import { concavity } from './hull-checks.js';
import { stretchedPrimitive } from './node-space.js';
import { openEdges, splitPieces } from './pieces.js';
import { placeHull, polyhedronOf, solidHull, thicknessFor, thinDirections, type Polyhedron } from './polyhedron.js';
import { recogniseCapsule, recogniseSphere, type Verdict } from './round-shapes.js';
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
  UBX: { noun: 'box', recognise: squareBox, cure: 'Make it a box with six flat faces at right angles' },
  USP: {
    noun: 'sphere',
    recognise: recogniseSphere,
    cure: 'Make it an evenly scaled sphere of eight segments or more',
  },
  UCP: {
    noun: 'capsule',
    recognise: recogniseCapsule,
    cure: 'Make it an evenly scaled capsule with round ends and eight segments or more',
  },
} as const;

type PrimitivePrefix = keyof typeof PRIMITIVES;

/** The shapes of one collision node. Each kind of warning is given once, however many pieces earn it. */
export function recogniseMesh(mesh: ModelMesh, prefix: Prefix, strict: boolean): Recognised {
  const surfaces = splitPieces(surfaceOf(mesh));
  const results = surfaces.map((surface) =>
    prefix === 'UCX' || prefix === 'MCDCX' ? asHull(mesh, surface) : asPrimitive(mesh, surface, prefix, strict),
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

function asHull({ name: node, generated }: ModelMesh, surface: Surface): Recognised {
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
  if (!generated && recogniseBox(surface)?.sheared === false) {
    warnings.push(
      warning('could-be-box', node, 'It is a box, which is cheaper than a hull.', 'Give it the prefix UBX.'),
    );
  }
  return { pieces: [hullPiece(hull, 'The convex hull of its vertices.')], warnings };
}

function asPrimitive(mesh: ModelMesh, surface: Surface, prefix: PrimitivePrefix, strict: boolean): Recognised {
  const { noun, cure, recognise } = PRIMITIVES[prefix];
  const flat = thinDirections(surface).length > 0;
  const verdict = flat ? 'it is flat' : recognise(surface);
  if (typeof verdict !== 'string') {
    return { pieces: [{ placed: verdict, explanation: `The true ${noun} through its vertices.` }], warnings: [] };
  }
  const stretched = flat ? null : stretchedPrimitive(mesh, surface, recognise);
  if (stretched) {
    return {
      pieces: [{ placed: stretched, explanation: `A ${noun}, as its node's transform leaves it.` }],
      warnings: [],
    };
  }
  const box = prefix === 'UBX' && !flat ? recogniseBox(surface) : null;
  if (box) {
    const reason = 'It is a sheared box, so it became the hull of its eight corners.';
    return {
      pieces: [hullPiece(polyhedronOf(corners(box)), 'The hull of the eight corners of a sheared box.')],
      warnings: [warning('not-a-box', mesh.name, reason, 'Square its corners, or give it the prefix UCX.')],
    };
  }
  const reason = `It is not a ${noun}: ${verdict}. It ${strict ? 'was dropped' : 'became a hull'}.`;
  return {
    pieces: strict ? [] : [hullPiece(solidHull(surface), `A hull, as the mesh is not a ${noun}.`)],
    warnings: [warning(`not-a-${noun}`, mesh.name, reason, `${cure}, or give it the prefix UCX.`)],
  };
}

function squareBox(surface: Surface): Verdict {
  const box = recogniseBox(surface);
  if (box && !box.sheared) return placeBox(box);
  return `its ${surface.points.length} vertices do not make three pairs of parallel faces`;
}

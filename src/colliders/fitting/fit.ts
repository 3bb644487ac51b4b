import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { checkChoice, checkWholeNumber, MAX_MAGNITUDE, refuse } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import type { BoxShape, CapsuleShape, HullShape, SphereShape } from '../../physics/shape.js';
import { boxAlong, tightBox } from './boxes.js';
import type { Box } from './boxes.js';
import { capsuleVolume, tightCapsule, unrealCapsule } from './capsules.js';
import type { Capsule } from './capsules.js';
import { decompose } from './decomposition.js';
import { budgetedHull, CORNER_BEVELS, EDGE_BEVELS, edgeBevels, kDop } from './hulls.js';
import { FIT_KINDS } from './kinds.js';
import type { FitKind } from './kinds.js';
import { project } from './points.js';
import type { Points } from './points.js';
import type { Hull } from './quickhull.js';
import { centredSphere, ritterSphere, smallestSphere, unrealSphere } from './spheres.js';
import type { Sphere } from './spheres.js';
import { MIN_SIZE, solidHull } from './thickness.js';

export { FIT_KINDS, type FitKind } from './kinds.js';

export interface FitMesh {
  /** Flat x, y, z. */
  readonly positions: ArrayLike<number>;
  /** Three vertex numbers for each triangle. Only the decomposition reads them. */
  readonly indices?: ArrayLike<number>;
}

export interface FitOptions {
  /** The most corners that `hull`, or one piece of `decomposition`, may have: 8 to 256. Default 64. */
  readonly maxVertices?: number;
  /** The most pieces that `decomposition` may give: 1 to 256. Default 32. */
  readonly maxPieces?: number;
  /** Called with the share of the work that is done, rising to 1. */
  readonly onProgress?: (share: number) => void;
}

export interface FitPiece {
  readonly shape: BoxShape | SphereShape | CapsuleShape | HullShape;
  readonly position: Vec3;
  readonly rotation: Quat;
}

export interface Fit {
  readonly kind: FitKind;
  /** One piece, or several for a decomposition, in the space of the mesh. */
  readonly pieces: readonly FitPiece[];
  /** Of all the pieces, in m³. */
  readonly volume: number;
  /** Of the convex hull of the mesh, in m³. A flat mesh is thickened first, so this is never zero. */
  readonly hullVolume: number;
}

interface Measured extends FitPiece {
  readonly volume: number;
}

const DEFAULT_VERTICES = 64;
const DEFAULT_PIECES = 32;
/** A box always fits in the budget. */
const LEAST_VERTICES = 8;
const MAX_BUDGET = 256;
/** The shares of the work that are done once the hull is known, and once a decomposition's cuts are made. */
const HULL_DONE = 0.1;
const CUTS_DONE = 0.85;

/** Ritter's sphere depends on every vertex and its order, and a sphere needs no thickening, so these take `points`. */
const SINGLE_FITS: Record<
  Exclude<FitKind, 'decomposition'>,
  (hull: Hull, points: Points, budget: number) => Measured
> = {
  box: (hull) => boxPiece(boxAlong(hull.points)),
  obb: (hull) => boxPiece(tightBox(hull.points)),
  sphere: (_, points) => spherePiece(smallestSphere(points)),
  'sphere-ritter': (_, points) => spherePiece(ritterSphere(points)),
  'sphere-centred': (_, points) => spherePiece(centredSphere(points)),
  'sphere-unreal': (_, points) => spherePiece(unrealSphere(points)),
  capsule: (hull) => capsulePiece(tightCapsule(hull.points)),
  'capsule-unreal': (hull) => capsulePiece(unrealCapsule(hull.points)),
  kdop10x: (hull) => hullPiece(kDop(hull.points, edgeBevels(0))),
  kdop10y: (hull) => hullPiece(kDop(hull.points, edgeBevels(1))),
  kdop10z: (hull) => hullPiece(kDop(hull.points, edgeBevels(2))),
  kdop18: (hull) => hullPiece(kDop(hull.points, EDGE_BEVELS)),
  kdop26: (hull) => hullPiece(kDop(hull.points, [...EDGE_BEVELS, ...CORNER_BEVELS])),
  hull: (hull, _, budget) => hullPiece(budgetedHull(hull, budget)),
};

/** Fits a collider round a mesh. It runs to the end, so to cancel it, run it in a worker and end that. */
export function fit(kind: FitKind, mesh: FitMesh, options: FitOptions = {}): Fit {
  checkChoice('fit', kind, FIT_KINDS);
  const budget = checkWholeNumber('maxVertices', options.maxVertices ?? DEFAULT_VERTICES, LEAST_VERTICES, MAX_BUDGET);
  const maxPieces = checkWholeNumber('maxPieces', options.maxPieces ?? DEFAULT_PIECES, 1, MAX_BUDGET);
  const positions = checkPositions(mesh.positions);
  const report = (share: number): void => options.onProgress?.(share);

  // Working about the middle keeps the digits of a model that is far from the origin.
  const middle = boxAlong(positions).centre;
  const points = project(positions, middle);
  const hull = solidHull(points);
  report(HULL_DONE);

  let pieces: Measured[];
  if (kind !== 'decomposition') pieces = [SINGLE_FITS[kind](hull, points, budget)];
  else {
    const indices = checkIndices(mesh.indices ?? [], points.length / 3);
    const onCut = (share: number): void => report(HULL_DONE + share * (CUTS_DONE - HULL_DONE));
    const hulls = indices.length > 0 ? decompose(points, indices, maxPieces, onCut) : [hull];
    pieces = hulls.map((piece, i) => {
      report(CUTS_DONE + ((1 - CUTS_DONE) * (i + 0.5)) / hulls.length);
      return hullPiece(budgetedHull(piece, budget));
    });
  }
  report(1);
  return {
    kind,
    pieces: pieces.map(({ shape, position, rotation }) => ({ shape, position: vec3.add(position, middle), rotation })),
    volume: pieces.reduce((sum, { volume }) => sum + volume, 0),
    hullVolume: hull.volume,
  };
}

function boxPiece({ centre, axes, halfExtents, volume }: Box): Measured {
  return { shape: { type: 'box', halfExtents }, position: centre, rotation: quat.fromBasis(...axes), volume };
}

function spherePiece(sphere: Sphere): Measured {
  const radius = Math.max(sphere.radius, MIN_SIZE);
  const volume = capsuleVolume({ radius, halfHeight: 0 });
  return { shape: { type: 'sphere', radius }, position: sphere.centre, rotation: quat.IDENTITY, volume };
}

function capsulePiece({ centre, axis, radius, halfHeight }: Capsule): Measured {
  const shape: CapsuleShape = { type: 'capsule', radius, halfHeight: Math.max(halfHeight, MIN_SIZE) };
  const rotation = quat.layYAlong(axis);
  return { shape, position: centre, rotation, volume: capsuleVolume(shape) };
}

function hullPiece({ points, volume }: Hull): Measured {
  const position = boxAlong(points).centre;
  return { shape: { type: 'hull', points: [...project(points, position)] }, position, rotation: quat.IDENTITY, volume };
}

function checkPositions(values: ArrayLike<number>): Points {
  if (!(values.length > 0 && values.length % 3 === 0)) {
    throw new InputError(
      `positions must be three numbers for each of one or more vertices, not ${values.length} in all`,
    );
  }
  const positions = new Float64Array(values);
  for (let i = 0; i < positions.length; i++) {
    if (!(Math.abs(positions[i]) <= MAX_MAGNITUDE)) {
      refuse(`positions[${i}]`, `a number within ±${MAX_MAGNITUDE.toExponential()}`, values[i]);
    }
  }
  return positions;
}

function checkIndices(indices: ArrayLike<number>, vertices: number): ArrayLike<number> {
  if (indices.length % 3 !== 0) {
    throw new InputError(`indices must be three for each triangle, not ${indices.length} in all`);
  }
  for (let i = 0; i < indices.length; i++) {
    if (!(Number.isInteger(indices[i]) && indices[i] >= 0 && indices[i] < vertices)) {
      refuse(`indices[${i}]`, `a vertex number from 0 to ${vertices - 1}`, indices[i]);
    }
  }
  return indices;
}

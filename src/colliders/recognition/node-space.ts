import * as mat3 from '../../core/math/mat3.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { PlacedShape } from '../collider.js';
import { greatestFactor } from '../../models/affine.js';
import type { ModelMesh } from '../../models/model.js';
import { roundCorners } from '../scaling/round-hull.js';
import { boxOrHull } from '../scaling/scaled-shape.js';
import { placeHull, thinDirections } from './polyhedron.js';
import type { Verdict } from './round-shapes.js';
import { measured, type Surface } from './surface.js';

/** A primitive that is true in its node's own space, carried to the model's; or `null`. */
export function stretchedPrimitive(
  { transform }: ModelMesh,
  surface: Surface,
  recognise: (surface: Surface) => Verdict,
): PlacedShape | null {
  if (!transform) return null;
  // The greatest factor is left on the points, so that tolerances in metres keep their meaning.
  const factor = greatestFactor(transform);
  const toModel = mat3.scale(transform.linear, 1 / factor);
  const toNode = mat3.inverse(toModel);
  const points = surface.points.map((point) => mat3.apply(toNode, vec3.sub(point, transform.offset)));
  const local = measured(points, surface.triangles, surface.quantum);
  if (!Number.isFinite(local.size) || thinDirections(local).length > 0) return null;
  const verdict = recognise(local);
  if (typeof verdict === 'string') return null;

  const { shape, position, rotation } = verdict;
  const centre = vec3.add(transform.offset, mat3.apply(toModel, position));
  const carry = (v: Vec3): Vec3 => mat3.apply(toModel, quat.rotate(rotation, v));
  if (shape.type === 'box')
    return boxOrHull(
      centre,
      vec3.AXES.map((axis, i) => carry(vec3.scale(axis, shape.halfExtents[i]))),
    );
  if (shape.type !== 'sphere' && shape.type !== 'capsule') return null;
  const corners = roundCorners(shape.radius, shape.type === 'capsule' ? shape.halfHeight : 0);
  return placeHull(corners.map((corner) => vec3.add(centre, carry(corner))));
}

import * as mat3 from '../core/math/mat3.js';
import type { Mat3 } from '../core/math/mat3.js';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { convexHull } from './convex-hull.js';
import { heightFieldMesh } from './height-field.js';
import { inertiaOfMoment, meshProperties, shellProperties } from './mesh-mass.js';
import type { MassProperties } from './mesh-mass.js';
import type { CapsuleShape, CompoundShape, HullShape, Shape } from './shape.js';

export type { MassProperties };

/** As a share of the trace. A principal moment that is smaller is a zero with rounding on it. */
export const LOCKED_MOMENT = 1e-14;

const known = new WeakMap<Shape, MassProperties>();

/** Worked out once for a checked shape, which many bodies may share. */
export function massProperties(shape: Shape): MassProperties {
  const properties = known.get(shape) ?? integrate(shape);
  if (Object.isFrozen(shape)) known.set(shape, properties);
  return properties;
}

/** The pseudo-inverse: zero about a principal axis whose moment is zero, which locks that axis. */
export function inverseInertia(inertia: Mat3): Mat3 {
  const { values, rotation } = mat3.principalAxes(inertia);
  const least = LOCKED_MOMENT * mat3.trace(inertia);
  if (values.every((moment) => moment > least)) return mat3.inverse(inertia);
  const [x, y, z] = values.map((moment) => (moment > least ? 1 / moment : 0));
  return mat3.rotateTensor(mat3.diagonal([x, y, z]), rotation);
}

function integrate(shape: Shape): MassProperties {
  switch (shape.type) {
    case 'sphere': {
      const r = shape.radius;
      const moment = (shape.hollow ? 2 / 3 : 2 / 5) * r * r;
      return centered((4 / 3) * Math.PI * r * r * r, [moment, moment, moment]);
    }
    case 'box': {
      const [x, y, z] = shape.halfExtents;
      const box = centered(8 * x * y * z, [(y * y + z * z) / 3, (x * x + z * z) / 3, (x * x + y * y) / 3]);
      return box.volume > 0 ? box : { ...box, area: 4 * (x * y + y * z + z * x) };
    }
    case 'cylinder': {
      const { radius: r, halfHeight: h } = shape;
      const across = (r * r) / 4 + (h * h) / 3;
      return centered(2 * Math.PI * r * r * h, [across, (r * r) / 2, across]);
    }
    case 'capsule':
      return capsuleProperties(shape);
    case 'hull':
      return hullProperties(shape);
    case 'compound':
      return shape.children.length > 0 ? compoundProperties(shape) : centered(0, [1, 1, 1]);
    case 'mesh':
      return meshProperties(shape);
    case 'heightField':
      return meshProperties(heightFieldMesh(shape));
  }
}

function centered(volume: number, moments: Vec3): MassProperties {
  return { volume, center: vec3.ZERO, unitInertia: mat3.diagonal(moments) };
}

/** A cylinder and two half balls, whose centres of mass lie 3r/8 beyond its ends. */
function capsuleProperties({ radius: r, halfHeight: h }: CapsuleShape): MassProperties {
  const cylinder = 2 * Math.PI * r * r * h;
  const caps = (4 / 3) * Math.PI * r * r * r;
  const volume = cylinder + caps;
  const along = (cylinder / 2 + (2 / 5) * caps) * r * r;
  const across = cylinder * ((r * r) / 4 + (h * h) / 3) + caps * ((2 / 5) * r * r + h * h + (3 / 4) * h * r);
  return centered(volume, [across / volume, along / volume, across / volume]);
}

/** Tetrahedra from one corner to every face. About its centre, a tetrahedron has C = Σ d dᵀ / 20 over its corners. */
function hullProperties(shape: HullShape): MassProperties {
  const { vertices, faces } = convexHull(shape);
  if (faces.length <= 2) {
    const indices = faces[0].slice(2).flatMap((last, i) => [faces[0][0], faces[0][i + 1], last]);
    return shellProperties({ type: 'mesh', positions: vertices.flat(), indices });
  }
  const tetrahedra = faces.flatMap((face) =>
    face.slice(2).map((last, i): MassProperties => {
      const corners = [vertices[0], vertices[face[0]], vertices[face[i + 1]], vertices[last]];
      const [a, b, c] = corners.slice(1).map((corner) => vec3.sub(corner, corners[0]));
      const center = vec3.scale(corners.reduce(vec3.add), 1 / 4);
      const moment = corners
        .map((corner) => vec3.sub(corner, center))
        .reduce((sum, d) => mat3.addScaled(sum, mat3.outer(d, d), 1 / 20), mat3.diagonal(vec3.ZERO));
      return { volume: vec3.dot(a, vec3.cross(b, c)) / 6, center, unitInertia: inertiaOfMoment(moment) };
    }),
  );
  return combineMasses(tetrahedra);
}

/** A trigger part weighs nothing, unless there are no others. */
function compoundProperties(shape: CompoundShape): MassProperties {
  const solid = shape.children.filter((child) => !child.trigger);
  return combineMasses(
    (solid.length > 0 ? solid : shape.children).map(
      ({ shape: child, position = vec3.ZERO, rotation = quat.IDENTITY }) => {
        const { volume, center, unitInertia } = massProperties(child);
        return {
          volume,
          center: vec3.add(position, quat.rotate(rotation, center)),
          unitInertia: mat3.rotateTensor(unitInertia, rotation),
        };
      },
    ),
  );
}

/** The parallel axis theorem. */
export function combineMasses(parts: readonly MassProperties[]): MassProperties {
  const volume = parts.reduce((sum, part) => sum + part.volume, 0);
  const area = parts.reduce((sum, part) => sum + (part.area ?? 0), 0);
  const share = (part: MassProperties): number => (volume > 0 ? part.volume / volume : (part.area ?? 0) / area);
  const center = parts.reduce((sum, part) => vec3.addScaled(sum, part.center, share(part)), vec3.ZERO);
  const unitInertia = parts.reduce((sum, part) => {
    const offset = vec3.sub(part.center, center);
    const aboutCenter = mat3.addScaled(part.unitInertia, inertiaOfMoment(mat3.outer(offset, offset)), 1);
    return mat3.addScaled(sum, aboutCenter, share(part));
  }, mat3.diagonal(vec3.ZERO));
  return volume > 0 ? { volume, center, unitInertia } : { volume, area, center, unitInertia };
}

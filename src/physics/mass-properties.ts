import * as mat3 from '../core/math/mat3.js';
import type { Mat3 } from '../core/math/mat3.js';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { convexHull } from './convex-hull.js';
import { InputError } from '../core/input-error.js';
import type { CapsuleShape, CompoundShape, HullShape, Shape } from './shape.js';

/** How a shape of even density spreads its mass. */
export interface MassProperties {
  readonly volume: number;
  readonly center: Vec3;
  /** The inertia tensor about `center`, for each kilogram. */
  readonly unitInertia: Mat3;
}

export function massProperties(shape: Shape): MassProperties {
  switch (shape.type) {
    case 'sphere': {
      const r = shape.radius;
      const moment = (shape.hollow ? 2 / 3 : 2 / 5) * r * r;
      return centered((4 / 3) * Math.PI * r * r * r, [moment, moment, moment]);
    }
    case 'box': {
      const [x, y, z] = shape.halfExtents;
      return centered(8 * x * y * z, [(y * y + z * z) / 3, (x * x + z * z) / 3, (x * x + y * y) / 3]);
    }
    case 'capsule':
      return capsuleProperties(shape);
    case 'hull':
      return hullProperties(shape);
    case 'compound':
      return compoundProperties(shape);
    case 'mesh':
      throw new InputError(
        'shape is or holds a mesh, so motion must be static or kinematic; use hulls for a dynamic body',
      );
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

/** The inertia that goes with a second moment C = mean of r rᵀ: trace(C) 1 - C. */
function inertiaOfMoment(moment: Mat3): Mat3 {
  const trace = mat3.trace(moment);
  return mat3.addScaled(mat3.diagonal([trace, trace, trace]), moment, -1);
}

/** Tetrahedra from one corner to every face. About its centre, a tetrahedron has C = Σ d dᵀ / 20 over its corners. */
function hullProperties(shape: HullShape): MassProperties {
  const { vertices, faces } = convexHull(shape);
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
  return combine(tetrahedra);
}

function compoundProperties(shape: CompoundShape): MassProperties {
  return combine(
    shape.children.map(({ shape: child, position = vec3.ZERO, rotation = quat.IDENTITY }) => {
      const { volume, center, unitInertia } = massProperties(child);
      return {
        volume,
        center: vec3.add(position, quat.rotate(rotation, center)),
        unitInertia: mat3.rotateTensor(unitInertia, rotation),
      };
    }),
  );
}

/** The parallel axis theorem. */
function combine(parts: readonly MassProperties[]): MassProperties {
  const volume = parts.reduce((sum, part) => sum + part.volume, 0);
  const center = parts.reduce((sum, part) => vec3.addScaled(sum, part.center, part.volume / volume), vec3.ZERO);
  const unitInertia = parts.reduce((sum, part) => {
    const offset = vec3.sub(part.center, center);
    const aboutCenter = mat3.addScaled(part.unitInertia, inertiaOfMoment(mat3.outer(offset, offset)), 1);
    return mat3.addScaled(sum, aboutCenter, part.volume / volume);
  }, mat3.diagonal(vec3.ZERO));
  return { volume, center, unitInertia };
}

/** Mass properties as Babylon has them: principal moments for each kilogram, where a 0 means infinite. */
import { MAX_MAGNITUDE } from '../../core/checks.js';
import * as mat3 from '../../core/math/mat3.js';
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { combineMasses, massProperties } from '../../physics/mass-properties.js';
import type { MassOptions } from '../../physics/world.js';
import type { PlacedShape } from './shape-geometry.js';

export interface BodyMass {
  readonly mass: number;
  readonly centerOfMass: Vec3;
  readonly inertia: Vec3;
  readonly inertiaOrientation: Quat;
}

/** Havok's, for a body with no shape. */
export const UNIT_MASS: BodyMass = {
  mass: 1,
  centerOfMass: vec3.ZERO,
  inertia: [1, 1, 1],
  inertiaOrientation: quat.IDENTITY,
};
/** In metres: a flat shape weighs as a sheet this thick. */
const FLAT_THICKNESS = 1e-3;
/**
 * Products of inertia under this share of the least moment are rounding. In a round hull they would choose the principal
 * axes, about which an inertia that is given later is meant.
 */
const UPRIGHT = 1e-4;

export function shapeMass(leaves: readonly (PlacedShape & { readonly density: number })[]): BodyMass {
  // Masses stand in for volumes, as the parts differ in density.
  const parts = leaves.map(({ shape, position, rotation, density }) => {
    const { volume, area = 0, center, unitInertia } = massProperties(shape);
    return {
      volume: density * (volume || area * FLAT_THICKNESS),
      center: vec3.add(position, quat.rotate(rotation, center)),
      unitInertia: mat3.rotateTensor(unitInertia, rotation),
    };
  });
  if (!parts.some(({ volume }) => volume > 0)) return parts.length > 0 ? { ...UNIT_MASS, mass: 0 } : UNIT_MASS;
  const { volume: mass, center, unitInertia } = combineMasses(parts);
  const [xx, xy, xz, , yy, yz, , , zz] = unitInertia;
  const isUpright = Math.max(Math.abs(xy), Math.abs(xz), Math.abs(yz)) <= UPRIGHT * Math.min(xx, yy, zz);
  if (isUpright) return { mass, centerOfMass: center, inertia: [xx, yy, zz], inertiaOrientation: quat.IDENTITY };
  const { values, rotation } = mat3.principalAxes(unitInertia);
  return { mass, centerOfMass: center, inertia: values, inertiaOrientation: rotation };
}

/** As on Havok, nothing moves a dynamic body of mass 0, and it turns as if its mass were 1. */
export function massOptions({ mass, centerOfMass, inertia, inertiaOrientation }: BodyMass): MassOptions {
  const moments = mat3.diagonal(vec3.scale(inertia, Math.min(mass || 1, MAX_MAGNITUDE / Math.max(1, ...inertia) / 2)));
  return {
    mass: Math.min(mass, MAX_MAGNITUDE) || Infinity,
    centerOfMass,
    inertia: mat3.rotateTensor(moments, inertiaOrientation),
  };
}

/** A model from the collider workshop, as the driving scene takes it. */
import type { ColliderSet } from '../../colliders/collider.js';
import { joinTriangles, placeTriangles, shapeTriangles } from '../../colliders/export/shape-triangles.js';
import type { Triangles } from '../../colliders/export/shape-triangles.js';
import { objectionToMoving } from '../../colliders/movable.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { InputError } from '../../core/input-error.js';
import type { CompoundChild } from '../../physics/shape.js';
import { surfaceBounds } from '../bounds.js';

export type ModelRole = 'prop' | 'ground';

/** Plain data. The middle of the model's base is at the origin. */
export interface TrackModel {
  readonly role: ModelRole;
  readonly name: string;
  readonly size: Vec3;
  /** What a prop collides with. Ground has none. */
  readonly colliders: readonly CompoundChild[];
  /** What is drawn, and of ground also what is ridden. */
  readonly triangles: Triangles;
}

/** Of the longest side, in metres. A smaller prop cannot be seen; larger ground is past Havok's single precision. */
const SIZES = { prop: { min: 0.1, max: 100 }, ground: { min: 0.1, max: 4000 } } as const;
/** More would stall the page while it builds the scene. */
const MAX_TRIANGLES = 500_000;
/** Facets round a sphere or a capsule that is ridden: they stray by under 0.5% of its radius. */
const RIDDEN_SEGMENTS = 48;

/**
 * Refuses a model that does not suit the role. Ground is ridden on its colliders, whichever they are, and with none on
 * its own triangles.
 */
export function packModel(role: ModelRole, name: string, { colliders: solid, renderMeshes }: ColliderSet): TrackModel {
  const refuse = (cause: string): never => {
    throw new InputError(`${name}: ${cause}`);
  };
  const objection = role === 'prop' && objectionToMoving(solid);
  if (objection) refuse(objection);
  const solidMeshes = solid.map((collider) => shapeTriangles(collider, RIDDEN_SEGMENTS));
  const showsColliders = role === 'ground' ? solid.length > 0 : renderMeshes.length === 0;
  const triangles = joinTriangles(showsColliders ? solidMeshes : renderMeshes);
  if (triangles.indices.length / 3 > MAX_TRIANGLES) {
    refuse(`the driving scene takes at most ${MAX_TRIANGLES.toLocaleString('en')} triangles.`);
  }

  const { min, max } = surfaceBounds(solid.length > 0 ? solidMeshes : renderMeshes);
  const size = vec3.sub(max, min);
  const [longest, limits] = [Math.max(...size), SIZES[role]];
  if (!(longest >= limits.min && longest <= limits.max)) {
    const measured = Number(longest.toPrecision(3));
    refuse(`as ${role} it must be ${limits.min} to ${limits.max} m long, but is ${measured} m. Scale it first.`);
  }
  const shift: Vec3 = [-(min[0] + max[0]) / 2, -min[1], -(min[2] + max[2]) / 2];
  const moved = solid.map(({ shape, position, rotation }) => ({
    shape,
    position: vec3.add(position, shift),
    rotation,
  }));
  return { role, name, size, colliders: role === 'prop' ? moved : [], triangles: placeTriangles(triangles, shift) };
}

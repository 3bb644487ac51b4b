/** Props that start inside one another each touch all the rest, so a small file could ask for a million contacts. */
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { BodyOptions } from '../physics/world.js';
import type { BoxShape, CapsuleShape, SphereShape } from '../physics/shape.js';

interface Prop extends Pick<BodyOptions, 'motion' | 'rotation'> {
  readonly shape: BoxShape | CapsuleShape | SphereShape;
  readonly position: Vec3;
}

/** A solid block of 1,000 crates has about half as many. */
export const MAX_PROP_PAIRS = 20_000;

/** Along X, Y and Z, of a box that holds the prop as it is turned. */
function reachOf({ shape, rotation = [0, 0, 0, 1] }: Prop): Vec3 {
  if (shape.type === 'sphere') return [shape.radius, shape.radius, shape.radius];
  const half = shape.type === 'box' ? shape.halfExtents : [shape.radius, shape.radius + shape.halfHeight, shape.radius];
  const edges = vec3.AXES.map((axis, i) => quat.rotate(quat.normalize(rotation), vec3.scale(axis, half[i])));
  const along = (axis: number): number => edges.reduce((sum, edge) => sum + Math.abs(edge[axis]), 0);
  return [along(0), along(1), along(2)];
}

/** The pairs whose boxes meet at the start, other than those of two fixed props. */
export function countPropPairs(props: readonly Prop[]): number {
  const reaches = props.map(reachOf);
  const meet = (i: number, j: number, axis: number): boolean =>
    Math.abs(props[i].position[axis] - props[j].position[axis]) <= reaches[i][axis] + reaches[j][axis];
  let pairs = 0;
  for (let i = 0; i < props.length; i++) {
    for (let j = 0; j < i; j++) {
      const bothFixed = [i, j].every((k) => (props[k].motion ?? 'dynamic') !== 'dynamic');
      if (!bothFixed && meet(i, j, 0) && meet(i, j, 1) && meet(i, j, 2)) pairs++;
    }
  }
  return pairs;
}

import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { PhysicsShapeContainer } from '@babylonjs/core/Physics/v2/physicsShape.js';
import type { PhysicsShape } from '@babylonjs/core/Physics/v2/physicsShape.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { boundsOf } from '../../core/math/bounds.js';
import type { Pose } from '../../core/math/pose.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';

/** Havok builds a container's tree anew for each child that is added, so more than these are shared among several. */
const CONTAINER_SIZE = 256;

export interface Member extends Partial<Pose> {
  readonly physics: PhysicsShape;
}

/** The first holds all the members, through the others if there are any. */
export function createContainers(members: readonly Member[], scene: Scene): PhysicsShapeContainer[] {
  const inner = members.length > CONTAINER_SIZE ? neighbourhoods(members).map((group) => contain(group, scene)) : [];
  return [contain(inner.length > 0 ? inner.map((physics) => ({ physics })) : members, scene), ...inner];
}

function contain(members: readonly Member[], scene: Scene): PhysicsShapeContainer {
  const container = new PhysicsShapeContainer(scene);
  for (const { physics, position = vec3.ZERO, rotation = quat.IDENTITY } of members)
    container.addChild(physics, new Vector3(...position), new Quaternion(...rotation));
  return container;
}

/** Halves the members across their widest spread, until each group fits in a container. */
function neighbourhoods(members: readonly Member[]): (readonly Member[])[] {
  if (members.length <= CONTAINER_SIZE) return [members];
  const { min, max } = boundsOf(members.map(({ position = vec3.ZERO }) => position));
  const spread = vec3.sub(max, min);
  const axis = spread.indexOf(Math.max(...spread));
  const along = ({ position = vec3.ZERO }: Member): number => position[axis];
  const sorted = members.toSorted((a, b) => along(a) - along(b));
  const half = sorted.length >> 1;
  return [sorted.slice(0, half), sorted.slice(half)].flatMap(neighbourhoods);
}

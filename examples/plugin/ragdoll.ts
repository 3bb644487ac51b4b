import { Bone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { PhysicsConstraintType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { Ragdoll } from '@babylonjs/core/Physics/v2/ragdoll.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { paint } from './parts.js';

const { BALL_AND_SOCKET: BALL, HINGE } = PhysicsConstraintType;

/** Each bone's parent and its place on that, and the box that runs up or down from it. */
const BONES = [
  { bone: 'hips', parent: '', x: 0, y: 0, width: 0.5, length: 0.3, joint: BALL },
  { bone: 'chest', parent: 'hips', x: 0, y: 0.32, width: 0.55, length: 0.5, joint: HINGE },
  { bone: 'head', parent: 'chest', x: 0, y: 0.55, width: 0.3, length: 0.32, joint: BALL },
  ...[-1, 1].flatMap((side) => [
    { bone: `arm ${side}`, parent: 'chest', x: 0.4 * side, y: 0.5, width: 0.16, length: -0.4, joint: BALL },
    { bone: `forearm ${side}`, parent: `arm ${side}`, x: 0, y: -0.42, width: 0.14, length: -0.4, joint: HINGE },
    { bone: `thigh ${side}`, parent: 'hips', x: 0.15 * side, y: -0.02, width: 0.2, length: -0.5, joint: BALL },
    { bone: `shin ${side}`, parent: `thigh ${side}`, x: 0, y: -0.52, width: 0.18, length: -0.5, joint: HINGE },
  ]),
];

export function addRagdoll(scene: Scene, at: Vector3): void {
  const skeleton = new Skeleton('figure', 'figure', scene);
  const bones = new Map<string, Bone>();
  for (const { bone, parent, x, y } of BONES) {
    const place = parent ? Matrix.Translation(x, y, 0) : Matrix.Translation(at.x, at.y, at.z);
    bones.set(bone, new Bone(bone, skeleton, bones.get(parent), place));
  }
  const boxes = BONES.map(({ bone, width, length, joint }) => ({
    bone,
    width,
    height: Math.abs(length),
    depth: 0.22,
    boxOffset: length / 2,
    joint,
  }));
  const ragdoll = new Ragdoll(skeleton, new TransformNode('figure', scene), boxes);
  boxes.forEach(
    (box, i) => (paint(CreateBox(box.bone, box, scene), '#e8c39e').parent = ragdoll.getAggregate(i).transformNode),
  );
  ragdoll.ragdoll();
}

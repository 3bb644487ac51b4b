/** A body for a model's root. Babylon takes a body's turn from the node's matrix, which mirrors and shears mislead. */
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { HostPhysics } from './host-physics.js';

/** How far a quaternion's length may be from 1 by the rounding of Babylon's single-precision matrices, with room. */
const UNIT_SLACK = 1e-5;

/** What Babylon makes of a sheared matrix is no unit quaternion, and Havok would distort the shapes by it. */
export function isSheared(node: TransformNode): boolean {
  node.computeWorldMatrix(true);
  return Math.abs(node.absoluteRotationQuaternion.length() - 1) > UNIT_SLACK;
}

/**
 * Babylon reads any mirror as one in Y, and after a step writes the body's turn back beside the node's own scaling. A
 * glTF's root is mirrored in Z, and would flip over. So the node is given the same matrix in Babylon's terms.
 */
function restateMirror(node: TransformNode): void {
  if (node.scaling.asArray().every((factor) => factor > 0)) return;
  const rotation = (node.rotationQuaternion ??= node.rotation.toQuaternion());
  Matrix.Compose(node.scaling, rotation, Vector3.Zero()).decompose(node.scaling, rotation);
  node.computeWorldMatrix(true);
}

/** Gives the body its node's turn at unit length. Babylon places a body only from a node, so one stands in. */
function straighten({ scene, plugin }: HostPhysics, body: PhysicsBody): void {
  const standIn = new TransformNode('collider pose', scene);
  standIn.position.copyFrom(body.transformNode.absolutePosition);
  standIn.rotationQuaternion = body.transformNode.absoluteRotationQuaternion.normalizeToNew();
  body.disablePreStep = false;
  plugin.setPhysicsBodyTransformation(body, standIn);
  body.disablePreStep = true;
  standIn.dispose();
}

export function addModelBody(physics: HostPhysics, root: TransformNode, motion: PhysicsMotionType): PhysicsBody {
  if (motion !== PhysicsMotionType.STATIC) restateMirror(root);
  const body = new PhysicsBody(root, motion, false, physics.scene);
  if (isSheared(root)) straighten(physics, body);
  return body;
}

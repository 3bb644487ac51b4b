/** Between a body's pose, as seven numbers, and its node or thin instance. */
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import * as quat from '../../core/math/quat.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Pose } from '../../physics/world.js';
import { fromQuaternion, fromVector3 } from '../vectors.js';
import { isZero } from './havok-arguments.js';

/** A pose as a node gives it. */
export interface NodePose extends Pose {
  /** As a share, how far it may be from the pose that was written to the node. */
  readonly rounding: number;
  /** Of a thin instance, unless it is 1. */
  readonly scale: Vec3 | null;
}

/** Of Babylon's matrices, which hold single precision, and of a node's own numbers. */
const MATRIX_ROUNDING = 1e-6;
const NUMBER_ROUNDING = 1e-14;

const [matrix, inverse] = [new Matrix(), new Matrix()];
const [position, scaling, rotation] = [new Vector3(), new Vector3(), new Quaternion()];

export function instanceMatrices(node: TransformNode): Float32Array | null {
  return (node as Mesh)._thinInstanceDataStorage?.matrixData ?? null;
}

export function readInstancePose(matrices: Float32Array, index: number): NodePose {
  Matrix.FromArrayToRef(matrices, 16 * index, matrix).decompose(scaling, rotation, position);
  const scale = fromVector3(scaling);
  const isScaled = scale.some((factor) => Math.abs(factor - 1) > 10 * MATRIX_ROUNDING);
  return {
    position: fromVector3(position),
    rotation: fromQuaternion(rotation),
    rounding: MATRIX_ROUNDING,
    scale: isScaled ? scale : null,
  };
}

export function readNodePose(node: TransformNode): NodePose {
  if (isPlain(node)) {
    const given = node.rotationQuaternion ?? node.rotation.toQuaternion();
    const turn = isZero(given) ? quat.IDENTITY : fromQuaternion(given);
    return { position: fromVector3(node.position), rotation: turn, rounding: NUMBER_ROUNDING, scale: null };
  }
  node.computeWorldMatrix(true);
  const turn = fromQuaternion(node.absoluteRotationQuaternion);
  return { position: fromVector3(node.absolutePosition), rotation: turn, rounding: MATRIX_ROUNDING, scale: null };
}

export function writeInstancePose(matrices: Float32Array, index: number, pose: Float64Array, scale: Vec3 | null): void {
  const at = 16 * index;
  const x = pose[3];
  const y = pose[4];
  const z = pose[5];
  const w = pose[6];
  matrices[at] = 1 - 2 * (y * y + z * z);
  matrices[at + 1] = 2 * (x * y + z * w);
  matrices[at + 2] = 2 * (x * z - y * w);
  matrices[at + 4] = 2 * (x * y - z * w);
  matrices[at + 5] = 1 - 2 * (x * x + z * z);
  matrices[at + 6] = 2 * (y * z + x * w);
  matrices[at + 8] = 2 * (x * z + y * w);
  matrices[at + 9] = 2 * (y * z - x * w);
  matrices[at + 10] = 1 - 2 * (x * x + y * y);
  matrices[at + 12] = pose[0];
  matrices[at + 13] = pose[1];
  matrices[at + 14] = pose[2];
  matrices[at + 15] = 1;
  if (scale) for (let i = 0; i < 12; i++) matrices[at + i] *= scale[i >> 2];
}

/** The node keeps its scaling. One that is already in place is left alone, and so needs no new matrix. */
export function writeNodePose(node: TransformNode, pose: Float64Array): void {
  position.set(pose[0], pose[1], pose[2]);
  rotation.set(pose[3], pose[4], pose[5], pose[6]);
  if (!isPlain(node)) intoParentSpace(node);
  if (!node.position.equals(position)) node.position.copyFrom(position);
  if (!node.rotationQuaternion) rotation.toEulerAnglesToRef(node.rotation);
  else if (!node.rotationQuaternion.equals(rotation)) node.rotationQuaternion.copyFrom(rotation);
}

/** Whether a node's own numbers are just those of `pose`. */
export function holdsPose(node: TransformNode, pose: Float64Array): boolean {
  const { position: own, rotationQuaternion: turn } = node;
  if (!turn || !isPlain(node) || !own.equalsToFloats(pose[0], pose[1], pose[2])) return false;
  return turn.equalsToFloats(pose[3], pose[4], pose[5], pose[6]);
}

/** Whether a node's own position and rotation are its body's. */
function isPlain({ parent, scaling: { x, y, z } }: TransformNode): boolean {
  return !parent && x > 0 && y > 0 && z > 0;
}

/**
 * Babylon takes a mirror in a world matrix for one along Y, and folds the difference into the body's rotation. The
 * node's own rotation is what is left when its own mirrors are taken out again.
 */
function intoParentSpace(node: TransformNode): void {
  const { parent, scaling: own } = node;
  const parentMatrix = parent?.computeWorldMatrix(true) ?? Matrix.IdentityReadOnly;
  const isMirrored = parentMatrix.determinant() * own.x * own.y * own.z < 0;
  scaling.set(1, isMirrored ? -1 : 1, 1);
  Matrix.ComposeToRef(scaling, rotation, position, matrix).multiplyToRef(parentMatrix.invertToRef(inverse), matrix);
  Matrix.ScalingToRef(own.x < 0 ? -1 : 1, own.y < 0 ? -1 : 1, own.z < 0 ? -1 : 1, inverse).multiplyToRef(
    matrix,
    matrix,
  );
  matrix.decompose(scaling, rotation, position);
  rotation.normalize();
}

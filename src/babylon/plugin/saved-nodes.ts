/**
 * A node's own numbers, where they cannot be worked out from its body's pose: a parent's matrix rounds them, and the game
 * may have moved the node since the last step. A game adds to those very numbers, and a prestep hands the sum to the body.
 */
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { sameData } from '../../physics/same-data.js';
import type { BodySet } from './body-set.js';
import { holdsPose, instanceMatrices, readNodePose } from './node-poses.js';
import type { PoseTable } from './pose-table.js';

export interface SavedNode {
  /** Of its body, or of the first instance. */
  readonly key: number;
  /** Its position and then its quaternion or its angles, or else the matrices of its thin instances. */
  readonly own: readonly number[];
  /** The pose in the world that those gave it. Null for thin instances. */
  readonly placed: readonly number[] | null;
}

export function saveNodes({ byKey }: BodySet, poses: PoseTable): SavedNode[] {
  const saved: SavedNode[] = [];
  for (const { key, index, slot, physics } of byKey.values()) {
    if (index > 0) continue;
    const node = physics.transformNode;
    if (physics.numInstances === 0) {
      if (holdsPose(node, poses.drawn(slot))) continue;
      const own = [...node.position.asArray(), ...(node.rotationQuaternion ?? node.rotation).asArray()];
      saved.push({ key, own, placed: placeOf(node) });
    } else if (!physics.disablePreStep) {
      const own = Array.from(instanceMatrices(node)?.subarray(0, 16 * physics.numInstances) ?? []);
      saved.push({ key, own, placed: null });
    }
  }
  return saved;
}

/** Comes once the bodies are back. A node whose parent is now elsewhere goes where its body is. */
export function restoreNodes(bodies: BodySet, saved: readonly SavedNode[]): void {
  const byKey = new Map(saved.map((node) => [node.key, node]));
  const shown = new Set<PhysicsBody>();
  const placed: [PhysicsBody, readonly number[]][] = [];
  for (const { key, physics, wasMoved } of bodies.byKey.values()) {
    const isTied = wasMoved || !physics.disableSync || !physics.disablePreStep;
    if (!isTied || shown.has(physics)) continue;
    shown.add(physics);
    bodies.writeNode(physics, physics.transformNode);
    const node = byKey.get(key);
    if (node?.placed) placed.push([physics, node.placed]);
    if (node) (node.placed ? setOwnPose : setMatrices)(physics.transformNode, node.own);
  }
  // Only now, as a parent may have a body too.
  for (const [physics, pose] of placed)
    if (!sameData(placeOf(physics.transformNode), pose)) bodies.writeNode(physics, physics.transformNode);
}

function placeOf(node: TransformNode): number[] {
  const { position, rotation } = readNodePose(node);
  return [...position, ...rotation];
}

function setOwnPose(node: TransformNode, [x, y, z, ...turn]: readonly number[]): void {
  node.position.set(x, y, z);
  if (turn.length === 3) node.rotation.fromArray(turn);
  else node.rotationQuaternion?.fromArray(turn);
}

function setMatrices(node: TransformNode, own: readonly number[]): void {
  const matrices = instanceMatrices(node);
  matrices?.set(own.slice(0, matrices.length));
  (node as Mesh).thinInstanceBufferUpdated('matrix');
}

/** A character's body only follows its controller, so a snapshot holds what the controller knows. */
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { fromVector3, toVector3 } from '../vectors.js';
import type { BodyRecord } from './body-record.js';
import { recordOf } from './body-set.js';
import type { BodySet } from './body-set.js';
import { controllers } from './controllers.js';

interface ContactNumbers {
  readonly distance: number;
  readonly fraction: number;
  readonly allowedPenetration: number;
}

/** The fields of Babylon's controller that outlast a frame. Most are private. */
interface Controller {
  readonly _position: Vector3;
  readonly _velocity: Vector3;
  readonly _lastVelocity: Vector3;
  readonly _lastDisplacement: Vector3;
  _lastInvDeltaTime: number;
  _manifold: (ContactNumbers & { position: Vector3; normal: Vector3; bodyB: { body: PhysicsBody; index: number } })[];
  /** For each platform that it has touched, by the `uniqueId` of its node. */
  readonly _bodyPositionTracking: Map<number, { prevWorldMatrix: Matrix; frameId: number }>;
}

const VECTORS = ['_position', '_velocity', '_lastVelocity', '_lastDisplacement'] as const;

/** Bodies go by their keys. */
export interface SavedCharacter {
  readonly key: number;
  readonly vectors: readonly Vec3[];
  readonly rate: number;
  readonly contacts: readonly (ContactNumbers & { position: Vec3; normal: Vec3; body: number })[];
  /** Where each was, so many frames ago. */
  readonly platforms: readonly { body: number; matrix: readonly number[]; age: number }[];
}

export function saveCharacters({ animated }: BodySet): SavedCharacter[] {
  const saved: SavedCharacter[] = [];
  for (const record of animated) {
    const controller = controllerOf(record);
    if (!controller) continue;
    const frame = record.physics.transformNode.getScene().getFrameId();
    const contacts = controller._manifold
      .filter(({ bodyB }) => !bodyB.body.isDisposed)
      .map(({ position, normal, bodyB, ...numbers }) => ({
        ...numbers,
        position: fromVector3(position),
        normal: fromVector3(normal),
        body: recordOf(bodyB.body, bodyB.index).key,
      }));
    const platforms = [...animated].flatMap(({ key, physics, index }) => {
      const seen = index === 0 && controller._bodyPositionTracking.get(physics.transformNode.uniqueId);
      return seen ? [{ body: key, matrix: Array.from(seen.prevWorldMatrix.m), age: frame - seen.frameId }] : [];
    });
    const vectors = VECTORS.map((name) => fromVector3(controller[name]));
    saved.push({ key: record.key, vectors, rate: controller._lastInvDeltaTime, contacts, platforms });
  }
  return saved;
}

/** Comes once the nodes are back in their places. */
export function restoreCharacters({ byKey }: BodySet, saved: readonly SavedCharacter[]): void {
  // A controller reads the matrices of what it touches as they were last computed.
  if (saved.length > 0)
    for (const { physics, index, motion } of byKey.values())
      if (index === 0 && motion !== 'static') physics.transformNode.computeWorldMatrix(true);
  for (const { key, vectors, rate, contacts, platforms } of saved) {
    const record = byKey.get(key);
    const controller = record && controllerOf(record);
    if (!controller) continue;
    const { transformNode: node } = record.physics;
    VECTORS.forEach((name, i) => controller[name].fromArray(vectors[i]));
    node.position.copyFrom(controller._position);
    controller._lastInvDeltaTime = rate;
    controller._manifold = contacts.flatMap(({ position, normal, body, ...numbers }) => {
      const other = byKey.get(body);
      if (!other) return [];
      const bodyB = { body: other.physics, index: other.index };
      return [{ ...numbers, position: toVector3(position), normal: toVector3(normal), bodyB }];
    });
    controller._bodyPositionTracking.clear();
    for (const { body, matrix, age } of platforms) {
      const id = byKey.get(body)?.physics.transformNode.uniqueId;
      const seen = { prevWorldMatrix: Matrix.FromArray(matrix), frameId: node.getScene().getFrameId() - age };
      if (id !== undefined) controller._bodyPositionTracking.set(id, seen);
    }
  }
}

function controllerOf({ physics }: BodyRecord): Controller | undefined {
  return controllers.get(physics) as Controller | undefined;
}

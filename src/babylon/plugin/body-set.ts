import { PhysicsPrestepType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { checkRotation, checkVector, checkWholeNumber } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Pose } from '../../physics/world.js';
import { BodyDrives } from './body-drives.js';
import { BodyRecord } from './body-record.js';
import type { BodySettings } from './body-record.js';
import { instanceMatrices, readInstancePose, readNodePose, writeInstancePose, writeNodePose } from './node-poses.js';
import type { NodePose } from './node-poses.js';
import type { WorldLink } from './world-link.js';

/** A body's one record, or one for each of its thin instances. */
export function recordsOf(body: PhysicsBody): readonly BodyRecord[] {
  const records: readonly unknown[] = body?.numInstances > 0 ? body._pluginDataInstances : [body?._pluginData];
  if (records[0] instanceof BodyRecord) return records as readonly BodyRecord[];
  throw new InputError('body must be a PhysicsBody of this plugin that has not been disposed of');
}

/** With no index, the first. A body with no instances takes no notice of one. */
export function recordOf(body: PhysicsBody, index = 0): BodyRecord {
  const records = recordsOf(body);
  return records[body.numInstances > 0 ? checkWholeNumber('instanceIndex', index, 0, records.length - 1) : 0];
}

/** The bodies of one plugin, and the traffic between them and their nodes. */
export class BodySet {
  readonly byKey = new Map<number, BodyRecord>();
  readonly animated = new Set<BodyRecord>();
  /** Those that have asked for collision events. */
  readonly listening = new Set<BodyRecord>();
  readonly drives: BodyDrives;

  constructor(private readonly link: WorldLink) {
    this.drives = new BodyDrives(link);
  }

  get triggers(): BodyRecord[] {
    return [...this.link.triggers].flatMap((key) => this.byKey.get(key) ?? []);
  }

  add(physics: PhysicsBody, index: number, settings: BodySettings, { position, rotation }: Pose): BodyRecord {
    const pose = { position: checkVector('position', position), rotation: checkRotation('rotation', rotation) };
    const record = new BodyRecord(this.link, physics, index, settings, pose);
    this.byKey.set(record.key, record);
    this.classify(record);
    if (physics.startAsleep) this.drives.change(record, { startsAsleep: true });
    return record;
  }

  change(record: BodyRecord, changes: Partial<BodySettings>): void {
    record.change(changes);
    this.classify(record);
  }

  remove(record: BodyRecord): void {
    record.dispose();
    this.byKey.delete(record.key);
    for (const set of [this.animated, this.listening, this.drives.drives]) set.delete(record);
  }

  /** Comes after a change of its settings. */
  classify(record: BodyRecord): void {
    const { motion, settings } = record;
    this.animated[motion === 'kinematic' ? 'add' : 'delete'](record);
    this.listening[settings.eventMask === 0 ? 'delete' : 'add'](record);
  }

  /** Switches a body off, or on again. It keeps its velocities meanwhile. */
  setPresent(record: BodyRecord, isPresent: boolean): void {
    const { drives } = this;
    const moving = { velocity: drives.velocityOf(record), angularVelocity: drives.spinOf(record) };
    drives.drives.delete(record);
    this.change(record, { absence: isPresent ? null : moving });
    drives.setVelocities(record, moving.velocity, moving.angularVelocity);
  }

  /** Null leaves that part of the pose as it is. */
  place(record: BodyRecord, position: Vec3 | null, rotation: Quat | null): void {
    const { body } = record;
    this.drives.leaving(record);
    body.setPose(position ?? body.position, rotation ?? body.rotation);
    record.wasMoved = true;
    const previous = this.link.poses.previous(record.slot);
    const from = previous.slice(0, 3);
    record.settle();
    if (!position) previous.set(from);
  }

  /** Babylon's prestep: a body goes where its node is, at once or by the velocity that takes it there. */
  readNode(physics: PhysicsBody, node: TransformNode, type = physics.getPrestepType()): void {
    if (type === PhysicsPrestepType.DISABLED) return;
    const matrices = physics.numInstances > 0 ? instanceMatrices(node) : null;
    for (const record of recordsOf(physics)) {
      const pose = matrices ? readInstancePose(matrices, record.index) : readNodePose(node);
      if (type === PhysicsPrestepType.TELEPORT) this.teleport(record, pose);
      else
        this.drives.change(record, {
          target: { position: pose.position, rotation: checkRotation('rotation', pose.rotation) },
        });
    }
  }

  /** `node` may be another than the body's own, as the `PhysicsViewer`'s is. */
  writeNode(physics: PhysicsBody, node: TransformNode): void {
    const { poses } = this.link;
    if (physics.numInstances === 0) {
      const record: BodyRecord = physics._pluginData;
      return writeNodePose(node, poses.drawn(record.slot));
    }
    const matrices = instanceMatrices(node);
    if (!matrices) return;
    const isOwn = node === physics.transformNode;
    for (const { index, slot, scale } of recordsOf(physics)) {
      writeInstancePose(matrices, index, poses.drawn(slot), isOwn ? scale : null);
    }
    (node as Mesh).thinInstanceBufferUpdated('matrix');
  }

  /** Only what differs from the pose that was drawn is the user's doing. The rest keeps its bits, and its contacts. */
  private teleport(record: BodyRecord, { position, rotation, rounding, scale }: NodePose): void {
    const drawn = this.link.poses.drawn(record.slot);
    const slack = rounding * (1 + vec3.length(position));
    const isMoved = position.some((value, i) => !(Math.abs(value - drawn[i]) <= slack));
    const isTurned = [1, -1].every((sign) =>
      rotation.some((value, i) => !(Math.abs(value - sign * drawn[3 + i]) <= rounding)),
    );
    record.scale = scale;
    if (isMoved || isTurned) this.place(record, isMoved ? position : null, isTurned ? rotation : null);
  }
}

import { BoundingBox } from '@babylonjs/core/Culling/boundingBox.js';
import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { PhysicsPrestepType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type {
  PhysicsActivationControl,
  PhysicsMassProperties,
  PhysicsMotionType,
} from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { PhysicsShape } from '@babylonjs/core/Physics/v2/physicsShape.js';
import { shapeTriangles } from '../../colliders/export/shape-triangles.js';
import * as checks from '../../core/checks.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { checkVector3, fromVector3, toVector3 } from '../vectors.js';
import { DEFAULT_SETTINGS } from './body-record.js';
import type { BodyRecord, BodySettings } from './body-record.js';
import { BodySet, recordOf, recordsOf } from './body-set.js';
import { checkAmount, checkTurn } from './havok-arguments.js';
import { instanceMatrices, readInstancePose } from './node-poses.js';
import { UNIT_MASS } from './shape-mass.js';
import type { BodyMass } from './shape-mass.js';
import { boundingBoxOf, ShapeMethods } from './shape-methods.js';
import { ShapeRecord } from './shape-record.js';

/** The plugin's methods for making bodies and for their settings. With no index, a setter sets every instance. */
export class BodyMethods extends ShapeMethods {
  protected readonly bodies = new BodySet(this.link);

  get numBodies(): number {
    return this.bodies.byKey.size;
  }

  initBody(body: PhysicsBody, motion: PhysicsMotionType, position: Vector3, orientation: Quaternion): void {
    const pose = { position: fromVector3(position), rotation: checkTurn('orientation', orientation) };
    body._pluginData = this.bodies.add(body, 0, { ...DEFAULT_SETTINGS, motion: checkMotion(motion) }, pose);
  }

  initBodyInstances(body: PhysicsBody, motion: PhysicsMotionType, mesh: Mesh): void {
    this.addInstances(body, mesh, { ...DEFAULT_SETTINGS, motion: checkMotion(motion) }, null);
  }

  /** New instances take the motion, the shape and the mass of the first. Where there are fewer, the rest go where their matrices now are. */
  updateBodyInstances(body: PhysicsBody, mesh: Mesh): void {
    const { settings, shape } = recordOf(body);
    if (body.numInstances === 0) this.removeBody(body);
    const dropped: BodyRecord[] = body._pluginDataInstances.splice(mesh.thinInstanceCount);
    for (const record of dropped) this.bodies.remove(record);
    if (dropped.length > 0) this.bodies.readNode(body, mesh, PhysicsPrestepType.TELEPORT);
    this.addInstances(body, mesh, { ...DEFAULT_SETTINGS, motion: settings.motion, mass: settings.mass }, shape);
  }

  removeBody(body: PhysicsBody): void {
    for (const record of recordsOf(body)) this.bodies.remove(record);
  }

  /** `removeBody`, which comes first, leaves nothing to free. */
  disposeBody(): void {}

  setShape(body: PhysicsBody, shape: PhysicsShape | null): void {
    const record = shape && ShapeRecord.of(shape);
    for (const each of recordsOf(body)) each.setShape(record);
  }

  getShape(body: PhysicsBody): PhysicsShape | null {
    return recordOf(body).shape?.physics ?? null;
  }

  getBodyGeometry(body: PhysicsBody): { positions: Float32Array; indices: Uint32Array } {
    const { shape } = recordOf(body);
    const { positions = [], indices = [] } = shape ? shapeTriangles({ shape: shape.shape }) : {};
    return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
  }

  getBodyBoundingBox(body: PhysicsBody): BoundingBox {
    const { minimum, maximum } = boundingBoxOf(recordOf(body).shape);
    return new BoundingBox(minimum, maximum, body.transformNode.getWorldMatrix());
  }

  setMotionType(body: PhysicsBody, motion: PhysicsMotionType, index?: number): void {
    this.changeMotion(body, index, { motion: checkMotion(motion) });
  }

  getMotionType(body: PhysicsBody, index?: number): PhysicsMotionType {
    return recordOf(body, index).settings.motion;
  }

  setActivationControl(body: PhysicsBody, control: PhysicsActivationControl): void {
    this.changeMotion(body, undefined, {
      activation: checks.checkWholeNumber('the activation control', control, 0, 2),
    });
  }

  computeMassProperties(body: PhysicsBody, index?: number): PhysicsMassProperties {
    return toMassProperties(recordOf(body, index).shape?.mass ?? UNIT_MASS);
  }

  /** What is left out comes from the shape again. */
  setMassProperties(
    body: PhysicsBody,
    { mass, centerOfMass, inertia, inertiaOrientation }: PhysicsMassProperties,
    index?: number,
  ): void {
    this.change(body, index, {
      mass: {
        ...((mass ?? null) !== null && { mass: mass === Infinity ? 0 : checkAmount('mass', mass) }),
        ...(centerOfMass && { centerOfMass: checkVector3('centerOfMass', centerOfMass) }),
        ...(inertia && { inertia: checkMoments(inertia) }),
        ...(inertiaOrientation && { inertiaOrientation: checkTurn('inertiaOrientation', inertiaOrientation) }),
      },
    });
  }

  getMassProperties(body: PhysicsBody, index?: number): PhysicsMassProperties {
    return toMassProperties(recordOf(body, index).mass);
  }

  setLinearDamping(body: PhysicsBody, damping: number, index?: number): void {
    this.change(body, index, { linearDamping: checkAmount('damping', damping) });
  }

  getLinearDamping(body: PhysicsBody, index?: number): number {
    return recordOf(body, index).settings.linearDamping;
  }

  setAngularDamping(body: PhysicsBody, damping: number, index?: number): void {
    this.change(body, index, { angularDamping: checkAmount('damping', damping) });
  }

  getAngularDamping(body: PhysicsBody, index?: number): number {
    return recordOf(body, index).settings.angularDamping;
  }

  setGravityFactor(body: PhysicsBody, factor: number, index?: number): void {
    this.change(body, index, { gravityFactor: checks.checkFinite('factor', factor) });
  }

  getGravityFactor(body: PhysicsBody, index?: number): number {
    return recordOf(body, index).settings.gravityFactor;
  }

  protected chosen(body: PhysicsBody, index: number | undefined): readonly BodyRecord[] {
    return index === undefined ? recordsOf(body) : [recordOf(body, index)];
  }

  protected change(body: PhysicsBody, index: number | undefined, changes: Partial<BodySettings>): void {
    for (const record of this.chosen(body, index)) this.bodies.change(record, changes);
  }

  /** For a change that may make the body static. */
  private changeMotion(body: PhysicsBody, index: number | undefined, changes: Partial<BodySettings>): void {
    const wasMoving = recordOf(body, index).motion !== 'static';
    this.change(body, index, changes);
    if (!wasMoving || recordOf(body, index).motion !== 'static') return;
    const isBetweenSteps = this.link.poses.blend < 1;
    if (isBetweenSteps) this.bodies.readNode(body, body.transformNode);
    // As on Havok, a body that is made static has lost its speed, however soon it is let go again.
    this.link.pendingBodies.flush();
    // Its node will not be written again, and must not stay short of it.
    if (isBetweenSteps) this.bodies.writeNode(body, body.transformNode);
  }

  /** As on Havok, an instance's matrix is its pose in the world, whatever the mesh's own is. */
  private addInstances(body: PhysicsBody, mesh: Mesh, settings: BodySettings, shape: ShapeRecord | null): void {
    const matrices = instanceMatrices(mesh);
    if (!matrices) return;
    for (let index = body.numInstances; index < mesh.thinInstanceCount; index++) {
      const pose = readInstancePose(matrices, index);
      const record = this.bodies.add(body, index, settings, pose);
      record.scale = pose.scale;
      record.setShape(shape);
      body._pluginDataInstances.push(record);
    }
  }
}

function checkMotion(motion: PhysicsMotionType): PhysicsMotionType {
  return checks.checkWholeNumber('the motion type', motion, 0, 2);
}

/** One too great to hold locks its axis, as 0 does. */
function checkMoments({ x, y, z }: Vector3): Vec3 {
  const check = (moment: number): number => (checkAmount('inertia', moment) < checks.MAX_MAGNITUDE ? moment : 0);
  return [check(x), check(y), check(z)];
}

function toMassProperties({ mass, centerOfMass, inertia, inertiaOrientation }: BodyMass): PhysicsMassProperties {
  return {
    mass,
    centerOfMass: toVector3(centerOfMass),
    inertia: toVector3(inertia),
    inertiaOrientation: new Quaternion(...inertiaOrientation),
  };
}

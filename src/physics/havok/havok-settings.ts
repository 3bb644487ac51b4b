/** Hands a body's mass, damping and sleep settings to Havok. */
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { PhysicsActivationControl, PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import * as mat3 from '../../core/math/mat3.js';
import { LOCKED_MOMENT } from '../mass-properties.js';
import type { BodyDefinition, BodyProperties } from '../world.js';
import type { HavokStage } from './havok-stage.js';

export const MOTION_TYPES = {
  dynamic: PhysicsMotionType.DYNAMIC,
  static: PhysicsMotionType.STATIC,
  kinematic: PhysicsMotionType.ANIMATED,
};

export function sendDefinition(
  stage: HavokStage,
  physics: PhysicsBody,
  definition: BodyDefinition,
  properties: BodyProperties,
): void {
  const { motion, mass, centerOfMass, inertia, canSleep } = definition;
  const isDynamic = motion === 'dynamic';
  physics.setCollisionCallbackEnabled(isDynamic);
  const { ALWAYS_ACTIVE, SIMULATION_CONTROLLED } = PhysicsActivationControl;
  stage.plugin.setActivationControl(physics, isDynamic && !canSleep ? ALWAYS_ACTIVE : SIMULATION_CONTROLLED);
  // Havok would turn a kinematic body about the centre of its shape.
  if (!isDynamic) return physics.setMassProperties({ centerOfMass: Vector3.Zero() });
  // It takes the principal moments for each kilogram. A moment or a mass of 0 is infinite, and the mass then counts as 1.
  const perKilogram = mat3.scale(inertia, mass === Infinity ? 1 : 1 / mass);
  const { values, rotation } = mat3.principalAxes(perKilogram);
  const least = LOCKED_MOMENT * mat3.trace(perKilogram);
  physics.setMassProperties({
    mass: mass === Infinity ? 0 : mass,
    centerOfMass: new Vector3(...centerOfMass),
    inertia: Vector3.FromArray(values.map((moment) => (moment > least ? moment : 0))),
    inertiaOrientation: new Quaternion(...rotation),
  });
  sendMotionProperties(physics, properties);
}

export function sendMotionProperties(physics: PhysicsBody, properties: BodyProperties): void {
  physics.setLinearDamping(properties.linearDamping);
  physics.setAngularDamping(properties.angularDamping);
  physics.setGravityFactor(properties.gravityScale);
}

import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import {
  PhysicsConstraintAxis as Axis,
  PhysicsConstraintMotorType as Motor,
  PhysicsShapeType,
} from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsAggregate } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
import { Physics6DoFConstraint } from '@babylonjs/core/Physics/v2/physicsConstraint.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { addBox, paint } from './parts.js';

const UP = { perpAxisA: Vector3.Up(), perpAxisB: Vector3.Up() };
const lock = (...axes: Axis[]) => axes.map((axis) => ({ axis, minLimit: 0, maxLimit: 0 }));

/** Each wheel turns on a hinge with a motor, on a hub that has a spring and, at the front, steers. */
export function addCar(scene: Scene, at: Vector3, key: (plus: string, minus: string) => number): void {
  const chassis = addBox(scene, 'car', [1.5, 0.5, 3], [at.x, at.y + 0.7, at.z], 300, '#d9534f');
  for (const [x, z] of [
    [-1, 1.1],
    [1, 1.1],
    [-1, -1.1],
    [1, -1.1],
  ]) {
    const pivotA = new Vector3(x, -0.25, z);
    const center = chassis.transformNode.position.add(pivotA);
    const hub = addBox(scene, 'hub', [0.4, 0.4, 0.4], center.asArray(), 30, '#c8c8c8');
    const tyre = paint(CreateCylinder('wheel', { diameter: 0.9, height: 0.3 }, scene), '#30343c');
    const size = { radius: 0.45, pointA: new Vector3(-0.15, 0, 0), pointB: new Vector3(0.15, 0, 0) };
    tyre.rotation.z = Math.PI / 2;
    tyre.bakeCurrentTransformIntoVertices().position.copyFrom(center);
    const wheel = new PhysicsAggregate(
      tyre,
      PhysicsShapeType.CYLINDER,
      { mass: 20, friction: 1, restitution: 0, ...size },
      scene,
    );

    const spring = { axis: Axis.LINEAR_Y, minLimit: -0.01, maxLimit: 0.01, stiffness: 20_000, damping: 1500 };
    const strut = new Physics6DoFConstraint(
      { pivotA, ...UP },
      [spring, ...lock(Axis.LINEAR_X, Axis.LINEAR_Z, Axis.ANGULAR_X, Axis.ANGULAR_Z)],
      scene,
    );
    const axle = new Physics6DoFConstraint(
      UP,
      lock(Axis.LINEAR_X, Axis.LINEAR_Y, Axis.LINEAR_Z, Axis.ANGULAR_Y, Axis.ANGULAR_Z),
      scene,
    );
    chassis.body.addConstraint(hub.body, strut);
    hub.body.addConstraint(wheel.body, axle);
    // The wheel meets all but its own car.
    chassis.shape.filterMembershipMask = 2;
    wheel.shape.filterCollideMask = ~2;

    strut.setAxisMotorType(Axis.ANGULAR_Y, Motor.POSITION);
    strut.setAxisMotorMaxForce(Axis.ANGULAR_Y, 5000);
    axle.setAxisMotorType(Axis.ANGULAR_X, Motor.VELOCITY);
    axle.setAxisMotorMaxForce(Axis.ANGULAR_X, 250);
    scene.onBeforePhysicsObservable.add(() => {
      const [throttle, steer] = [key('ArrowUp', 'ArrowDown'), key('ArrowRight', 'ArrowLeft')];
      strut.setAxisMotorTarget(Axis.ANGULAR_Y, z > 0 ? 0.5 * steer : 0);
      axle.setAxisMotorTarget(Axis.ANGULAR_X, 20 * throttle);
      // A new target does not wake a body on Havok.
      if (throttle || steer) wheel.body.applyImpulse(Vector3.ZeroReadOnly, center);
    });
  }
}

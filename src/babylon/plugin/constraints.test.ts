import { Bone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import {
  PhysicsConstraintAxis as Axis,
  PhysicsConstraintAxisLimitMode as Mode,
  PhysicsConstraintMotorType as Motor,
  PhysicsMotionType,
} from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import * as joints from '@babylonjs/core/Physics/v2/physicsConstraint.js';
import { Ragdoll } from '@babylonjs/core/Physics/v2/ragdoll.js';
import { describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import { expectNear, G } from '../../physics/conformance/fixtures.js';
import { at, openScene, PLUGINS, speedOf, spinOf, v } from './test-scene.js';

const SIX = [Axis.LINEAR_X, Axis.LINEAR_Y, Axis.LINEAR_Z, Axis.ANGULAR_X, Axis.ANGULAR_Y, Axis.ANGULAR_Z];
const FRAMES = { perpAxisA: v(0, 1, 0), perpAxisB: v(0, 1, 0) };
const lockedBut = (...free) =>
  SIX.filter((axis) => !free.includes(axis)).map((axis) => ({ axis, minLimit: 0, maxLimit: 0 }));
const turnOf = ({ transformNode }) => quat.toRotationVector(transformNode.rotationQuaternion.asArray());

describe.each(PLUGINS)('constraints on %s', (kind) => {
  /** A ball of unit mass and inertia, held to a static one in the same place. */
  async function rig(make, { gravity = 0, position = [0, 0, 0] } = {}) {
    const host = await openScene(kind, { gravity });
    const [post, child] = [host.ball([0, 0, 0], { mass: 0 }), host.ball(position)];
    child.body.setMassProperties({ mass: 1, inertia: v(1, 1, 1) });
    child.body.setAngularDamping(0);
    const constraint = make(host.scene);
    post.body.addConstraint(child.body, constraint);
    return { ...host, post, child, constraint };
  }

  it.each([
    ['LockConstraint', [0, 0, 0, 0, 0, 0]],
    ['BallAndSocketConstraint', [0, 0, 0, 1, 2, 3]],
    ['HingeConstraint', [0, 0, 0, 0, 2, 0]],
    ['PrismaticConstraint', [0, 2, 0, 0, 0, 0]],
    ['SliderConstraint', [0, 2, 0, 0, 2, 0]],
  ])('a %s about Y leaves %j of a velocity', async (name, left) => {
    const { child, run } = await rig(
      (scene) => new (Reflect.get(joints, name))(v(), v(), v(0, 1, 0), v(0, 1, 0), scene),
    );
    child.body.setLinearVelocity(v(1, 2, 3));
    child.body.setAngularVelocity(v(1, 2, 3));
    run(0.5);
    expectNear([...speedOf(child), ...spinOf(child)], left, 0.03);
  });

  it('a DistanceConstraint is a rod, until it is switched off or disposed of', async () => {
    const { post, child, constraint, run } = await rig((scene) => new joints.DistanceConstraint(2, scene), {
      gravity: -G,
      position: [0, -2, 0],
    });
    run(0.3);
    expectNear(at(child), [0, -2, 0], 0.01);
    const [{ parentBody, childBody }] = constraint.getBodiesUsingConstraint();
    expect(parentBody === post.body && childBody === child.body).toBe(true);
    constraint.isEnabled = false;
    run(0.2);
    expectNear(speedOf(child)[1], G / 5, 0.05);
    expect([constraint.isEnabled, constraint.isCollisionsEnabled].map(Boolean)).toEqual([false, false]);
    constraint.dispose();
    run(1);
    expectNear(at(child)[1], -1, 0.1);
  });

  it.each([2, 5])('a SpringConstraint of %i m sinks to its load at the pace of its damping', async (length) => {
    const spring = (scene) =>
      new joints.SpringConstraint(v(), v(), v(0, 1, 0), v(0, 1, 0), length, length, 25, 4 / length, scene);
    const { child, run } = await rig(spring, { gravity: G, position: [0, -length, 0] });
    run(0.4);
    // Critically damped, at 5 rad/s.
    expectNear(-at(child)[1] - length, (G / 25) * (1 - 3 * Math.exp(-2)), 0.025);
  });

  it.each(SIX)('axis %i has limits, a motor to a speed and a motor to a position', async (axis) => {
    const limits = [...lockedBut(axis), { axis, minLimit: -0.3, maxLimit: 0.8 }];
    const { child, constraint, run } = await rig((scene) => new joints.Physics6DoFConstraint(FRAMES, limits, scene));
    const read = () => (axis < 3 ? at(child) : turnOf(child))[axis % 3];
    constraint.setAxisMotorType(axis, Motor.VELOCITY);
    constraint.setAxisMotorMaxForce(axis, 100);
    constraint.setAxisMotorTarget(axis, 2);
    run(0.6);
    expectNear(read(), 0.8, 0.01);
    constraint.setAxisMode(axis, Mode.FREE);
    constraint.setAxisMotorTarget(axis, 2 * Math.PI);
    child.body.applyImpulse(v(), v());
    run(1);
    expectNear((axis < 3 ? speedOf(child) : spinOf(child))[axis % 3], 2 * Math.PI, 0.02);
    // An angle has made a whole turn, which a target does not unwind.
    const goal = axis < 3 ? read() - 1 : -0.2;
    constraint.setAxisMotorType(axis, Motor.POSITION);
    constraint.setAxisMotorTarget(axis, goal);
    constraint.setAxisMotorMaxForce(axis, 1e4);
    run(1.2);
    expectNear(read(), goal, 0.02);
    expect([constraint.getAxisMode(axis), constraint.getAxisMotorType(axis)]).toEqual([Mode.FREE, Motor.POSITION]);
  });

  it.each([Axis.ANGULAR_X, Axis.ANGULAR_Y, Axis.ANGULAR_Z])(
    'two running motors are steered apart, one about axis %i',
    async (turn) => {
      const limits = lockedBut(Axis.LINEAR_Y, turn);
      const { child, constraint, run } = await rig((scene) => new joints.Physics6DoFConstraint(FRAMES, limits, scene));
      for (const axis of [Axis.LINEAR_Y, turn]) constraint.setAxisMotorType(axis, Motor.VELOCITY);
      const steer = (speed, spin, maxForce) => {
        constraint.setAxisMotorTarget(Axis.LINEAR_Y, speed);
        constraint.setAxisMotorTarget(turn, spin);
        for (const axis of [Axis.LINEAR_Y, turn]) constraint.setAxisMotorMaxForce(axis, maxForce);
        run(0.1);
        return [speedOf(child)[1], spinOf(child)[turn % 3]];
      };
      expectNear(steer(1, 2, 100), [1, 2], 0.02);
      expectNear(steer(-2, 3, 100), [-2, 3], 0.02);
      expectNear(steer(9, -9, 10), [-1, 2], 0.02);
      expectNear(steer(9, -9, 0), [-1, 2], 0.02);
      expectNear(steer(9, -9, 20), [1, 0], 0.02);
    },
  );

  it('limits on both swings make a cone, and friction stops an axis', async () => {
    const swings = [Axis.ANGULAR_Y, Axis.ANGULAR_Z].map((axis) => ({ axis, minLimit: -0.5, maxLimit: 0.5 }));
    const limits = [...lockedBut(Axis.LINEAR_X, Axis.ANGULAR_X, Axis.ANGULAR_Y, Axis.ANGULAR_Z), ...swings];
    const { child, constraint, run } = await rig((scene) => new joints.Physics6DoFConstraint(FRAMES, limits, scene));
    constraint.setAxisFriction(Axis.LINEAR_X, 2);
    child.body.setLinearVelocity(v(4, 0, 0));
    run(1, () => child.body.applyTorque(v(0, 2, 2)));
    expectNear([...turnOf(child), speedOf(child)[0]], [0, 0.354, 0.354, 2], 0.02);
  });

  it('a distance of 0 is a ball and socket, or with a stiffness a spring of no length', async () => {
    const limit = { axis: Axis.LINEAR_DISTANCE, minLimit: 0, maxLimit: 0 };
    for (const [spring, sag] of [
      [{}, 0],
      [{ stiffness: 20, damping: 4 }, G / 20],
    ]) {
      const { child, run } = await rig(
        (scene) => new joints.Physics6DoFConstraint({}, [{ ...limit, ...spring }], scene),
        { gravity: G },
      );
      run(3);
      expectNear(at(child), [0, -Number(sag), 0], 0.03);
    }
  });

  it('a cone is hard, whatever its stiffness', async () => {
    const { scene, box, run } = await openScene(kind, { gravity: 0 });
    const [post, limb] = [box([0, 0, 0], { mass: 0 }), box([0, 0, 0])];
    const limits = SIX.slice(4).map((axis) => ({ axis, minLimit: -0.3, maxLimit: 0.3, stiffness: 3, damping: 1 }));
    post.body.addConstraint(limb.body, new joints.Physics6DoFConstraint(FRAMES, limits, scene));
    run(1, () => limb.body.applyTorque(v(0, 1, 0)));
    expectNear(turnOf(limb)[1], 0.3, 0.01);
  });

  it('a damping with no stiffness leaves a limit hard', async () => {
    const { scene, box, run } = await openScene(kind);
    const [post, load] = [box([0, 0, 0], { mass: 0 }), box([0, 0, 0])];
    const limit = { axis: Axis.LINEAR_Y, minLimit: -0.1, maxLimit: 0.1, damping: 5 };
    post.body.addConstraint(load.body, new joints.Physics6DoFConstraint(FRAMES, [limit], scene));
    run(1);
    expectNear(at(load), [0, -0.1, 0], 0.005);
  });

  it.each(['STATIC', 'ANIMATED'])('a %s handle that is teleported in each frame throws its load', async (motion) => {
    const { scene, box, run } = await openScene(kind, { gravity: 0 });
    const [handle, load] = [box([-2, 1, 0], { mass: 0 }), box([0, 0, 0])];
    handle.body.setMotionType(PhysicsMotionType[motion]);
    handle.body.disablePreStep = false;
    run(0.05);
    // Going to the load and taking hold of it in one frame gives it no speed.
    handle.transformNode.position = v(0, 1, 0);
    const grip = new joints.LockConstraint(v(), v(0, 1, 0), v(0, 1, 0), v(0, 1, 0), scene);
    handle.body.addConstraint(load.body, grip);
    run(1 / 60);
    expectNear([...at(load), ...speedOf(load)], [0, 0, 0, 0, 0, 0], 0.01);
    run(0.5, () => (handle.transformNode.position.x += 0.05));
    grip.dispose();
    run(0.1);
    expectNear(speedOf(load), [3, 0, 0], kind === 'HavokPlugin' ? 0.8 : 0.1);
    expectNear([...at(handle), ...speedOf(handle)], [1.5, 1, 0, 0, 0, 0], 1e-5);
  });

  it('pivots and axes are in the spaces of the two bodies', async () => {
    const hinge = (scene) => new joints.HingeConstraint(v(0, 1, 0), v(-2, 0, 0), v(0, 0, 1), v(0, 0, 1), scene);
    const { child, run } = await rig(hinge, { gravity: G, position: [2, 1, 0] });
    child.body.setLinearDamping(4);
    run(4);
    expectNear([...at(child), ...turnOf(child)], [0, -1, 0, 0, 0, -Math.PI / 2], 0.08);
  });

  it('a Ragdoll follows its bones, and then falls in one piece', async () => {
    const { scene, floor, run } = await openScene(kind);
    floor();
    const skeleton = new Skeleton('figure', 'figure', scene);
    const hips = new Bone('hips', skeleton, null, Matrix.Translation(0, 1.5, 0));
    const chest = new Bone('chest', skeleton, hips, Matrix.Translation(0, 0.5, 0.1));
    const head = new Bone('head', skeleton, chest, Matrix.Translation(0, 0.5, 0.1));
    const ragdoll = new Ragdoll(skeleton, new TransformNode('root'), [
      { bones: [hips, chest, head].map(({ name }) => name), size: 0.3 },
    ]);
    const parts = [0, 1, 2].map((i) => ragdoll.getAggregate(i));
    run(0.3);
    expectNear(at(parts[2]), [0, 2.5, 0.2], 1e-3);
    ragdoll.ragdoll();
    run(3);
    for (const part of parts) expect(at(part)[1]).toBeLessThan(0.7);
    expectNear(Vector3.Distance(parts[0].transformNode.position, parts[1].transformNode.position), 0.51, 0.02);
    ragdoll.dispose();
    run(0.1);
  });
});

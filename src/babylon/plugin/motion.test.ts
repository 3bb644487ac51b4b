import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { PhysicsHelper } from '@babylonjs/core/Physics/physicsHelper.js';
import {
  PhysicsActivationControl,
  PhysicsMotionType,
  PhysicsPrestepType,
} from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { describe, expect, it } from 'vitest';
import { expectNear, G } from '../../physics/conformance/fixtures.js';
import { at, openScene, PLUGINS, speedOf, spinOf, v } from './test-scene.js';

const { STATIC, ANIMATED, DYNAMIC } = PhysicsMotionType;

describe.each(PLUGINS)('motion on %s', (kind) => {
  it('impulses and forces act at once, on an inertia that is given for each kilogram', async () => {
    const { box } = await openScene(kind, { gravity: 0 });
    const crate = box([5, 0, 0]);
    crate.body.setMassProperties({
      mass: 2,
      centerOfMass: v(1, 0, 0),
      inertia: v(0, 3, 3),
      inertiaOrientation: Quaternion.Identity(),
    });
    crate.body.applyImpulse(v(0, 6, 0), v(8, 0, 0));
    crate.body.applyForce(v(0, 0, 120), v(6, 0, 0));
    crate.body.applyTorque(v(360, 360, 0));
    expectNear([...speedOf(crate), ...spinOf(crate)], [0, 3, 1, 0, 1, 2], 0.01);
  });

  it.each(['crate', 'floor'])('friction goes on while the %s is teleported in every frame', async (moved) => {
    const { box, floor, run } = await openScene(kind);
    const [ground, crate] = [floor({ friction: 0.5 }), box([0, 0.5, 0], { friction: 0.5 })];
    const { body, transformNode } = moved === 'crate' ? crate : ground;
    run(0.2);
    body.disablePreStep = false;
    crate.body.setLinearVelocity(v(3, 0, 0));
    run(0.5, () => (transformNode.position.z += 0.01));
    expectNear(speedOf(crate), [3 - 0.25 * G, 0, 0], 0.05);
  });

  it('damping and the gravity factor slow a body, and speeds have limits', async () => {
    const { scene, ball, run } = await openScene(kind);
    const [slowed, fast] = [ball([0, 0, 0]), ball([0, 9, 0])];
    slowed.body.setGravityFactor(0);
    slowed.body.setLinearDamping(1);
    slowed.body.setLinearVelocity(v(4, 0, 0));
    slowed.body.setAngularVelocity(v(0, 10, 0));
    fast.body.setGravityFactor(-30);
    run(1);
    expectNear([...speedOf(slowed), spinOf(slowed)[1]], [4 / Math.E, 0, 0, 10 * Math.exp(-0.1)], 0.02);
    expectNear([speedOf(fast)[1], scene.getPhysicsEngine().getMaxLinearVelocity()], [200, 200], 0.1);
  });

  it('the motion type changes in mid-run, and a mass of 0 never moves', async () => {
    const { box, run } = await openScene(kind);
    const [crate, fixed] = [box([0, 0, 0]), box([5, 0, 0], { mass: 0 })];
    fixed.body.setMotionType(DYNAMIC);
    run(0.5);
    crate.body.setMotionType(ANIMATED);
    run(0.5);
    expectNear([speedOf(crate)[1], at(crate)[1]], [-G / 2, (-3 * G) / 8], 0.05);
    crate.body.setMotionType(STATIC);
    crate.body.setMotionType(DYNAMIC);
    expectNear([...speedOf(crate), ...at(fixed)], [0, 0, 0, 5, 0, 0], 1e-6);
    fixed.body.setMassProperties({ mass: 1 });
    // Havok leaves it asleep.
    fixed.body.applyImpulse(v(0, -1e-3, 0), v(5, 0, 0));
    run(0.5);
    expectNear([speedOf(fixed)[1], fixed.body.getMotionType()], [-G / 2, DYNAMIC], 0.02);
  });

  it('a node leads its body only with a prestep, and a teleport keeps the velocity', async () => {
    const { scene, ball, floor, run } = await openScene(kind, { gravity: 0 });
    const [free, led, ground] = [ball([0, 5, 0]), ball([0, 9, 0]), floor()];
    for (const each of [led, ground]) each.body.disablePreStep = false;
    led.body.setLinearVelocity(v(0, 0, 2));
    run(0.5);
    for (const each of [free, led]) each.transformNode.position.x = 7;
    ground.transformNode.position.y = -3.5;
    run(0.5);
    expectNear([...at(free), ...at(led)], [0, 5, 0, 7, 9, 2], 0.01);
    expectNear(scene.getPhysicsEngine().raycast(v(20, 5, 0), v(20, -9, 0)).hitPointWorld.y, -3, 1e-3);
  });

  it.each(['ACTION', 'setTargetTransform'])('a platform that moves by %s carries a crate', async (way) => {
    const { box, run } = await openScene(kind);
    const platform = box([0, -0.5, 0], { mass: 0, friction: 1 }, [9, 1, 9]);
    const crate = box([0, 0.5, 0], { friction: 1 });
    platform.body.setMotionType(ANIMATED);
    if (way === 'ACTION') platform.body.setPrestepType(PhysicsPrestepType.ACTION);
    let time = 0;
    run(1, () => {
      time += 1 / 60;
      const place = v(time * time, -0.5, 0);
      if (way === 'ACTION') platform.transformNode.position.copyFrom(place);
      else platform.body.setTargetTransform(place, Quaternion.Identity());
      platform.transformNode.computeWorldMatrix(true);
    });
    expectNear([at(platform)[0], at(crate)[0], speedOf(platform)[0]], [1, 1, 2], 0.03);
  });

  it('a target is approached within the speed limit, and a zero quaternion is no turn', async () => {
    const { box, run } = await openScene(kind);
    const mover = box([0, 0, 0], { friction: Infinity });
    mover.body.setMotionType(PhysicsMotionType.ANIMATED);
    mover.body.setTargetTransform(v(50, 0, 0), Quaternion.Zero());
    run(1 / 60);
    expectNear([...at(mover), ...spinOf(mover)], [200 / 60, 0, 0, 0, 0, 0], 0.01);
  });

  it('a sleeping body that is told to stop sleeps on', async () => {
    const { box, run } = await openScene(kind);
    const sleeper = box([0, 3, 0], { startAsleep: true });
    run(0.2, () => sleeper.body.setLinearVelocity(v()));
    expect(at(sleeper)).toEqual([0, 3, 0]);
  });

  it('an animated body turns about its centre of mass', async () => {
    const { box, run } = await openScene(kind);
    const door = box([0, 0, 0], { center: v(1, 0, 0) });
    door.body.setMotionType(ANIMATED);
    door.body.setAngularVelocity(v(0, Math.PI, 0));
    run(1);
    expectNear([...at(door), ...speedOf(door)], [2, 0, 0, 0, 0, 0], 0.01);
  });

  it('a body starts asleep until it is struck, and one that is always inactive stays put', async () => {
    const { plugin, box, ball, run } = await openScene(kind);
    const [sleeper, struck, inactive] = [
      box([0, 0, 0], { startAsleep: true }),
      box([3, 0, 0], { startAsleep: true }),
      box([6, 0, 0]),
    ];
    plugin.setActivationControl(inactive.body, PhysicsActivationControl.ALWAYS_INACTIVE);
    for (const x of [3, 6]) ball([x, 2, 0]);
    run(1);
    expectNear([at(sleeper)[1], at(inactive)[1]], [0, 0], 1e-6);
    expect(at(struck)[1]).toBeLessThan(-1);
    plugin.setActivationControl(inactive.body, PhysicsActivationControl.ALWAYS_ACTIVE);
    sleeper.body.applyImpulse(v(0, -1, 0), v());
    run(1);
    expect(Math.max(at(sleeper)[1], at(inactive)[1])).toBeLessThan(-4);
  });

  it("PhysicsHelper's explosion throws bodies outward", async () => {
    const { scene, ball } = await openScene(kind, { gravity: 0 });
    const [near, far] = [ball([-2, 0, 0]), ball([20, 0, 0])];
    new PhysicsHelper(scene).applyRadialExplosionImpulse(v(), 5, 3);
    expectNear([...speedOf(near), ...speedOf(far)], [-6, 0, 0, 0, 0, 0], 0.01);
  });

  it('sub-steps add up to the time of the frames', async () => {
    const { scene, ball, run } = await openScene(kind);
    const falling = ball([0, 0, 0]);
    scene.getPhysicsEngine().setSubTimeStep(4);
    run(0.5);
    expectNear(speedOf(falling)[1], -G / 2, 0.05);
  });
});

it('a body that is walked into a wall lies flush, and one that is slammed down once still bounces', async () => {
  const { box, ball, floor, run } = await openScene('custom');
  floor();
  box([2, 1, 0], { mass: 0 }, [1, 2, 9]);
  const walker = box([0, 0.5, 0], { restitution: 0.5 });
  run(0.5, () => walker.body.setLinearVelocity(v(8, speedOf(walker)[1], 0)));
  expectNear(at(walker)[0], 1, 0.001);
  const dribbled = ball([-3, 0.5, 0], { restitution: 0.8 });
  run(0.1);
  dribbled.body.setLinearVelocity(v(0, -5, 0));
  run(0.1);
  expectNear(speedOf(dribbled)[1], 4 - 0.1 * G, 0.3);
});

import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import {
  PhysicsActivationControl,
  PhysicsConstraintAxis as Axis,
  PhysicsConstraintMotorType,
  PhysicsMotionType,
  PhysicsPrestepType,
  PhysicsShapeType,
} from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsAggregate } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
import { DistanceConstraint, Physics6DoFConstraint } from '@babylonjs/core/Physics/v2/physicsConstraint.js';
import { describe, expect, it } from 'vitest';
import { SOLVERS } from '../../physics/world.js';
import { expectNear, G } from '../../physics/conformance/fixtures.js';
import { loadHavok } from '../../physics/havok/havok-module.js';
import { createPhysicsPlugin } from './create-plugin.js';
import { at, openScene, speedOf, spinOf, v } from './test-scene.js';

/** Crates that tumble on each other, a pendulum and a wheel on a motor. */
function buildYard({ scene, floor, box, ball }) {
  const ground = floor();
  const crates = [0, 1, 2, 3].map((i) => box([0.3 * i, 1 + 1.2 * i, 0.1 * i]));
  const [post, bob, wheel] = [ball([9, 5, 0], { mass: 0 }), ball([11, 5, 0]), ball([9, 5, 4])];
  post.body.addConstraint(bob.body, new DistanceConstraint(2, scene));
  const locks = [0, 1, 2, 3, 4].map((axis) => ({ axis, minLimit: 0, maxLimit: 0 }));
  const axle = new Physics6DoFConstraint(
    { pivotA: v(0, 0, 4), perpAxisA: v(0, 1, 0), perpAxisB: v(0, 1, 0) },
    locks,
    scene,
  );
  post.body.addConstraint(wheel.body, axle);
  axle.setAxisMotorType(Axis.ANGULAR_Z, PhysicsConstraintMotorType.VELOCITY);
  axle.setAxisMotorMaxForce(Axis.ANGULAR_Z, 50);
  axle.setAxisMotorTarget(Axis.ANGULAR_Z, 9);
  return { ground, crates, bob, wheel, axle, places: () => [...crates, bob, wheel].flatMap(at) };
}

describe('a rollback of nodes that the game nudges', () => {
  const { STATIC, ANIMATED, DYNAMIC } = PhysicsMotionType;

  it.each([
    [STATIC, PhysicsPrestepType.TELEPORT, false],
    [DYNAMIC, PhysicsPrestepType.TELEPORT, false],
    [ANIMATED, PhysicsPrestepType.ACTION, 1 / 25],
  ])('is exact for motion %i, prestep %i and fixed step %s', async (motion, prestep, fixedStep) => {
    const { scene, plugin, box, run } = await openScene('custom', { fixedStep });
    const [child, plain] = [box([1.1, 2.3, 0.7]), box([9, 0, 0])];
    const parent = new TransformNode('parent', scene);
    parent.rotation.y = 1;
    child.transformNode.setParent(parent);
    const mesh = CreateBox('many', {}, scene);
    mesh.thinInstanceAdd([Matrix.Translation(0, 0, 9), Matrix.Translation(0, 0, 19)]);
    const many = new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass: 1 }, scene);
    for (const { body } of [child, plain, many]) {
      body.setMotionType(motion);
      body.setPrestepType(prestep);
    }
    const nudge = () => {
      for (const { transformNode } of [child, plain]) transformNode.position.x += 0.3;
      mesh._thinInstanceDataStorage.matrixData[28] += 0.3;
    };
    run(0.1, nudge);
    nudge();
    const saved = JSON.parse(JSON.stringify(plugin.snapshot()));
    const goOn = () => {
      run(0.1, nudge);
      return [plugin.world.stateHash(), at(child), at(plain)];
    };
    const first = goOn();
    plugin.restore(saved);
    expect(goOn()).toEqual(first);
  });

  it('shows a node where its body is, if its parent has been left elsewhere', async () => {
    const { scene, plugin, box, run } = await openScene('custom', { gravity: 0 });
    const child = box([1, 2, 3]);
    const parent = new TransformNode('parent', scene);
    child.transformNode.setParent(parent);
    const saved = plugin.snapshot();
    run(0.1, () => parent.position.x++);
    plugin.restore(saved);
    expectNear(at(child), [1, 2, 3], 1e-5);
  });
});

describe.each(SOLVERS)('the plugin on %s', (solver) => {
  /** Havok cannot save its contacts, so only its bodies in flight and on joints come back closely. */
  const expectSame = (actual, expected) =>
    solver === 'custom' ? expect(actual).toEqual(expected) : expectNear(actual.slice(-6), expected.slice(-6), 0.02);

  it.each([
    ['as it is', (snapshot) => snapshot],
    ['through structuredClone', structuredClone],
  ])('a snapshot %s takes the scene back, settings and all', async (_, copy) => {
    const host = await openScene(solver);
    const { plugin, run, scene } = host;
    const { ground, crates, bob, axle, places } = buildYard(host);
    run(0.6);
    const [saved, then] = [copy(plugin.snapshot()), places()];
    run(1);
    const later = places();
    ground.shape.material = { friction: 0.9 };
    crates[0].body.setMotionType(PhysicsMotionType.STATIC);
    crates[1].body.shape = bob.shape;
    crates[2].body.setMassProperties({ mass: 50 });
    axle.setAxisMotorTarget(Axis.ANGULAR_Z, -3);
    scene.getPhysicsEngine().setGravity(v(0, 1, 0));
    plugin.setVelocityLimits(1, 1);
    run(0.2);
    plugin.restore(saved);
    expect(places()).toEqual(then);
    const settings = [
      ground.shape.material.friction,
      crates[0].body.motionType,
      crates[2].body.getMassProperties().mass,
    ];
    expect([...settings, axle.getAxisMotorTarget(Axis.ANGULAR_Z), scene.getPhysicsEngine().gravity.y]).toEqual([
      0.2,
      PhysicsMotionType.DYNAMIC,
      1,
      9,
      -G,
    ]);
    expect(crates[1].body.shape === crates[1].shape).toBe(true);
    run(1);
    expectSame(places(), later);
  });

  it('a restore leaves newer bodies as they are, and disposed ones gone', async () => {
    const { scene, plugin, ball, run } = await openScene(solver, { gravity: 0 });
    const [kept, gone] = [ball([0, 0, 0]), ball([0, 5, 0])];
    kept.body.addConstraint(gone.body, new DistanceConstraint(5, scene));
    const saved = plugin.snapshot();
    gone.transformNode.dispose();
    const [newer, tied] = [ball([9, 0, 0]), ball([12, 0, 0])];
    newer.body.addConstraint(tied.body, new DistanceConstraint(3, scene));
    for (const { body } of [kept, newer]) body.setLinearVelocity(v(2, 0, 0));
    run(0.5);
    plugin.restore(saved);
    run(0.5);
    expectNear(
      [kept, newer, tied].map((each) => at(each)[0]),
      [0, 10, 13],
      0.03,
    );
    expect([plugin.world.bodies.length, plugin.world.joints.length]).toEqual([3, 1]);
  });

  it('a restore raises no event of its own', async () => {
    const { plugin, floor, ball, run } = await openScene(solver);
    floor();
    const { body } = ball([0, 0.5, 0]);
    body.setCollisionCallbackEnabled(true);
    run(0.1);
    const saved = plugin.snapshot();
    body.setLinearVelocity(v(0, 9, 0));
    run(0.2);
    const types = new Set();
    body.getCollisionObservable().add(({ type }) => types.add(type));
    plugin.restore(saved);
    run(0.1);
    expect([...types]).toEqual(['COLLISION_CONTINUED']);
  });

  it.each(SOLVERS)('a switch to %s makes no jump, and joints and sleepers go along', async (other) => {
    const host = await openScene(solver);
    const { plugin, run, box } = host;
    const { bob, wheel, axle, places } = buildYard(host);
    const sleeper = box([-9, 9, 0], { startAsleep: true });
    run(0.5);
    const [before, speed] = [places(), speedOf(bob)];
    await plugin.switchSolver(other);
    expect([plugin.solver, plugin.world.solver, places()]).toEqual([other, other, before]);
    expectNear(speedOf(bob), speed, 1e-5);
    axle.setAxisMotorTarget(Axis.ANGULAR_Z, -4);
    run(1);
    expectNear([Math.hypot(at(bob)[0] - 9, at(bob)[1] - 5), spinOf(wheel)[2], at(sleeper)[1]], [2, -4, 9], 0.02);
  });

  it('with a fixed step the frame rate changes nothing, forces and presteps included', async () => {
    const hashes = [];
    for (const rate of [30, 60, 144]) {
      const host = await openScene(solver, { fixedStep: 1 / 60 });
      const { crates, bob } = buildYard(host);
      crates[0].body.disablePreStep = false;
      host.plugin.onBeforeStepObservable.add(() =>
        crates[1].body.applyImpulse(v(0.01, 0, 0), crates[1].transformNode.position),
      );
      host.run(1, () => bob.body.applyForce(v(0, 0, 3), bob.transformNode.position), rate);
      hashes.push(`${host.plugin.world.time} ${host.plugin.world.stateHash()}`);
    }
    expect(hashes).toEqual(hashes.map(() => hashes[0]));
  });

  it('with a fixed step nodes move evenly between steps, and a teleport is drawn at once', async () => {
    const { ball, run } = await openScene(solver, { fixedStep: 1 / 20, gravity: 0 });
    const mover = ball([0, 0, 0]);
    mover.body.disablePreStep = false;
    mover.body.setLinearVelocity(v(3, 0, 0));
    run(0.1);
    const places = [];
    run(0.2, () => places.push(at(mover)[0]));
    expectNear(
      places.slice(1).map((x, i) => x - places[i]),
      places.slice(1).map(() => 3 / 60),
      1e-5,
    );
    mover.transformNode.position.y = 8;
    run(1 / 60);
    expect(at(mover)[1]).toBe(8);
  });

  it.each([
    ['static', (_, body) => body.setMotionType(PhysicsMotionType.STATIC)],
    ['inactive', (plugin, body) => plugin.setActivationControl(body, PhysicsActivationControl.ALWAYS_INACTIVE)],
  ])('a body that is made %s between fixed steps is drawn where it stands', async (_, freeze) => {
    const { plugin, ball, run } = await openScene(solver, { fixedStep: 1 / 20 });
    const faller = ball([0, 0, 0]);
    run(0.52);
    freeze(plugin, faller.body);
    run(1 / 60);
    expectNear(at(faller), plugin.world.bodies[0].position, 1e-6);
  });

  it('with a fixed step and no use of the delta, setTimeStep says how long a frame lasts', async () => {
    const { scene, plugin, run } = await openScene(solver, { fixedStep: 0.01, useDeltaForWorldStep: false });
    const times = [0.02, 0].map((seconds) => {
      scene.getPhysicsEngine().setTimeStep(seconds);
      run(10 / 60);
      return plugin.world.time;
    });
    expectNear(times, [0.2, 0.2], 1e-9);
  });

  it('a node that is mirrored by its own scaling keeps its look', async () => {
    const { run } = await openScene(solver, { gravity: 0 });
    const mesh = Object.assign(CreateBox('mirrored'), { scaling: v(-1, 2, 1), rotation: v(0.3, 0.5, 0) });
    const before = [...mesh.computeWorldMatrix(true).m];
    new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass: 1 }).body.disablePreStep = false;
    run(0.1);
    expectNear([...mesh.computeWorldMatrix(true).m], before, 1e-5);
  });

  it('what cannot be honoured is refused by name', async () => {
    const { scene, plugin, ball } = await openScene(solver);
    const { body, shape } = ball([0, 0, 0]);
    const mesh = CreateBox('many');
    mesh.thinInstanceAdd([Matrix.Translation(5, 0, 0), Matrix.Translation(7, 0, 0)]);
    const many = new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass: 1 }).body;
    expect(() => body.addConstraint(many, new DistanceConstraint(1, scene))).toThrow('"many" needs the index');
    expect(() => many.setLinearDamping(1, 2)).toThrow('instanceIndex must be a whole number from 0 to 1');
    expect(() => body.setLinearVelocity(v(0, NaN, 0))).toThrow('velocity[1]');
    expect(() => body.setMassProperties({ mass: -1 })).toThrow('mass must be 0 or more');
    expect(() => shape.addChild(shape)).toThrow('only a CONTAINER');
    expect(() => plugin.restore({})).toThrow('snapshot.scene');
    expect(() => plugin._hknp.HP_World_Step).toThrow('HP_World_Step');
    await expect(plugin.switchSolver('ammo')).rejects.toThrow('solver must be one of');
    await expect(createPhysicsPlugin({ fixedStep: 16 })).rejects.toThrow('fixedStep must be from');
    body.dispose();
    expect(() => body.getLinearVelocity()).toThrow('disposed of');
  });

  it.each(['the scene', 'its physics and then the scene'])('disposing of %s frees everything', async (order) => {
    const live = async () => (await loadHavok()).HP_GetStatistics()[1];
    const before = await live();
    const host = await openScene(solver);
    buildYard(host);
    host.run(0.1);
    const { world } = host.plugin;
    if (order !== 'the scene') host.scene.disablePhysicsEngine();
    host.scene.dispose();
    expect(() => world.step(0.01)).toThrow('disposed');
    expect([host.plugin.numBodies, await live()]).toEqual([0, before]);
  });
});

it('equal meshes share one hull, and a scaled one has its own', async () => {
  const { plugin } = await openScene('custom');
  const [a, b, c] = [1, 1, 2].map((scale) => {
    const mesh = Object.assign(CreateBox('box'), { scaling: v(1, scale, 1) });
    return new PhysicsAggregate(mesh, PhysicsShapeType.CONVEX_HULL, { mass: 1 });
  });
  a.dispose();
  const again = new PhysicsAggregate(a.transformNode, PhysicsShapeType.CONVEX_HULL, { mass: 1 });
  const [first, scaled, second] = plugin.world.bodies.map(({ shape }) => shape);
  expect([first === second, first === scaled]).toEqual([true, false]);
  expect([b, c, again].map(({ body }) => body.getBoundingBox().maximum.y)).toEqual([0.5, 1, 0.5]);
});

it('constraints that outlive their bodies are let go of, and work again on new ones', async () => {
  const { scene, plugin, ball, run } = await openScene('custom');
  const post = ball([0, 0, 0], { mass: 0 });
  const rods = Array.from({ length: 40 }, () => new DistanceConstraint(2, scene));
  for (const rod of rods) {
    const bob = ball([0, -2, 0]);
    post.body.addConstraint(bob.body, rod);
    bob.transformNode.dispose();
  }
  expect(plugin.snapshot().scene.constraints.length).toBeLessThan(4);
  const bob = ball([0, -2, 0]);
  post.body.addConstraint(bob.body, rods[0]);
  plugin.restore(plugin.snapshot());
  run(0.5);
  expectNear(at(bob), [0, -2, 0], 1e-3);
});

describe('rollback on our solver', () => {
  it.each([false, 1 / 50])(
    'replays a spawn, a teleport and a trigger bit for bit, with a fixedStep of %s',
    async (fixedStep) => {
      const host = await openScene('custom', { fixedStep });
      const { scene, plugin, run, box, ball } = host;
      const { crates, bob, places } = buildYard(host);
      box([-3, 1.5, 0], { mass: 0, isTriggerShape: true }, [0.5, 0.5, 0.5]);
      crates[3].body.disablePreStep = false;
      let story = [];
      plugin.onTriggerCollisionObservable.add(({ type }) => story.push(type));
      run(0.35);
      const saved = plugin.snapshot();
      const play = () => {
        story = [];
        run(0.2);
        const shot = ball([-3, 1, 0]);
        shot.body.setLinearVelocity(v(9, 0, 0));
        shot.body.addConstraint(bob.body, new DistanceConstraint(13, scene));
        crates[3].transformNode.position.y += 1;
        run(1);
        const end = [story, places(), at(shot), plugin.world.stateHash()];
        shot.transformNode.dispose();
        plugin.restore(saved);
        return end;
      };
      const first = play();
      expect(first[0].length).toBeGreaterThan(1);
      expect(play()).toEqual(first);
      await plugin.switchSolver('havok');
      run(0.2);
      await plugin.switchSolver('custom');
      plugin.restore(saved);
      expect(play()).toEqual(first);
    },
  );
});

import { Matrix, Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import {
  PhysicsConstraintAxis as Axis,
  PhysicsConstraintMotorType,
  PhysicsMotionType,
  PhysicsShapeType,
} from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsAggregate } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
import { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import * as joints from '@babylonjs/core/Physics/v2/physicsConstraint.js';
import * as shapes from '@babylonjs/core/Physics/v2/physicsShape.js';
import { describe, expect, it } from 'vitest';
import { expectNear, G, openWorld } from '../../physics/conformance/fixtures.js';
import { loadHavok } from '../../physics/havok/havok-module.js';
import { at, openScene, speedOf, v } from '../plugin/test-scene.js';
import { compareSolvers } from './compare-solvers.js';
import { copyHavokScene, havokInternals } from './havok-scene.js';

const TURN = Quaternion.FromEulerAngles(0.3, 0.5, -0.4);

describe.each(['HavokPlugin', 'custom'])('compareSolvers on %s', (kind) => {
  it('runs a copy of the scene on both solvers as the scene itself goes on, and leaves it alone', async () => {
    const { scene, floor, box, ball, run } = await openScene(kind);
    floor({ friction: 0.4 });
    const slider = box([0, 0.5, 9], { friction: 0.4 });
    const [post, bob, weight, wheel, freed] = [
      ball([0, 5, 0], { mass: 0 }),
      ball([2, 5, 0]),
      ball([0, 3, 0.1]),
      ball([0, 5, -4]),
      ball([0, 9, 5]),
    ];
    weight.shape.filterCollideMask = 0;
    post.body.addConstraint(bob.body, new joints.HingeConstraint(v(), v(-2, 0, 0), v(0, 0, 1), v(0, 0, 1), scene));
    post.body.addConstraint(
      weight.body,
      new joints.SpringConstraint(v(), v(), v(0, 1, 0), v(0, 1, 0), 2, 2, 25, 2, scene),
    );
    const axle = new joints.Physics6DoFConstraint(
      { pivotA: v(0, 0, -4) },
      [0, 1, 2, 4, 5].map((axis) => ({ axis, minLimit: 0, maxLimit: 0 })),
      scene,
    );
    post.body.addConstraint(wheel.body, axle);
    axle.setAxisMotorType(Axis.ANGULAR_X, PhysicsConstraintMotorType.VELOCITY);
    axle.setAxisMotorMaxForce(Axis.ANGULAR_X, 50);
    axle.setAxisMotorTarget(Axis.ANGULAR_X, 7);
    const cut = new joints.DistanceConstraint(1, scene);
    post.body.addConstraint(freed.body, cut);
    cut.dispose();
    slider.body.setLinearVelocity(v(6, 0, 0));
    run(0.1);

    const moving = [slider, bob, weight, wheel, freed];
    const live = async () => [
      ...moving.flatMap(at),
      ...moving.flatMap(speedOf),
      ...(await loadHavok()).HP_GetStatistics()[1],
    ];
    const before = await live();
    const report = await compareSolvers(scene, { seconds: 0.5 });
    expect(await live()).toEqual(before);
    run(0.5);
    expect(report.bodies.map(({ name }) => name)).toEqual(['box', 'ball', 'ball', 'ball', 'ball']);
    for (const solver of ['custom', 'havok']) {
      expectNear(
        report.bodies.flatMap((body) => body[solver].position),
        moving.flatMap(at),
        0.06,
      );
      expectNear(
        [report.bodies[3][solver].angularVelocity[0], report.bodies[4][solver].velocity[1]],
        [7, -0.6 * G],
        0.05,
      );
    }
  });

  it('keeps a body asleep in the air until it is struck', async () => {
    const { scene, box, ball, run } = await openScene(kind);
    for (const z of [0, 5]) box([0, 5, z], { startAsleep: true });
    ball([-2, 5, 5]).body.setLinearVelocity(v(10, 1, 0));
    run(0.05);
    const { bodies, solvers } = await compareSolvers(scene, { seconds: 1 });
    for (const solver of ['custom', 'havok']) {
      expectNear(bodies[0][solver].position, [0, 5, 0], 1e-6);
      expect(bodies[1][solver].position[1]).toBeLessThan(3);
    }
    expect(solvers.custom.partsFromFinerRun?.body.index).not.toBe(0);
  });
});

describe("the copy of a scene on Havok's plugin", () => {
  it('has the sharp corners of a hull that was made from its mesh', async () => {
    const { scene, plugin } = await openScene('HavokPlugin');
    const spike = CreateCylinder('spike', { height: 2, diameterTop: 0, tessellation: 3 });
    const { body } = new PhysicsAggregate(spike, PhysicsShapeType.CONVEX_HULL, { mass: 0 });
    const world = await openWorld('custom');
    copyHavokScene(scene.getPhysicsEngine(), havokInternals(plugin), world);
    expect(world.bodies[0].name).toBe(body.transformNode.name);
    expectNear(world.raycast([0.1, 2, 0], [0, -1, 0], 9).point, [0.1, 0.6, 0], 1e-4);
  });

  it('has each body in its place in the world, whatever floating origin Havok keeps it by', async () => {
    const { scene, plugin, box } = await openScene('HavokPlugin');
    const { body } = box([1, 2, 3]);
    body._pluginData.worldRegion = { ...body._pluginData.worldRegion, floatingOrigin: v(250_000, 0, 0) };
    const world = await openWorld('custom');
    copyHavokScene(scene.getPhysicsEngine(), havokInternals(plugin), world);
    expect(world.bodies[0].position).toEqual([250_001, 2, 3]);
  });

  it('has each shape where a ray finds it in the scene', async () => {
    const { scene, plugin } = await openScene('HavokPlugin');
    const container = new shapes.PhysicsShapeContainer(scene);
    container.addChild(
      new shapes.PhysicsShapeBox(v(), Quaternion.Identity(), v(1, 1, 1), scene),
      v(0, 1, 0),
      TURN,
      v(2, 1, 3),
    );
    const kinds = [
      new shapes.PhysicsShapeSphere(v(0, 1, 0.2), 0.9, scene),
      new shapes.PhysicsShapeBox(v(0, 1, 0), TURN, v(2, 1, 3), scene),
      new shapes.PhysicsShapeBox(v(), TURN, v(3, 0, 3), scene),
      new shapes.PhysicsShapeCapsule(v(-1, 0, -0.3), v(1, 1, 0.3), 0.7, scene),
      new shapes.PhysicsShapeCylinder(v(-1, 0, -0.3), v(1, 1, 0.3), 0.7, scene),
      new shapes.PhysicsShapeConvexHull(CreateBox('hull', { size: 2 }), scene),
      new shapes.PhysicsShapeMesh(CreateBox('mesh', { size: 2 }), scene),
      new shapes.PhysicsShapeHeightField(4, 4, 2, 2, Float32Array.of(0, 1, 2, 5), scene),
      container,
    ];
    kinds.forEach((shape, i) => {
      const node = Object.assign(new TransformNode(`shape ${i}`), { position: v(9 * i, 0, 0) });
      new PhysicsBody(node, PhysicsMotionType.STATIC, false, scene).shape = shape;
    });
    const many = CreateBox('many');
    many.thinInstanceAdd([9, 10].map((i) => Matrix.Translation(9 * i, i, 0)));
    expect(new PhysicsAggregate(many, PhysicsShapeType.BOX, { mass: 3 }).body.numInstances).toBe(2);

    const world = await openWorld('custom');
    copyHavokScene(scene.getPhysicsEngine(), havokInternals(plugin), world);
    const types = ['sphere', 'box', 'box', 'capsule', 'cylinder', 'hull', 'mesh', 'mesh', 'box', 'box', 'box'];
    expect(world.bodies.map(({ shape }) => (shape.children?.[0].shape ?? shape).type)).toEqual(types);
    for (let i = 0; i < types.length; i++) {
      for (const [x, z] of [
        [9 * i + 0.3, 0.2],
        [9 * i - 0.4, -0.1],
      ]) {
        const { hitDistance } = scene.getPhysicsEngine().raycast(v(x, 20, z), v(x, -20, z));
        // Havok's cylinder has 16 sides.
        expectNear(
          [i, world.raycast([x, 20, z], [0, -1, 0], 40).distance],
          [i, hitDistance],
          types[i] === 'cylinder' ? 0.02 : 0.003,
        );
      }
    }
  });
});

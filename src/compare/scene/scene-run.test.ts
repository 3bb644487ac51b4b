/** What a glTF states, as it behaves on both solvers. */
import { describe, expect, test } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../../physics/world.js';
import { SceneRun } from './scene-run.js';
import { box, FLOOR, sceneFrom, sphere } from './test-scenes.js';

const near = (values, digits = 1.7) => values.map((value) => expect.closeTo(value, digits));
const held = (kind, ...axes) => ({ [`${kind}Axes`]: axes, min: 0, max: 0 });
const others = (axis) => [0, 1, 2].filter((each) => each !== axis);
const PINNED = held('linear', 0, 1, 2);
const UNTURNED = held('angular', 0, 1, 2);

describe.each(SOLVERS)('on %s', (solver) => {
  async function after(seconds, ...file: Parameters<typeof sceneFrom>) {
    const run = await SceneRun.create(await sceneFrom(...file), solver);
    for (let i = 0; i < 60 * seconds; i++) run.step(1 / 60);
    const states = run.bodies.map(({ position, rotation, velocity, angularVelocity }) => ({
      position,
      rotation,
      velocity,
      angularVelocity,
    }));
    run.dispose();
    return states;
  }
  /** A cube that is joined to the world at the origin. */
  const joined = async (seconds, joint, cube = {}) =>
    (
      await after(seconds, [{ joint: { connectedNode: 1, ...joint } }, { shape: box(), motion: { mass: 2 }, ...cube }])
    )[0];

  test.each([0, 1, 2])('a drive turns a hinge about axis %i, up to its speed at the stated rate', async (axis) => {
    const drives = [{ type: 'angular', mode: 'acceleration', axis, velocityTarget: 2, damping: 1 }];
    const { angularVelocity } = await joined(1, { limits: [PINNED, held('angular', ...others(axis))], drives });
    expect(angularVelocity).toEqual(near(vec3.scale(vec3.AXES[axis], 2 * (1 - Math.exp(-1))), 1.3));
  });

  test.each([0, 1, 2])('a limit about axis %i is measured from the joint to the connected node', async (axis) => {
    const drives = [{ type: 'angular', mode: 'force', axis, velocityTarget: 3, damping: 5, maxForce: 2 }];
    const limits = [PINNED, held('angular', ...others(axis)), { angularAxes: [axis], min: -1, max: 0.4 }];
    const { rotation } = await joined(1, { limits, drives });
    expect(quat.toRotationVector(rotation)).toEqual(near(vec3.scale(vec3.AXES[axis], 0.4)));
  });

  test('a slider stops at its limit, and a soft limit or a drive gives way by its weight over its stiffness', async () => {
    const slider = [held('linear', 0, 2), UNTURNED];
    const range = { linearAxes: [1], min: -0.5, max: 3 };
    const drives = [{ type: 'linear', mode: 'acceleration', axis: 1, positionTarget: 1, stiffness: 49, damping: 14 }];
    expect((await joined(2, { limits: [...slider, range] })).position).toEqual(near([0, -0.5, 0]));
    expect((await joined(2, { limits: [...slider, { ...range, stiffness: 98, damping: 28 }] })).position).toEqual(
      near([0, -0.7, 0]),
    );
    expect((await joined(2, { limits: slider, drives })).position).toEqual(near([0, 0.8, 0]));
  });

  test('a mirrored joint is the mirror image of itself, and a stretched body does not bend its frame', async () => {
    const rotation = quat.fromAxisAngle(vec3.normalize([1, 2, 3]), 2);
    const joint = {
      connectedNode: 3,
      limits: [
        held('linear', 0, 2),
        held('angular', 0, 2),
        { linearAxes: [1], min: -1, max: 0.3 },
        { angularAxes: [1], min: -1, max: 0.4 },
      ],
      drives: ['linear', 'angular'].map((type) => ({
        type,
        mode: 'acceleration',
        axis: 1,
        velocityTarget: 1,
        damping: 9,
      })),
    };
    const along = quat.rotate(rotation, vec3.Y);
    for (const x of [1, -1]) {
      const nodes = [
        { scale: [x, 1, 1], children: [1, 2] },
        { rotation, joint },
        { shape: box(), scale: [1, 2, 1], motion: { gravityFactor: 0 }, children: [3] },
        { rotation },
      ];
      const [state] = await after(1.5, nodes);
      expect(state.position).toEqual(near(vec3.scale([x * along[0], along[1], along[2]], 0.3)));
      expect(quat.toRotationVector(state.rotation)).toEqual(
        near(vec3.scale([along[0], x * along[1], x * along[2]], 0.4)),
      );
    }
  });

  test('limits on several axes are a rope, a tube and a cone', async () => {
    expect((await joined(1, { limits: [{ linearAxes: [0, 1, 2], max: 1.5 }] })).position).toEqual(near([0, -1.5, 0]));
    const tube = await joined(
      1,
      { limits: [{ linearAxes: [0, 1], max: 0.5 }] },
      { motion: { linearVelocity: [0, 0, 2] } },
    );
    expect(tube.position).toEqual(near([0, -0.5, 2]));
    const cone = await joined(
      2,
      { limits: [PINNED, { angularAxes: [0, 1], max: 0.5 }] },
      { motion: { centerOfMass: [0, 0, 1] } },
    );
    expect(quat.rotate(cone.rotation, vec3.Z)).toEqual(near([0, -Math.sin(0.5), Math.cos(0.5)]));
  });

  test.each([
    [true, 0],
    [false, -2],
  ])(
    'with enableCollision %s, a body comes to %d on its own post, whichever holds the joint',
    async (enableCollision, y) => {
      const limits = [held('linear', 0, 2), UNTURNED, { linearAxes: [1], min: -1, max: 1 }];
      for (const holder of [0, 1]) {
        const nodes = [
          { shape: box(), translation: [0, -1, 0] },
          { shape: box(), motion: {} },
        ];
        Object.assign(nodes[holder], { joint: { connectedNode: 1 - holder, limits, enableCollision } });
        expect((await after(1.5, nodes))[1].position).toEqual(near([0, y, 0]));
      }
    },
  );

  test('each part has its own filter, and a trigger stops nothing', async () => {
    const states = await after(1.5, [
      { ...FLOOR, filter: { collisionSystems: ['ground'] } },
      { motion: {}, translation: [0, 2, 0], children: [2, 3] },
      { shape: box(), translation: [0, -1, 0], filter: { notCollideWithSystems: ['ground'] } },
      { shape: box(), translation: [0, 1, 0] },
      { shape: box(9, 0.2, 9), translation: [0, 0.2, 0], trigger: true },
    ]);
    expect(states[1].position).toEqual(near([0, -0.5, 0], 1));
  });

  test('a moment of zero holds a box level on its corner', async () => {
    const states = await after(1.5, [
      { shape: box() },
      { shape: box(), translation: [0.75, 1.5, 0.75], motion: { mass: 1, inertiaDiagonal: [0, 0, 0] } },
    ]);
    expect(states[1]).toMatchObject({ position: near([0.75, 1, 0.75]), rotation: near([0, 0, 0, 1], 4) });
  });

  test('a crate that needs two rules for its friction slides by each, with its own mass', async () => {
    const material = (friction, frictionCombine) => ({
      staticFriction: friction,
      dynamicFriction: friction,
      frictionCombine,
    });
    const floor = (z, own) => ({ shape: box(40, 1, 4), translation: [0, -0.5, z], material: own });
    const crate = (z) => ({
      shape: box(),
      translation: [0, 0.5, z],
      material: material(0.4, 'multiply'),
      motion: { linearVelocity: [5, 0, 0] },
    });
    const nodes = [
      crate(0),
      crate(5),
      crate(10),
      floor(0, material(0.2, 'maximum')),
      floor(5, material(0.2, 'minimum')),
      floor(10, material(0.2, undefined)),
    ];
    const speeds = (await after(1, nodes)).slice(0, 3).map(({ velocity }) => velocity[0]);
    expect(speeds).toEqual(
      near(
        [0.4, 0.2, 0.08].map((friction) => 5 - 9.8 * friction),
        0.5,
      ),
    );
    expect((await sceneFrom(nodes)).bodies[0].options).toMatchObject({ mass: 1000, shape: { type: 'compound' } });
  });

  test('a restitution of over 1 is a bumper', async () => {
    const ball = {
      shape: sphere(0.5),
      translation: [0, 1, 0],
      motion: { linearVelocity: [0, -4, 0], gravityFactor: 0 },
    };
    const states = await after(0.5, [
      ball,
      { ...FLOOR, material: { restitution: 1.5, restitutionCombine: 'maximum' } },
    ]);
    expect(states[0].velocity).toEqual(near([0, 6, 0], 0));
  });

  test.each([
    ['alone', {}, 0.5],
    ['with two sides', { shape: { type: 'plane', plane: { sizeX: 4, sizeZ: 4, doubleSided: true } } }, -2.5],
    ['upside down', { scale: [1, -1, 1] }, -2.5],
    ['in a kinematic body with more', { motion: { isKinematic: true }, children: [3] }, 0.5],
  ])('a ball that is thrown up at a plane %s comes to rest on what holds it', async (_, plane, y) => {
    const [ball] = await after(2, [
      { shape: sphere(0.5), translation: [0, -2, 0], motion: { linearVelocity: [0, 7.3, 0] } },
      { ...FLOOR, translation: [0, -3.5, 0] },
      { shape: { type: 'plane', plane: { sizeX: 4, sizeZ: 4 } }, ...plane },
      { shape: box(), translation: [9, 0, 0] },
    ]);
    expect(ball.position).toEqual(near([0, y, 0]));
  });

  test('limits and drives that one joint of ours cannot hold all act', async () => {
    const limits = [UNTURNED, { linearAxes: [0, 1], max: 2 }, { linearAxes: [1, 2], max: 1 }];
    const pull = (axis, positionTarget) => ({
      type: 'linear',
      mode: 'acceleration',
      axis,
      positionTarget,
      stiffness: 25,
      damping: 10,
    });
    const cube = { motion: { gravityFactor: 0 } };
    const { position } = await joined(2, { limits, drives: [pull(0, 0.2), pull(0, 1), pull(1, 3), pull(2, 3)] }, cube);
    expect(position).toEqual(near([0.6, Math.SQRT1_2, Math.SQRT1_2], 1.3));
  });

  test.each([
    ['its scale', [0, 'scale', [1, 1, 1, 1, 3, 1]], 1.5],
    ['a collider within it', [1, 'translation', [0, 0, 0, 0, -1, 0]], 1.5],
  ])('an animation of %s changes the shape of a body', async (_, keys: any, y) => {
    const nodes = [{ translation: [0, 0.5, 0], children: [1] }, { shape: box(4, 1, 4) }];
    const dynamic = keys[0] === 1;
    const ball = { shape: sphere(0.5), translation: [0, 1.5, 0], motion: {} };
    const states = await after(
      2.5,
      [{ ...nodes[0], motion: { isKinematic: !dynamic } }, nodes[1], dynamic ? FLOOR : ball],
      [keys],
    );
    expect(states[dynamic ? 0 : 1].position[1]).toBeCloseTo(dynamic ? y : y + 1, 1.5);
  });

  test('an animated parent lifts a collider, and what lies on it', async () => {
    const nodes = [{ children: [1] }, FLOOR, { shape: sphere(0.5), translation: [0, 0.5, 0], motion: {} }];
    const states = await after(2, nodes, [[0, 'translation', [0, 0, 0, 0, 1, 0]]]);
    expect(states.map(({ position }) => position[1])).toEqual(near([0.5, 1.5]));
  });
});

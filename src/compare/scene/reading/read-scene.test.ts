import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { buildColliders } from '../../../colliders/colliders.js';
import { collidersToGlb } from '../../../colliders/export/collider-glb.js';
import { readColliders } from '../../../colliders/read-colliders.js';
import { robot } from '../../../colliders/samples/robot.js';
import { InputError } from '../../../core/input-error.js';
import { COMBINES } from '../../../physics/shape.js';
import { SOLVERS } from '../../../physics/world.js';
import { SceneRun } from '../scene-run.js';
import { box, physicsGltf, sceneFrom, sphere } from '../test-scenes.js';
import { readScene } from './read-scene.js';

const near = (values) => values.map((value) => expect.closeTo(value, 6));
const QUARTER_ABOUT_Y = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
const round = (type, height, radiusBottom, radiusTop) => ({ type, [type]: { height, radiusBottom, radiusTop } });
const optionsOf = async (...nodes) => (await sceneFrom(nodes)).bodies.map(({ options }) => options as any);

describe('shapes', () => {
  test.each([
    [box(1, 1, 1), [1, -2, 3], { type: 'box', halfExtents: [0.5, 1, 1.5] }],
    [sphere(1), [-2, 2, 2], { type: 'sphere', radius: 2 }],
    [round('capsule', 2, 1, 1), [3, 3, 3], { type: 'capsule', radius: 3, halfHeight: 3 }],
    [round('capsule', -1.5, 1, 1), [1, 1, 1], { type: 'sphere', radius: 1 }],
    [round('cylinder', 2, 1, 1), [2, 5, 2], { type: 'cylinder', radius: 2, halfHeight: 5 }],
    [{ type: 'plane', plane: { sizeX: 4, sizeZ: 6 } }, [2, 1, 1], { type: 'box', halfExtents: [4, 0, 3] }],
    [box(), [0, 0, 0], { type: 'compound', children: [] }],
  ])('%j at a scale of %j', async (shape, scale, expected) => {
    expect(await optionsOf({ shape, scale })).toMatchObject([{ shape: expected, rotation: near([0, 0, 0, 1]) }]);
  });

  test.each([
    [sphere(1), [1, 2, 3], [1, 2, 3], 2],
    [round('cylinder', 2, 1, 0), [1, 1, 1], [1, 1, 1], 1],
    [round('cylinder', 2, 1, 1), [2, 1, 1], [2, 1, 1], 1],
    [round('capsule', 2, 1, 0.5), [1, 1, 1], [1, 1.5, 1], 2],
  ])('%j at a scale of %j is a hull that reaches %j', async (shape, scale, reach, down) => {
    const [{ shape: hull }] = await optionsOf({ shape, scale });
    const furthest = (axis, sign = 1) => Math.max(...hull.points.filter((_, i) => i % 3 === axis).map((x) => sign * x));
    [...reach, down].forEach((expected, i) =>
      expect(furthest(i < 3 ? i : 1, i < 3 ? 1 : -1) / expected).toBeCloseTo(1, 1.5),
    );
  });

  test('an endless plane is the top of a slab', async () => {
    const [{ shape }] = await optionsOf({ shape: { type: 'plane' } });
    const [{ shape: slab, position }] = shape.children;
    expect(position[1] + slab.halfExtents[1]).toBe(0);
    expect(slab.halfExtents[0]).toBeGreaterThanOrEqual(1000);
  });

  test("a node's children count toward its geometry, and bodies share it", async () => {
    const user = { motion: {}, geometry: { node: 0, convexHull: true }, scale: [2, 2, 2] };
    const [a, b] = await optionsOf(
      { mesh: 0, translation: [50, 0, 0], children: [1] },
      { mesh: 0, translation: [0, 3, 0] },
      user,
      { ...user, rotation: QUARTER_ABOUT_Y },
    );
    expect([Math.min(...a.shape.points), Math.max(...a.shape.points)]).toEqual(near([-1, 7]));
    expect(b.shape).toBe(a.shape);
  });
});

test('a body takes the colliders below it, but not those of another motion', async () => {
  const { bodies } = await sceneFrom([
    { children: [1], rotation: QUARTER_ABOUT_Y, scale: [2, 2, 2], translation: [0, 5, 0] },
    {
      name: 'Cart',
      children: [2, 3],
      translation: [1, 0, 0],
      motion: { linearVelocity: [0, 0, 1], centerOfMass: [0, -1, 0], mass: 3 },
    },
    { shape: sphere(1), translation: [0, 0, 1], mesh: 0 },
    { name: 'Load', shape: box(), motion: { isKinematic: true } },
  ]);
  expect(bodies).toMatchObject([
    {
      node: 1,
      meshes: [{ node: 2, instance: 0 }],
      options: {
        position: near([0, 5, -2]),
        rotation: near(QUARTER_ABOUT_Y),
        velocity: near([1, 0, 0]),
        centerOfMass: near([0, -2, 0]),
        mass: 3,
        shape: { children: [{ shape: { radius: expect.closeTo(2, 6) }, position: near([0, 0, 2]) }] },
      },
    },
    { node: 3, options: { name: 'Load', motion: 'kinematic' } },
  ]);
  expect(structuredClone(bodies)).toEqual(bodies);
});

test("every pair of a scene meets once, and combines by glTF's ranking though the solvers have another", async () => {
  const formulas = {
    min: Math.min,
    max: Math.max,
    average: (a, b) => (a + b) / 2,
    multiply: (a, b) => a * b,
    geometricMean: (a, b) => Math.sqrt(a * b),
  };
  const ranked = { average: 'average', minimum: 'min', maximum: 'max', multiply: 'multiply' };
  const rule = fc.constantFrom(...Object.keys(ranked), undefined);
  const value = fc.constantFrom(0.2, 0.2, 0.5, 0.8);
  const collider = fc.record({
    material: fc.record({
      dynamicFriction: value,
      restitution: value,
      frictionCombine: rule,
      restitutionCombine: rule,
    }),
    motion: fc.constantFrom({}, undefined),
    filter: fc.constantFrom(undefined, { collisionSystems: ['debris'], notCollideWithSystems: ['debris'] }),
  });
  const property = fc.asyncProperty(fc.array(collider, { minLength: 2, maxLength: 8 }), async (nodes) => {
    const bodies = await optionsOf(...nodes.map((node) => ({ shape: box(), ...node })));
    const parts = bodies.map((body) =>
      (body.shape.children ?? [body]).map((part) => ({ layer: ~0, mask: ~0, ...part })),
    );
    nodes.forEach((p, i) =>
      nodes.slice(0, i).forEach((q, j) => {
        if (!p.motion && !q.motion) return;
        const met = parts[i].flatMap((a) =>
          parts[j].filter((b) => a.layer & b.mask && b.layer & a.mask).map((b) => [a, b]),
        );
        expect(met).toHaveLength(p.filter && q.filter ? 0 : 1);
        for (const [a, b] of met) {
          for (const [key, stated] of Object.entries({ friction: 'dynamicFriction', restitution: 'restitution' })) {
            const combine = `${key}Combine`;
            const used = COMBINES[Math.max(COMBINES.indexOf(a[combine]), COMBINES.indexOf(b[combine]))];
            const wins = Object.keys(ranked).find((each) => [p, q].some(({ material }) => material[combine] === each));
            const expected = formulas[ranked[wins ?? 'average']](p.material[stated], q.material[stated]);
            expect(formulas[used](a[key], b[key])).toBeCloseTo(expected, 9);
          }
        }
      }),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('two meet only if both filters agree, however many systems there are', async () => {
  const filters = [
    undefined,
    { collisionSystems: ['ground', ...Array.from({ length: 40 }, (_, i) => `${i}`)] },
    { collisionSystems: ['debris'], notCollideWithSystems: ['debris'] },
    { collisionSystems: ['spark'], collideWithSystems: ['ground'] },
  ];
  const bodies = await optionsOf(...filters.map((filter) => ({ shape: box(), motion: {}, filter })));
  const meet = bodies.map((a) =>
    bodies.map((b) => Number((a.layer & b.mask) !== 0 && (b.layer & a.mask) !== 0)).join(''),
  );
  expect(meet).toEqual(['1111', '1111', '1100', '1100']);
});

test('the greatest float, which exporters write for infinity, is no bound', async () => {
  const most = 3.4028234663852886e38;
  const limits = [
    { linearAxes: [0], min: -most, max: most },
    { linearAxes: [1], min: -1, max: most, stiffness: most, damping: most },
  ];
  const drives = [{ type: 'linear', mode: 'force', axis: 2, velocityTarget: 1, damping: most, maxForce: most }];
  const scene = await sceneFrom([{ joint: { connectedNode: 1, limits, drives } }, { shape: box(), motion: {} }]);
  for (const solver of SOLVERS) {
    const run = await SceneRun.create(scene, solver);
    run.bodies[0].setVelocity([3, 0, 0]);
    for (let step = 0; step < 60; step++) run.step(1 / 60);
    expect(run.bodies[0].position, solver).toEqual([3, -1, 1].map((value) => expect.closeTo(value, 1)));
    run.dispose();
  }
});

test('a motion at a scale of 0 is left out by name', async () => {
  const { warnings } = await sceneFrom([{ name: 'Crate', shape: box(), motion: {}, scale: [0, 0, 0] }]);
  expect(warnings).toContain('"Crate" has a scale of 0, so its motion was left out.');
});

test('a model with no physics is dropped, and its parts that overlap fall as one', async () => {
  const cube = (name, x, y = 7) => ({ name, mesh: 0, translation: [x, y, 0] });
  const { bodies, offset } = await sceneFrom([
    cube('Hull', 0),
    cube('Mast', 0.5),
    cube('Crate', 5),
    cube('UBX_Hull', 0),
    cube('UBX_Mast', 0.5),
    cube('UBX_Crate', 5),
    cube('Crate', 5, 8),
    cube('UBX_Crate', 5, 8),
  ]);
  expect(
    bodies.map(({ node, options }) => [
      node,
      options.name,
      options.position![1],
      (options.shape as any).children?.length,
    ]),
  ).toEqual([
    [0, 'Hull', 1.5, 2],
    [2, 'Crate', 1.5, 1],
    [6, 'Crate', 2.5, 1],
    [null, 'Floor', -1, undefined],
  ]);
  expect(offset).toEqual([0, -5.5, 0]);
});

test('bodies that were never moved apart are refused, unless they pass through each other', async () => {
  const heap = (filter?) =>
    sceneFrom(Array.from({ length: 201 }, () => ({ name: 'Copy', shape: box(), motion: {}, filter })));
  await expect(heap()).rejects.toThrow('node 200, "Copy": more than 200 bodies start inside one another');
  expect((await heap({ collisionSystems: ['a'], notCollideWithSystems: ['a'] })).bodies).toHaveLength(201);
});

describe('the workshop', () => {
  test('reads declared colliders in place of a fit, and leaves triggers out', async () => {
    const file = physicsGltf([
      { name: 'Keg', mesh: 0, shape: round('cylinder', 2, 1, 1), translation: [3, 0, 0] },
      { name: 'UCX_Keg', mesh: 0, geometry: { node: 1, convexHull: true } },
      { name: 'Zone', shape: box(), trigger: true },
    ]);
    const set = await readColliders(Buffer.from(file), 'a.gltf', { scale: [2, 3, 2] });
    const expected = [
      { name: 'Keg', mesh: 'Keg', shape: { type: 'cylinder', radius: 2, halfHeight: 3 }, position: [6, 0, 0] },
      { name: 'UCX_Keg', mesh: 'Keg', kind: 'hull' },
    ];
    expect(set).toMatchObject({ colliders: expected, warnings: [] });
    expect((await readColliders(await collidersToGlb(set), 'b.glb')).colliders[0].shape).toEqual(expected[0].shape);
  });

  test('writes them for other engines', async () => {
    const set = buildColliders(robot());
    const { bodies } = await readScene(await collidersToGlb(set), 'a.glb');
    expect(bodies.map(({ options }) => [options.name, options.shape.type, options.motion])).toEqual(
      set.colliders.map(({ name, kind }) => [name, kind, 'static']),
    );
  });
});

test.each([
  [{ shape: { type: 'torus' } }, 'shapes[0].type must be one of'],
  [{ shape: sphere(-1) }, 'shapes[0].sphere.radius must be more than 0'],
  [{ shape: { type: 'box', sphere: { radius: 2 } } }, 'shapes[0] must have the sizes of its own type'],
  [{ motion: { inertiaOrientation: [0, 0, 0, 0] } }, 'inertiaOrientation must not be four zeros'],
  [{ geometry: { shape: 7 } }, 'refers to shapes entry 7'],
  [{ geometry: { node: 7 } }, 'refers to node 7'],
  [{ geometry: { node: 0 } }, 'node 0, has no triangles'],
  [{ shape: box(), motion: { mass: -1 } }, 'motion.mass must be at least 0'],
  [{ shape: box(0, 0, 1), motion: {} }, 'halfExtents'],
  [{ motion: {}, joint: { connectedNode: 9 } }, 'refers to node 9'],
  [{ motion: {}, joint: { connectedNode: 0, limits: [{ linearAxes: [0], min: 2, max: 1 }] } }, 'min above its max'],
  [
    { shape: box(), filter: { collideWithSystems: Array.from({ length: 32 }, (_, i) => `${i}`) } },
    '31 collision systems',
  ],
])('%j is refused by the name of its node', async (node, cause) => {
  const error = await sceneFrom([{ name: 'Crate', ...node }]).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/^a\.gltf: node 0, "Crate": /);
  expect(error.message).toContain(cause);
});

const readJson = (gltf) => readScene(Buffer.from(JSON.stringify(gltf)), 'a.gltf');

test('a draft of the extension is named as the cause', async () => {
  const draft = physicsGltf([{ name: 'Crate', shape: box() }]).replaceAll('KHR_implicit', 'KHR_collision');
  await expect(readJson(JSON.parse(draft))).rejects.toThrow(/node 0, "Crate": .* draft with KHR_collision_shapes/);
});

test('a compound trigger is one body', async () => {
  const part = (x) => ({ shape: box(), trigger: true, translation: [x, 0, 0] });
  const gltf = JSON.parse(physicsGltf([{ name: 'Gate', children: [1, 2, 3] }, part(1), part(2), part(3)]));
  gltf.nodes[0].extensions = { KHR_physics_rigid_bodies: { trigger: { nodes: [1, 2] } } };
  const { bodies } = await readJson(gltf);
  expect(bodies.map(({ node, options }) => [node, (options.shape as any).children.length])).toEqual([
    [0, 2],
    [3, 1],
  ]);
});

test('an endless plane reaches as far as a fast body coasts', async () => {
  const [plane] = await optionsOf(
    { shape: { type: 'plane' } },
    { shape: box(), motion: { linearVelocity: [120, 0, 0] } },
  );
  expect(plane.shape.children[0].shape.halfExtents[0]).toBeGreaterThan(120 * 15);
});

describe('an animation', () => {
  const CRATE = { name: 'Crate', shape: box(), material: {}, motion: { isKinematic: true } };
  const pointing = (pointer) => {
    const gltf = JSON.parse(physicsGltf([CRATE, CRATE], [[0, 'translation', [0, 0, 0, 4, 0, 0]]]));
    gltf.animations[0].channels[0].target = { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } };
    return readJson(gltf);
  };

  test("that points at a node's transform moves it", async () => {
    const { bodies, warnings } = await pointing('/nodes/1/translation');
    expect([bodies[1].path?.poses.at(-1)?.position, warnings]).toEqual([near([4, 0, 0]), []]);
  });

  test.each([
    ['/nodes/1/extensions/KHR_physics_rigid_bodies/motion/linearVelocity', '"Crate" (node 1)'],
    ['/extensions/KHR_implicit_shapes/shapes/0/box/size', '"Crate" (node 0) and 1 more'],
  ])('of %s is named with its node', async (pointer, node) => {
    expect((await pointing(pointer)).warnings).toEqual([expect.stringContaining(`${node}: ${pointer} is animated`)]);
  });

  test("of a collider's mesh is named with its node", async () => {
    const nodes = [{ name: 'Gate', geometry: { node: 0 }, motion: {}, children: [1] }, { mesh: 0 }];
    const { warnings } = await sceneFrom(nodes, [[1, 'translation', [0, 0, 0, 4, 0, 0]]]);
    expect(warnings).toEqual([expect.stringContaining('"Gate" (node 0): the mesh of its collider is animated')]);
  });
});

test('a restitution above 1 is named as a source of energy', async () => {
  const { warnings } = await sceneFrom([{ name: 'Ball', shape: box(), motion: {}, material: { restitution: 2 } }]);
  expect(warnings).toEqual([expect.stringContaining('"Ball" (node 0): a restitution above 1')]);
});

import { execFileSync } from 'node:child_process';
import { EngineStore } from '@babylonjs/core/Engines/engineStore.js';
import { describe, expect, it, onTestFinished } from 'vitest';
import {
  addBall,
  addCube,
  addFloor,
  expectNear,
  G,
  openWorld,
  run,
  SOLIDS,
  SURFACES,
} from '../conformance/fixtures.js';
import { createWorld } from '../create-world.js';
import { loadHavok } from './havok-module.js';
import { createHeadlessScene } from './headless-scene.js';

async function liveObjects() {
  return (await loadHavok()).HP_GetStatistics()[1];
}

function openScene() {
  const scene = createHeadlessScene();
  onTestFinished(() => scene.dispose());
  return scene;
}

it('joints that are removed or restored leave no constraint behind while their bodies live', async () => {
  const world = await openWorld('havok');
  const [a, b] = [0, 2].map((x) => world.addBody({ shape: SOLIDS.box, position: [x, 0, 0] }));
  world.addJoint({ type: 'hinge', a, b, axis: [0, 1, 0] });
  const before = await liveObjects();
  for (let i = 0; i < 5; i++) {
    world.removeJoint(world.addJoint({ type: 'distance', a, b }));
    world.restore(world.snapshot());
    run(world, 0.02);
  }
  expect(await liveObjects()).toEqual(before);
});

function exercise(world) {
  Object.values(SURFACES).forEach((shape, i) => world.addBody({ shape, motion: 'static', position: [9 * i, 0, 0] }));
  Object.values(SOLIDS).forEach((shape, i) => world.addBody({ shape, position: [9 * i, 1, 0] }));
  const [a, b] = world.bodies.slice(-2);
  world.addJoint({ type: 'hinge', a, b, axis: [0, 1, 0], friction: 1, motor: { speed: 1 } });
  const saved = world.snapshot();
  a.setShape({ type: 'cylinder', radius: 1, halfHeight: 1 });
  run(world, 0.1);
  world.sweepSphere([0, 9, 0], 1, [0, -1, 0], 20);
  world.overlap(SOLIDS.compound, [0, 0, 0]);
  world.removeBody(world.bodies[4]);
  world.bodies[0].setProperties({ friction: 0 });
  world.restore(saved);
}

describe("Havok's own objects", () => {
  it('are all freed with their world', async () => {
    const before = await liveObjects();
    const world = await createWorld({ solver: 'havok' });
    exercise(world);
    expect((await liveObjects())[0]).toBe(before[0] + 11);
    world.addJoint({ type: 'ball', a: world.bodies[8] });
    world.dispose();
    expect(await liveObjects()).toEqual(before);
  });

  it('are freed with each body', async () => {
    const world = await openWorld('havok');
    const before = await liveObjects();
    exercise(world);
    for (const body of world.bodies) world.removeBody(body);
    expect(await liveObjects()).toEqual(before);
  });

  it('are freed if the scene goes first, and the world then says so', async () => {
    const before = await liveObjects();
    const scene = createHeadlessScene();
    const world = await createWorld({ solver: 'havok', scene });
    exercise(world);
    scene.dispose();
    expect(() => world.step(0.01)).toThrow('scene of this world has been disposed');
    world.dispose();
    expect(await liveObjects()).toEqual(before);
  });
});

describe('a Havok world in a given scene', () => {
  it('shows each body as a named node with a PhysicsBody, which follows it', async () => {
    const scene = openScene();
    const world = await createWorld({ solver: 'havok', scene, havok: await loadHavok() });
    const ball = addBall(world, [1, 9, 3], { name: 'marble', mass: 4 });
    run(world, 1);
    const node = scene.getTransformNodeByName('marble');
    expectNear(node.position.asArray(), ball.position, 1e-6);
    expectNear(node.physicsBody.getLinearVelocity().asArray(), [0, -G, 0], 0.01);
    expectNear(node.physicsBody.getMassProperties().mass, 4, 1e-5);
    expect(scene.physicsEnabled).toBe(false);
  });

  it("reads the same collisions as Babylon's observable, which still delivers them", async () => {
    const scene = openScene();
    const world = await createWorld({ solver: 'havok', scene });
    addFloor(world);
    addBall(world, [1, 0.5, 3], { name: 'marble' });
    run(world, 0.05);
    const heard = [];
    const { physicsBody } = scene.getTransformNodeByName('marble');
    physicsBody.getCollisionObservable().add(({ point, impulse }) => heard.push({ point: point.asArray(), impulse }));
    world.step(1 / 120);
    const [contact] = world.contacts();
    expect(heard).toHaveLength(1);
    expectNear(contact.point, heard[0].point, 1e-3);
    expect(contact.impulse).toBe(heard[0].impulse);
  });

  it('leaves the scene as it found it, ready for the next world', async () => {
    const scene = openScene();
    const first = await createWorld({ solver: 'havok', scene });
    exercise(first);
    await expect(createWorld({ solver: 'havok', scene })).rejects.toThrow('scene already has a physics engine');
    first.dispose();
    expect([scene.transformNodes.length, scene.meshes.length, scene.geometries.length]).toEqual([0, 0, 0]);
    expect([scene.isPhysicsEnabled(), scene.physicsEnabled]).toEqual([false, true]);

    const second = await createWorld({ solver: 'havok', scene });
    addFloor(second);
    const ball = addBall(second, [0, 2, 0]);
    run(second, 1);
    expectNear(ball.position, [0, 0.5, 0], 1e-3);
  });

  it('carries on when a node is deleted from outside, as in the Inspector', async () => {
    const scene = openScene();
    const world = await createWorld({ solver: 'havok', scene });
    addFloor(world);
    const lower = addCube(world, [0, 0.5, 0], { name: 'lower' });
    const upper = addCube(world, [0, 1.5, 0]);
    run(world, 2);
    const saved = world.snapshot();
    scene.getTransformNodeByName('lower').dispose();
    world.restore(saved);
    upper.applyImpulse([0, -1, 0]);
    lower.applyImpulse([1, 0, 0]);
    run(world, 2);
    expectNear(upper.position[1], 0.5, 0.005);
    world.removeBody(lower);
  });

  it.each(['scene', 'havok'])('refuses a %s that is something else', async (field) => {
    await expect(createWorld({ solver: 'havok', [field]: {} })).rejects.toThrow(`${field} must be`);
  });
});

describe('a headless Havok world', () => {
  it("does not become Babylon's default scene or engine", async () => {
    const { LastCreatedScene, LastCreatedEngine } = EngineStore;
    await openWorld('havok');
    expect(EngineStore.LastCreatedScene === LastCreatedScene).toBe(true);
    expect(EngineStore.LastCreatedEngine === LastCreatedEngine).toBe(true);
  });

  it('loads in a fresh Node process, prints nothing, and lets it end', () => {
    const entry = new URL('../create-world.ts', import.meta.url).href;
    const script = `const { createWorld } = await import(${JSON.stringify(entry)});
      process.stdout.write((await createWorld({ solver: 'havok' })).solver);`;
    const output = execFileSync(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script]);
    expect(String(output)).toBe('havok');
  });
});

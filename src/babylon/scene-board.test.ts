import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { KeyboardEventTypes, KeyboardInfo } from '@babylonjs/core/Events/keyboardEvents.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import {
  PhysicsMotionType,
  PhysicsPrestepType,
  PhysicsShapeType,
} from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsAggregate } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
import { Scene } from '@babylonjs/core/scene.js';
import { describe, expect, test } from 'vitest';
import { createHoverBoard, InputError } from '../babylon.js';
import * as skyroll from '../index.js';
import { addSlab, census, createHost } from './test-host.js';

function makeSolid(node: TransformNode, type: PhysicsShapeType, options: { mass: number; restitution?: number }) {
  return new PhysicsAggregate(node, type, options, node.getScene());
}

function key(scene: Scene, code: string, type = KeyboardEventTypes.KEYDOWN) {
  scene.onKeyboardObservable.notifyObservers(new KeyboardInfo(type, { code, preventDefault() {} } as never));
}

/** From -1 to 1, rightward and upward. */
function onScreen(scene: Scene, point: Vector3) {
  return Vector3.TransformCoordinates(point, scene.getTransformMatrix());
}

describe.each([false, true])('right-handed: %s', (rightHanded) => {
  test('a steer of 1 goes to the right of the screen', async () => {
    const { scene, run } = await createHost({ rightHanded });
    addSlab(scene);
    const board = createHoverBoard(scene);
    run(0.1);
    const view = scene.getTransformMatrix().clone();
    board.input = { throttle: 1, steer: 1 };
    run(0.7);
    expect(board.node.position.z).toBeGreaterThan(2);
    expect(Vector3.TransformCoordinates(board.node.position, view).x).toBeGreaterThan(0.2);
  });

  test('under a ceiling the camera keeps the board in view and upright', async () => {
    const { scene, run } = await createHost({ rightHanded });
    addSlab(scene, { top: 11 });
    const rotation = Quaternion.RotationAxis(Vector3.Forward(), Math.PI);
    const board = createHoverBoard(scene, { position: new Vector3(0, 8.5, 0), rotation });
    board.input.throttle = 0.3;
    run(1);
    expect(board.node.position.y).toBeCloseTo(9, 2);
    const centre = onScreen(scene, board.node.position);
    expect(centre.x).toBeCloseTo(0, 2);
    expect(Math.abs(centre.y)).toBeLessThan(0.7);
    expect(board.camera!.position.z).toBeLessThan(board.node.position.z - 5);
    expect(board.camera!.isInFrustum(board.node.getChildMeshes()[0])).toBe(true);
    expect(onScreen(scene, board.node.position.add(Vector3.Down())).y).toBeGreaterThan(centre.y + 0.1);
  });
});

test('it follows the path of the board in a World, being the same controller', async () => {
  const input = { throttle: 1, steer: 0.4, drift: true };
  const { scene, run } = await createHost({ rightHanded: true });
  addSlab(scene);
  const hosted = createHoverBoard(scene);
  hosted.input = input;
  run(2);
  const world = await skyroll.createWorld({ solver: 'custom' });
  world.addBody({ shape: { type: 'box', halfExtents: [200, 1, 200] }, motion: 'static', position: [0, -1, 0] });
  const own = skyroll.createHoverBoard(world);
  for (let step = 0; step < 120; step++) {
    own.update(input, 1 / 60);
    world.step(1 / 60);
  }
  expect(hosted.node.position.length()).toBeGreaterThan(20);
  expect(Vector3.Distance(hosted.node.position, new Vector3(...own.body.position))).toBeLessThan(0.05);
});

describe('what it rides', () => {
  test('an instance under a scaled and turned parent', async () => {
    const { scene, run } = await createHost();
    const parent = new TransformNode('parent', scene);
    parent.position.y = 3;
    parent.scaling.set(20, 4, 20);
    parent.rotation.y = 1;
    const copy = CreateBox('source', {}, scene).createInstance('copy');
    copy.parent = parent;
    makeSolid(copy, PhysicsShapeType.MESH, { mass: 0 });
    const board = createHoverBoard(scene, { position: new Vector3(5, 7, 0) });
    run(1);
    expect(board.node.position.y).toBeCloseTo(6, 2);
  });

  test('a moving thin instance, seen through a loose one', async () => {
    const { scene, run } = await createHost();
    const slabs = CreateBox('slabs', { width: 9, height: 1, depth: 9 }, scene);
    slabs.thinInstanceAdd([Matrix.Translation(50, 0, 0), Matrix.Translation(0, -0.5, 0)]);
    const { body } = new PhysicsAggregate(
      slabs,
      PhysicsShapeType.BOX,
      { extents: new Vector3(9, 1, 9), center: Vector3.Zero(), mass: 0 },
      scene,
    );
    body.setMotionType(PhysicsMotionType.ANIMATED);
    body.setLinearVelocity(new Vector3(2, 0, 0), 1);
    const crates = CreateBox('crates', { size: 0.4 }, scene);
    crates.thinInstanceAdd([Matrix.Translation(0, 0.2, 1)]);
    const loose = new PhysicsAggregate(
      crates,
      PhysicsShapeType.BOX,
      { extents: new Vector3(0.4, 0.4, 0.4), center: Vector3.Zero(), mass: 1 },
      scene,
    );
    loose.body.setLinearVelocity(new Vector3(2, 0, 0));
    const board = createHoverBoard(scene, { velocity: new Vector3(2, 0, 0) });
    run(1);
    expect(board.node.position.x).toBeCloseTo(2, 1);
    expect(board.node.position.y).toBeCloseTo(1, 2);
  });

  test('an animated turntable that rises carries it round and up', async () => {
    const { scene, run } = await createHost();
    const { body } = addSlab(scene, { size: 30 });
    body.setMotionType(PhysicsMotionType.ANIMATED);
    body.setAngularVelocity(new Vector3(0, Math.PI / 4, 0));
    body.setLinearVelocity(new Vector3(0, 2, 0));
    const board = createHoverBoard(scene, { position: new Vector3(0, 1, 8), velocity: new Vector3(2 * Math.PI, 2, 0) });
    run(2);
    expect(Vector3.Distance(board.node.position, new Vector3(8, 5, 0))).toBeLessThan(0.2);
  });

  test('a platform whose node is moved, under the prestep ACTION, carries it along', async () => {
    const { scene, run } = await createHost();
    const { body, transformNode } = addSlab(scene, { size: 6 });
    body.setMotionType(PhysicsMotionType.ANIMATED);
    body.setPrestepType(PhysicsPrestepType.ACTION);
    scene.onBeforeAnimationsObservable.add(() => {
      transformNode.position.x += 5 / 60;
      transformNode.computeWorldMatrix(true);
    });
    const board = createHoverBoard(scene);
    run(2);
    expect(transformNode.position.x).toBeCloseTo(10, 1);
    expect(Math.abs(board.node.position.x - 10)).toBeLessThan(0.3);
  });

  test.each([
    [200, 6, 100, 1.4],
    [500, 0.6, 100, 1],
    [500, 0.6, 20, 1.2],
  ])(
    'a dynamic raft of %d kg, %d m wide, under a board of %d kg leaves it at %d m',
    async (raft, width, mass, height) => {
      const { scene, run } = await createHost();
      addSlab(scene);
      const mesh = CreateBox('raft', { width, height: 0.4, depth: 6 }, scene);
      mesh.position.y = 0.2;
      makeSolid(mesh, PhysicsShapeType.BOX, { mass: raft });
      const board = createHoverBoard(scene, { position: new Vector3(0, 1.2, 0), mass });
      run(1);
      expect(board.node.position.y).toBeCloseTo(height, 1);
    },
  );

  test('neither a trigger nor a layer outside its filter, which the camera passes too', async () => {
    const { scene, run } = await createHost();
    addSlab(scene).shape.filterMembershipMask = 1;
    addSlab(scene, { top: 0.5 }).shape.isTrigger = true;
    addSlab(scene, { top: 0.3 }).shape.filterMembershipMask = 2;
    addSlab(scene, { top: 3 }).shape.filterMembershipMask = 2;
    const board = createHoverBoard(scene, { filterCollideMask: 1 });
    run(1);
    expect(board.node.position.y).toBeCloseTo(1, 2);
    expect(board.camera!.position.y).toBeCloseTo(3.3, 2);
  });
});

test('a low roof draws the camera in', async () => {
  const { scene, run } = await createHost();
  addSlab(scene);
  addSlab(scene, { top: 3.5 });
  const board = createHoverBoard(scene);
  run(0.1);
  expect(board.camera!.position.y).toBeCloseTo(2.2, 1);
});

test('a wall stops it, and the host hears of one collision', async () => {
  const { scene, run } = await createHost();
  addSlab(scene);
  const wall = CreateBox('wall', { width: 40, height: 9, depth: 1 }, scene);
  wall.position.z = 2.5;
  makeSolid(wall, PhysicsShapeType.BOX, { mass: 0, restitution: 0 });
  const board = createHoverBoard(scene);
  const events: string[] = [];
  board.body.setCollisionCallbackEnabled(true);
  board.body.getCollisionObservable().add(({ type }) => events.push(type));
  board.input.throttle = 1;
  run(1);
  expect(board.node.position.z).toBeCloseTo(0.9, 1);
  events.length = 0;
  run(0.5);
  expect(new Set(events)).toEqual(new Set(['COLLISION_CONTINUED']));
});

test('it comes back after a fall, and goes where it is put', async () => {
  const { scene, run } = await createHost();
  addSlab(scene, { size: 10 });
  const board = createHoverBoard(scene);
  board.node.position.x = 50;
  run(1);
  expect(board.attached).toBe(false);
  run(2.5);
  expect(board.respawns).toBe(1);
  expect(Vector3.Distance(board.node.position, Vector3.Up())).toBeLessThan(0.01);
  board.respawn(new Vector3(3, 2, 0));
  run(1);
  expect(Vector3.Distance(board.node.position, new Vector3(3, 1, 0))).toBeLessThan(0.01);
});

test('an app that steps Havok itself calls update', async () => {
  const { scene, plugin } = await createHost();
  addSlab(scene);
  const board = createHoverBoard(scene, { position: new Vector3(0, 2, 0) });
  for (let step = 0; step < 100; step++) {
    board.update(0.01);
    plugin.executeStep(0.01, [board.body]);
  }
  expect(board.node.position.y).toBeCloseTo(1, 2);
});

test('the keys drive only the boards that listen, and let go when the canvas loses focus', async () => {
  const { scene, run } = await createHost();
  addSlab(scene);
  const player = createHoverBoard(scene);
  const other = createHoverBoard(scene, { position: new Vector3(5, 1, 0), camera: false, keyboard: false });
  key(scene, 'KeyW');
  key(scene, 'KeyC');
  key(scene, 'KeyC');
  run(0.5);
  expect(player.forwardSpeed).toBeGreaterThan(10);
  expect(other.speed).toBeLessThan(0.01);
  expect([player.rig.mode, scene.activeCamera]).toEqual(['cockpit', player.camera]);
  for (const letGo of [
    () => key(scene, 'KeyW', KeyboardEventTypes.KEYUP),
    () => scene.getEngine().onCanvasBlurObservable.notifyObservers(scene.getEngine()),
    () => (player.keyboard = false),
  ]) {
    key(scene, 'KeyW');
    const { speed } = player;
    letGo();
    run(0.1);
    expect(player.speed).toBeLessThan(speed);
  }
});

describe('dispose', () => {
  test('leaves the scene, its plugin and Havok as they were, in either order', async () => {
    const host = await createHost();
    const { scene, plugin, run } = host;
    addSlab(scene);
    const mesh = CreateBox('their board', {}, scene);
    scene.activeCamera = new FreeCamera('their second camera', Vector3.Zero(), scene);
    run(0.1);
    const settings = () => [plugin.getTimeStep(), plugin.getMaxLinearVelocity(), plugin.getMaxAngularVelocity()];
    const [before, set] = [census(host), settings()];
    for (const order of [
      [0, 1],
      [1, 0],
    ]) {
      const boards = [createHoverBoard(scene), createHoverBoard(scene, { mesh, position: new Vector3(4, 1, 0) })];
      run(0.2);
      expect(mesh.getAbsolutePosition().x).toBeCloseTo(4, 2);
      expect(census(host)).not.toEqual(before);
      expect(settings()).toEqual(set);
      for (const i of [...order, ...order]) boards[i].dispose();
      run(0.1);
      expect(census(host)).toEqual(before);
      expect([mesh.isDisposed(), mesh.parent]).toEqual([false, null]);
      expect(() => boards[0].respawn()).toThrow('disposed');
    }
  });

  test.each(['node', 'body'] as const)('follows that of its %s', async (part) => {
    const host = await createHost();
    addSlab(host.scene);
    host.run(0.1);
    const before = census(host);
    const board = createHoverBoard(host.scene);
    host.run(0.1);
    board[part].dispose();
    host.run(0.1);
    expect(board.isDisposed).toBe(true);
    expect(census(host)).toEqual(before);
  });

  test.each(['dispose', 'disablePhysicsEngine'] as const)("follows the scene's %s", async (end) => {
    const { havok } = await createHost();
    const before = havok.HP_GetStatistics()[1];
    const { scene, run } = await createHost();
    const board = createHoverBoard(scene);
    run(0.1);
    scene[end]();
    run(0.1);
    expect(board.isDisposed).toBe(true);
    expect(havok.HP_GetStatistics()[1]).toEqual(before);
  });
});

test('a refusal names its cause and leaves nothing', async () => {
  const host = await createHost();
  const solid = addSlab(host.scene).transformNode;
  const before = census(host);
  const cases: [object, string][] = [
    [{ position: [0, 1, 0] }, 'position must be a Vector3'],
    [{ velocity: new Vector3(NaN, 0, 0) }, 'velocity'],
    [{ rotation: Vector3.Up() }, 'rotation must be a Quaternion'],
    [{ rideHeight: -1 }, 'rideHeight'],
    [{ mass: 0 }, 'mass'],
    [{ camera: host.scene.activeCamera }, 'camera'],
    [{ mesh: 'board.glb' }, 'mesh'],
    [{ mesh: solid }, '"slab" has one'],
    [{ hullSize: new Vector3(1, 0, 1) }, 'hullSize[1]'],
    [{ camera: { fov: 60 } }, 'camera.fov'],
    [{ keys: { fire: 'KeyF' } }, 'fire'],
    [{ gamepad: -1 }, 'gamepad'],
    [{ findRespawn: Vector3.Up() }, 'findRespawn'],
    [{ topspeed: 3 }, 'topspeed'],
  ];
  for (const [options, cause] of cases) {
    expect(() => createHoverBoard(host.scene, options)).toThrow(InputError);
    expect(() => createHoverBoard(host.scene, options)).toThrow(cause);
  }
  expect(census(host)).toEqual(before);
  expect(() => createHoverBoard(new Scene(host.scene.getEngine()))).toThrow('scene.enablePhysics');
  expect(() => createHoverBoard(undefined as never)).toThrow('scene must be a Babylon Scene');
});

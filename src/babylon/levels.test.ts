import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { ExtrudeShape } from '@babylonjs/core/Meshes/Builders/shapeBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { PhysicsMotionType, PhysicsShapeType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsAggregate } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
import { describe, expect, test } from 'vitest';
import { boxRoom, cube, stairs } from '../vehicles/board/test-levels.js';
import { slab } from '../vehicles/board/test-rig.js';
import { createHoverBoard } from './scene-board.js';
import { createHost } from './test-host.js';

const solid = (mesh, type, mass = 0) => new PhysicsAggregate(mesh, type, { mass }, mesh.getScene());

function addBoxes(scene, boxes) {
  return boxes.map(({ shape, position, mass }) => {
    const [width, height, depth] = shape.halfExtents.map((half) => 2 * half);
    const mesh = CreateBox('box', { width, height, depth }, scene);
    mesh.position.fromArray(position);
    return solid(mesh, PhysicsShapeType.BOX, mass);
  });
}

/** Full throttle from a flying start, with `steer` asked before each frame. */
function ride({ scene, run }, speed, seconds, options, steer = (_board) => 0) {
  const board = createHoverBoard(scene, { velocity: new Vector3(0, 0, speed), topSpeed: speed, ...options });
  const worst = { hits: 0, airborne: 0, pace: 1, up: 1, boom: Infinity };
  board.body.setCollisionCallbackEnabled(true);
  board.body.getCollisionObservable().add(() => worst.hits++);
  for (let i = 0; i < 60 * seconds; i++) {
    board.input = { throttle: 1, steer: steer(board) };
    run(1 / 60);
    worst.airborne += Number(!board.attached);
    worst.pace = Math.min(worst.pace, board.speed / speed);
    worst.up = Math.min(worst.up, board.node.up.y);
    worst.boom = Math.min(worst.boom, Vector3.Distance(board.camera!.position, board.node.position));
  }
  expect(worst).toMatchObject({ hits: 0, airborne: 0 });
  expect(worst.pace).toBeGreaterThan(0.95);
  expect(worst.boom).toBeGreaterThan(4);
  return worst;
}

describe.each([
  ['HavokPlugin', undefined],
  ['our plugin', {}],
])('on %s', (_plugin, ours) => {
  test.each([
    ['a room of six boxes', boxRoom(24)],
    ['a cube', cube(16)],
  ])('it rides all round %s, weaving', async (_, boxes) => {
    const host = await createHost({ ours });
    addBoxes(host.scene, boxes);
    expect(ride(host, 30, 4, { tuning: { maxCorner: 1.6 } }, () => 0.15).up).toBeLessThan(-0.95);
  });

  test('it rides stairs up and down', async () => {
    const host = await createHost({ ours, rightHanded: true });
    addBoxes(host.scene, stairs(0.18, 0.3, 20, 'boxes'));
    expect(ride(host, 20, 2.5, { position: new Vector3(0, 1, -8) }).up).toBeLessThan(0.9);
  });

  test('it rides round a planet of 5 m', async () => {
    const host = await createHost({ ours });
    solid(CreateSphere('planet', { diameter: 10 }, host.scene), PhysicsShapeType.SPHERE);
    expect(ride(host, 40, 1.5, { position: new Vector3(0, 6, 0) }).up).toBeLessThan(-0.95);
  });

  test.each([
    [200, 80],
    [100, 40],
  ])('it rides an ExtrudeShape road that twists once in %d m, at %d m/s', async (length, speed) => {
    const host = await createHost({ ours });
    const path = Array.from({ length: length / 5 + 5 }, (_, i) => new Vector3(0, 0, 5 * i));
    const shape = [new Vector3(-8, 0, 0), new Vector3(8, 0, 0)];
    const road = ExtrudeShape(
      'road',
      { shape, path, rotation: (2 * Math.PI * 5) / length, firstNormal: Vector3.Right() },
      host.scene,
    );
    solid(road, PhysicsShapeType.MESH);
    const steer = ({ node }) =>
      (8 * Vector3.Dot(new Vector3(-node.position.x, -node.position.y, speed / 2), node.right)) / speed;
    expect(ride(host, speed, length / speed, { position: new Vector3(0, 1.4, 2) }, steer).up).toBeLessThan(-0.95);
  });

  test('it parks where four tiles meet', async () => {
    const { scene, run } = await createHost({ ours });
    addBoxes(
      scene,
      [-5, 5].flatMap((x) => [-5, 5].map((z) => slab([x, -0.5, z], [5, 0.5, 5]))),
    );
    const board = createHoverBoard(scene);
    run(1);
    expect(board.node.position.y).toBeCloseTo(1, 2);
  });

  test.each([
    ['a frame', 0, PhysicsMotionType.ANIMATED],
    ['a quarter of a frame', 1000 / 240, PhysicsMotionType.STATIC],
    ['longer than a frame', 1000 / 45, PhysicsMotionType.ANIMATED],
  ])('a platform that is moved by its node carries it, in steps of %s', async (_, subStep, motion) => {
    const { scene, run } = await createHost({ ours });
    scene.getPhysicsEngine()!.setSubTimeStep(subStep);
    const [{ body, transformNode: node }] = addBoxes(scene, [slab([0, -0.5, 0], [5, 0.5, 5])]);
    body.setMotionType(motion);
    body.disablePreStep = false;
    const board = createHoverBoard(scene, { position: new Vector3(3, 1, 0) });
    run(0.2);
    const mover = scene.onBeforeAnimationsObservable.add(() => {
      node.position.addInPlaceFromFloats(0.1, 0.05, 0);
      node.rotate(Vector3.Up(), 0.01);
    });
    run(2);
    expect(board.body.getLinearVelocity().y).toBeCloseTo(3, subStep > 20 ? -0.5 : 0);
    mover.remove();
    run(0.5);
    const place = Vector3.TransformCoordinates(new Vector3(3, 1.5, 0), node.computeWorldMatrix(true));
    expect(Vector3.Distance(board.node.position, place)).toBeLessThan(0.1);
    expect(Vector3.Distance(board.node.forward, node.forward)).toBeLessThan(0.05);
    node.position.x += 4;
    run(0.2);
    expect(Vector3.Distance(board.node.position, place)).toBeLessThan(0.1);
  });

  test('it keeps its own speed as it comes onto such a platform', async () => {
    const { scene, run } = await createHost({ ours });
    const [{ body, transformNode: node }] = addBoxes(scene, [slab([0, -0.5, 0], [50, 0.5, 50])]);
    body.disablePreStep = false;
    scene.onBeforeRenderObservable.add(() => (node.position.z += 0.2));
    run(0.1);
    const board = createHoverBoard(scene);
    run(0.1);
    expect(board.forwardSpeed).toBeGreaterThan(0);
    expect(board.forwardSpeed).toBeLessThan(2);
  });

  test('a raft of 200 kg feels its weight and its thrust, and an impulse launches it', async () => {
    const { scene, run } = await createHost({ ours });
    const [{ body }] = addBoxes(scene, [{ ...slab([0, -0.2, 0], [6, 0.2, 12]), mass: 200 }]);
    body.setGravityFactor(0);
    const board = createHoverBoard(scene);
    board.input.throttle = 1;
    run(0.25);
    const momentum = body.getLinearVelocity().scale(200).add(board.body.getLinearVelocity().scale(100));
    expect(body.getLinearVelocity().z).toBeLessThan(-2);
    expect(Vector3.Distance(momentum, new Vector3(0, -100 * 9.81 * 0.25, 0))).toBeLessThan(30);
    board.body.applyImpulse(new Vector3(0, 2000, 0), board.node.position);
    run(1);
    expect(board.node.position.y).toBeGreaterThan(13);
  });
});

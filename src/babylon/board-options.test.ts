import { KeyboardEventTypes, KeyboardInfo } from '@babylonjs/core/Events/keyboardEvents.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createHoverBoard } from './scene-board.js';
import { addSlab, createHost } from './test-host.js';

async function onFloor(options?, hostOptions?) {
  const host = await createHost(hostOptions);
  addSlab(host.scene);
  const key = (code, type = KeyboardEventTypes.KEYDOWN) =>
    host.scene.onKeyboardObservable.notifyObservers(new KeyboardInfo(type, { code, preventDefault() {} } as never));
  return { ...host, key, board: createHoverBoard(host.scene, options) };
}

test('a lost board goes where findRespawn says, or falls on', async () => {
  const { board, run } = await onFloor({
    findRespawn: (safe) => ({ position: safe.position.add(new Vector3(7, 0, 0)) }),
  });
  board.node.position.x = 500;
  run(3);
  expect(Vector3.Distance(board.node.position, new Vector3(7, 1, 0))).toBeLessThan(0.01);
  board.findRespawn = () => null;
  board.node.position.x = 500;
  run(3);
  expect([board.respawns, board.node.position.y < -30]).toEqual([1, true]);
});

test('a longer hull stops further from a wall, with its deck and camera to scale', async () => {
  const { board, scene, run } = await onFloor({ hullSize: new Vector3(2.4, 0.6, 4.4) });
  expect(board.camera!.position.z).toBeCloseTo(-11.6, 3);
  expect(board.node.getChildMeshes()[0].scaling.z).toBeCloseTo(2, 9);
  const wall = addSlab(scene, { top: 1.5, size: 20 });
  wall.body.disablePreStep = false;
  wall.transformNode.position.z = 15;
  board.input.throttle = 0.1;
  run(2);
  expect(board.node.position.z).toBeCloseTo(5 - 2.2, 1);
  expect(board.maxYawRate(60)).toBeCloseTo(105 / 60, 9);
});

test('a key that is given replaces those of its action, and loses its own', async () => {
  const { board, key, run } = await onFloor({ keys: { forward: 'KeyI', jump: ['Space'] } });
  key('KeyW');
  run(0.2);
  expect(board.speed).toBeLessThan(0.01);
  key('KeyI');
  // A tap between two steps.
  key('Space');
  key('Space', KeyboardEventTypes.KEYUP);
  run(0.5);
  expect(board.node.position.y).toBeGreaterThan(3);
  run(1.5);
  expect([board.forwardSpeed > 10, board.keys.drift]).toEqual([true, []]);
  expect(() => board.setKeys({ left: 'a' })).toThrow(/keys\.left .*"KeyW"/);
});

test('a gamepad drives in proportion, and only the board that listens to it', async () => {
  const buttons = Array.from({ length: 16 }, () => ({ value: 0 }));
  vi.stubGlobal('navigator', { getGamepads: () => [null, { index: 1, connected: true, axes: [0.1], buttons }] });
  onTestFinished(() => void vi.unstubAllGlobals());
  const { board, scene, run } = await onFloor({ topSpeed: 10 });
  const others = [{ gamepad: 0 }, { keyboard: false }].map((options, i) =>
    createHoverBoard(scene, { ...options, position: new Vector3(9 + 9 * i, 1, 0), camera: false }),
  );
  [buttons[7].value, buttons[5].value] = [0.575, 1];
  run(2);
  expect([board.speed, board.node.position.x]).toEqual([expect.closeTo(5, 1), expect.closeTo(0, 3)]);
  expect(board.rig.mode).toBe('cockpit');
  for (const other of others) expect(other.speed).toBeLessThan(0.01);
});

test.each([
  ['sub-steps', undefined],
  ['lockstep', { lockstep: 1 / 50 }],
])(
  'with %s of 20 ms, it moves evenly at 144 frames a second and rides as if it were not drawn',
  async (_, hostOptions) => {
    const ends: number[] = [];
    for (const interpolate of [true, false]) {
      const { board, scene, frame } = await onFloor(
        { interpolate, velocity: new Vector3(0, 0, 36), topSpeed: 36 },
        hostOptions,
      );
      if (!hostOptions) scene.getPhysicsEngine()!.setSubTimeStep(20);
      board.input.throttle = 1;
      scene.onAfterPhysicsObservable.add(() => (ends[Number(interpolate)] = board.node.position.z));
      const places = Array.from({ length: 60 }, () => {
        frame(1000 / 144);
        return [board.node.position.z, board.camera!.position.z];
      });
      const errors = places.slice(10).flatMap((place, i) => place.map((z, k) => Math.abs(z - places[i + 9][k] - 0.25)));
      expect(Math.max(...errors) < 0.01).toBe(interpolate);
    }
    expect(ends[1]).toBeCloseTo(ends[0], 6);
  },
);

test('the camera keeps a fov that is given or set, and stands where it is told', async () => {
  const { board, run } = await onFloor({
    camera: { fov: 0.7, distance: 10, height: 4 },
    velocity: new Vector3(0, 0, 60),
  });
  board.input.throttle = 1;
  run(0.3);
  expect(board.camera!.fov).toBe(0.7);
  expect(Vector3.Distance(board.camera!.position.subtract(board.node.position), new Vector3(0, 4, -10))).toBeLessThan(
    0.01,
  );
  board.camera!.fov = 1.3;
  run(0.3);
  expect(board.camera!.fov).toBe(1.3);
  board.rig.configure({ speedFov: 0.3 });
  run(0.1);
  expect(board.camera!.fov).toBeGreaterThan(1.45);
});

test('on our plugin with a fixed step it moves evenly, and rides the same at any frame rate', async () => {
  const ends: Vector3[] = [];
  for (const rate of [25, 144]) {
    const { board, plugin, frame } = await onFloor(
      { velocity: new Vector3(0, 0, 36), topSpeed: 36 },
      { ours: { fixedStep: 0.02 } },
    );
    board.input = { throttle: 1, steer: 0.3 };
    const steps: Vector3[] = [];
    (plugin as any).onAfterStepObservable.add(() => steps.push(board.node.position.clone()));
    const places = Array.from({ length: rate }, () => {
      frame(1000 / rate);
      return board.node.position.clone();
    });
    const speeds = places.slice(10).map((place, i) => rate * Vector3.Distance(place, places[i + 9]));
    expect(Math.max(...speeds.map((speed) => Math.abs(speed - 36)))).toBeLessThan(0.5);
    ends.push(steps[45]);
  }
  expect(Math.abs(ends[0].x)).toBeGreaterThan(5);
  expect(Vector3.Distance(ends[0], ends[1])).toBeLessThan(1e-4);
});

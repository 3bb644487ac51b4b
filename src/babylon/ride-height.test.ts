import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { PhysicsShapeType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsAggregate } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
import { describe, expect, test } from 'vitest';
import { createHoverBoard } from '../babylon.js';
import { hostPhysics } from './host-physics.js';
import { comingStep } from './step-timing.js';
import { createHost } from './test-host.js';
import type { Host, HostOptions } from './test-host.js';

const RADIUS = 15;
const SPEED = 40;

const STEPPINGS: Record<string, HostOptions & { prepare?: (host: Host) => void }> = {
  variable: {},
  'variable, with an idle setTimeStep': { prepare: ({ plugin }) => plugin.setTimeStep(1 / 240) },
  'fixed at 1/60 s': { useDelta: false },
  'fixed at 1/120 s': { useDelta: false, prepare: ({ plugin }) => plugin.setTimeStep(1 / 120) },
  'sub-steps of 10 ms': { prepare: ({ scene }) => scene.getPhysicsEngine()!.setSubTimeStep(10) },
  'lockstep at 1/50 s': { lockstep: 1 / 50 },
  'constant animation time': { prepare: ({ scene }) => (scene.useConstantAnimationDeltaTime = true) },
};

/** The milliseconds of each frame. */
const FRAMES: Record<string, (frame: number) => number> = {
  '30 fps': () => 1000 / 30,
  '60 fps': () => 1000 / 60,
  '144 fps': () => 1000 / 144,
  'frames of 4 to 40 ms': (frame) => 4 + 36 * ((frame * frame * 0.618034) % 1),
};

async function open(stepping: string, rightHanded = false) {
  const host = await createHost({ ...STEPPINGS[stepping], rightHanded });
  STEPPINGS[stepping].prepare?.(host);
  return host;
}

/** Rides once round a drum that lies along X. The height is taken from the true circle, not from the board's rays. */
function lap(host: Host, side: string, frameTime: (frame: number) => number) {
  const drum = CreateCylinder('drum', { diameter: 2 * RADIUS, height: 30, tessellation: 128, cap: 0 }, host.scene);
  drum.rotation.z = Math.PI / 2;
  const wall = new PhysicsAggregate(drum, PhysicsShapeType.MESH, { mass: 0 }, host.scene);
  drum.isVisible = false;
  const outward = side === 'outside' ? 1 : -1;
  const board = createHoverBoard(host.scene, {
    position: new Vector3(0, outward * RADIUS + 1, 0),
    rotation: Quaternion.Identity(),
    velocity: new Vector3(0, 0, SPEED),
    topSpeed: SPEED,
    mesh: null,
  });
  board.input.throttle = 1;
  let [error, slowest, turned, frame] = [0, SPEED, 0, 0];
  for (; turned < 2 * Math.PI && frame < 2000; frame++) {
    const { y: lastY, z: lastZ } = board.node.position;
    host.frame(frameTime(frame));
    const { y, z } = board.node.position;
    turned += outward * Math.atan2(lastY * z - lastZ * y, lastY * y + lastZ * z);
    error = Math.max(error, Math.abs(outward * (Math.hypot(y, z) - RADIUS) - 1));
    slowest = Math.min(slowest, board.speed);
  }
  const { respawns } = board;
  board.dispose();
  wall.dispose();
  return { error, slowest, turned, respawns };
}

describe.each(['variable', 'fixed at 1/60 s', 'sub-steps of 10 ms', 'lockstep at 1/50 s'])('step: %s', (stepping) => {
  test.each(Object.keys(FRAMES))('the ride height on 15 m at 40 m/s stays within 20 percent, at %s', async (frames) => {
    let worst = 0;
    for (const [side, rightHanded] of [
      ['inside', false],
      ['outside', true],
    ] as const) {
      const { error, slowest, turned, respawns } = lap(await open(stepping, rightHanded), side, FRAMES[frames]);
      expect(error, side).toBeLessThan(0.2);
      expect(slowest).toBeGreaterThan(0.95 * SPEED);
      expect(turned).toBeGreaterThan(2 * Math.PI);
      expect(respawns).toBe(0);
      worst = Math.max(worst, error);
    }
    if (process.env.SKYROLL_FIGURES) console.log(`${stepping}, ${frames}: ${(100 * worst).toFixed(1)}%`);
  });
});

test.each(['inside', 'outside'])('a frame of five seconds does not throw the board off the %s', async (side) => {
  const { error, turned } = lap(await open('variable'), side, (frame) => (frame % 40 === 20 ? 5000 : 1000 / 60));
  expect(error).toBeLessThan(0.2);
  expect(turned).toBeGreaterThan(2 * Math.PI);
});

test.each(Object.keys(STEPPINGS))('the step foreseen is the one that Havok takes: %s', async (stepping) => {
  const host = await open(stepping);
  const [foreseen, taken]: number[][] = [[], []];
  host.scene.onBeforePhysicsObservable.add(() => foreseen.push(comingStep(hostPhysics(host.scene))));
  host.plugin['_hknp'] = { ...host.havok, HP_World_Step: (_: unknown, dt: number) => taken.push(dt) };
  for (const milliseconds of [0, 0.3, 7, 16, 33, 99, 250, 5000]) host.frame(milliseconds);
  expect(taken.length).toBeGreaterThanOrEqual(8);
  expect(foreseen).toEqual(taken);
});

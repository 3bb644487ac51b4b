/**
 * Ten minutes must fit in 5 MB. Formulas move everything, and are harder on the file than a drive is: both triggers and
 * the stick never hold still, the twin is always there, and none of 60 props ever rests.
 */
import * as quat from '../../src/core/math/quat.js';
import * as vec3 from '../../src/core/math/vec3.js';
import type { Vec3 } from '../../src/core/math/vec3.js';
import { DRIVE_STEP } from '../../src/drive/drive-step.js';
import { poseAt } from '../../src/drive/recording/body-paths.js';
import { readRecording, writeRecording } from '../../src/drive/recording/recording-file.js';
import { Tape } from '../../src/drive/recording/tape.js';
import { DriveRun } from '../../src/drive/run/drive-run.js';
import { quantizeInput } from '../../src/drive/run/inputs.js';
import { builtInTrack } from '../../src/track/built-in.js';
import type { Check, Part } from './part.js';

const SECONDS = { full: 600, short: 5 } as const;
const MAX_BYTES = 5_000_000;
const SHAPE = { type: 'box', halfExtents: [0.5, 0.5, 0.5] } as const;
/** In metres. A chord over t seconds strays by a t² / 8. Here a is at most 3.6 m/s², so this allows keys 0.53 s apart. */
const MAX_ERROR = 0.13;

export const longRecording: Part = {
  name: 'recording',
  title: 'A long recording',
  async *run({ short }) {
    yield await record(Math.round(SECONDS[short ? 'short' : 'full'] / DRIVE_STEP));
  },
};

async function record(steps: number): Promise<Check> {
  const real = await DriveRun.create({ track: builtInTrack('room') });
  let step = 0;
  const wave = (rate: number, phase: number): number => Math.sin(rate * step * DRIVE_STEP + phase);
  const swirl = (size: number, id: number): Vec3 => [
    size * wave(0.31, id),
    0.1 * size * wave(1.7, 2 * id),
    size * wave(0.43, 3 * id),
  ];
  const bodyNow = (id: number, size: number) => ({
    id,
    motion: 'dynamic',
    shape: SHAPE,
    position: swirl(size, id),
    rotation: quat.normalize([wave(1.1, id), wave(0.7, 2 * id), wave(1.9, 3 * id), 1]),
  });
  const sideNow = (solver: string, id: number): object => {
    const body = bodyNow(id, 120);
    const world = {
      get bodies() {
        return Array.from({ length: 30 }, (_, i) => bodyNow(i + 10, 10));
      },
      stateHash: () => (Math.imul(step, step ^ 0x9e3779b1) >>> 0).toString(16).padStart(16, '0'),
    };
    const frame = { position: body.position, velocity: swirl(50, id + 1) };
    const lap = { laps: 0, lapTime: step * DRIVE_STEP, lapDistance: step / 3 };
    const vehicle = { vehicle: 'board', teleports: 0, airborne: false, rideHeight: 1 + 0.2 * wave(9, id) };
    return { solver, track: real.leader.track, world, body, riders: [{ body }], frame, ...lap, ...vehicle };
  };
  const sides = (): object => ({ leader: sideNow('custom', 1), twin: sideNow('havok', 2) });
  const run = { start: real.start, ...sides() } as DriveRun;
  const tape = new Tape(run, steps);
  real.dispose();
  for (step = 1; step <= steps; step++) {
    Object.assign(run, sides());
    tape.addStep([quantizeInput({ throttle: wave(5, 0), steer: wave(7, 1), brake: Math.abs(wave(3, 2)) })]);
  }
  const text = writeRecording(tape.take());
  const { bodies } = readRecording(text, 'long.json');
  let worst = 0;
  for (step = 0; step <= steps; step += 97) {
    for (const path of bodies) worst = Math.max(worst, vec3.distance(poseAt(path, step)!.position, swirl(10, path.id)));
  }
  const bytes = Buffer.byteLength(text);
  const failures = [
    ...(bytes > MAX_BYTES ? [`it takes ${bytes} bytes`] : []),
    ...(bodies.length === 60 ? [] : [`it holds ${bodies.length} props`]),
    ...(worst < MAX_ERROR ? [] : [`a prop is shown ${worst.toFixed(2)} m from its place`]),
  ];
  const figures = { steps, 'size, kB': Math.round(bytes / 1000), 'worst error, mm': Math.round(1000 * worst) };
  return { name: 'twin and 60 props', figures, failures };
}

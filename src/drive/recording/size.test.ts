import { expect, test } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { builtInTrack } from '../../track/built-in.js';
import { DriveRun } from '../run/drive-run.js';
import { quantizeInput } from '../run/inputs.js';
import { poseAt } from './body-paths.js';
import { Tape } from './tape.js';
import { readRecording, writeRecording } from './recording-file.js';

const STEPS = 72_000;

// Simulating ten minutes takes too long for a unit test, so formulas move everything. They are harder on the file than
// a drive is: both triggers and the stick never hold still, the twin is always there, and no prop ever rests.
test(
  'ten minutes with analogue input, a twin and 60 props in motion take at most 5 MB',
  { timeout: 120_000 },
  async () => {
    const real = await DriveRun.create({ track: builtInTrack('park') });
    let step = 0;
    const wave = (rate, phase) => Math.sin((rate * step) / 120 + phase);
    const swirl = (size, id): vec3.Vec3 => [
      size * wave(0.31, id),
      0.1 * size * wave(1.7, 2 * id),
      size * wave(0.43, 3 * id),
    ];
    const mover = (id, size) => ({
      id,
      motion: 'dynamic',
      shape: { type: 'box', halfExtents: [0.5, 0.5, 0.5] },
      get position() {
        return swirl(size, id);
      },
      get rotation() {
        return quat.normalize([wave(1.1, id), wave(0.7, 2 * id), wave(1.9, 3 * id), 1]);
      },
    });
    const side = (solver, id) => {
      const body = mover(id, 120);
      const bodies = Array.from({ length: 30 }, (_, i) => mover(i + 10, 10));
      return {
        solver,
        body,
        riders: [{ body }],
        vehicle: 'board',
        teleports: 0,
        laps: 0,
        airborne: false,
        track: real.leader.track,
        world: { bodies, stateHash: () => (Math.imul(step, step ^ 0x9e3779b1) >>> 0).toString(16).padStart(16, '0') },
        get frame() {
          return { position: body.position, velocity: swirl(50, id + 1) };
        },
        get rideHeight() {
          return 1 + 0.2 * wave(9, id);
        },
        get lapTime() {
          return step / 120;
        },
        get lapDistance() {
          return step / 3;
        },
      };
    };
    const run: any = { steps: 0, start: real.start, leader: side('custom', 1), twin: side('havok', 2) };
    const recorder = new Tape(run, STEPS);
    while (step < STEPS) {
      step++;
      recorder.addStep([quantizeInput({ throttle: wave(5, 0), steer: wave(7, 1), brake: Math.abs(wave(3, 2)) })]);
    }
    const text = writeRecording(recorder.take());
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(5_000_000);

    const recording = readRecording(text, 'long.json');
    expect([recording.steps, recording.bodies.length]).toEqual([STEPS, 60]);
    let worst = 0;
    for (step = 0; step <= STEPS; step += 97) {
      for (const path of recording.bodies) {
        worst = Math.max(worst, vec3.distance(poseAt(path, step)!.position, swirl(10, path.id)));
      }
    }
    // A chord over t seconds strays by a t² / 8. Here a is at most 3.6 m/s², so this allows keys 0.53 s apart.
    expect(worst).toBeLessThan(0.13);
  },
);

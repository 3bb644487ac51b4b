/** Plays as a restless person does: holds keys for a while, lets the autopilot drive, and restarts when stuck. */
import { autopilot } from '../../src/drive/autopilot/autopilot.js';
import type { BoardInput } from '../../src/vehicles/board-input.js';
import { DRIVE_STEP } from '../../src/drive/drive-session.js';
import type { DriveSession } from '../../src/drive/drive-session.js';
import type { DriveRun } from '../../src/drive/run/drive-run.js';
import type { Random } from '../../src/core/math/random.js';

/** In seconds: a spell of keys, one set of held keys within it, and a spell of autopilot. */
const KEYS = [2, 10] as const;
const HOLD = [0.05, 2] as const;
const PILOTED = [2, 10] as const;
/** In m/s: what the autopilot is asked for. The upper part needs boost. */
const PACE = [25, 80] as const;
/** Slower than this, in m/s, at the end of a spell of autopilot is stuck. */
const STUCK = 2;

/** The input for each step, without end. Resume it once before each step of `run`. */
export function* randomRider(run: DriveRun, random: Random): Generator<BoardInput, never> {
  const drive: DriveSession = run.leader;
  const steps = ([low, high]: readonly [number, number]): number => Math.ceil(random.range(low, high) / DRIVE_STEP);
  for (;;) {
    const pace = random.range(...PACE);
    for (let left = steps(PILOTED); left > 0; left--) yield autopilot(drive, pace);
    if (drive.speed < STUCK) run.apply({ type: 'respawn' });
    for (let left = steps(KEYS); left > 0;) {
      const keys = drawKeys(random);
      for (let held = steps(HOLD); held > 0 && left > 0; held--, left--) yield keys;
    }
  }
}

/** Mostly keys, which are all or nothing, and sometimes a stick. */
function drawKeys(random: Random): BoardInput {
  return {
    throttle: random.pick([1, 1, 1, 1, 0, -1, random.range(-1, 1)]),
    steer: random.pick([0, 0, 1, -1, random.range(-1, 1)]),
    brake: random.next() < 0.1,
    drift: random.next() < 0.25,
    boost: random.next() < 0.35,
  };
}

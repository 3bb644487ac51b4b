/** A small track and a script of commands, shared by the tests of runs. */
import { onTestFinished } from 'vitest';
import type { BoardInput } from '../../vehicles/board-input.js';
import type { DriveSession } from '../drive-session.js';
import { buildYard } from '../test-yard.js';
import type { Command } from './commands.js';
import { DriveRun } from './drive-run.js';
import type { RunOptions } from './drive-run.js';

/** A level ring that starts at the origin along +Z, with three crates 12 m ahead. */
export const YARD = buildYard([0, 1, 2].map((i) => ({ name: 'crate', position: [0.3, 0.5 + i, 12] })));

export async function openRun(options: Partial<RunOptions> = {}): Promise<DriveRun> {
  const run = await DriveRun.create({ track: YARD, ...options });
  onTestFinished(() => run.dispose());
  await run.prepare();
  return run;
}

export function advance(run: DriveRun, steps: number, input: BoardInput = {}): void {
  for (let i = 0; i < steps; i++) run.step(input);
}

/** Every command that acts on a drive, by the step that it follows. */
function scripted({ steps, leader }: DriveRun): Command | undefined {
  const script: Record<number, Command> = {
    0: { type: 'add', shape: 'box', position: [0, 2, 6] },
    20: { type: 'add', shape: 'capsule', position: [1, 3, 8], velocity: [0, -2, 3] },
    40: { type: 'material', target: 'props', restitution: 0.6, rollingResistance: 0.05 },
    60: { type: 'grab', id: leader.sandbox.lastId, anchor: [0, 0.3, 0], target: [0, 4, 9] },
    90: { type: 'move', target: [2, 2, 14] },
    125: { type: 'release' },
    130: { type: 'gravity', gravity: [0.5, -6, 0] },
    150: { type: 'tuning', changes: { rideHeight: 1.3 } },
    160: { type: 'lift', height: 0.5 },
    170: { type: 'vehicle', vehicle: 'ball' },
    190: { type: 'respawn' },
    210: { type: 'clear' },
    250: { type: 'reset' },
    260: { type: 'add', shape: 'ball', position: [0, 1, 1.5], size: 0.6 },
  };
  return script[steps];
}

/** Plays the script on to step `until`, and returns what `read` gave after each step. */
export function playScript<T>(run: DriveRun, until: number, read: () => T): T[] {
  const readings: T[] = [];
  while (run.steps < until) {
    const command = scripted(run);
    if (command) run.apply(command);
    run.step({ throttle: 0.7, steer: ((run.steps % 50) - 20) / 170 });
    readings.push(read());
  }
  return readings;
}

export function fingerprint(drive: DriveSession | null): unknown[] | null {
  return drive && [drive.solver, drive.world.stateHash(), drive.saveWithoutWorld(), drive.world.gravity];
}

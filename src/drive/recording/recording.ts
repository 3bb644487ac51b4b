/** A recorded run: what was asked, from which it can be simulated again, and what was seen, from which it plays. */
import type { Controls } from '../../vehicles/board-input.js';
import { DEFAULT_STEP_RATE } from '../../physics/clock.js';
import type { World } from '../../physics/world.js';
import type { TrackFile } from '../../track/track-file.js';
import type { Command } from '../run/commands.js';
import { INPUT_LEVELS } from '../run/inputs.js';
import { inputCount } from '../run/run-setup.js';
import type { RunSetup } from '../run/run-setup.js';
import type { BodyPath } from './body-paths.js';
import type { Rows } from './rows.js';

export const MAX_MINUTES = 30;
export const MAX_STEPS = MAX_MINUTES * 60 * DEFAULT_STEP_RATE;
/** Dragging a body gives one command for each picture, so this is 27 minutes of it at 60 Hz. */
export const MAX_COMMANDS = 100_000;
export const INPUT_WIDTH = 6;

export interface TimedCommand {
  /** It came after this step and before the next. */
  readonly step: number;
  readonly command: Command;
}

/** All that decides a run. Steps count from 1, and step 0 is the start. */
export interface RunScript {
  readonly track: TrackFile;
  readonly setup: RunSetup;
  readonly steps: number;
  /** A row for each step, with `INPUT_WIDTH` columns for each person. Rivals work out their own. */
  readonly inputs: Rows;
  /** In order of step. */
  readonly commands: readonly TimedCommand[];
}

export interface Recording extends RunScript {
  /** A row for each step, with the `stepHash` of the leader's world after it. */
  readonly hashes: Rows;
  /** A row for the start, and one for each step. */
  readonly leader: Rows;
  /** Likewise for the twin, but only as far as the last step that had one. */
  readonly twin: Rows;
  /** The other boards of a race, in the leader's world, as sparse rows. */
  readonly others: readonly Rows[];
  readonly bodies: readonly BodyPath[];
}

export function inputWidth(setup: RunSetup): number {
  return INPUT_WIDTH * inputCount(setup);
}

export function inputRow({ throttle, steer, brake, drift, boost, jump }: Controls): number[] {
  return [throttle, steer, brake, drift, boost, jump].map((value) => Math.round(value * INPUT_LEVELS));
}

/** The input that acted in `step`. The start has none. */
export function inputAt({ inputs }: Pick<RunScript, 'inputs'>, step: number, person = 0): Controls {
  const level = (column: number): number =>
    step > 0 ? inputs.at(step - 1, person * INPUT_WIDTH + column) / INPUT_LEVELS : 0;
  return { throttle: level(0), steer: level(1), brake: level(2), drift: level(3), boost: level(4), jump: level(5) };
}

/** 32 bits of the hash of every pose and velocity, so a differing step goes unseen once in four billion times. */
export function stepHash(world: World): number {
  return Number.parseInt(world.stateHash().slice(8), 16) | 0;
}

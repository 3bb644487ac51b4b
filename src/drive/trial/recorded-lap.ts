/** Finds the lap to race in any recording, from its poses alone: no solver runs. */
import type { Recording } from '../recording/recording.js';
import { Rows } from '../recording/rows.js';
import { leaderAt, VEHICLE_WIDTH } from '../recording/vehicle-rows.js';
import { DRIVE_STEP } from '../drive-step.js';
import { aidOfCommand, aidsOfSetup } from './aids.js';
import { judgeStep, NO_PROGRESS } from './gates.js';
import type { Circuit, Sighting } from './gates.js';
import { SPARSE_STRIDE, sparseLength } from '../recording/sparse-rows.js';
import type { Lap } from './lap.js';

/** In steps. A driver who waits longer at the start was not under a countdown, so the wait is left out. */
const LONGEST_REACTION = 2 / DRIVE_STEP;

export interface RecordedLap extends Lap {
  /** It began by crossing the line, and not at rest. */
  readonly flying: boolean;
  /** Something in the recording, up to the end of this lap, would keep a lap from setting a best. */
  readonly helped: boolean;
}

interface Span {
  readonly first: number;
  readonly last: number;
  readonly flying: boolean;
  readonly time: number;
  readonly splits: readonly number[];
}

/** The fastest whole lap from a standing start, or else the fastest flying one. Null if it has no whole lap. */
export function findLap(recording: Recording, circuit: Circuit): RecordedLap | null {
  const spans = wholeLaps(recording, circuit);
  const span = spans.toSorted((a, b) => Number(a.flying) - Number(b.flying) || a.time - b.time).at(0);
  if (!span) return null;
  const { first, last, ...lap } = span;
  const ghost = new Rows(VEHICLE_WIDTH);
  for (let i = 0; i < sparseLength(last - first); i++) {
    ghost.push(recording.leader.row(Math.min(last, first + i * SPARSE_STRIDE)));
  }
  const helped =
    aidsOfSetup(recording.setup).length > 0 ||
    recording.setup.race !== null ||
    recording.commands.some(({ step, command }) => step < last && aidOfCommand(command));
  return { ...lap, steps: last - first, ghost, helped };
}

function wholeLaps(recording: Recording, circuit: Circuit): Span[] {
  const resets = new Set(recording.commands.filter(({ command }) => command.type === 'reset').map(({ step }) => step));
  const sight = (step: number): Sighting => {
    const { position, lapDistance, teleports } = leaderAt(recording, step);
    // A recording keeps the distance to a metre only.
    const exact = circuit.route.locate(position, lapDistance);
    return { position, lapDistance: exact, teleports };
  };
  const spans: Span[] = [];
  let start = { first: settingOff(recording, 0), flying: false };
  let progress = NO_PROGRESS;
  let before = sight(0);
  for (let step = 1; step <= recording.steps; step++) {
    const after = sight(step);
    if (resets.has(step - 1)) {
      // The pose at the step of a reset is the one before it.
      [start, progress] = [{ first: settingOff(recording, step), flying: false }, NO_PROGRESS];
    }
    if (step > start.first) progress = judgeStep(circuit, progress, before, after, step - start.first);
    const { time, splits, missed } = progress;
    if (time !== null) {
      if (missed === null) spans.push({ ...start, last: step, time, splits });
      [start, progress] = [{ first: step, flying: true }, NO_PROGRESS];
    }
    before = after;
  }
  return spans;
}

/** The step from which to time a vehicle that stands at the start after step `from`. */
function settingOff({ inputs }: Recording, from: number): number {
  let step = from;
  while (step < inputs.length && inputs.row(step).every((level) => level === 0)) step++;
  return step - from > LONGEST_REACTION ? step : from;
}

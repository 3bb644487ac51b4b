/** The stored form of best laps: one for each track, solver and vehicle, the newest first. */
import * as v from 'valibot';
import { packRows, unpackRows } from '../recording/packing.js';
import { INPUT_WIDTH, MAX_COMMANDS, MAX_STEPS } from '../recording/recording.js';
import { VEHICLE_WIDTH } from '../recording/vehicle-rows.js';
import { whole } from '../../core/files/schema-parts.js';
import type { StoredFormat } from '../../core/files/stored-file.js';
import { VEHICLES } from '../vehicle.js';
import { SOLVERS } from '../../physics/world.js';
import { sparseLength } from '../recording/sparse-rows.js';
import type { DrivenLap } from './lap.js';

/** Past this many laps, the oldest goes. */
export const MAX_LAPS = 500;
/** In characters: a fifth of what browsers give a page. Past it, the oldest laps keep their times and lose their ghosts. */
export const GHOST_BUDGET = 1_000_000;

const seconds = v.pipe(v.number(), v.finite(), v.minValue(0));
const step = whole(0, MAX_STEPS);

const storedLap = v.strictObject({
  /** From `trackKey`. */
  track: v.pipe(v.string(), v.maxLength(16)),
  solver: v.picklist(SOLVERS),
  vehicle: v.picklist(VEHICLES),
  time: seconds,
  splits: v.array(seconds),
  drive: v.nullable(
    v.strictObject({
      steps: whole(1, MAX_STEPS),
      ghost: v.string(),
      inputs: v.string(),
      /** The columns of `inputs`. Version 1 had no jump. */
      controls: v.optional(v.picklist([INPUT_WIDTH - 1, INPUT_WIDTH]), INPUT_WIDTH - 1),
      respawns: v.pipe(v.array(step), v.maxLength(MAX_COMMANDS)),
    }),
  ),
});

export type StoredLap = v.InferOutput<typeof storedLap>;
/** Laps compete only within one class. */
export type LapClass = Pick<StoredLap, 'track' | 'solver' | 'vehicle'>;

export interface BestLaps {
  readonly laps: readonly StoredLap[];
}

export const BEST_LAPS_FORMAT: StoredFormat<BestLaps> = {
  format: 'skyroll-best-laps',
  version: 2,
  maxBytes: 2_500_000,
  wordFields: ['solver', 'vehicle'],
  schema: v.strictObject({
    format: v.literal('skyroll-best-laps'),
    version: v.picklist([1, 2]),
    laps: v.pipe(v.array(storedLap), v.maxLength(MAX_LAPS)),
  }),
};

export function isSameClass(a: LapClass, b: LapClass): boolean {
  return a.track === b.track && a.solver === b.solver && a.vehicle === b.vehicle;
}

export function storeLap({ track, solver, vehicle }: LapClass, lap: DrivenLap): StoredLap {
  const { time, splits, steps, ghost, inputs, respawns } = lap;
  const drive = {
    steps,
    ghost: packRows(ghost),
    inputs: packRows(inputs),
    controls: inputs.width,
    respawns: [...respawns],
  };
  return { track, solver, vehicle, time, splits: [...splits], drive };
}

/** Null if only its times were kept. A damaged one is refused with an `InputError`. */
export function loadLap({ time, splits, drive }: StoredLap): DrivenLap | null {
  if (!drive) return null;
  const { steps, respawns } = drive;
  const ghost = unpackRows('ghost', drive.ghost, VEHICLE_WIDTH, sparseLength(steps));
  const inputs = unpackRows('inputs', drive.inputs, drive.controls, steps).widened(INPUT_WIDTH);
  return { time, splits, steps, ghost, inputs, respawns };
}

/** `laps` with `lap` at its head, unless its class has one as fast. */
export function withLap(laps: readonly StoredLap[], lap: StoredLap): readonly StoredLap[] {
  if (laps.some((other) => isSameClass(other, lap) && other.time <= lap.time)) return laps;
  let room = GHOST_BUDGET;
  return [lap, ...laps.filter((other) => !isSameClass(other, lap))].slice(0, MAX_LAPS).map((each) => {
    const size = each.drive ? JSON.stringify(each.drive).length : 0;
    if (size > room) return { ...each, drive: null };
    room -= size;
    return each;
  });
}

/** A finished lap, with the ghost that races it again. */
import type { Rows } from '../recording/rows.js';
import { vehicleAt } from '../recording/vehicle-rows.js';
import type { RecordedVehicle } from '../recording/vehicle-rows.js';

/** Steps between a ghost's poses. At 84 m/s on a 15 m radius, the chord between two strays 7 cm. */
export const GHOST_STRIDE = 4;

export interface Lap {
  /** In seconds, as are the splits. */
  readonly time: number;
  readonly splits: readonly number[];
  /** The step in which the line was crossed. */
  readonly steps: number;
  /** The vehicle at the start, after every `GHOST_STRIDE` steps, and after the last. */
  readonly ghost: Rows;
}

/** A lap from a standing start, with all that is needed to simulate it again. */
export interface DrivenLap extends Lap {
  /** A row for each step. */
  readonly inputs: Rows;
  /** The steps after which the driver asked to be put back on the track. */
  readonly respawns: readonly number[];
}

export function ghostLength(steps: number): number {
  return Math.ceil(steps / GHOST_STRIDE) + 1;
}

/** Where `step` lies among the ghost's rows. The last stride may be a short one. */
export function ghostIndex({ steps }: Pick<Lap, 'steps'>, step: number): number {
  const last = ghostLength(steps) - 1;
  const lastFull = (last - 1) * GHOST_STRIDE;
  if (step <= lastFull) return Math.max(0, step) / GHOST_STRIDE;
  return Math.min(last, last - 1 + (step - lastFull) / (steps - lastFull));
}

/** Null once it has finished. */
export function ghostAt(lap: Lap, step: number): RecordedVehicle | null {
  return step > lap.steps ? null : vehicleAt(lap.ghost, ghostIndex(lap, step));
}

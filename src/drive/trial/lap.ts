/** A finished lap, with the ghost that races it again. */
import type { Rows } from '../recording/rows.js';
import { sparseVehicleAt } from '../recording/sparse-rows.js';
import type { RecordedVehicle } from '../recording/vehicle-rows.js';

export interface Lap {
  /** In seconds, as are the splits. */
  readonly time: number;
  readonly splits: readonly number[];
  /** The step in which the line was crossed. */
  readonly steps: number;
  /** The vehicle, as sparse rows. */
  readonly ghost: Rows;
}

/** A lap from a standing start, with all that is needed to simulate it again. */
export interface DrivenLap extends Lap {
  /** A row for each step. */
  readonly inputs: Rows;
  /** The steps after which the driver asked to be put back on the track. */
  readonly respawns: readonly number[];
}

/** `step` may lie between two steps. Null once the lap is over. */
export function ghostAt({ ghost, steps }: Lap, step: number): RecordedVehicle | null {
  return sparseVehicleAt(ghost, steps, step);
}

/** A vehicle that is kept less finely than the leader: at the start, after every few steps, and after the last. */
import type { Rows } from './rows.js';
import { vehicleAt } from './vehicle-rows.js';
import type { RecordedVehicle } from './vehicle-rows.js';

/** In steps. At 84 m/s on a 15 m radius, the chord between two rows strays 7 cm. */
export const SPARSE_STRIDE = 4;

export function sparseLength(steps: number): number {
  return Math.ceil(steps / SPARSE_STRIDE) + 1;
}

/** Where `step` lies among the rows that hold `steps` steps. The last stride may be a short one. */
export function sparseIndex(steps: number, step: number): number {
  const last = sparseLength(steps) - 1;
  const lastFull = (last - 1) * SPARSE_STRIDE;
  if (last === 0 || step <= lastFull) return Math.max(0, step) / SPARSE_STRIDE;
  return Math.min(last, last - 1 + (step - lastFull) / (steps - lastFull));
}

/** `step` may lie between two steps. Null after the last. */
export function sparseVehicleAt(rows: Rows, steps: number, step: number): RecordedVehicle | null {
  return step > steps ? null : vehicleAt(rows, sparseIndex(steps, step));
}

/** The places in a recorded race, from its poses alone. */
import { SPARSE_STRIDE, sparseIndex } from './sparse-rows.js';
import type { Recording } from './recording.js';
import { firstRowWithLaps, leaderAt, vehicleAt } from './vehicle-rows.js';

/** Returns what gives the first rider's place after a step. Finishes less than a stride apart may come out swapped. */
export function recordedPlaces(recording: Recording, laps: number, lapLength: number): (step: number) => number {
  const { leader, others, steps } = recording;
  const finish = firstRowWithLaps(leader, laps);
  const finishes = others.map((rows) => SPARSE_STRIDE * firstRowWithLaps(rows, laps));
  return (step) => {
    const own = leaderAt(recording, step);
    const ahead = others.filter((rows, i) => {
      if (step >= Math.min(finish, finishes[i])) return finishes[i] < finish;
      const other = vehicleAt(rows, sparseIndex(steps, step));
      return other !== null && (other.laps - own.laps) * lapLength + other.lapDistance > own.lapDistance;
    });
    return 1 + ahead.length;
  };
}

/** The order of a race, and the gaps in it. */
import { timeAt } from './race-progress.js';
import type { RaceProgress } from './race-progress.js';

export interface Standing {
  /** Its index in the list that was ranked. */
  readonly rider: number;
  /** From 1. */
  readonly place: number;
  /** In seconds: how long ago the leader was where this racer is now. Past the finish, how much later it finished. */
  readonly gap: number;
  /** The same, to the racer one place ahead. */
  readonly interval: number;
  readonly finishTime: number | null;
}

function gapTo(ahead: RaceProgress, behind: RaceProgress, time: number): number {
  if (ahead.finishTime !== null && behind.finishTime !== null) return behind.finishTime - ahead.finishTime;
  return Math.max(0, time - timeAt(ahead, behind.covered, time));
}

function compare(a: RaceProgress, b: RaceProgress): number {
  if (a.finishTime === null && b.finishTime === null) return b.covered - a.covered;
  return (a.finishTime ?? Infinity) - (b.finishTime ?? Infinity);
}

/** The leader first. `time` is in seconds since the start. */
export function rank(racers: readonly RaceProgress[], time: number): Standing[] {
  const order = [...racers.keys()].toSorted((a, b) => compare(racers[a], racers[b]));
  return order.map((rider, i) => ({
    rider,
    place: i + 1,
    gap: i === 0 ? 0 : gapTo(racers[order[0]], racers[rider], time),
    interval: i === 0 ? 0 : gapTo(racers[order[i - 1]], racers[rider], time),
    finishTime: racers[rider].finishTime,
  }));
}

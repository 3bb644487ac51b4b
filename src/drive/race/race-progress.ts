/** How far a racer has come, and when it came by each mark of the way. Plain data in, plain data out. */
import { lerp } from '../../core/math/scalar.js';
import type { LapTimer } from '../laps/lap-timer.js';

/** In metres between timing marks, and how many of the latest are kept. */
const [MARK_SPACING, KEPT_MARKS] = [25, 80];
/** A racer has stalled when it has been trying for this many seconds, and has not gained this many metres. */
const STALL = { seconds: 5, metres: 5 } as const;

export interface RaceProgress {
  /** Metres from the start line, over all laps. */
  readonly covered: number;
  /** The number of the last timing mark passed. Mark 0 is the start line. */
  readonly lastMark: number;
  /** When each of the latest marks was first passed, ending with that one. */
  readonly markTimes: readonly number[];
  /** What `covered` was at the last gain, and the seconds of trying since. */
  readonly gain: { readonly covered: number; readonly ago: number } | null;
  readonly finishTime: number | null;
}

export const NEW_RACE_PROGRESS: RaceProgress = {
  covered: 0,
  lastMark: -1,
  markTimes: [],
  gain: null,
  finishTime: null,
};

export interface RaceStep {
  /** Of a lap, in metres. */
  readonly length: number;
  readonly laps: number;
  /** Seconds since the start at the end of the step, and the step's length. */
  readonly time: number;
  readonly dt: number;
  /** Whether the racer has asked to go forward. */
  readonly trying: boolean;
}

export function advanceProgress(last: RaceProgress, lap: LapTimer, step: RaceStep): RaceProgress {
  const { length, laps, time, dt, trying } = step;
  const covered = lap.times.length * length + lap.distance;
  let { lastMark, markTimes } = last;
  for (; (lastMark + 1) * MARK_SPACING <= covered; lastMark++) {
    const past = Math.min(1, (covered - (lastMark + 1) * MARK_SPACING) / (covered - last.covered) || 0);
    markTimes = [...markTimes.slice(1 - KEPT_MARKS), time - past * dt];
  }
  const { gain } = last;
  const stuck = gain && trying && covered < gain.covered + STALL.metres;
  return {
    covered,
    lastMark,
    markTimes,
    gain: stuck ? { covered: gain.covered, ago: gain.ago + dt } : { covered, ago: 0 },
    finishTime: last.finishTime ?? (lap.times.length >= laps ? time - lap.elapsed : null),
  };
}

export function isStalled({ gain }: RaceProgress): boolean {
  return gain !== null && gain.ago >= STALL.seconds;
}

/** For a racer that has been put back. */
export function restartProgress(progress: RaceProgress): RaceProgress {
  return { ...progress, gain: null };
}

/**
 * When a racer first had so many `metres` behind it. The grid counts as the start line. Before the marks that are kept,
 * its mean speed gives an estimate.
 */
export function timeAt(progress: RaceProgress, metres: number, now: number): number {
  const { lastMark, markTimes } = progress;
  if (lastMark < 0) return now;
  const covered = Math.max(0, metres);
  const lastCovered = lastMark * MARK_SPACING;
  if (covered >= lastCovered) {
    const share = (covered - lastCovered) / (progress.covered - lastCovered);
    return share < 1 ? lerp(markTimes[markTimes.length - 1], now, share) : now;
  }
  const firstMark = lastMark + 1 - markTimes.length;
  const index = covered / MARK_SPACING - firstMark;
  if (index < 0) return (markTimes[0] * covered) / (firstMark * MARK_SPACING);
  return lerp(markTimes[Math.floor(index)], markTimes[Math.ceil(index)], index % 1);
}

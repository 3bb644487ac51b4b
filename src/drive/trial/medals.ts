/** Medal times, from the fastest lap that the autopilot can drive under the same rules as the player. */
import type { DriveRun } from '../run/drive-run.js';
import { autopilot } from '../autopilot/autopilot.js';
import { BALL_TOP_SPEED } from '../../vehicles/ball/rolling-ball.js';
import { Attempt } from './attempt.js';
import type { DrivenLap } from './lap.js';

export const MEDALS = ['gold', 'silver', 'bronze'] as const;
export type Medal = (typeof MEDALS)[number];

/** Times the autopilot's lap. It steers finely and at once, so gold leaves a little over for a person with keys. */
const ALLOWANCE: Readonly<Record<Medal, number>> = { gold: 1.04, silver: 1.2, bronze: 1.5 };
/** The speeds that it tries, as shares of the vehicle's highest. Flat out, it may overshoot a jump or leave a bend. */
const PACES = [1, 0.85, 0.72, 0.6, 0.48, 0.36, 0.24];
/** It gives a lap up after this many respawns, or this many seconds without getting `HEADWAY` metres further. */
const [MOST_RESPAWNS, PATIENCE, HEADWAY] = [2, 12, 5];

export function medalTimes(pilotTime: number): Record<Medal, number> {
  const time = (medal: Medal): number => Math.ceil(100 * pilotTime * ALLOWANCE[medal]) / 100;
  return { gold: time('gold'), silver: time('silver'), bronze: time('bronze') };
}

export function medalFor(time: number, times: Record<Medal, number>): Medal | null {
  return MEDALS.find((medal) => time <= times[medal]) ?? null;
}

/** Restarts `run` for each try. Null if the autopilot gets round at no speed. */
export function fastestPilotLap(run: DriveRun): DrivenLap | null {
  const { vehicle, tuning, track } = run.leader;
  const highest = vehicle === 'ball' ? BALL_TOP_SPEED : tuning.topSpeed * tuning.boostFactor;
  let best: DrivenLap | null = null;
  for (const pace of PACES) {
    const limit: number = best?.time ?? Infinity;
    // At this speed it would need longer than the best so far, even from a flying start.
    if (track.route.length / (pace * highest) > limit) break;
    best = pilotLap(run, pace * highest, limit) ?? best;
  }
  return best;
}

function pilotLap(run: DriveRun, speed: number, limit: number): DrivenLap | null {
  const { leader } = run;
  run.setTrack(leader.track);
  const attempt = new Attempt(run);
  let furthest = { distance: 0, time: 0 };
  while (!attempt.finished && attempt.progress.missed === null) {
    if (leader.time > limit || leader.respawns > MOST_RESPAWNS || leader.time > furthest.time + PATIENCE) break;
    run.step(autopilot(leader, speed));
    if (leader.lapDistance > furthest.distance + HEADWAY)
      furthest = { distance: leader.lapDistance, time: leader.time };
  }
  attempt.dispose();
  const { lap } = attempt;
  return lap && lap.time < limit ? lap : null;
}

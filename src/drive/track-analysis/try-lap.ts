/** One lap by the autopilot, to see whether a track can be ridden. It needs no page, so it runs in a worker. */
import { autopilot, CRUISE_SPEED } from '../autopilot/autopilot.js';
import { PATIENCE, planDrive, PROGRESS } from '../autopilot/drive-report.js';
import { DriveSession } from '../drive-session.js';
import type { DriveOptions } from '../drive-session.js';
import { withinPeriod } from '../../core/math/scalar.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { SolverName } from '../../physics/world.js';
import type { Track } from '../../track/track.js';

export type LapFailure = 'fell' | 'stuck' | 'short-cut';

/** Plain data. `seconds` is the lap's time from a standing start, or the time at which it failed. */
export type LapAttempt = {
  readonly solver: SolverName;
  readonly seconds: number;
  readonly hullContacts: number;
  /** A sentence for the user. */
  readonly message: string;
} & (
  | { readonly finished: true }
  | {
      readonly finished: false;
      readonly failure: LapFailure;
      /** In metres along the route: the last place that went well. */
      readonly distance: number;
      readonly position: Vec3;
    }
);

const FAILURES: Record<LapFailure, string> = { fell: 'Fell off', stuck: 'Stuck', 'short-cut': 'Left the route' };

/** It ends at the first respawn. `makeWorld` is that of `DriveSession.create`. */
export async function tryLap(
  track: Track,
  solver: SolverName,
  speed: number = CRUISE_SPEED,
  makeWorld?: DriveOptions['makeWorld'],
): Promise<LapAttempt> {
  const session = await DriveSession.create({ ...planDrive({ track, solver, speed }).options, makeWorld });
  try {
    return attempt(session, speed);
  } finally {
    session.dispose();
  }
}

function attempt(session: DriveSession, speed: number): LapAttempt {
  const { solver, track } = session;
  let milestone = { distance: 0, time: 0 };
  while (session.laps === 0) {
    const { safeDistance } = session.stats.lap;
    session.step(autopilot(session, speed));
    const { lapDistance, time, hullContacts } = session;
    if (lapDistance > milestone.distance + PROGRESS) milestone = { distance: lapDistance, time };
    const failure = failureOf(session, time - milestone.time);
    if (failure === null) continue;
    const distance = withinPeriod(safeDistance, track.route.length);
    const { position } = track.route.at(distance);
    const message = `${FAILURES[failure]} at ${distance.toFixed(0)} m.`;
    return { solver, seconds: time, hullContacts, message, finished: false, failure, distance, position };
  }
  const [seconds] = session.lapTimes;
  const { hullContacts } = session;
  const strikes =
    hullContacts === 0 ? '' : `, striking the track ${hullContacts === 1 ? 'once' : `${hullContacts} times`}`;
  return { solver, seconds, hullContacts, message: `Lapped in ${seconds.toFixed(2)} s${strikes}.`, finished: true };
}

function failureOf(session: DriveSession, stalled: number): LapFailure | null {
  if (session.respawns > 0) return 'fell';
  if (session.stats.lap.fault) return 'short-cut';
  return stalled >= PATIENCE ? 'stuck' : null;
}

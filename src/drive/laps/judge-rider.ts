/** What one step has meant for a rider: how far its lap has come, and whether it must be put back on the route. */
import type { DriveReadings } from '../drive-readings.js';
import type { RespawnCause, RiderStats } from '../drive-state.js';
import { DRIVE_STEP } from '../drive-step.js';
import { advanceProgress, isStalled } from '../race/race-progress.js';
import { raceTime } from '../race/race-setup.js';
import { checkOnRoute, countLap, STRAY_SEARCH_INTERVAL } from './lap-counter.js';
import { isOutOfBounds } from './route-progress.js';

const SEARCH_STEPS = Math.round(STRAY_SEARCH_INTERVAL / DRIVE_STEP);

export interface Verdict extends Pick<RiderStats, 'lap' | 'progress'> {
  readonly respawn: RespawnCause | null;
}

/** Call once the world has stepped. */
export function judgeRider({ track, race, riders, steps }: DriveReadings, index: number): Verdict {
  const { route } = track;
  const { stats, frame, airborne, controller, board } = riders[index];
  const time = race ? raceTime(steps) : Infinity;
  const dt = time > 0 ? DRIVE_STEP : 0;
  const lap = countLap(stats.lap, route, frame, airborne, dt);
  const checked = !airborne && (steps - 1) % SEARCH_STEPS === 0 ? checkOnRoute(lap, route, frame) : lap;
  const lost = controller.lost() || isOutOfBounds(track, frame.position) ? 'lost' : null;
  if (!race) return { lap: checked, progress: stats.progress, respawn: lost };

  // A lap that did not count would lose a racer the race, so one that strays is put back where it left the route.
  const trying = (board?.controls.throttle ?? 0) > 0;
  const progress = advanceProgress(stats.progress, lap, { length: route.length, laps: race.laps, time, dt, trying });
  const driven = index >= race.people || progress.finishTime !== null;
  const stalled = driven && isStalled(progress) ? 'stalled' : null;
  return { lap, progress, respawn: lost ?? (checked === lap ? stalled : 'strayed') };
}

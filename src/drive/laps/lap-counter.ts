/** Counts one step of a lap, from where the vehicle now is. Plain data in, plain data out. */
import type { ViewFrame } from '../../camera/view-frame.js';
import type { Route } from '../../track/track.js';
import { advanceLap, NEW_LAP_TIMER, rejoinLap } from './lap-timer.js';
import type { LapTimer } from './lap-timer.js';
import { findRejoin, isOffRoute } from './route-progress.js';

/** In seconds, between searches of the whole route for a vehicle that has strayed from its part of it. */
export const STRAY_SEARCH_INTERVAL = 0.25;

export interface LapCounter extends LapTimer {
  /** The lap's distance when the vehicle was last on a surface, and near the route. */
  readonly safeDistance: number;
}

export const NEW_LAP_COUNTER: LapCounter = { ...NEW_LAP_TIMER, safeDistance: 0 };

/** The counter of a vehicle that has been put down at `distance`. */
export function movedTo(counter: LapCounter, distance: number): LapCounter {
  return { ...counter, distance, safeDistance: distance };
}

export function countLap(last: LapCounter, route: Route, frame: ViewFrame, airborne: boolean, dt: number): LapCounter {
  const { distance, elapsed, fault, times } = advanceLap(
    last,
    route.locate(frame.position, last.distance),
    dt,
    route.length,
  );
  const safe = elapsed < last.elapsed || !(airborne || isOffRoute(route, frame, distance));
  return { distance, elapsed, fault, times, safeDistance: safe ? distance : last.safeDistance };
}

/** For a vehicle on a surface: the same counter if it is following the route, and otherwise one that says where it is. */
export function checkOnRoute(counter: LapCounter, route: Route, frame: ViewFrame): LapCounter {
  const rejoin = findRejoin(route, frame, counter.distance);
  if (rejoin !== null) {
    const lap = rejoinLap(counter, rejoin, route.length);
    return { ...lap, safeDistance: lap.distance };
  }
  return isOffRoute(route, frame, counter.distance) ? { ...counter, fault: counter.fault ?? 'off-route' } : counter;
}

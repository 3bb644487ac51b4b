/** Counts and times laps from a vehicle's distance along the route. Plain data in, plain data out. */

/** Why a lap does not count: part of the route was left out, the vehicle went far from it, or it went round backward. */
export type LapFault = 'short-cut' | 'off-route' | 'backward';

export interface LapTimer {
  /** Metres past the line on this lap. Negative after reversing over it, so that driving back earns nothing. */
  readonly distance: number;
  /** Seconds on this lap. */
  readonly elapsed: number;
  /** Null while this lap counts. */
  readonly fault: LapFault | null;
  /** Of each finished lap, in seconds. */
  readonly times: readonly number[];
}

export const NEW_LAP_TIMER: LapTimer = { distance: 0, elapsed: 0, fault: null, times: [] };

/** The timer once the vehicle has driven on to `distance` in `dt` seconds, on a route of `length` metres. */
export function advanceLap(timer: LapTimer, distance: number, dt: number, length: number): LapTimer {
  const elapsed = timer.elapsed + dt;
  // A whole lap backward need not be driven again: the next crossing starts a fresh lap.
  if (distance <= -length) return { ...timer, distance: distance + length, elapsed, fault: 'backward' };
  if (timer.distance < 0 && distance >= 0 && timer.fault) return { ...timer, distance, elapsed: 0, fault: null };
  if (distance < length) return { distance, elapsed, fault: timer.fault, times: timer.times };
  // The line was crossed within the step, and the rest of the step belongs to the next lap.
  const after = (dt * (distance - length)) / (distance - timer.distance);
  const times = timer.fault ? timer.times : [...timer.times, elapsed - after];
  return { distance: distance - length, elapsed: after, fault: null, times };
}

/** The timer once the vehicle has turned up at `distance` without following the route there. */
export function rejoinLap(timer: LapTimer, distance: number, length: number): LapTimer {
  const wrapped = distance - length * Math.floor(distance / length);
  return { ...timer, distance: wrapped, fault: timer.fault ?? (wrapped > timer.distance ? 'short-cut' : null) };
}

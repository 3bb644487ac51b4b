/** What the page says of a lap. */
import { DRIVE_STEP } from '../../drive/drive-step.js';
import type { LapFault, LapTimer } from '../../drive/laps/lap-timer.js';
import { OFF_ROUTE_MARGIN } from '../../drive/laps/route-progress.js';
import { formatLap } from './lap-format.js';

/** `short` fits on the lap's card. */
export const LAP_FAULTS: Readonly<Record<LapFault, { readonly short: string; readonly long: string }>> = {
  'short-cut': { short: 'Void: short cut', long: 'it left out a part of the route' },
  'off-route': { short: 'Void: off route', long: `it went more than ${OFF_ROUTE_MARGIN} m outside the route` },
  backward: { short: 'Void: wrong way', long: 'it went round the wrong way' },
};

/** For one step, which took the timer from `before` to `after`. Null unless a lap ended in it. */
export function lapNews(before: LapTimer, after: LapTimer): string | null {
  const { times } = after;
  const crossed = after.elapsed < before.elapsed && after.elapsed <= DRIVE_STEP;
  if (crossed && before.fault && times === before.times)
    return `That lap did not count: ${LAP_FAULTS[before.fault].long}.`;
  if (times.length <= before.times.length) return null;
  const time = times[times.length - 1];
  return `Lap ${times.length}: ${formatLap(time)}${times.length > 1 && time === Math.min(...times) ? ', a new best' : ''}`;
}

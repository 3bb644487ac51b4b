/** Counts one step of a drive: its lap, its time upside down and the hull's blows. */
import type { ViewFrame } from '../../camera/view-frame.js';
import type { World } from '../../physics/world.js';
import type { Route } from '../../track/track.js';
import { findRejoin, isShortCut } from './route-progress.js';
import type { DriveTally } from '../drive-state.js';
import type { Vehicle } from '../vehicle.js';
import { advanceLap, rejoinLap } from './lap-timer.js';
import type { LapTimer } from './lap-timer.js';

/** Steps between searches of the whole route for a vehicle that has strayed from its part of it. */
const REJOIN_INTERVAL = 30;

export function countStep(tally: DriveTally, route: Route, world: World, vehicle: Vehicle, dt: number): DriveTally {
  const frame = vehicle.frame();
  const airborne = vehicle.airTime() > 0;
  const advanced = advanceLap(tally.lap, route.locate(frame.position, tally.lap.distance), dt, route.length);
  const lap = airborne || tally.steps % REJOIN_INTERVAL !== 0 ? advanced : checkOnRoute(advanced, route, frame);
  const touching = vehicle.board !== null && touchesTrack(world, vehicle);
  const lapEnded = lap.elapsed < tally.lap.elapsed;
  return {
    steps: tally.steps + 1,
    invertedSteps: tally.invertedSteps + Number(frame.up[1] < 0),
    hullContacts: tally.hullContacts + Number(touching && !tally.touching),
    touching,
    respawns: tally.respawns,
    safeDistance: airborne && !lapEnded ? tally.safeDistance : lap.distance,
    lap,
    boost: tally.boost,
  };
}

function checkOnRoute(lap: LapTimer, route: Route, frame: ViewFrame): LapTimer {
  const rejoin = findRejoin(route, frame, lap.distance);
  if (rejoin !== null) return rejoinLap(lap, rejoin, route.length);
  return isShortCut(route, frame, lap.distance) ? { ...lap, cut: true } : lap;
}

function touchesTrack(world: World, { body }: Vehicle): boolean {
  const contacts = world.contacts(body);
  return contacts.some(({ a, b, trigger }) => !trigger && (a.motion !== 'dynamic' || b.motion !== 'dynamic'));
}

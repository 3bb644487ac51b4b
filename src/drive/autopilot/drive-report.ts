/** The autopilot's laps, run headless and measured: what `skyroll drive` prints. */
import { checkKeys, checkRange, checkWholeNumber } from '../../core/checks.js';
import type { SolverName } from '../../physics/world.js';
import type { Track } from '../../track/track.js';
import { autopilot, CRUISE_SPEED } from './autopilot.js';
import type { BoardInput } from '../../vehicles/board-input.js';
import { DRIVE_STEP, DriveSession } from '../drive-session.js';
import type { VehicleKind } from '../drive-session.js';
import { DEFAULT_TUNING } from '../../vehicles/board/tuning.js';
import type { Tuning } from '../../vehicles/board/tuning.js';

/** In m/s. */
export const DRIVE_SPEEDS = { min: 1, max: 200 } as const;
export const MAX_DRIVE_LAPS = 1000;
/** A drive is given up when it has not gained `PROGRESS` metres on its furthest point in `PATIENCE` seconds. */
export const PROGRESS = 5;
export const PATIENCE = 30;

export interface DriveRequest {
  readonly track: Track;
  /** Default `custom`. */
  readonly solver?: SolverName;
  /** In m/s. Default 40. The board's top speed is raised to it if need be. */
  readonly speed?: number;
  /** Default 1. */
  readonly laps?: number;
  /** Default `board`. */
  readonly vehicle?: VehicleKind;
  /** Called as each lap ends, with its number from 1 and its time. */
  readonly onLap?: (lap: number, seconds: number) => void;
}

export interface DriveReport {
  readonly track: string;
  readonly solver: SolverName;
  readonly vehicle: VehicleKind;
  readonly targetSpeed: number;
  /** False if the drive was given up for want of progress. */
  readonly finished: boolean;
  /** Laps driven to the end. */
  readonly laps: number;
  /** In seconds. The first lap is from a standing start. */
  readonly lapTimes: readonly number[];
  /** In metres: the length of one lap, and the furthest point reached, counted from the start. */
  readonly lapLength: number;
  readonly furthest: number;
  readonly seconds: number;
  /** In m/s, over the whole drive. */
  readonly meanSpeed: number;
  readonly hullContacts: number;
  readonly respawns: number;
  readonly invertedSeconds: number;
  readonly airborneSeconds: number;
  /** In metres, over the steps on a surface. */
  readonly rideHeight: { readonly min: number; readonly max: number };
}

interface LapPlan {
  readonly speed: number;
  readonly laps: number;
  readonly onLap: DriveRequest['onLap'];
}

type SessionOptions = Pick<DriveRequest, 'track' | 'solver' | 'vehicle'> & { readonly tuning: Partial<Tuning> };

/** Checks a request, and parts what the session needs from what the laps need. */
export function planDrive(request: DriveRequest): LapPlan & { readonly options: SessionOptions } {
  checkKeys('a drive', request, ['track', 'solver', 'speed', 'laps', 'vehicle', 'onLap']);
  const { track, solver, vehicle, speed = CRUISE_SPEED, laps = 1, onLap } = request;
  checkRange('speed', speed, DRIVE_SPEEDS.min, DRIVE_SPEEDS.max);
  checkWholeNumber('laps', laps, 1, MAX_DRIVE_LAPS);
  const tuning = { topSpeed: Math.max(speed, DEFAULT_TUNING.topSpeed) };
  return { options: { track, solver, vehicle, tuning }, speed, laps, onLap };
}

export async function measureDrive(request: DriveRequest): Promise<DriveReport> {
  const { options, ...plan } = planDrive(request);
  const session = await DriveSession.create(options);
  try {
    return driveLaps(session, plan, (input) => session.step(input));
  } finally {
    session.dispose();
  }
}

/** `step` moves `session` on by one step. */
export function driveLaps(session: DriveSession, plan: LapPlan, step: (input: BoardInput) => void): DriveReport {
  const { speed, laps, onLap } = plan;
  const lapLength = session.track.route.length;
  const rideHeight = { min: session.rideHeight, max: session.rideHeight };
  let milestone = { distance: 0, time: 0 };
  let furthest = 0;
  let travelled = 0;
  let airborneSteps = 0;
  while (session.laps < laps && session.time - milestone.time < PATIENCE) {
    const lapsBefore = session.laps;
    step(autopilot(session, speed));
    if (session.laps > lapsBefore) onLap?.(session.laps, session.lapTimes[lapsBefore]);
    travelled += session.speed * DRIVE_STEP;
    furthest = Math.max(furthest, session.laps * lapLength + session.lapDistance);
    if (furthest > milestone.distance + PROGRESS) milestone = { distance: furthest, time: session.time };
    if (session.airborne) {
      airborneSteps++;
    } else {
      rideHeight.min = Math.min(rideHeight.min, session.rideHeight);
      rideHeight.max = Math.max(rideHeight.max, session.rideHeight);
    }
  }
  return {
    track: session.track.name,
    solver: session.solver,
    vehicle: session.vehicle,
    targetSpeed: speed,
    finished: session.laps === laps,
    laps: session.laps,
    lapTimes: session.lapTimes,
    lapLength,
    furthest,
    seconds: session.time,
    meanSpeed: travelled / session.time,
    hullContacts: session.hullContacts,
    respawns: session.respawns,
    invertedSeconds: session.invertedSeconds,
    airborneSeconds: airborneSteps * DRIVE_STEP,
    rideHeight,
  };
}

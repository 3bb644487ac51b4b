/** A race of rivals alone, run headless and measured: what `skyroll race` prints. */
import type { SolverName } from '../../physics/world.js';
import { PATIENCE, PROGRESS } from '../autopilot/drive-report.js';
import type { Strength } from '../autopilot/racing-style.js';
import type { DriveSession } from '../drive-session.js';
import { standingsOf } from './race-rules.js';
import { gridSlot, riderName } from './race-setup.js';
import type { RaceSetup } from './race-setup.js';

export interface RaceResult {
  readonly name: string;
  readonly strength: Strength;
  /** Where it started and where it ended, both from 1. */
  readonly grid: number;
  readonly place: number;
  /** Driven to the end. */
  readonly laps: number;
  /** From the start to its finish, or null if it did not finish. */
  readonly seconds: number | null;
  readonly bestLap: number | null;
  readonly respawns: number;
  readonly hullContacts: number;
}

export interface RaceReport {
  readonly track: string;
  readonly solver: SolverName;
  readonly laps: number;
  /** In metres. */
  readonly lapLength: number;
  /** Whether every board did. */
  readonly finished: boolean;
  /** The winner first. */
  readonly results: readonly RaceResult[];
}

/** `step` moves `session` on by one step. It stops once every board has finished, or has long made no headway. */
export function runRace(session: DriveSession, race: RaceSetup, step: () => void): RaceReport {
  const { riders } = session;
  const milestones = riders.map(({ stats }) => ({ covered: stats.progress.covered, time: 0 }));
  // What happens to a board after its finish is no part of its result.
  const counted = riders.map(({ stats }) => stats);
  const isRacing = (i: number): boolean => counted[i].progress.finishTime === null;
  while (milestones.some(({ time }, i) => isRacing(i) && session.time - time < PATIENCE)) {
    step();
    riders.forEach(({ stats }, i) => {
      if (isRacing(i)) counted[i] = stats;
      const { covered } = stats.progress;
      if (covered > milestones[i].covered + PROGRESS) milestones[i] = { covered, time: session.time };
    });
  }
  const results = standingsOf(session).map(({ rider, place, finishTime }): RaceResult => {
    const { lap, respawns, hullContacts } = counted[rider];
    return {
      name: riderName(race, rider),
      strength: race.rivals[rider - race.people],
      grid: gridSlot(race, rider) + 1,
      place,
      laps: lap.times.length,
      seconds: finishTime,
      bestLap: lap.times.length > 0 ? Math.min(...lap.times) : null,
      respawns,
      hullContacts,
    };
  });
  const { track, solver } = session;
  const finished = results.every(({ seconds }) => seconds !== null);
  return { track: track.name, solver, laps: race.laps, lapLength: track.route.length, finished, results };
}

/** What `skyroll track` prints. */
import type { SolverName } from '../physics/world.js';
import { formatTable } from './report.js';
import type { TrackLap, TrackRun } from './track-run.js';

export interface SolverTotal {
  readonly solver: SolverName;
  /** How many tracks were lapped with no respawn. */
  readonly lapped: number;
  readonly respawns: number;
  readonly hullContacts: number;
  /** In m/s: the mean over the tracks, and that of the slowest. */
  readonly meanSpeed: number;
  readonly slowest: number;
}

export function totalsOf(runs: readonly TrackRun[]): SolverTotal[] {
  return runs[0].laps.map(({ solver }, i) => {
    const laps = runs.map((run) => run.laps[i]);
    const sum = (valueOf: (lap: TrackLap) => number): number => laps.reduce((total, lap) => total + valueOf(lap), 0);
    return {
      solver,
      lapped: sum(({ lapped }) => Number(lapped)),
      respawns: sum(({ respawns }) => respawns),
      hullContacts: sum(({ hullContacts }) => hullContacts),
      meanSpeed: sum(({ meanSpeed }) => meanSpeed) / laps.length,
      slowest: laps.reduce((least, { meanSpeed }) => Math.min(least, meanSpeed), Infinity),
    };
  });
}

export function formatTracks(runs: readonly TrackRun[]): string {
  const totals = totalsOf(runs);
  const tracks = formatTable([
    ['Seed', 'Title', 'Lap', ...totals.map(({ solver }) => solver), 'Pieces'],
    ...runs.map(({ seed, title, length, laps, pieces }) => [
      String(seed),
      title,
      `${length.toFixed(0)} m`,
      ...laps.map(({ lapped, seconds }) => (lapped ? `${seconds.toFixed(2)} s` : 'failed')),
      pieces.join(', '),
    ]),
  ]);
  const problems = runs.flatMap((run) => run.problems.map((problem) => `Seed ${run.seed}: ${problem}\n`)).join('');
  const summary = formatTable([
    ['Solver', 'Lapped', 'Respawns', 'Hull contacts', 'Mean speed'],
    ...totals.map(({ solver, lapped, respawns, hullContacts, meanSpeed, slowest }) => [
      solver,
      `${lapped} of ${runs.length}`,
      String(respawns),
      String(hullContacts),
      `${meanSpeed.toFixed(1)} m/s${runs.length > 1 ? ` (slowest ${slowest.toFixed(1)})` : ''}`,
    ]),
  ]);
  return [tracks, problems, totals.length > 0 ? summary : ''].filter((part) => part !== '').join('\n');
}

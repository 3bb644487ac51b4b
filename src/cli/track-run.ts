/** One generated track, checked and perhaps lapped: a job for `skyroll track`. */
import { measureDrive } from '../drive/autopilot/drive-report.js';
import type { SolverName } from '../physics/world.js';
import { analyseTrack } from '../drive/track-analysis/analyse-track.js';
import { buildTrack } from '../track/build-track.js';
import { designTrack } from '../track/generate/generate-track.js';
import type { TrackRequest } from '../track/generate/generate-track.js';
import type { TrackFile } from '../track/track-file.js';

export interface TrackJob {
  readonly request: TrackRequest;
  /** Those to lap it on, which may be none. */
  readonly solvers: readonly SolverName[];
  /** In m/s. */
  readonly speed: number;
}

export interface TrackLap {
  readonly solver: SolverName;
  /** The autopilot got round with no respawn. */
  readonly lapped: boolean;
  readonly seconds: number;
  readonly meanSpeed: number;
  readonly invertedSeconds: number;
  readonly hullContacts: number;
  readonly respawns: number;
}

export interface TrackRun {
  readonly seed: number;
  readonly title: string;
  /** In metres. */
  readonly length: number;
  readonly pieces: readonly string[];
  /** What the analysis finds wrong at the job's speed. */
  readonly problems: readonly string[];
  readonly laps: readonly TrackLap[];
}

export async function runTrack({ request, solvers, speed }: TrackJob): Promise<{ file: TrackFile; run: TrackRun }> {
  const { file, pieces } = designTrack(request);
  const track = buildTrack(file);
  const problems = analyseTrack(track, speed).problems.map(({ message }) => message);
  const laps: TrackLap[] = [];
  for (const solver of solvers) {
    const report = await measureDrive({ track, solver, speed });
    const { finished, seconds, meanSpeed, invertedSeconds, hullContacts, respawns } = report;
    const lapped = finished && respawns === 0;
    laps.push({ solver, lapped, seconds, meanSpeed, invertedSeconds, hullContacts, respawns });
  }
  return { file, run: { seed: request.seed, title: file.title, length: track.route.length, pieces, problems, laps } };
}

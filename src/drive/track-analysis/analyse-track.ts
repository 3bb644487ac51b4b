/** Judges a track from its geometry and the board's physics, without driving it: quick enough for every edit. */
import { CRUISE_SPEED } from '../autopilot/autopilot.js';
import { DRIVE_SPEEDS } from '../autopilot/drive-report.js';
import { checkRange } from '../../core/checks.js';
import type { Track } from '../../track/track.js';
import { rateRoute } from './difficulty.js';
import type { Problem, TrackAnalysis } from './findings.js';
import { judgeJumps } from './jumps.js';
import { findFlaws } from './surface-flaws.js';

/** A track does not change, and its flaws do not depend on the speed. */
const flaws = new WeakMap<Track, readonly Problem[]>();

/** How hard a track is for the default board at a steady `speed` in m/s, and what is wrong with it. */
export function analyseTrack(track: Track, speed: number = CRUISE_SPEED): TrackAnalysis {
  checkRange('speed', speed, DRIVE_SPEEDS.min, DRIVE_SPEEDS.max);
  const jumps = judgeJumps(track.route, speed);
  const { difficulty, bends } = rateRoute(track, speed, jumps);
  const found = flaws.get(track) ?? findFlaws(track);
  flaws.set(track, found);
  const problems = [...found, ...bends, ...jumps.flatMap(({ problem }) => problem ?? [])];
  return { speed, difficulty, problems: problems.toSorted((a, b) => a.from - b.from) };
}

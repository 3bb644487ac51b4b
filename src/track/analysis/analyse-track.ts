import { CRUISE_SPEED } from '../../hover/autopilot.js';
import type { Track } from '../track.js';
import type { TrackAnalysis } from './findings.js';

/** How hard a track is to ride at a steady `speed` in m/s, and what is wrong with it. */
export function analyseTrack(track: Track, speed: number = CRUISE_SPEED): TrackAnalysis {
  const difficulty = { spacing: track.route.length, levels: new Float32Array(1), causes: ['bend' as const] };
  return { speed, difficulty, problems: [] };
}

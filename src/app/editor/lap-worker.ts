/** Lets the autopilot try a lap away from the page, which stays free to edit. */
import { expose } from 'comlink';
import { createWorld } from '../../physics/create-world.js';
import type { SolverName, World } from '../../physics/world.js';
import { tryLap } from '../../drive/track-analysis/try-lap.js';
import type { LapAttempt } from '../../drive/track-analysis/try-lap.js';
import { buildTrack } from '../../track/build-track.js';
import type { TrackFile } from '../../track/track-file.js';
import { loadWorkerHavok } from '../shell/worker-havok.js';

async function makeWorld(solver: SolverName): Promise<World> {
  return createWorld(solver === 'custom' ? { solver } : { solver, havok: await loadWorkerHavok() });
}

function attempt(file: TrackFile, solver: SolverName, speed: number): Promise<LapAttempt> {
  return tryLap(buildTrack(file), solver, speed, makeWorld);
}

export type LapWorker = typeof attempt;
expose(attempt);

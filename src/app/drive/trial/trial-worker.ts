/** Drives laps away from the page, so that the player never waits for the autopilot. */
import { expose } from 'comlink';
import { writeRecording } from '../../../drive/recording/recording-file.js';
import { DriveRun } from '../../../drive/run/drive-run.js';
import { createWorld } from '../../../physics/create-world.js';
import { buildTrack } from '../../../track/build-track.js';
import type { TrackFile } from '../../../track/track-file.js';
import { loadLap, storeLap } from '../../../drive/trial/best-laps.js';
import type { LapClass, StoredLap } from '../../../drive/trial/best-laps.js';
import { recordLap } from '../../../drive/trial/lap-recording.js';
import { fastestPilotLap } from '../../../drive/trial/medals.js';
import { loadWorkerHavok } from '../../shell/worker-havok.js';

/** The worker ends with its one task, so the run is never disposed of. */
async function startRun(file: TrackFile, { solver, vehicle }: LapClass): Promise<DriveRun> {
  const options = solver === 'havok' ? { solver, havok: await loadWorkerHavok() } : { solver };
  return DriveRun.create({ track: buildTrack(file), solver, vehicle, makeWorld: () => createWorld(options) });
}

const api = {
  async pilotLap(file: TrackFile, lapClass: LapClass): Promise<StoredLap | null> {
    const lap = fastestPilotLap(await startRun(file, lapClass));
    return lap && storeLap(lapClass, lap);
  },

  /** The text of a recording. */
  async exportLap(file: TrackFile, stored: StoredLap): Promise<string> {
    const lap = loadLap(stored);
    if (!lap) throw new Error('only its time was kept');
    return writeRecording(recordLap(await startRun(file, stored), lap));
  },
};

export type TrialWorker = typeof api;

expose(api);

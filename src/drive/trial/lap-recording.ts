/** A stored lap as a recording, to send to a friend. */
import { Recorder } from '../recording/recorder.js';
import { inputAt } from '../recording/recording.js';
import type { Recording } from '../recording/recording.js';
import { Rows } from '../recording/rows.js';
import { rowBetween, VEHICLE_WIDTH } from '../recording/vehicle-rows.js';
import type { DriveRun } from '../run/drive-run.js';
import { Attempt } from './attempt.js';
import { sparseIndex } from '../recording/sparse-rows.js';
import type { DrivenLap } from './lap.js';

/** In seconds. A lap that is simulated again and ends further off than this has gone another way. */
const SAME_TIME = 1e-4;

/**
 * Simulates the lap's inputs again on `run`, which is at step 0. Havok, or a later release, may not repeat the lap. The
 * vehicle's poses then come from the ghost, so that the recording still plays, and races, as the lap was driven.
 */
export function recordLap(run: DriveRun, lap: DrivenLap): Recording {
  const recorder = new Recorder(run);
  const attempt = new Attempt(run);
  let respawned = 0;
  for (let step = 0; step < lap.steps; step++) {
    for (; lap.respawns[respawned] === step; respawned++) run.apply({ type: 'respawn' });
    run.step(inputAt(lap, step + 1));
  }
  const recording = recorder.take();
  if (Math.abs((attempt.lap?.time ?? Infinity) - lap.time) <= SAME_TIME) return recording;
  const leader = new Rows(VEHICLE_WIDTH);
  for (let step = 0; step <= lap.steps; step++) leader.push(rowBetween(lap.ghost, sparseIndex(lap.steps, step)));
  return { ...recording, leader };
}

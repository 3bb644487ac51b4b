import { driveLaps, planDrive } from '../autopilot/drive-report.js';
import type { DriveReport, DriveRequest } from '../autopilot/drive-report.js';
import { DriveRun } from '../run/drive-run.js';
import { Recorder } from './recorder.js';
import type { Recording } from './recording.js';

/** `measureDrive` with a recording. The autopilot's inputs are rounded, as a player's are. */
export async function recordDrive(request: DriveRequest): Promise<{ report: DriveReport; recording: Recording }> {
  const { options, ...plan } = planDrive(request);
  const run = await DriveRun.create(options);
  try {
    const recorder = new Recorder(run);
    const report = driveLaps(run.leader, plan, (input) => run.step(input));
    return { report, recording: recorder.take() };
  } finally {
    run.dispose();
  }
}

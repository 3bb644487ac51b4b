import { expect, test } from 'vitest';
import { SOLVERS } from '../physics/world.js';
import { builtInTrack } from '../track/built-in.js';
import { measureDrive } from './autopilot/drive-report.js';

test.each(SOLVERS)('the autopilot laps the track of boxes on %s, never touching it or leaving it', async (solver) => {
  const report = await measureDrive({ track: builtInTrack('boxes'), solver, speed: 55 });
  expect(report).toMatchObject({ finished: true, hullContacts: 0, respawns: 0, airborneSeconds: 0 });
  expect(report.meanSpeed).toBeGreaterThan(48);
  expect(report.invertedSeconds).toBeGreaterThan(0.5);
});

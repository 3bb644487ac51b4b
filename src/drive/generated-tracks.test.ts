import { describe, expect, test } from 'vitest';
import { SOLVERS } from '../physics/world.js';
import { buildTrack } from '../track/build-track.js';
import { generateTrack } from '../track/generate/generate-track.js';
import { measureDrive } from './autopilot/drive-report.js';
import { analyseTrack } from './track-analysis/analyse-track.js';

test.each([0, 7919, 15_838, 23_757])('the analysis finds nothing wrong with seed %d', (seed) => {
  expect(analyseTrack(buildTrack(generateTrack({ seed }))).problems).toEqual([]);
});

describe.each(SOLVERS)('on %s', (solver) => {
  test.each([
    { seed: 21, length: 500 },
    { seed: 6, length: 750 },
  ])('the autopilot laps %j at 40 m/s', async (request) => {
    const report = await measureDrive({ track: buildTrack(generateTrack(request)), solver, speed: 40 });
    expect(report).toMatchObject({ finished: true, respawns: 0, hullContacts: 0 });
    expect(report.meanSpeed).toBeGreaterThan(36);
    expect(report.invertedSeconds).toBeGreaterThan(1);
  });
});

import { describe, expect, it, onTestFinished } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../../physics/world.js';
import { builtInTrack } from '../../track/built-in.js';
import { autopilot } from './autopilot.js';
import { measureDrive } from './drive-report.js';
import { DriveSession } from '../drive-session.js';

// `npm run soak` races each track on both solvers.
it.each([
  ['grand-tour', 'custom'],
  ['grand-tour', 'havok'],
  ['mobius', 'custom'],
  ['tube', 'havok'],
] as const)('the autopilot laps %s at 40 m/s on %s with no hull contact and no respawn', async (name, solver) => {
  const track = builtInTrack(name);
  const report = await measureDrive({ track, solver, speed: 40, laps: 1 });
  expect(report).toMatchObject({ finished: true, laps: 1, hullContacts: 0, respawns: 0 });
  expect(report.invertedSeconds).toBeGreaterThan(0.5);
  // The standing start costs about a second.
  expect(report.lapTimes[0] / (track.route.length / 40 + 1)).toBeCloseTo(1, 1);
  expect(report.rideHeight.min).toBeGreaterThan(0.5);
});

it.each(SOLVERS)('the autopilot laps the track of boxes on %s, never touching it or leaving it', async (solver) => {
  const report = await measureDrive({ track: builtInTrack('boxes'), solver, speed: 55 });
  expect(report).toMatchObject({ finished: true, hullContacts: 0, respawns: 0, airborneSeconds: 0 });
  expect(report.meanSpeed).toBeGreaterThan(48);
  expect(report.invertedSeconds).toBeGreaterThan(0.5);
});

describe('the autopilot', () => {
  const track = builtInTrack('loop');

  it('takes over a board that is far along the track, off the line and facing backward', async () => {
    const session = await DriveSession.create({ track });
    onTestFinished(() => session.dispose());
    const from = 0.6 * track.route.length;
    const { position, forward, up } = track.route.at(from);
    const place = vec3.addScaled(vec3.addScaled(position, up, 1.3), vec3.cross(up, forward), 2);
    session.body.setPose(place, quat.facing(vec3.negate(forward), up));
    for (let i = 0; i < 60; i++) session.step();
    for (let i = 0; i < 720; i++) session.step(autopilot(session, 25));
    expect(session.lapDistance).toBeGreaterThan(from + 60);
    expect(session.speed).toBeCloseTo(25, 0);
    expect(vec3.distance(session.frame.position, track.route.at(session.lapDistance).position)).toBeLessThan(1.3);
    expect(session).toMatchObject({ respawns: 0, laps: 0 });
  });

  it('holds the line through a corkscrew at 60 m/s', async () => {
    const session = await DriveSession.create({ track: builtInTrack('corkscrew') });
    onTestFinished(() => session.dispose());
    let worst = 0;
    while (session.time < 7) {
      session.step(autopilot(session, 60));
      const { position, up } = session.track.route.at(session.lapDistance);
      worst = Math.max(worst, vec3.distance(session.frame.position, vec3.add(position, up)));
    }
    expect(session.invertedSeconds).toBeGreaterThan(1);
    expect(worst).toBeLessThan(0.5);
  });

  it('gives up, and says how far it came, where the way is barred', async () => {
    const { position } = track.route.at(60);
    const wall = { shape: { type: 'box', halfExtents: [40, 40, 2] }, motion: 'static', position } as const;
    const report = await measureDrive({ track: { ...track, props: [wall] }, speed: 10 });
    expect(report).toMatchObject({ finished: false, laps: 0, lapTimes: [] });
    expect(report.hullContacts).toBeGreaterThan(0);
    expect(report.furthest).toBeGreaterThan(50);
    expect(report.furthest).toBeLessThan(60);
  });

  it.each([{ speed: 0 }, { speed: NaN }, { laps: 0 }, { laps: 1.5 }])('refuses %o', async (request) => {
    await expect(measureDrive({ track, ...request })).rejects.toThrow(Object.keys(request)[0]);
  });
});

import { describe, expect, test } from 'vitest';
import { recordDrive } from './recording/recorded-drive.js';
import { readRecording, writeRecording } from './recording/recording-file.js';
import { advance, openRun } from './run/test-runs.js';
import { buildTrack } from '../track/build-track.js';
import { builtInTrackFile } from '../track/built-in.js';
import { circle, oval, roadTrack } from '../track/test-roads.js';
import { autopilot } from './autopilot/autopilot.js';
import { DriveSession } from './drive-session.js';

const straight = (boostPads) => roadTrack(oval(), { boostPads });
const run = (session, steps, input = { throttle: 1 }) => {
  for (let i = 0; i < steps; i++) session.step(input);
};
async function speedAfter(steps, options, input) {
  const session = await DriveSession.create(options);
  run(session, steps, input);
  const { speed, boosts } = session;
  session.dispose();
  return { speed, boosts };
}

describe.each(['custom', 'havok'])('on %s', (solver) => {
  test.each(['board', 'ball'])('a pad under a %s at rest gives it 15 m/s, less its drag', async (vehicle) => {
    const { speed, boosts } = await speedAfter(36, { track: straight([{ at: 0 }]), solver, vehicle }, {});
    expect(boosts).toBe(1);
    expect(speed).toBeGreaterThan(13.3);
    expect(speed).toBeLessThan(15);
  });

  test('a push that is saved half way goes on from there', async () => {
    const session = await DriveSession.create({ track: straight([{ at: 1 }]), solver });
    while (!session.boosting && session.steps < 600) run(session, 1);
    run(session, 10);
    const saved = session.save();
    run(session, 60);
    const { speed } = session;
    session.goTo(saved);
    run(session, 60);
    expect(session.boosts).toBe(1);
    expect(session.speed).toBeCloseTo(speed, solver === 'custom' ? 15 : 3);
    session.dispose();
  });

  test.each([
    ['before the pad', -10],
    ['on the pad', 2],
    ['late in the push', 25],
  ])('a rewind to %s gives the leader and its twin one whole push each', async (_, offset) => {
    const drive = await openRun({ track: straight([{ at: 1 }]), solver, twin: true });
    while (!drive.leader.boosting && drive.steps < 600) advance(drive, 1, { throttle: 1 });
    const fired = drive.steps;
    advance(drive, 60, { throttle: 1 });
    const sides = [drive.leader, drive.twin!];
    const speeds = sides.map(({ speed }) => speed);
    expect(speeds[1]).toBeCloseTo(speeds[0], 0);

    drive.seek(fired + offset);
    expect(sides.map(({ boosts }) => boosts)).toEqual(offset < 0 ? [0, 0] : [1, 1]);
    advance(drive, fired + 60 - drive.steps, { throttle: 1 });
    expect(sides.map(({ boosts }) => boosts)).toEqual([1, 1]);
    expect(sides.map(({ speed }) => speed)).toEqual(speeds.map((speed) => expect.closeTo(speed, 2)));
  });
});

test('a pad that is passed to one side does nothing', async () => {
  expect(await speedAfter(240, { track: straight([{ at: 1, offset: 4 }]) })).toEqual(
    await speedAfter(240, { track: straight([]) }),
  );
});

test('a row of pads ends 15 m/s over the boost speed', async () => {
  const session = await DriveSession.create({
    track: straight(Array.from({ length: 25 }, (_, i) => ({ at: i / 5, length: 4 }))),
  });
  let most = 0;
  for (let i = 0; i < 300; i++, run(session, 1)) most = Math.max(most, session.speed);
  expect(most).toBeCloseTo(60 * 1.4 + 15, 1);
  session.dispose();
});

test('on a Möbius strip a pad fires once a lap, from its own side', async () => {
  const session = await DriveSession.create({
    track: buildTrack({ ...builtInTrackFile('mobius'), boostPads: [{ at: 2 }] }),
  });
  while (session.laps === 0 && session.time < 60) session.step(autopilot(session, 60));
  expect([session.laps, session.boosts, session.respawns]).toEqual([1, 1, 0]);
  session.dispose();
});

test('a recording carries its pads', async () => {
  const track = roadTrack(circle(30), { boostPads: [{ at: 6 }] });
  const { recording } = await recordDrive({ track });
  expect(buildTrack(readRecording(writeRecording(recording), 'lap.json').track).boostPads).toEqual(track.boostPads);
});

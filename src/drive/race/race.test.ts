import { describe, expect, it, onTestFinished } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../../physics/world.js';
import { buildTrack } from '../../track/build-track.js';
import { generateTrack } from '../../track/generate/generate-track.js';
import { circle, roadTrack } from '../../track/test-roads.js';
import { DRIVE_STEP, DriveSession } from '../drive-session.js';
import { Recorder } from '../recording/recorder.js';
import { readRecording, writeRecording } from '../recording/recording-file.js';
import { replayRecording } from '../recording/replay.js';
import { sparseVehicleAt } from '../recording/sparse-rows.js';
import { advance, fingerprint, openRun } from '../run/test-runs.js';
import { buildYard } from '../test-yard.js';
import { advanceProgress, NEW_RACE_PROGRESS } from './race-progress.js';
import { runRace } from './race-report.js';
import { standingsOf } from './race-rules.js';
import { COUNTDOWN_STEPS, rivalsOf } from './race-setup.js';
import { rank } from './standings.js';

const ring = buildYard([]);

async function open(track, race, solver: any = 'custom') {
  const session = await DriveSession.create({ track, solver });
  onTestFinished(() => session.dispose());
  session.reset(undefined, race);
  return session;
}

describe('rivals', () => {
  it('race a generated track from the grid, the strong ones passing the weak, with no respawn', async () => {
    const race = { laps: 1, people: 0, rivals: rivalsOf('mixed', 3) };
    const session = await open(buildTrack(generateTrack({ seed: 2 })), race);
    const { results } = runRace(session, race, () => session.step());
    expect(results.map(({ strength, grid, respawns }) => [strength, grid, respawns])).toEqual([
      ['hard', 3, 0],
      ['medium', 2, 0],
      ['easy', 1, 0],
    ]);
    for (const { boosts } of session.riders) expect(boosts).toBeGreaterThanOrEqual(session.track.boostPads.length - 1);
  });

  it('start on the surface of a narrow pipe, and pass low down in it', async () => {
    const points = circle(70, { width: 9, section: 'half-pipe' });
    const session = await open(roadTrack(points), { laps: 1, people: 0, rivals: ['easy', 'hard'] });
    for (const { rideHeight } of session.riders) expect(rideHeight).toBeCloseTo(1, 1);
    let leastUp = 1;
    for (let step = 0; step < COUNTDOWN_STEPS + 600; step++) {
      session.step();
      leastUp = Math.min(leastUp, ...session.riders.map(({ frame }) => frame.up[1]));
    }
    expect(leastUp).toBeGreaterThan(0.5);
    expect(session.riders.map(({ respawns, hullContacts }) => respawns + hullContacts)).toEqual([0, 0]);
  });

  it('steer round a fixed prop and a parked board on their line', async () => {
    const { position } = ring.route.at(100);
    const blocks = [-4, 0].map((x) => ({
      shape: { type: 'box', halfExtents: [2, 2, 2] },
      motion: 'static',
      position: vec3.addScaled(position, vec3.cross(ring.route.at(100).forward, vec3.Y), x),
    }));
    const race = { laps: 2, people: 1, rivals: ['hard'] };
    const session = await open({ ...ring, props: blocks }, race);
    const [parked, rival] = session.riders;
    const place = parked.body.position;
    while (rival.laps < 2 && session.time < 25) session.step();
    expect([rival.laps, rival.hullContacts, rival.respawns]).toEqual([2, 0, 0]);
    expect(vec3.distance(parked.body.position, place)).toBeLessThan(0.05);
  });
});

describe.each(SOLVERS)('boards that meet on %s', (solver) => {
  const wide = roadTrack(
    [
      [0, 0, 0],
      [300, 0, 300],
      [600, 0, 0],
      [300, 0, -300],
    ].map((position: any) => ({ position, width: 100 })),
  );

  it.each([
    ['from behind', [0.4, 0, -6], 0, 80],
    ['at a corner', [1.1, 0, -6], 0, 70],
    ['from the side', [5, 0, -1], -0.35, 45],
    ['broadside', [8, 0, 6], -1.4, 45],
  ])('%s neither spin out nor leave the surface', async (_, offset: any, heading, speed) => {
    const session = await open(wide, { laps: 1, people: 2, rivals: [] }, solver);
    session.goTo({ ...session.save(), steps: COUNTDOWN_STEPS });
    const [struck, striker] = session.riders;
    const start: vec3.Vec3 = [0, 1, 0];
    struck.body.setPose(start, quat.IDENTITY);
    struck.body.setVelocity([0, 0, 40]);
    const turn = quat.fromRotationVector([0, heading, 0]);
    striker.body.setPose(vec3.add(start, offset), turn);
    striker.body.setVelocity(quat.rotate(turn, [0, 0, speed]));
    const noses = session.riders.map(({ frame }) => frame.forward);
    let impulse = 0;
    session.world.onContact((event) => (impulse += event.type === 'begin' ? event.impulse : 0));
    for (let step = 0; step < 80; step++) {
      session.step();
      session.riders.forEach(({ frame, airborne }, i) => {
        expect(airborne).toBe(false);
        expect(frame.up[1]).toBeGreaterThan(Math.cos(0.5));
        expect(vec3.dot(frame.forward, noses[i])).toBeGreaterThan(Math.cos(Math.PI / 3));
      });
    }
    expect(impulse).toBeGreaterThan(100);
  });
});

describe('a race', () => {
  it('holds the grid through the countdown, and puts back a board that cuts across the infield', async () => {
    const session = await open(ring, { laps: 1, people: 1, rivals: ['easy'] });
    const grid = session.body.position;
    for (let step = 0; step < COUNTDOWN_STEPS; step++) session.step({ throttle: 1 });
    expect(vec3.distance(session.body.position, grid)).toBeLessThan(0.01);
    expect([session.lapTime, standingsOf(session).map(({ rider }) => rider)]).toEqual([0, [1, 0]]);
    session.world.addBody({
      shape: { type: 'box', halfExtents: [20, 1, 20] },
      motion: 'static',
      position: [50, -1, 0],
    });
    session.body.setPose([45, 1, 0]);
    for (let step = 0; step < 40; step++) session.step();
    expect([session.respawns, session.stats.lastRespawn, session.stats.lap.fault]).toEqual([1, 'strayed', null]);
    expect(session.lapDistance).toBeLessThan(0);
  });

  it('gives as a gap how long ago the leader was there', () => {
    const drive = (speed: number, seconds: number) => {
      let progress = NEW_RACE_PROGRESS;
      for (let step = 1; step <= seconds * 10; step++) {
        const lap = { distance: (speed * step) / 10, elapsed: step / 10, fault: null, times: [] };
        progress = advanceProgress(progress, lap, { length: 1e5, laps: 1, time: step / 10, dt: 0.1, trying: true });
      }
      return progress;
    };
    // The last is further back than the timing marks are kept.
    const standings = rank([drive(49.9, 100), drive(50, 100), drive(41, 100), drive(7, 100)], 100);
    expect(standings.map(({ rider }) => rider)).toEqual([1, 0, 2, 3]);
    [0, 0.2, 18, 86].forEach((gap, i) => expect(standings[i].gap).toBeCloseTo(gap, 6));
    expect(standings[2].interval).toBeCloseTo(100 - 4100 / 49.9, 6);
    // One that is still behind the line has lost all the time since the leader crossed it.
    expect(rank([drive(50, 10), drive(-1, 10)], 10)[1].gap).toBeCloseTo(10, 6);
  });

  it('of two people is rewound, recorded, switched between solvers and simulated again', async () => {
    const run = await openRun({ track: ring, race: { laps: 1, people: 2, rivals: ['hard'] } });
    const recorder = new Recorder(run);
    const play = (steps: number) => {
      for (let i = 0; i < steps; i++) run.step({ throttle: 1, steer: -0.2 }, { throttle: 0.5, jump: run.steps > 400 });
    };
    play(COUNTDOWN_STEPS + 61);
    const expected = fingerprint(run.leader);
    run.apply({ type: 'respawn', rider: 1 });
    advance(run, 30);
    run.seek(COUNTDOWN_STEPS + 50);
    play(11);
    expect(fingerprint(run.leader)).toEqual(expected);
    run.apply({ type: 'solver', solver: 'havok' });
    play(41);
    expect(() => run.apply({ type: 'vehicle', vehicle: 'ball' })).toThrow(/race/);

    const recording = readRecording(writeRecording(recorder.take()), 'race.json');
    recording.others.forEach((rows, i) => {
      const { position } = sparseVehicleAt(rows, recording.steps, run.steps)!;
      expect(vec3.distance(position, run.leader.riders[i + 1].body.position)).toBeLessThan(0.001);
      expect(run.leader.riders[i + 1].speed).toBeGreaterThan(10);
    });
    expect(recording.steps * DRIVE_STEP).toBeCloseTo(3.85, 6);
    expect(await replayRecording(recording)).toMatchObject({ firstDifference: null, skippedCommands: 0 });
  });
});

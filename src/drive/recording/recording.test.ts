import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { autopilot } from '../autopilot/autopilot.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { builtInTrack } from '../../track/built-in.js';
import { DriveRun } from '../run/drive-run.js';
import { YARD } from '../run/test-runs.js';
import { poseAt } from './body-paths.js';
import { Recorder } from './recorder.js';
import { MAX_RECORDING_BYTES, readRecording, writeRecording } from './recording-file.js';
import { inputAt } from './recording.js';
import { replayRecording } from './replay.js';
import { leaderAt, solverChanges, vehicleAt } from './vehicle-rows.js';

const [SAMPLE, RACE] = [1, 2].map((version) =>
  readFileSync(new URL(`samples/version-${version}.json`, import.meta.url), 'utf8'),
);

async function start(options = {}, maxSteps?: number) {
  const run = await DriveRun.create({ track: YARD, ...options });
  const recorder = new Recorder(run, maxSteps);
  const drive = (steps, each = () => {}) => {
    for (let i = 0; i < steps; i++) {
      run.step({ ...autopilot(run.leader), steer: 0.3 * Math.sin(run.steps / 9) });
      each();
    }
  };
  const drop = () => {
    const position = vec3.add(run.leader.body.position, [2, 3, 0]);
    run.apply({ type: 'add', shape: 'box', position, velocity: [0.1, 0, 1 / 3] });
    return run.leader.world.bodies.at(-1)!.id;
  };
  return { run, recorder, drive, drop, saved: () => readRecording(writeRecording(recorder.take()), 'run.json') };
}

function edited(text, change) {
  const data = JSON.parse(text);
  change(data);
  return JSON.stringify(data);
}

describe('playing', () => {
  test('shows the vehicle, its twin and loose bodies where they were', async () => {
    const { run, drive, drop, saved } = await start();
    await run.prepare();
    const id = drop();
    const seen: any[] = [];
    const note = () => {
      const poses = [run.leader.body, run.twin?.body, run.leader.world.getBody(id), run.twin?.world.getBody(id)];
      seen[run.steps] = poses.map((body) => body && { position: body.position, rotation: body.rotation });
    };
    drive(40, note);
    run.apply({ type: 'twin', on: true });
    drive(60, note);
    run.apply({ type: 'vehicle', vehicle: 'ball' });
    run.apply({ type: 'swap' });
    drive(60, note);
    const recording = saved();
    const paths = [false, true].map((twin) => recording.bodies.find((it) => it.id === id && it.twin === twin)!);
    for (let step = 4; step <= 160; step += 4) {
      const shown = [
        leaderAt(recording, step),
        vehicleAt(recording.twin, step),
        ...paths.map((it) => poseAt(it, step)),
      ];
      expect(shown.map(Boolean)).toEqual([true, step > 40, true, step > 40]);
      const pairs = shown.flatMap((pose, i) => (pose ? [[pose, seen[step][i]]] : []));
      expect(Math.max(...pairs.map(([a, b]) => vec3.distance(a.position, b.position)))).toBeLessThan(0.001);
      expect(Math.max(...pairs.map(([a, b]) => quat.angleBetween(a.rotation, b.rotation)))).toBeLessThan(0.001);
    }
    expect([leaderAt(recording, 100).kind, leaderAt(recording, 101).kind]).toEqual(['board', 'ball']);
    expect(solverChanges(recording.leader)).toEqual([{ step: 101, solver: 'havok' }]);
    expect((await replayRecording(recording)).firstDifference).toBeNull();
    run.dispose();
  });

  test('a version 1 file opens and plays', () => {
    const recording = readRecording(SAMPLE, 'version-1.json');
    expect(recording).toMatchObject({ steps: 120, track: { name: 'sample' }, setup: { twin: true } });
    // The board rides 1 m up, and the ball falls from 10 m for 1 s under 9.8 m/s².
    for (const vehicle of [leaderAt(recording, 120), vehicleAt(recording.twin, 120)!]) {
      expect(vehicle.position[1]).toBeCloseTo(1, 1);
      expect(vec3.distance(vehicle.position, leaderAt(recording, 0).position)).toBeGreaterThan(5);
    }
    expect(poseAt(recording.bodies[0], 120)!.position[1]).toBeCloseTo(5.1, 1);
  });
});

test('a version 1 file is saved again as version 2 with the same inputs, and a version 2 file holds a race', () => {
  const saved = JSON.parse(writeRecording(readRecording(SAMPLE, 'version-1.json')));
  expect(saved).toMatchObject({ version: 2, inputs: JSON.parse(SAMPLE).inputs.map((row) => [...row, 0]), others: [] });
  const race = readRecording(RACE, 'version-2.json');
  expect([race.setup.race, race.others.length]).toEqual([{ laps: 2, people: 2, rivals: ['hard'] }, 2]);
  expect([inputAt(race, race.steps), inputAt(race, race.steps, 1)]).toMatchObject([
    { throttle: 1, jump: 0 },
    { jump: 1 },
  ]);
});

describe('simulating again', () => {
  test('is bit for bit through commands and a rewind', async () => {
    const { run, drive, drop, saved } = await start({ tuning: { topSpeed: 45 }, gravity: [0, -5, 0] });
    const id = drop();
    drive(70);
    run.apply({ type: 'grab', id, anchor: [0, 0, 0], target: [1 / 3, 9, 0] });
    drive(80);
    const lost = drop();
    drive(50);
    run.seek(133);
    run.apply({ type: 'release' });
    drive(30);
    run.apply({ type: 'respawn' });
    drive(30);
    const recording = saved();
    expect(recording.commands.map(({ step, command }) => `${step} ${command.type}`)).toEqual([
      '0 add',
      '70 grab',
      '133 release',
      '163 respawn',
    ]);
    expect(recording.bodies.map((it) => it.id)).not.toContain(lost);
    const same = {
      steps: 193,
      firstDifference: null,
      distance: { max: 0, maxStep: null, final: 0 },
      skippedCommands: 0,
    };
    expect(await replayRecording(recording)).toEqual(same);
    expect((await replayRecording(recording, 'havok')).firstDifference).toBe(1);
  });

  test('names the step of one edited input, and of a difference in a last bit', async () => {
    const { run, drive, saved } = await start();
    drive(90);
    run.apply({ type: 'add', shape: 'ball', position: [0, 64, 0] });
    drive(30);
    const text = writeRecording(saved());
    const compare = (change) => replayRecording(readRecording(edited(text, change), 'edited.json'));
    const steered = await compare(({ inputs }) => inputs.find(([step]) => step === 57)[2]++);
    expect(steered.firstDifference).toBe(57);
    const nudged = await compare(({ commands }) => (commands[0].command.position[1] = 64 * (1 + Number.EPSILON)));
    expect(nudged).toMatchObject({ firstDifference: 91, distance: { max: 0 } });
  });

  test('a full recording stops, takes up again after a rewind into it, and starts over with the run', async () => {
    const { run, recorder, drive, drop, saved } = await start({}, 50);
    drive(60);
    drop();
    expect([recorder.full, saved().steps, saved().commands]).toEqual([true, 50, []]);
    run.seek(55);
    drive(5);
    expect(recorder.steps).toBe(50);
    run.seek(30);
    drive(10);
    expect(await replayRecording(saved())).toMatchObject({ steps: 40, firstDifference: null });
    run.restart(builtInTrack('mobius'), { vehicle: 'ball' });
    drive(20);
    expect(await replayRecording(saved())).toMatchObject({ steps: 20, firstDifference: null });
  });
});

describe('reading', () => {
  test.each([
    ['cut', SAMPLE.slice(0, SAMPLE.length / 2), 'not valid JSON'],
    ['foreign', JSON.stringify(YARD.file), 'format must be "skyroll-recording", not "skyroll-track"'],
    ['newer', edited(SAMPLE, (it) => (it.version = 3)), 'version 3 needs a newer Skyroll'],
    ['nested', '['.repeat(100_000), 'brackets nest more than 32 deep'],
    ['longer than its poses', edited(SAMPLE, (it) => (it.steps = 121)), 'leader is damaged'],
    ['endless', edited(SAMPLE, (it) => (it.steps = 1e9)), 'steps must be at most 216000'],
    ['without a course', edited(SAMPLE, (it) => delete it.track.course), 'track: course is missing'],
    ['oversteered', edited(SAMPLE, (it) => (it.inputs[0][2] = 128)), 'inputs[0][2] must be at most 127'],
    ['out of order', edited(SAMPLE, (it) => it.inputs.push(it.inputs[0])), 'inputs[2] is out of order'],
    ['commanded too late', edited(SAMPLE, (it) => (it.commands[0].step = 500)), 'commands[0] is at step 500'],
    ['short of boards', edited(RACE, (it) => it.others.pop()), 'others must hold 2 boards'],
    ['short of a person', edited(RACE, (it) => it.inputs[0].splice(7)), 'inputs[0] must hold a step and 12 controls'],
    ['short of shapes', edited(SAMPLE, (it) => (it.bodies.shapes = [])), 'bodies.paths[0] names a shape'],
    [
      'claiming a billion keys',
      edited(SAMPLE, (it) => (it.bodies.paths[0][3] = 1e9)),
      'bodies.paths must have at most',
    ],
  ])('refuses a file that is %s', (_, text, cause) => {
    expect(() => readRecording(text, 'bad.json')).toThrow(`bad.json: ${cause}`);
  });

  test('refuses a file that is too large', () => {
    expect(() => readRecording(' '.repeat(MAX_RECORDING_BYTES + 1), 'bad.json')).toThrow(
      'over the limit of 50,000,000 bytes',
    );
  });

  test('reads a file that an editor has saved as it reads a clean one', () => {
    const saved = `\uFEFF${SAMPLE.replaceAll('\n', '\r\n\r\n').replace('"custom"', '"Custom"')}`;
    expect(writeRecording(readRecording(saved, 'a'))).toBe(writeRecording(readRecording(SAMPLE, 'b')));
  });
});

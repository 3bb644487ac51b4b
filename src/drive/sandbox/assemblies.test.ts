import { describe, expect, it } from 'vitest';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../../physics/world.js';
import { poseAt } from '../recording/body-paths.js';
import { Recorder } from '../recording/recorder.js';
import { readRecording, writeRecording } from '../recording/recording-file.js';
import { replayRecording } from '../recording/replay.js';
import { grabAt } from '../run/commands.js';
import { advance, fingerprint, openRun } from '../run/test-runs.js';
import { buildYard } from '../test-yard.js';

const track = buildYard([]);
const named = (run, name) => run.leader.world.bodies.find((body) => body.name === name)!;
const worstGap = (run) => Math.max(...run.leader.world.joints.map(({ error }) => error.linear));

describe.each(SOLVERS)('on %s', (solver) => {
  it('a ragdoll falls in a heap, and is carried whole by a forearm', async () => {
    const run = await openRun({ track, solver });
    run.apply({ type: 'assemble', assembly: 'ragdoll', position: [0, 1, 6], rotation: [0.1, 0, 0.05, 1] });
    advance(run, 300);
    expect(named(run, 'head').position[1]).toBeLessThan(1);
    const arm = named(run, 'forearm');
    run.apply(grabAt(arm, arm.position));
    run.apply({ type: 'move', target: [0, 5, 6] });
    advance(run, 240);
    expect(vec3.distance(arm.position, [0, 5, 6])).toBeLessThan(0.5);
    expect(named(run, 'shin').position[1]).toBeGreaterThan(2.5);
    expect(worstGap(run)).toBeLessThan(0.05);
  });

  it('a cart rolls on, and a wrecking ball swings through clear of the ground', async () => {
    const run = await openRun({ track, solver });
    run.apply({ type: 'assemble', assembly: 'cart', position: [-3, 0.01, -3] });
    run.apply({ type: 'assemble', assembly: 'wrecking-ball', position: [1, 0, 6] });
    named(run, 'cart').applyImpulse([0, 0, 120]);
    let lowest = Infinity;
    for (let step = 0; step < 240; step++) {
      run.step();
      lowest = Math.min(lowest, named(run, 'wrecking ball').position[1]);
    }
    // 120 N s moves 60 kg, and the wheels' turning counts as 10 kg more.
    expect(named(run, 'cart').velocity[2]).toBeCloseTo(120 / 70, 0);
    expect(lowest).toBeGreaterThan(0.72);
    expect(lowest).toBeLessThan(1.05);
    expect(named(run, 'wrecking ball').position[0]).toBeLessThan(-2);
  });
});

it('joints last through a rewind, a switch of solver and a recording, and go with a clearing', async () => {
  const run = await openRun({ track });
  const recorder = new Recorder(run);
  advance(run, 5);
  run.apply({ type: 'assemble', assembly: 'cart', position: [0, 1, 6] });
  advance(run, 35);
  const expected = fingerprint(run.leader);
  const jointsAt = (step: number) => (run.seek(step), run.leader.world.joints.length);
  expect([jointsAt(2), jointsAt(20)]).toEqual([0, 4]);
  advance(run, 20);
  expect(fingerprint(run.leader)).toEqual(expected);
  run.apply({ type: 'solver', solver: 'havok' });
  advance(run, 40);
  const recording = readRecording(writeRecording(recorder.take()), 'cart.json');
  const wheel = named(run, 'wheel');
  const path = recording.bodies.find(({ id }) => id === wheel.id)!;
  expect(vec3.distance(poseAt(path, 80)!.position, wheel.position)).toBeLessThan(0.001);
  expect(await replayRecording(recording)).toMatchObject({ firstDifference: null });
  run.seek(60);
  advance(run, 40);
  expect([run.leader.solver, run.leader.world.joints.length, worstGap(run) < 0.01]).toEqual(['havok', 4, true]);
  run.apply({ type: 'clear' });
  expect(run.leader.world.joints).toEqual([]);
});

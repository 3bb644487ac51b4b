import { describe, expect, it } from 'vitest';
import { InputError } from '../../core/input-error.js';
import { SOLVERS } from '../../physics/world.js';
import { builtInTrack } from '../../track/built-in.js';
import { Recorder } from '../recording/recorder.js';
import { replayRecording } from '../recording/replay.js';
import { checkCommand } from './commands.js';
import type { Command } from './commands.js';
import { DriveRun } from './drive-run.js';
import type { EndedRun } from './run-observer.js';
import { otherSolver } from './run-setup.js';
import { fingerprint, openRun, playScript, YARD } from './test-runs.js';

describe('twin mode', () => {
  it.each(SOLVERS)('led by %s equals two lone runs, through every command and a swap', async (solver) => {
    const paired = await openRun({ solver, twin: true });
    const read = () => Object.fromEntries([paired.leader, paired.twin!].map((it) => [it.solver, fingerprint(it)]));
    const both = playScript(paired, 100, read);
    paired.apply({ type: 'swap' });
    expect(paired.leader.solver).toBe(otherSolver(solver));
    both.push(...playScript(paired, 300, read));
    for (const side of SOLVERS) {
      const lone = await DriveRun.create({ track: YARD, solver: side });
      expect(playScript(lone, 300, () => fingerprint(lone.leader))).toEqual(both.map((it) => it[side]));
      lone.dispose();
    }
  });

  it('keeps ids in step when only one side respawns', async () => {
    const run = await openRun({ twin: true });
    run.twin!.body.setPose([0, -100, 0]);
    run.step();
    expect([run.leader.respawns, run.twin!.respawns]).toEqual([0, 1]);
    run.apply({ type: 'add', shape: 'box', position: [0, 3, 0] });
    expect(run.twin!.world.bodies.map(({ id }) => id)).toEqual(run.leader.world.bodies.map(({ id }) => id));
  });
});

describe('a run', () => {
  it('is repeated bit for bit from what an observer hears, through JSON and a rewind', async () => {
    const [run, again] = [await openRun(), await openRun({ solver: 'havok', vehicle: 'ball' })];
    let log: { step: number; input?: object; command?: Command }[] = [];
    run.observe({
      onStep: ([input], step) => log.push({ step: step - 1, input }),
      onCommand: (command, step) => log.push({ step, command }),
      onRewind: (step) => (log = log.filter((entry) => entry.step < step)),
    });
    playScript(run, 200, () => null);
    run.seek(130);
    run.step({ steer: -0.001, throttle: 1 / 3 });
    expect(log.at(-1)!.input).toEqual({ steer: 0, throttle: 42 / 127, brake: 0, drift: 0, boost: 0, jump: 0 });
    playScript(run, 240, () => null);

    playScript(again, 140, () => null);
    again.restart(YARD, JSON.parse(JSON.stringify(run.start)));
    for (const { input, command } of JSON.parse(JSON.stringify(log))) {
      if (command) again.apply(command);
      else again.step(input);
    }
    expect(fingerprint(again.leader)).toEqual(fingerprint(run.leader));
  });

  it('keeps its setup on a new track, and starts its past afresh', async () => {
    const run = await openRun({ twin: true });
    playScript(run, 180, () => null);
    const { setup } = run;
    const heard: unknown[] = [];
    run.observe({ onRestart: () => heard.push(run.start) });
    run.setTrack(builtInTrack('loop'));
    expect([run.setup, run.start, ...heard]).toEqual([setup, setup, setup]);
    expect([run.steps, run.twin!.track.name]).toEqual([0, 'loop']);
    expect(run.twin!.world.gravity).toEqual([0.5, -6, 0]);
  });

  it('takes up a run that a restart ended, with its past and its recording', async () => {
    const [run, undisturbed] = [await openRun(), await openRun()];
    const recorder = new Recorder(run);
    const ended: EndedRun[] = [];
    run.observe({ beforeRestart: (last) => ended.push(last) });
    for (const each of [run, undisturbed]) playScript(each, 100, () => null);
    run.seek(40);
    run.restart({ ...YARD, props: [] }, { solver: 'havok', race: { laps: 1, people: 1, rivals: ['easy'] } });
    run.step();
    run.restore(ended[0]);
    expect([run.steps, run.timeline.first, run.leader.track]).toEqual([100, 0, YARD]);
    for (const each of [run, undisturbed]) playScript(each, 140, () => null);
    expect(fingerprint(run.leader)).toEqual(fingerprint(undisturbed.leader));
    expect(await replayRecording(recorder.take())).toMatchObject({ steps: 140, firstDifference: null });
  });

  it('refuses the other solver until it is prepared', async () => {
    const run = await DriveRun.create({ track: YARD });
    expect(() => run.apply({ type: 'twin', on: true })).toThrow(/havok solver has not been prepared/);
    expect(() => run.apply({ type: 'solver', solver: 'havok' })).toThrow(/prepared/);
    await run.prepare();
    run.apply({ type: 'solver', solver: 'havok' });
    expect(run.leader.solver).toBe('havok');
    run.dispose();
  });

  it('refuses bad values by name, and loses neither its state nor its future', async () => {
    const run = await openRun({ twin: true });
    playScript(run, 50, () => null);
    run.seek(30);
    run.observe({ onCommand: () => expect.unreachable(), onRewind: () => expect.unreachable() });
    const before = [fingerprint(run.leader), fingerprint(run.twin)];
    const origin = [0, 0, 0];
    const bad: [any, RegExp][] = [
      [null, /command must be an object/],
      [{ type: 'explode' }, /command\.type/],
      [{ type: 'reset', hard: true }, /hard is not a known field/],
      [{ type: 'solver', solver: 'bullet' }, /solver must be one of/],
      [{ type: 'add', shape: 'box', position: [0, NaN, 0] }, /position\[1\]/],
      [{ type: 'add', shape: 'box', position: origin, size: 0 }, /size must be at least 0.1/],
      [{ type: 'add', shape: 'box', position: origin, rotation: [0, 0, 0, 0] }, /rotation must not be zero/],
      [{ type: 'grab', id: 1, anchor: origin, target: origin }, /loose body/],
      [{ type: 'grab', id: 999, anchor: origin, target: origin }, /loose body/],
      [{ type: 'gravity', gravity: [0, Infinity, 0] }, /gravity\[1\]/],
      [{ type: 'material', target: 'track', restitution: 2 }, /restitution must be at most 1/],
      [{ type: 'tuning', changes: { grip: -1 } }, /grip must be from 0/],
    ];
    for (const [command, message] of bad) {
      expect(() => run.apply(command)).toThrow(message);
      expect(() => run.apply(command)).toThrow(InputError);
    }
    expect(() => run.step({ steer: NaN })).toThrow(/steer/);
    expect(() => run.seek(NaN)).toThrow(/step/);
    const broken = { ...YARD, props: [{ shape: { type: 'sphere', radius: 0 } }] } as const;
    expect(() => run.restart(broken, { solver: 'havok' })).toThrow(/radius/);
    expect([fingerprint(run.leader)![2], fingerprint(run.twin)![2]]).toEqual(before.map((it) => it![2]));
    expect([run.leader.solver, run.steps, run.timeline.last]).toEqual(['custom', 30, 50]);
  });

  it('acts on -0 as JSON would store it', () => {
    expect(checkCommand({ type: 'move', target: [-0, 1, 2] })).toEqual({ type: 'move', target: [0, 1, 2] });
  });
});

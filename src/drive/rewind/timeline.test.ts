import { describe, expect, it } from 'vitest';
import type { DriveSession } from '../drive-session.js';
import { SOLVERS } from '../../physics/world.js';
import type { Command } from '../run/commands.js';
import { otherSolver } from '../run/run-setup.js';
import { advance, fingerprint, openRun, playScript } from '../run/test-runs.js';

const look = (drive: DriveSession | null) =>
  drive && {
    facts: [drive.solver, drive.saveWithoutWorld(), drive.world.gravity],
    bodies: drive.world.bodies.map(({ id, name, restitution }) => [id, name, restitution]),
    motion: drive.world.bodies.flatMap((it) => [...it.position, ...it.rotation, ...it.velocity]),
  };

function expectSameLook(seen: ReturnType<typeof look>, was: ReturnType<typeof look>) {
  expect([seen?.facts, seen?.bodies]).toEqual([was?.facts, was?.bodies]);
  // Frames are in single precision.
  expect(Math.max(0, ...(seen?.motion ?? []).map((it, i) => Math.abs(it - was!.motion[i])))).toBeLessThan(1e-4);
}

describe('the timeline', () => {
  it.each([false, true])('resumes bit for bit on our solver across commands, with twin %s', async (twin) => {
    const run = await openRun({ twin, solver: twin ? 'havok' : 'custom' });
    const read = () => fingerprint(twin ? run.twin : run.leader);
    const expected = playScript(run, 300, read);
    for (const step of [299, 261, 250, 191, 120, 100, 0]) {
      run.seek(7);
      expect(run.seek(step)).toBe(step);
      expect(playScript(run, 300, read)).toEqual(expected.slice(step));
    }
  });

  it('shows what happened on each solver, and resumes exactly, whatever parts they played', async () => {
    const run = await openRun({ solver: 'havok' });
    const changes: Command[] = [
      { type: 'twin', on: true },
      { type: 'sync' },
      { type: 'swap' },
      { type: 'twin', on: false },
      { type: 'solver', solver: 'havok' },
      { type: 'solver', solver: 'custom' },
    ];
    const ours = () => fingerprint([run.leader, run.twin].find((it) => it?.solver === 'custom') ?? null);
    const read = () => ({ leader: look(run.leader), twin: look(run.twin), ours: ours() });
    const seen = [read()];
    changes.forEach((command, i) => {
      seen.push(...playScript(run, 45 * (i + 1), read));
      run.apply(command);
    });
    seen.push(...playScript(run, 300, read));
    for (let i = 0; i < 60; i++) {
      const step = run.seek((i * 131) % 300);
      expectSameLook(look(run.leader), seen[step].leader);
      expectSameLook(look(run.twin), seen[step].twin);
    }
    for (const step of [280, 200, 140, 100, 50]) {
      run.seek(step);
      run.resume();
      expect(ours()).toEqual(seen[step].ours);
    }
  });

  it('loses nothing by a visit to the past, not even a command given since the last step', async () => {
    const [run, plain] = [await openRun(), await openRun()];
    for (const each of [run, plain]) {
      playScript(each, 100, () => null);
      each.apply({ type: 'add', shape: 'ball', position: [0, 5, 0] });
    }
    run.seek(10);
    expect([run.scrubbing, run.seek(1e6), run.scrubbing]).toEqual([true, 100, false]);
    expect(playScript(run, 160, () => fingerprint(run.leader))).toEqual(
      playScript(plain, 160, () => fingerprint(plain.leader)),
    );
  });

  it.each(SOLVERS)('resumes a moment of %s on the other solver, and drops the future', async (solver) => {
    const run = await openRun({ solver });
    const seen = playScript(run, 200, () => look(run.leader)!);
    run.seek(100);
    run.apply({ type: 'solver', solver: otherSolver(solver) });
    expect([run.leader.solver, run.timeline.last]).toEqual([otherSolver(solver), 100]);
    expectSameLook({ ...look(run.leader)!, facts: [] }, { ...seen[99], facts: [] });
    advance(run, 5);
    expect(run.seek(150)).toBe(105);
  });

  it('reaches back 60 s and no more than 61, however long the run', async () => {
    const run = await openRun({ vehicle: 'ball' });
    advance(run, 70 * 120 + 30);
    const { first, last, size } = run.timeline;
    expect(last - first).toBeGreaterThanOrEqual(60 * 120);
    expect(size.keyframes).toBeLessThanOrEqual(62);
    expect(size.moments).toBeLessThanOrEqual(61 * 120);
    expect(run.seek(0)).toBe(first);
  });

  it('stores no more than 64 bodies a step, however many there are', async () => {
    const run = await openRun({ gravity: [0, 0, 0] });
    for (let i = 0; i < 300; i++) run.apply({ type: 'add', shape: 'ball', position: [2 * (i % 20), 9, 0.1 * i] });
    advance(run, 240);
    expect(run.timeline.size.poseBytes).toBeLessThanOrEqual(241 * 64 * 13 * 4);
    expect(run.seek(203)).toBe(200);
    expect(run.leader.sandbox.dropped).toHaveLength(300);
  });
});

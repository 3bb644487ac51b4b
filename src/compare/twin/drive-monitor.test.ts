import { expect, it } from 'vitest';
import * as vec3 from '../../core/math/vec3.js';
import { advance, openRun, YARD } from '../../drive/run/test-runs.js';
import { monitorRun } from './drive-monitor.js';

it('finds the impact at which the sides part, forgets it at a sync, and recalls it after a rewind', async () => {
  const run = await openRun({ twin: true });
  const monitor = monitorRun(run);
  advance(run, 180, { throttle: 1 });
  const divergence = monitor.divergence!;
  expect([divergence.touches.custom?.name, divergence.touches.havok?.name]).toContain('crate');
  expect(Math.abs(divergence.position[2] - 11)).toBeLessThan(2);
  run.apply({ type: 'sync' });
  expect(monitor.divergence).toBeNull();
  expect(vec3.distance(run.leader.body.position, run.twin!.body.position)).toBeLessThan(1e-4);
  advance(run, 2);
  for (const [step, expected] of [[divergence.step, divergence] as const, [divergence.step - 1, null] as const]) {
    run.seek(step);
    run.resume();
    expect(monitor.divergence).toBe(expected);
    expect(monitor.latest!.step).toBe(step);
  }
});

it('names the surface under the rays when nothing is touched, and times each side', async () => {
  const ticks = [0, 2, 10, 15];
  const run = await openRun({ twin: true, clock: () => ticks.shift()! });
  const monitor = monitorRun(run);
  run.twin!.body.setPose(vec3.add(run.twin!.body.position, [0.1, 0, 0]));
  run.step();
  const surface = { kind: 'surface', name: YARD.surfaces[0].name };
  expect(monitor.divergence).toMatchObject({ step: 1, touches: { custom: surface, havok: surface } });
  expect(monitor.latest).toMatchObject({ custom: { stepMilliseconds: 2 }, havok: { stepMilliseconds: 5 } });
  run.setTrack(YARD);
  expect(monitor.samples).toEqual([]);
});

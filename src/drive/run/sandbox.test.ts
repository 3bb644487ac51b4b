import { describe, expect, it } from 'vitest';
import { toWorld } from '../../core/math/pose.js';
import { DROP_SHAPES, MAX_DROP_OVERLAPS, MAX_DROPPED } from '../sandbox/sandbox.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { SOLVERS } from '../../physics/world.js';
import { grabAt } from './commands.js';
import type { DriveRun } from './drive-run.js';
import { advance, openRun } from './test-runs.js';

function drop(run: DriveRun, shape: (typeof DROP_SHAPES)[number], position: Vec3, size = 1) {
  run.apply({ type: 'add', shape, position, size });
  return run.leader.world.getBody(run.leader.sandbox.lastId)!;
}

describe.each(SOLVERS)('the sandbox on %s', (solver) => {
  it('refuses to heap bodies on one spot without end, on either side of a twin', async () => {
    const run = await openRun({ solver, twin: true });
    for (let i = 0; i <= MAX_DROP_OVERLAPS; i++) drop(run, 'box', [0, 10, 0]);
    expect(() => drop(run, 'ball', [0, 10, 0])).toThrow(/position must be a place inside at most 32/);
    drop(run, 'ball', [0, 12, 0]);
    for (const { sandbox } of [run.leader, run.twin!]) expect(sandbox.dropped).toHaveLength(MAX_DROP_OVERLAPS + 2);
  });

  it.each(DROP_SHAPES)('carries a %s of any size by its edge, and holds it still', async (shape) => {
    const run = await openRun({ solver });
    for (const size of [0.1, 4]) {
      const body = drop(run, shape, [0, 10, 0], size);
      run.apply(grabAt(body, [size / 4, 10 + size / 4, 0]));
      run.apply({ type: 'move', target: [5, 14, 3] });
      advance(run, 360);
      expect(vec3.distance(toWorld(body, run.leader.sandbox.grab!.anchor), [5, 14, 3])).toBeLessThan(0.02);
      expect(vec3.length(body.velocity)).toBeLessThan(0.5);
      run.apply({ type: 'clear' });
      expect(run.leader.sandbox.grab).toBeNull();
    }
  });

  it.each(DROP_SHAPES)('cannot drag a %s through the road', async (shape) => {
    const run = await openRun({ solver });
    const body = drop(run, shape, [0, 3, 5]);
    run.apply({ type: 'grab', id: body.id, anchor: [0, 0, 0], target: [0, -20, 5] });
    advance(run, 120);
    expect(body.position[1]).toBeGreaterThan(0.2);
    expect(body.position[1]).toBeLessThan(0.6);
  });

  it('throws at the speed of the drag, along a parabola under the chosen gravity', async () => {
    const run = await openRun({ solver });
    run.apply({ type: 'gravity', gravity: [0, -4, 0] });
    const body = drop(run, 'ball', [0, 20, 0]);
    run.apply(grabAt(body, body.position));
    for (let i = 1; i <= 60; i++) {
      run.apply({ type: 'move', target: [i / 12, 20, 0] });
      run.step();
    }
    run.apply({ type: 'release' });
    const { position, velocity } = body;
    expect(velocity[0]).toBeCloseTo(10, 1);
    advance(run, 120);
    expect(vec3.distance(body.position, vec3.add(position, vec3.add(velocity, [0, -2, 0])))).toBeLessThan(0.03);
  });

  it('knocks a crate off with a thrown ball', async () => {
    const run = await openRun({ solver });
    const top = run.leader.world.bodies.findLast(({ name }) => name === 'crate')!;
    run.apply(grabAt(drop(run, 'ball', [0.3, 2.8, 8]), [0.3, 2.8, 8]));
    run.apply({ type: 'release', velocity: [0, 0, 20] });
    advance(run, 90);
    expect(top.position[2]).toBeGreaterThan(15);
  });

  it('wakes sleepers when gravity changes', async () => {
    const run = await openRun({ solver });
    const body = drop(run, 'box', [0, 0.5, 5]);
    advance(run, 360);
    run.apply({ type: 'gravity', gravity: [0, 2, 0] });
    advance(run, 120);
    expect(body.position[1]).toBeCloseTo(1.5, 1);
  });

  it('stops a box in v² / 2μg, whether its own friction is lowered or that of the road', async () => {
    const slides: number[] = [];
    for (const target of ['props', 'track'] as const) {
      const run = await openRun({ solver });
      run.apply({ type: 'material', target, friction: 0.2 });
      run.apply({ type: 'add', shape: 'box', position: [2, 0.5, 3], velocity: [0, 0, 3] });
      advance(run, 240);
      slides.push(run.leader.world.bodies.at(-1)!.position[2] - 3);
    }
    expect(slides[1]).toBeCloseTo(slides[0], 3);
    // On this road Havok slides 4% too far.
    expect(Math.abs(slides[0] / (9 / (2 * 0.2 * 9.8)) - 1)).toBeLessThan(solver === 'havok' ? 0.05 : 0.02);
  });
});

describe('the sandbox', () => {
  it('keeps each material for later bodies and through a reset, and leaves the board its own', async () => {
    const run = await openRun();
    const hull = run.leader.body.friction;
    run.apply({ type: 'material', target: 'ball', friction: 0.3 });
    run.apply({ type: 'material', target: 'props', friction: 0.7 });
    run.apply({ type: 'material', target: 'props', restitution: 0.9, friction: undefined });
    expect(run.leader.body.friction).toBe(hull);
    run.apply({ type: 'vehicle', vehicle: 'ball' });
    expect(run.leader.body.friction).toBe(0.3);
    run.apply({ type: 'reset' });
    drop(run, 'box', [0, 5, 0]);
    const loose = run.leader.world.bodies.filter(({ motion }) => motion === 'dynamic');
    expect(loose.map((it) => [it.friction, it.restitution])).toEqual(
      loose.map((it) => (it === run.leader.body ? [0.3, 0] : [0.7, 0.9])),
    );
  });

  it('takes away the oldest body past the limit, and any that has fallen far', async () => {
    const run = await openRun();
    const count = run.leader.world.bodies.length;
    const oldest = drop(run, 'ball', [0, 5, 0]);
    for (let i = 0; i < MAX_DROPPED; i++) drop(run, 'ball', [2 * i, -2000, 0]);
    expect([oldest.removed, run.leader.world.bodies.length]).toEqual([true, count + MAX_DROPPED]);
    advance(run, 120);
    expect(run.leader.world.bodies).toHaveLength(count);
    run.apply(grabAt(oldest, [0, 5, 0]));
    expect(run.leader.sandbox.grab).toBeNull();
  });
});

import { describe, expect, it, onTestFinished } from 'vitest';
import { createWorld } from '../../physics/create-world.js';
import type { BodyOptions, SolverName } from '../../physics/world.js';
import { energyOf } from './side.js';
import { TwinMonitor } from './twin-monitor.js';

async function side(solver: SolverName, options: Partial<BodyOptions> = {}) {
  const world = await createWorld({ solver, gravity: [0, 0, 0] });
  onTestFinished(() => world.dispose());
  const body = world.addBody({ shape: { type: 'sphere', radius: 0.5 }, mass: 2, ...options });
  return { world, body, rideHeight: 0, stepMilliseconds: 0 };
}

function race(monitor: TwinMonitor, sides: Awaited<ReturnType<typeof side>>[], steps: number) {
  for (let step = 1; step <= steps; step++) {
    for (const { world } of sides) world.step(0.01);
    monitor.record(step, sides[0], sides[1]);
  }
}

describe('a twin monitor', () => {
  it.each([
    ['distance', { velocity: [0.03, 0, 0] }, 34],
    ['angle', { angularVelocity: [0, 0.1, 0] }, 18],
  ] as const)('marks the first step past the threshold of %s, and keeps it past its sample', async (_, drift, step) => {
    const monitor = new TwinMonitor(10);
    race(monitor, [await side('havok'), await side('custom', drift)], 60);
    expect(monitor.divergence).toMatchObject({ step, touches: { custom: null, havok: null } });
    expect(monitor.samples.map((it) => it.step)).toEqual(Array.from({ length: 11 }, (_, i) => 50 + i));
    expect(monitor.latest!.havok.speed).toBe(0);
  });

  it('reports what one side struck and the other did not', async () => {
    const sides = [await side('custom', { velocity: [0.2, 0, 0] }), await side('havok', { velocity: [0.2, 0, 0] })];
    const wall = { shape: { type: 'box', halfExtents: [1, 1, 1] }, motion: 'static', name: 'wall' } as const;
    sides[0].world.addBody({ ...wall, position: [1.55, 0, 0] });
    const monitor = new TwinMonitor(100);
    race(monitor, sides, 60);
    const { custom, havok } = monitor.divergence!.touches;
    expect([custom?.kind, custom?.name, havok]).toEqual(['contact', 'wall', null]);
    expect(custom!.normal[0]).toBeCloseTo(-1);
  });

  it('adds the energy of travel, spin and height', async () => {
    const { body } = await side('custom', { position: [0, 3, 0], velocity: [4, 0, 0], angularVelocity: [0, 0, 5] });
    expect(energyOf(body, [0, -10, 0])).toBeCloseTo(16 + (0.4 * 2 * 0.25 * 25) / 2 + 60, 9);
  });
});

import { describe, expect, it } from 'vitest';
import { createWorld } from '../../../physics/create-world.js';
import { NO_INPUT, RunnerGame } from '../../game.js';
import { generateLevel } from '../../levels/generate.js';
import { FEATURE_COUNT, mirrorFeatures, Own, sense, Slice, SLICES } from './features.js';

/** At 10 m/s a slice is 1 m deep, and slice i is centred on z = i. */
async function see(pieces, { x = 0, time = 0 } = {}) {
  const level = {
    ...generateLevel({ speed: 10, count: 8 }),
    pieces,
    checkpoints: [{ time, position: [x, 0.3, 10 * time] }],
    finish: { time: 100, position: [0, 0.3, 1000] },
  };
  const game = new RunnerGame(await createWorld({ solver: 'custom' }), level);
  const features = new Float64Array(FEATURE_COUNT);
  sense(game, features);
  const row = (name) => Array.from({ length: SLICES }, (_, i) => features[Own.count + i * Slice.count + Slice[name]]);
  return { game, features, row };
}

const slab = (from, to, x = 0, top = 0, more = {}) => ({
  kind: 'platform',
  position: [x, top - 0.2, (from + to) / 2],
  halfExtents: [2, 0.2, (to - from) / 2],
  ...more,
});
const near = (values) => values.map((value) => expect.closeTo(value, 5));

describe('what the network sees', () => {
  it('shows a gap by its share of each slice, and the platform beyond it', async () => {
    const { row } = await see([slab(-1, 3.25), slab(5, 20, 1.5, -0.4)]);
    expect(row('gap')).toEqual(near([0, 0, 0, 0.25, 1, 0.5, 0, 0, 0, 0, 0]));
    expect(row('middle')).toEqual(near([0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1]));
    expect(row('height').slice(3, 6)).toEqual(near([0, -0.4, -0.4]));
  });

  it('narrows the way past a block, but not over a hurdle', async () => {
    const { row } = await see([
      slab(-1, 20),
      { kind: 'obstacle', position: [1, 0.75, 3], halfExtents: [1, 0.75, 0.25] },
      { kind: 'obstacle', position: [0, 0.1, 6.25], halfExtents: [2, 0.1, 0.1] },
    ]);
    expect(row('narrowness')).toEqual(near([0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0]));
    expect(row('middle')[3]).toBeCloseTo(-1 / 1.5);
    expect(row('hurdle')).toEqual(near([0, 0, 0, 0, 0, 0, 0.75, 0.25, 0, 0, 0]));
  });

  it('follows a ramp, a turned platform and a moving one', async () => {
    const ramp = (await see([slab(-1, 20, 0, 0, { pitch: 0.1 })])).row('height');
    expect(ramp[6] - ramp[5]).toBeCloseTo(Math.tan(0.1));
    const turned = await see([slab(-10, 20, 0, 0, { yaw: 0.2 })]);
    expect(turned.row('middle')[8]).toBeCloseTo((3 * Math.tan(0.2)) / 1.5);
    expect(turned.row('narrowness')[8]).toBeCloseTo(2 - 2 / Math.cos(0.2));
    const moving = await see([slab(-1, 20, 0, 0, { sway: { reach: 1.5, period: 2, time: 0 } })]);
    expect(moving.row('middle')[5]).toBeCloseTo(1);
  });

  it('holds nothing of gems, of pieces past its reach, or of where in the level the ball is', async () => {
    const { features } = await see([slab(-1, 4), slab(5, 20, 1)]);
    const moved = await see(
      [
        slab(49, 54, 3),
        slab(55, 70, 4),
        { kind: 'gem', position: [3, 0.5, 53], halfExtents: [0.2, 0.2, 0.2] },
        { kind: 'obstacle', position: [4, 0.75, 61.1], halfExtents: [1, 0.75, 0.1] },
      ],
      { x: 3, time: 5 },
    );
    expect([...moved.features]).toEqual(near([...features]));
  });

  it('mirrors as the scene does', async () => {
    const [left, right] = await Promise.all(
      [1, -1].map(async (side) => {
        const { game, features } = await see([
          slab(-1, 4, side),
          slab(5, 12, -side, 0, { yaw: 0.3 * side }),
          { kind: 'obstacle', position: [2 * side, 0.75, 3.5], halfExtents: [1, 0.75, 0.25] },
        ]);
        for (let step = 0; step < 10; step++) game.step({ ...NO_INPUT, steer: side });
        sense(game, features);
        return features;
      }),
    );
    expect(left[Own.sideways]).toBeLessThan(-0.1);
    mirrorFeatures(left);
    expect([...left]).toEqual(near([...right]));
  });

  it('stays finite over nothing at all', async () => {
    const { features, row } = await see([slab(500, 510)]);
    expect(features.every(Number.isFinite)).toBe(true);
    expect(row('gap')).toEqual(Array(SLICES).fill(1));
  });
});

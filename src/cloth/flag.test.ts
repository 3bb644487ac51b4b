import { describe, expect, it } from 'vitest';
import { createFlag } from './flag.js';
import { worstStrain } from './test-strain.js';

const DT = 1 / 120;

const flag = (wind, columns = 18, rows = 12) => createFlag({ columns, rows, fly: 1.5, wind });
const triples = (values) => Array.from({ length: values.length / 3 }, (_, i) => [...values.subarray(3 * i, 3 * i + 3)]);
const topSpeed = ({ sheet }) => Math.max(...triples(sheet.velocities).map((v) => Math.hypot(...v)));

function run(cloth, steps, ball = () => null) {
  let worst = 0;
  for (let i = 0; i < steps; i++) {
    cloth.step(DT, ball(i));
    worst = Math.max(worst, worstStrain(cloth.sheet));
  }
  return worst;
}

describe('a flag', () => {
  it('of 32 x 32 hangs down its pole, stretches less than 2% and comes to rest', () => {
    const cloth = flag([0, 0, 0], 32, 32);
    expect(run(cloth, 960)).toBeLessThan(0.02);
    expect(cloth.sheet.positions[3 * 31 + 1]).toBeLessThan(-1.3);
    expect(topSpeed(cloth)).toBe(0);
    expect(cloth.before).toEqual(cloth.sheet.positions);
  });

  it.each([
    ['wind', (cloth) => void (cloth.air.wind[2] = 5)],
    ['a turn of gravity', (cloth) => void (cloth.gravity[0] = 5)],
    ['a move of its pins', (cloth) => void cloth.pinTargets.set(cloth.pinTargets.map((v) => v + 0.02))],
    ['a ball', () => ({ position: [0, -1, 0.1], radius: 0.3 })],
  ])('at rest is woken by %s', (_, disturb) => {
    const cloth = flag([0, 0, 0], 6, 4);
    run(cloth, 900, () => ({ position: [0, 0, 50], radius: 0.3 }));
    expect(topSpeed(cloth)).toBe(0);
    run(cloth, 10, () => disturb(cloth) ?? null);
    expect(topSpeed(cloth)).toBeGreaterThan(0.2);
  });

  it.each([8, 40])('flies downwind and waves in %d m/s, stretching less than 2%', (speed) => {
    const cloth = flag([speed, 0, 0]);
    const tips = [];
    for (let i = 0; i < 60; i++) {
      expect(run(cloth, 5)).toBeLessThan(0.02);
      tips.push(triples(cloth.sheet.positions)[17]);
    }
    expect(Math.min(...tips.map(([x]) => x))).toBeGreaterThan(1);
    expect(Math.max(...tips.map(([, , z]) => z)) - Math.min(...tips.map(([, , z]) => z))).toBeGreaterThan(0.15);
  });

  it.each([0.5, 0.8, 1.2])('stays outside a ball that strikes it at 15 m/s, %d m from the pole', (x) => {
    const [cloth, untouched] = [flag([8, 0, 0]), flag([8, 0, 0])];
    let [nearest, pushed] = [Infinity, 0];
    for (let i = 0; i < 60; i++) {
      const position = [x, -0.5, 15 * (i - 30) * DT];
      expect(run(cloth, 1, () => ({ position, radius: 0.3 }))).toBeLessThan(0.02);
      untouched.step(DT);
      const distances = triples(cloth.sheet.positions).map((p) => Math.hypot(...p.map((v, k) => v - position[k])));
      nearest = Math.min(nearest, ...distances);
      pushed = Math.max(pushed, ...cloth.sheet.positions.map((v, p) => v - untouched.sheet.positions[p]));
    }
    expect(nearest).toBeGreaterThan(0.29);
    expect(pushed).toBeGreaterThan(0.3);
  });

  it('goes on as if nothing had happened when its pins are teleported', () => {
    const [moved, left] = [flag([8, 0, 0]), flag([8, 0, 0])];
    for (const cloth of [moved, left]) run(cloth, 30);
    for (let p = 2; p < moved.pinTargets.length; p += 3) moved.pinTargets[p] -= 500;
    for (const cloth of [moved, left]) run(cloth, 10);
    moved.sheet.positions.forEach((v, p) =>
      expect(v + (p % 3 === 2 ? 500 : 0)).toBeCloseTo(left.sheet.positions[p], 5),
    );
  });

  it('is not swept by a ball that respawns on its other side', () => {
    const [cloth, untouched] = [flag([8, 0, 0]), flag([8, 0, 0])];
    run(cloth, 20, (i) => ({ position: [0.8, -0.5, i < 10 ? 30 : -30], radius: 0.3 }));
    run(untouched, 20);
    expect(cloth.sheet.positions).toEqual(untouched.sheet.positions);
  });

  it('slides off a ball that respawns inside it, without a whip', () => {
    const cloth = flag([0, 0, 0]);
    for (let i = 0; i < 30; i++) {
      expect(run(cloth, 1, () => ({ position: [0.8, -0.5, 0.02], radius: 0.3 }))).toBeLessThan(0.02);
      expect(topSpeed(cloth)).toBeLessThan(10);
    }
  });

  it('repeats bit for bit, from the start or from a copy', () => {
    const [first, second, copy] = [flag([8, 0, 2]), flag([8, 0, 2]), flag([8, 0, 2])];
    run(first, 40);
    copy.copy(first);
    for (const cloth of [first, copy]) run(cloth, 40);
    run(second, 80);
    expect(second.sheet.positions).toEqual(first.sheet.positions);
    expect(copy.sheet.positions).toEqual(first.sheet.positions);
  });
});

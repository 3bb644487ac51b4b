import { describe, expect, it } from 'vitest';
import { InputError } from '../core/input-error.js';
import { AIR_DENSITY } from './air.js';
import { Cloth, firstColumn } from './cloth.js';
import { worstStrain } from './test-strain.js';

const DT = 1 / 120;
const G = 9.8;
const LIMP = { density: 0.2, shear: 50, bending: 0, drag: [0, 0, 0] };

function strip(columns, options = {}) {
  const pins = firstColumn(columns, 2);
  return new Cloth({ columns, rows: 2, length: 1, width: 0.1, fabric: LIMP, pins, rate: 960, ...options });
}

function run(cloth, seconds, afterStep = () => {}) {
  for (let i = 0; i < Math.round(seconds / DT); i++) {
    cloth.step(DT);
    afterStep(i);
  }
}

/** Brings it to rest, by draining its speed. */
function settle(cloth, seconds) {
  run(cloth, seconds, () => cloth.sheet.velocities.forEach((v, p, all) => (all[p] = 0.96 * v)));
}

const at = (cloth, i) => [...cloth.sheet.positions.subarray(3 * i, 3 * i + 3)];

function energy({ sheet: { masses, positions, velocities: v } }) {
  return masses.reduce(
    (sum, m, i) => sum + m * (G * positions[3 * i + 1] + Math.hypot(v[3 * i], v[3 * i + 1], v[3 * i + 2]) ** 2 / 2),
    0,
  );
}

describe('cloth against formulas', () => {
  it('falls g t² / 2 in a vacuum', () => {
    const cloth = strip(8, { pins: [] });
    run(cloth, 1);
    expect(at(cloth, 5)[1] / (-G / 2)).toBeCloseTo(1, 2);
    expect(cloth.sheet.velocities[1]).toBeCloseTo(-G, 6);
  });

  it('falls face down at the speed where drag equals weight', () => {
    const cloth = strip(4, { pins: [], fabric: { ...LIMP, drag: [1.2, 0, 0] } });
    cloth.lay([0, 0, 0], [1, 0, 0], [0, 0, 1]);
    run(cloth, 2);
    expect(-cloth.sheet.velocities[1] / Math.sqrt((2 * 0.2 * G) / (AIR_DENSITY * 1.2))).toBeCloseTo(1, 1.8);
  });

  it('hangs at its own length', () => {
    const cloth = strip(32);
    cloth.lay([0, 0, 0], [0, -1, 0], [0, 0, 1]);
    run(cloth, 1);
    expect(at(cloth, 31)[1]).toBeCloseTo(-1, 4);
  });

  it('swings with the period of a hanging chain, 4π √(L / g) / j₀', () => {
    const cloth = strip(24);
    cloth.lay([0, 0, 0], [Math.sin(0.05), -Math.cos(0.05), 0], [0, 0, 1]);
    const crossings = [];
    let last = 1;
    run(cloth, 9, (step) => {
      const x = cloth.sheet.masses.reduce((sum, m, i) => sum + m * cloth.sheet.positions[3 * i], 0);
      if (last > 0 && x <= 0) crossings.push((step + last / (last - x)) * DT);
      last = x;
    });
    const period = (crossings.at(-1) - crossings[0]) / (crossings.length - 1);
    expect(period / ((4 * Math.PI * Math.sqrt(1 / G)) / 2.404826)).toBeCloseTo(1, 2);
  });

  it('sags into a catenary as its pins are brought together', () => {
    // y = a cosh(x / a), with a length of 2 a sinh(span / 2a) = 1.
    const a = 0.3;
    const span = 2 * a * Math.asinh(0.5 / a);
    const cloth = strip(21, { pins: [0, 21, 20, 41] });
    cloth.lay([0, 0, 0], [1, 0, 0], [0, 0, 1]);
    run(cloth, 1, (step) => (cloth.pinTargets[6] = cloth.pinTargets[9] = 1 + ((span - 1) * (step + 1)) / 120));
    settle(cloth, 4);
    for (let i = 0; i < 21; i++) {
      const [x, y] = at(cloth, i);
      expect(y).toBeCloseTo(a * (Math.cosh((x - span / 2) / a) - Math.cosh(span / 2 / a)), 2.7);
    }
  });

  it('droops σ g L⁴ / 8B as a stiff cantilever', () => {
    // Two pinned columns clamp it midway between them.
    const cloth = strip(12, { fabric: { ...LIMP, bending: 2 }, pins: [0, 1, 12, 13], rate: 48_000 });
    cloth.lay([0, 0, 0], [1, 0, 0], [0, 0, 1]);
    settle(cloth, 2);
    expect(-at(cloth, 11)[1] / ((0.2 * G * (1 - 0.5 / 11) ** 4) / (8 * 2))).toBeCloseTo(1, 0.7);
  });

  it('shears by σ g L² / 2G when held out sideways from its pins', () => {
    const fabric = { ...LIMP, shear: 40 };
    const cloth = new Cloth({ columns: 6, rows: 6, length: 1, width: 1, fabric, pins: firstColumn(6, 6), rate: 3600 });
    settle(cloth, 2);
    expect(-at(cloth, 5)[1] / ((0.2 * G) / (2 * 40))).toBeCloseTo(1, 1);
  });

  it('never gains energy without wind', () => {
    const fabric = { ...LIMP, shear: 0 };
    const cloth = new Cloth({
      columns: 12,
      rows: 8,
      length: 1,
      width: 0.6,
      fabric,
      pins: firstColumn(12, 8),
      rate: 960,
    });
    cloth.lay([0, 0, 0], [1, 0, 0], [0, 0, 1]);
    let last = energy(cloth);
    run(cloth, 4, () => {
      expect(energy(cloth)).toBeLessThanOrEqual(last + 1e-9);
      last = energy(cloth);
    });
    expect(last).toBeLessThan(-0.01);
  });
});

describe('contact', () => {
  it.each([15, 200])('a ball at %d m/s carries loose cloth ahead of it', (speed) => {
    const cloth = new Cloth({ columns: 9, rows: 9, length: 0.2, width: 0.2, fabric: LIMP, pins: [], rate: 120 });
    cloth.gravity.fill(0);
    let z = -0.9;
    for (; z < 0.5; z += speed * DT) cloth.step(DT, { position: [0.1, -0.1, z], radius: 0.3 });
    cloth.step(DT, { position: [0.1, -0.1, z], radius: 0.3 });
    expect(at(cloth, 40)[2]).toBeGreaterThan(z + 0.28);
  });

  it('comes to rest on the floor', () => {
    const cloth = strip(8, { pins: [] });
    cloth.lay([0, 0, 0], [1, 0, 0], [0, 0, 1]);
    cloth.floor.height = -0.5;
    run(cloth, 1);
    expect(at(cloth, 3)[1]).toBeCloseTo(-0.5, 9);
  });
});

describe('bad input', () => {
  it.each([
    [{ columns: 1 }, /columns/],
    [{ rows: 2.5 }, /rows/],
    [{ length: 0 }, /length/],
    [{ pins: [99] }, /pin/],
    [{ fabric: { ...LIMP, density: NaN } }, /density/],
  ])('refuses %j', (options, message) => {
    expect(() => strip(4, options)).toThrow(message);
  });

  it('refuses a bad step and stays as it was', () => {
    const cloth = strip(4);
    const before = [...cloth.sheet.positions];
    for (const dt of [0, NaN, 5]) expect(() => cloth.step(dt)).toThrow(InputError);
    expect(() => cloth.step(DT, { position: [NaN, 0, 0], radius: 1 })).toThrow(/ball.position/);
    cloth.pinTargets[1] = Infinity;
    expect(() => cloth.step(DT)).toThrow(/pin target/);
    expect([...cloth.sheet.positions]).toEqual(before);
    expect(worstStrain(cloth.sheet)).toBeCloseTo(0, 12);
  });
});

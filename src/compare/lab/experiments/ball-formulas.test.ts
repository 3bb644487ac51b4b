import { describe, expect, test } from 'vitest';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import { createWorld } from '../../../physics/create-world.js';
import type { Values } from '../experiment.js';
import { findExperiment } from '../experiments.js';
import { score } from '../scoreboard.js';
import { makeSettings } from '../settings.js';
import { exactHeadline, measureHeadline } from '../solver-run.js';
import { peakHeights } from './bounce.js';

const [G, R] = [9.8, 0.3];
const K = { solid: 2 / 5, hollow: 2 / 3 };

const setupOf = (name: string, values: Values) => findExperiment(name).setup(makeSettings(name, values).values);

/** Every combination of each slider's two ends and each choice. */
function corners(name: string): any[] {
  let all = [{}];
  for (const [key, parameter] of Object.entries(findExperiment(name).parameters)) {
    const ends = 'choices' in parameter ? parameter.choices : [parameter.min, parameter.max];
    all = all.flatMap((values) => ends.map((value) => ({ ...values, [key]: value })));
  }
  return all;
}

const withDefaults = (name: string): any[] => [makeSettings(name).values, ...corners(name)];

/** Coulomb's law in tiny steps, with no notion of rolling: friction just opposes the slip. */
function rub({ angle = 0, friction, ball, speed = 0, spin = 0 }: any, seconds: number) {
  const steps = 200_000;
  const [dt, theta, k] = [seconds / steps, (angle * Math.PI) / 180, K[ball as 'solid']];
  const [pull, grip] = [G * Math.sin(theta), friction * G * Math.cos(theta)];
  let [x, v, turn, rim] = [0, speed, 0, spin * R];
  for (let i = 0; i < steps; i++) {
    const force = grip * Math.sign(v - rim);
    v += (pull - force) * dt;
    rim += (force / k) * dt;
    x += v * dt;
    turn += (rim / R) * dt;
  }
  return { x, v, slip: v - rim, rotation: quat.fromAxisAngle(vec3.Z, -turn) };
}

describe('the exact answer agrees with a separate calculation, at every slider extreme', () => {
  test.each(withDefaults('incline'))('incline %j', (values) => {
    const [setup, fine] = [setupOf('incline', values), rub(values, 2)];
    expect(exactHeadline(setup, 120)).toBeCloseTo(fine.x, 3);
    expect(vec3.distance(setup.markers(2)[0].position, setup.markers(0)[0].position)).toBeCloseTo(fine.x, 3);
    expect(quat.angleBetween(setup.markers(2)[0].rotation, fine.rotation)).toBeLessThan(0.002);
  });

  test.each(withDefaults('slip'))('slip %j', (values) => {
    const setup = setupOf('slip', values);
    expect(setup.exact(1)).toBeCloseTo(rub(values, 1).slip, 3);
    const slipAt = (past: number) => rub({ ...values, angle: exactHeadline(setup, 120) + past }, 1).slip;
    expect(slipAt(-0.02)).toBeLessThan(0.001);
    expect(slipAt(0.02)).toBeGreaterThan(0.001);
  });

  test.each(withDefaults('slide'))('slide %j', (values) => {
    const setup = setupOf('slide', values);
    for (const time of [0.3, setup.duration]) {
      const fine = rub(values, time);
      expect(setup.exact(time)).toBeCloseTo(fine.v, 3);
      expect(setup.markers(time)[0].position[0]).toBeCloseTo(fine.x, 2);
      expect(quat.angleBetween(setup.markers(time)[0].rotation, fine.rotation)).toBeLessThan(0.01);
    }
    expect(rub(values, setup.duration).slip).toBeCloseTo(0, 2);
  });

  test('flight lands at the range v² sin 2θ / g', () => {
    const setup = setupOf('flight', { speed: 20, angle: 30, gravity: 4 });
    expect(setup.exact(2.5)).toBeCloseTo(12.5, 9);
    expect(setup.exact(5)).toBeCloseTo(0, 9);
    expect(setup.markers(5)[0].position[0]).toBeCloseTo((400 * Math.sin(Math.PI / 3)) / 4, 9);
  });

  test.each(withDefaults('bounce'))('bounce %j', ({ height, restitution, bounces }) => {
    const setup = setupOf('bounce', { height, restitution, bounces });
    expect(exactHeadline(setup, 120)).toBeCloseTo(height * restitution ** (2 * bounces), 12);
    const dt = 2e-5;
    let [y, v, worst] = [height, 0, 0];
    for (let i = 1; i * dt < setup.duration; i++) {
      y += (v - (G * dt) / 2) * dt;
      v -= G * dt;
      if (y < 0 && v < 0) v *= -restitution;
      if (i % 500 === 0) worst = Math.max(worst, Math.abs(y - setup.exact(i * dt)));
    }
    expect(worst).toBeLessThan(0.001 * height);
  });

  test.each(withDefaults('collision'))('collision %j', (values) => {
    const { pair, speed, restitution, mass } = values;
    const offset = pair === 'head-on' ? 0 : values.offset;
    const setup = setupOf('collision', values);
    const at = (time: number) =>
      setup
        .markers(time)
        .slice(setup.subject! - 1, setup.subject! + 1)
        .map(({ position }) => position);
    const [a, b] = at(2).map((position, i) => vec3.sub(position, at(1)[i]));
    const start = vec3.sub(at(0)[0], at(0)[1]);
    const sideways = 2 * R * offset;
    const along = Math.sqrt(4 * R * R - sideways * sideways);
    const impact = (-start[0] - along) / speed;
    const normal = vec3.normalize([along, 0, -sideways]);
    expect(start[2]).toBeCloseTo(sideways, 12);
    expect([setup.exact(impact - 1e-9), setup.exact(impact + 1e-9)]).toEqual([0, expect.closeTo(b[0], 9)]);
    expect(vec3.distance(vec3.addScaled(a, b, mass), [speed, 0, 0])).toBeCloseTo(0, 9);
    expect(vec3.dot(vec3.sub(b, a), normal)).toBeCloseTo(restitution * speed * normal[0], 9);
    expect(vec3.length(vec3.cross(b, normal))).toBeCloseTo(0, 9);
  });
});

test.each(['incline', 'slip', 'slide', 'flight', 'bounce', 'collision', 'seams'])(
  'the scene of %s gives its exact answer at every slider extreme',
  async (name) => {
    // The slope shown plays no part in the search for the threshold, nor the pair plotted in the collision's headline.
    const distinct = ({ angle, pair }) => (name !== 'slip' || angle === 1) && pair !== 'head-on';
    for (const values of corners(name).filter(distinct)) {
      const setup = setupOf(name, values);
      const error = (await measureHeadline(setup, 60, createWorld)) - exactHeadline(setup, 60);
      expect(Math.abs(error), JSON.stringify(values)).toBeLessThan(findExperiment(name).headline.tolerance);
    }
  },
);

test('a peak between two samples is found exactly', () => {
  const heights = [0, 1, 2, 3, 4].map((t) => 9 - (t - 1.7) ** 2);
  expect(peakHeights(heights)).toEqual([expect.closeTo(9, 12)]);
  expect(peakHeights([3, 2, 0, 0, 0])).toEqual([]);
});

test('Havok settling back from an overshoot is not taken for slipping', async () => {
  for (const rate of [30, 45]) expect((await score(makeSettings('slip', {}, rate))).havokError).toBeLessThan(0.2);
});

test('Havok is credited with crossing seams at 120 Hz', async () => {
  expect((await score(makeSettings('seams'))).closer).not.toBe('custom');
});

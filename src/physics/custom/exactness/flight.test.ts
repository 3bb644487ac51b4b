import { describe, it } from 'vitest';
import * as mat3 from '../../../core/math/mat3.js';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import { box, G } from '../../conformance/fixtures.js';
import { centerOf, DT, expectWithin, kineticEnergy, KINDS, randomShape, run, spinMomentum } from './rig.js';

describe('a body in flight', () => {
  it.each(KINDS)('follows the parabola: %s', (kind) =>
    expectWithin(4, { metres: 1e-9 }, (world, random) => {
      const velocity = random.inCube(30);
      const body = world.addBody({ shape: randomShape(random, kind), velocity, angularVelocity: random.inCube(10) });
      const exact = vec3.add(vec3.addScaled(centerOf(body), velocity, 1.5), [0, -1.125 * G, 0]);
      run(world, 1.5);
      return { metres: vec3.distance(centerOf(body), exact) };
    }),
  );

  it.each(['box', 'capsule', 'hull', 'compound'])('keeps its angular momentum and energy as it tumbles: %s', (kind) =>
    expectWithin(4, { momentum: 1e-8, energy: 1e-8 }, (world, random, seed) => {
      const angularVelocity = random.inCube(seed % 2 ? 5 : 60);
      const body = world.addBody({
        shape: randomShape(random, kind),
        rotation: random.rotation(),
        angularVelocity,
        gravityScale: 0,
      });
      const [momentum, start] = [spinMomentum(body), kineticEnergy(body)];
      run(world, 10);
      return {
        momentum: vec3.distance(spinMomentum(body), momentum) / vec3.length(momentum),
        energy: kineticEnergy(body) / start - 1,
      };
    }),
  );

  it('with an axis of symmetry, turns that about its angular momentum at L / I', () =>
    expectWithin(3, { radians: 1e-8 }, (world, random) => {
      const shape = { type: 'cylinder', radius: 0.2, halfHeight: 0.5 };
      const body = world.addBody({ shape, mass: 1, angularVelocity: random.inCube(30), gravityScale: 0 });
      const momentum = spinMomentum(body);
      const angle = (2 * vec3.length(momentum)) / (0.2 ** 2 / 4 + 1 / 12);
      run(world, 2);
      const exact = quat.rotate(quat.fromAxisAngle(vec3.normalize(momentum), angle), vec3.Y);
      return { radians: vec3.distance(quat.rotate(body.rotation, vec3.Y), exact) };
    }));

  /** The time between the first two reversals of the spin about the body's Y axis. */
  function flipTime(dt, nextSpin) {
    const times = [];
    for (let time = 0, last = nextSpin(); times.length < 2 && time < 60; time += dt) {
      const spin = nextSpin();
      if (spin * last < 0) times.push(time + (dt * last) / (last - spin));
      last = spin;
    }
    return times[1] - times[0];
  }

  it('flips about its middle axis in time with Euler’s equations', () =>
    expectWithin(5, { period: 1e-2 }, (world, random) => {
      const shape = box(random.range(0.05, 0.2), random.range(0.3, 0.4), random.range(0.5, 1));
      let spin = vec3.scale([random.range(0.01, 0.1), 1, random.range(0.001, 0.005)], random.range(3, 40));
      const body = world.addBody({ shape, angularVelocity: spin, gravityScale: 0 });
      const inverse = mat3.inverse(body.inertia);
      const rate = (w) => mat3.apply(inverse, vec3.cross(mat3.apply(body.inertia, w), w));
      const fine = 0.002 / spin[1];
      const exact = flipTime(
        fine,
        () => (spin = vec3.addScaled(spin, rate(vec3.addScaled(spin, rate(spin), fine / 2)), fine))[1],
      );
      const found = flipTime(DT, () => {
        world.step(DT);
        return quat.unrotate(body.rotation, body.angularVelocity)[1];
      });
      return { period: found / exact - 1 };
    }));
});

it('a body with an inertia that no solid has keeps its energy too', () =>
  expectWithin(2, { energy: 1e-6 }, (world, _, seed) => {
    const inertia = seed ? [1, 1, 100] : [1, 20, 100];
    const body = world.addBody({ shape: box(1), mass: 1, inertia, angularVelocity: [3, 3, 3], gravityScale: 0 });
    const start = kineticEnergy(body);
    run(world, 1);
    return { energy: kineticEnergy(body) / start - 1 };
  }));

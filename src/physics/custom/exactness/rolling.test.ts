import { describe, it } from 'vitest';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import { G } from '../../conformance/fixtures.js';
import { addBall, addGround, expectWithin, GROUNDS, heading, inertiaShare, rolling, run, slope } from './rig.js';

describe.each(GROUNDS)('a ball on a %s', (ground) => {
  function onSlope(world, random, angle, options, hollow) {
    const rotation = slope(random, angle);
    const radius = random.range(0.02, 2);
    addGround(world, ground, { rotation });
    const ball = addBall(world, radius, { position: quat.rotate(rotation, [0, radius, 0]), ...options }, hollow);
    return {
      ball,
      start: ball.position,
      contact: () => vec3.add(ball.position, quat.rotate(rotation, [0, -radius, 0])),
    };
  }

  it('rolls down an incline at g sin θ / (1 + k)', () =>
    expectWithin(12, { distance: 5e-5 }, (world, random, seed) => {
      const [angle, hollow] = [random.range(0.005, 1.2), seed % 2 === 1];
      const { ball, start } = onSlope(world, random, angle, {}, hollow);
      run(world, 3);
      const exact = (4.5 * G * Math.sin(angle)) / (1 + inertiaShare(hollow));
      return { distance: vec3.distance(start, ball.position) / exact - 1 };
    }));

  it('slips exactly when tan θ > (1 + 1/k) μ', () =>
    expectWithin(12, { slip: 1e-6 }, (world, random, seed) => {
      const [friction, hollow] = [random.range(0.02, 0.6), seed % 2 === 1];
      const critical = (1 + 1 / inertiaShare(hollow)) * friction;
      const angle = Math.atan(critical * (seed % 4 < 2 ? 0.999 : 1.001));
      const { ball, contact } = onSlope(world, random, angle, { friction }, hollow);
      run(world, 2);
      const exact = 2 * G * Math.max(0, Math.sin(angle) - critical * Math.cos(angle));
      return { slip: vec3.length(ball.velocityAt(contact())) - exact };
    }));

  it('slides into a roll at 1 / (1 + k) of its speed, where the formula puts it', () =>
    expectWithin(12, { speed: 1e-6, metres: 1e-3 }, (world, random, seed) => {
      const [speed, friction, hollow] = [random.range(0.2, 15), random.range(0.25, 1), seed % 2 === 1];
      addGround(world, ground);
      const ball = addBall(
        world,
        random.range(0.02, 2),
        { friction, velocity: vec3.scale(heading(random), speed) },
        hollow,
      );
      const start = ball.position;
      run(world, 3);
      const final = speed / (1 + inertiaShare(hollow));
      const sliding = (speed - final) / (friction * G);
      const exact = 3 * final + (sliding * (speed - final)) / 2;
      return { speed: vec3.length(ball.velocity) / final - 1, metres: vec3.distance(start, ball.position) - exact };
    }));

  it('is stopped by rolling resistance after v² (1 + k) / 2 c g, and sleeps', () =>
    expectWithin(6, { distance: 1e-3, awake: 0 }, (world, random, seed) => {
      const [radius, speed, hollow] = [random.range(0.02, 2), random.range(1, 2), seed % 2 === 1];
      const rollingResistance = random.range(0.08, 0.3);
      addGround(world, ground);
      const ball = addBall(
        world,
        radius,
        { rollingResistance, ...rolling(radius, vec3.scale(heading(random), speed)) },
        hollow,
      );
      run(world, 5.5);
      const exact = (speed * speed * (1 + inertiaShare(hollow))) / (2 * rollingResistance * G);
      return { distance: vec3.distance([0, radius, 0], ball.position) / exact - 1, awake: Number(!ball.sleeping) };
    }));

  it('is held on a slope while tan θ < c, and otherwise rolls at g (sin θ - c cos θ) / (1 + k)', () =>
    expectWithin(8, { metres: 1e-5 }, (world, random, seed) => {
      const rollingResistance = random.range(0.01, 0.3);
      const angle = Math.atan(rollingResistance * (seed % 2 ? 0.98 : 1.2));
      const { ball, start } = onSlope(world, random, angle, { rollingResistance, canSleep: false }, false);
      run(world, 2);
      const exact = (2 * G * Math.max(0, Math.sin(angle) - rollingResistance * Math.cos(angle))) / 1.4;
      return { metres: vec3.distance(start, ball.position) - exact };
    }));

  it('loses its spin at c g / k r, and does not spin back', () =>
    expectWithin(6, { halfway: 1e-6, end: 1e-9 }, (world, random, seed) => {
      const [radius, spinFriction, hollow] = [random.range(0.02, 2), random.range(0.01, 0.3), seed % 2 === 1];
      const rate = (spinFriction * G) / (inertiaShare(hollow) * radius);
      addGround(world, ground);
      const ball = addBall(world, radius, { spinFriction, angularVelocity: [0, 1.005 * rate, 0] }, hollow);
      run(world, 0.5);
      const halfway = ball.angularVelocity[1] / rate - 0.505;
      run(world, 0.6);
      return { halfway, end: vec3.length(ball.angularVelocity) };
    }));
});

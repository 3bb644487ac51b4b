/** The exact answers of the wall, loop, bowl, turntable, tumble, stack and board, each worked out another way. */
import { describe, expect, it } from 'vitest';
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { createWorld } from '../../../physics/create-world.js';
import { SOLVERS } from '../../../physics/world.js';
import { BALL_RADIUS, GRAVITY } from '../apparatus.js';
import type { Experiment, Values } from '../experiment.js';
import { makeSettings } from '../settings.js';
import { exactHeadline, measureHeadline, SolverRun } from '../solver-run.js';
import { boardStep } from './board-step.js';
import { bowl } from './bowl.js';
import { ellipticK, jacobi } from '../../stress-scenes/elliptic.js';
import { loop } from './loop.js';
import { stack } from './stack.js';
import { thinWall } from './thin-wall.js';
import { tumble } from './tumble.js';
import { turntable } from './turntable.js';

function setupOf(experiment: Experiment, values: Values = {}) {
  return experiment.setup(makeSettings(experiment.name, values).values);
}

/** Every slider at one end, and every choice at its first or last. An aid stays on. */
function extreme({ parameters, aid }: Experiment, end: 'min' | 'max'): Values {
  return Object.fromEntries(
    Object.entries(parameters)
      .filter(([key]) => key !== aid?.parameter)
      .map(([key, p]) => [key, 'choices' in p ? p.choices[end === 'min' ? 0 : 1] : p[end]]),
  );
}

/** x at `time` for x″ = acceleration(x, x′), from rest, by the midpoint rule. */
function swing(start: number, time: number, acceleration: (x: number, v: number) => number) {
  const steps = 100_000;
  const dt = time / steps;
  let [x, v] = [start, 0];
  for (let i = 0; i < steps; i++) {
    const middle = v + (acceleration(x, v) * dt) / 2;
    v += acceleration(x + (v * dt) / 2, middle) * dt;
    x += middle * dt;
  }
  return x;
}

/** A solid ball in the loop, by small impulses, from where it leaves the ramp: its least N, and its height at the end. */
function rideLoop(pathRadius: number, friction: number, height: number) {
  const dt = 5e-6;
  let angle = (-40 * Math.PI) / 180;
  let speed = Math.sqrt((2 * GRAVITY * (height - pathRadius * (1 - Math.cos(angle)))) / 1.4);
  let rim = speed;
  let leastForce = Infinity;
  const ramp = speed / ((GRAVITY * Math.sin(-angle)) / 1.4);
  let time = ramp;
  for (; angle < 4 && leastForce > -1; time += dt) {
    const force = GRAVITY * Math.cos(angle) + (speed * speed) / pathRadius;
    leastForce = Math.min(leastForce, force);
    speed -= GRAVITY * Math.sin(angle) * dt;
    const impulse = Math.sign(rim - speed) * Math.min(Math.abs(rim - speed) / 3.5, friction * Math.max(0, force) * dt);
    speed += impulse;
    rim -= 2.5 * impulse;
    angle += (speed * dt) / pathRadius;
  }
  return { leastForce, time, height: pathRadius * (1 - Math.cos(angle)) };
}

describe('exact answers', () => {
  it('turns the fast ball at the wall', () => {
    const setup = setupOf(thinWall, { speed: 70, restitution: 0.5, radius: 0.2 });
    expect([0, 0.05, 0.1, 0.3].map((time) => setup.exact(time))).toEqual(
      [7, 3.5, 0, 7].map((gap) => expect.closeTo(gap)),
    );
    expect(setup.markers(0.1)[0].position[0]).toBeCloseTo(-0.2, 9);
  });

  it.each([
    [2, 0.3],
    [2.5, 1],
    [6, 2],
  ])('just holds a ball to a loop of %f m with friction %f', (radius, friction) => {
    const setup = setupOf(loop, { radius, friction });
    const [pathRadius, least] = [radius - BALL_RADIUS, exactHeadline(setup, 120)];
    expect(least).toBeGreaterThan(2.7 * pathRadius);
    expect(rideLoop(pathRadius, friction, least * 1.0001).leastForce).toBeGreaterThan(0);
    expect(rideLoop(pathRadius, friction, least * 0.9999).leastForce).toBeLessThan(0);
    for (const release of [100, 150]) {
      const end = rideLoop(pathRadius, friction, (least * release) / 100);
      expect(setupOf(loop, { radius, friction, release }).exact(end.time)).toBeCloseTo(end.height, 3);
    }
  });

  it.each([
    [10, 5, 'solid', 2 / 5],
    [65, 1, 'hollow', 2 / 3],
  ])('swings from %f° in a bowl of %f m, %s', (angle, radius, ball, k) => {
    const setup = setupOf(bowl, { angle, radius, ball });
    const pull = (x: number) => (-GRAVITY * Math.sin(x)) / ((1 + k) * (radius - BALL_RADIUS));
    const degreesAt = (time: number) => (swing((angle * Math.PI) / 180, time, pull) * 180) / Math.PI;
    expect(setup.exact(0.8 * setup.duration)).toBeCloseTo(degreesAt(0.8 * setup.duration), 4);
    expect(degreesAt(exactHeadline(setup, 120) / 4)).toBeCloseTo(0, 5);
  });

  it.each([
    ['solid', 2 / 5],
    ['hollow', 2 / 3],
  ])('rolls a %s ball on the turntable by Newton’s laws, within its friction', (ball, k) => {
    const setup = setupOf(turntable, { ...extreme(turntable, 'max'), ball });
    const dt = 1e-3;
    const at = (time: number) => setup.markers(time)[0];
    const velocity = (time: number) =>
      vec3.scale(vec3.sub(at(time + dt / 2).position, at(time - dt / 2).position), 1 / dt);
    const spin = (time: number) =>
      vec3.scale(
        quat.toRotationVector(quat.multiply(at(time + dt / 2).rotation, quat.inverse(at(time - dt / 2).rotation))),
        1 / dt,
      );
    const lever: Vec3 = [0, -BALL_RADIUS, 0];
    for (const time of [0.1, 1.3, 3]) {
      const contact = vec3.add(velocity(time), vec3.cross(spin(time), lever));
      expect(vec3.distance(contact, vec3.cross([0, 5, 0], at(time).position))).toBeLessThan(1e-3);
      const force = vec3.scale(vec3.sub(velocity(time + 0.01), velocity(time - 0.01)), 50);
      const torque = vec3.scale(vec3.sub(spin(time + 0.01), spin(time - 0.01)), 50 * k * BALL_RADIUS ** 2);
      expect(vec3.distance(torque, vec3.cross(lever, force))).toBeLessThan(1e-3);
      expect(vec3.length(force)).toBeLessThan(GRAVITY);
    }
  });

  it.each([
    [5, 3, 1.1],
    [2, 0.5, 0.6],
    [20, 0.5, 1.6],
    [20, 30, 0.6],
    [2, 30, 1.6],
  ])('tumbles at %f rad/s, %f° off and %f m wide, as Jacobi’s functions say', (spin, nudge, width) => {
    const setup = setupOf(tumble, { spin, nudge, width });
    // Landau and Lifshitz's solution, with moments a < b < c about Z, X and Y.
    const [a, b, c] = [width ** 2 + 0.09, 4.09, width ** 2 + 4];
    const [wb, wc] = [spin * Math.cos((nudge * Math.PI) / 180), spin * Math.sin((nudge * Math.PI) / 180)];
    const [energy, momentum] = [b * wb ** 2 + c * wc ** 2, (b * wb) ** 2 + (c * wc) ** 2];
    const rate = Math.sqrt(((c - b) * (momentum - energy * a)) / (a * b * c));
    const m = ((b - a) * (energy * c - momentum)) / ((c - b) * (momentum - energy * a));
    for (const time of [0.2, 0.55, 1].map((share) => share * setup.duration)) {
      const [alongMiddle] = quat.unrotate(setup.markers(time)[0].rotation, [b * wb, c * wc, 0]);
      expect(alongMiddle / (b * wb)).toBeCloseTo(jacobi(ellipticK(m) + rate * time, m).sn, 4);
    }
    const tilts = Array.from({ length: 5000 }, (_, i) => setup.exact(((i + 0.5) * setup.duration) / 5000));
    const flipped = tilts.filter((tilt) => tilt > 90).length / tilts.length;
    expect(flipped).toBeGreaterThan(0.1);
    expect(exactHeadline(setup, 120) / setup.duration).toBeCloseTo(flipped, 2);
  });

  it.each([2, 3, 20])('keeps the weight above each of %i boxes over the face that carries it', (boxes) => {
    const { offset, load } = extreme(stack, 'max');
    const places = setupOf(stack, { boxes, offset, load }).markers(0);
    let [mass, moment] = [0, 0];
    for (let i = boxes - 1; i > 0; i--) {
      const own = i === boxes - 1 ? Number(load) : 1;
      mass += own;
      moment += own * places[i].position[0];
      for (const box of [i, i - 1]) expect(Math.abs(moment / mass - places[box].position[0])).toBeLessThan(0.5);
    }
  });

  it.each([0.1, 0.95, 1, 1 + 1e-12, 2])('follows the board’s spring with damping %f, and with none', (damping) => {
    const setup = setupOf(boardStep, { damping, frequency: 12, lift: 0.4 });
    const expected = [damping, 0].map((zeta) => 1 + swing(0.4, 0.3, (x, v) => -144 * x - 24 * zeta * v));
    expect(setup.markers(0.3).map(({ position }) => position[1])).toEqual(expected.map((y) => expect.closeTo(y, 7)));
    expect(setup.exact(0.3)).toBeCloseTo(expected[0] - 1, 7);
  });
});

/** Each with how near, in its headline's unit, our solver comes at 120 Hz with the sliders at either end. */
const BOUNDS = [
  [thinWall, 1e-9],
  [loop, 0.15],
  [bowl, 0.1],
  [turntable, 1e-4],
  [tumble, 2e-3],
  // Twenty staggered boxes under 100 kg sway by 33 mm. They would topple at 100.
  [stack, 100],
  [boardStep, 0.08],
] as const;

describe.each(BOUNDS.map(([experiment, bound]) => [experiment.name, experiment, bound] as const))(
  '%s',
  (_, experiment, bound) => {
    describe.each(['min', 'max'] as const)('with every slider at its %s', (end) => {
      const setup = setupOf(experiment, extreme(experiment, end));

      it.each(SOLVERS)('starts on its markers and stays finite on %s at 30 Hz', async (solver) => {
        const run = SolverRun.start(await createWorld({ solver }), setup, 30);
        const moving = run.rig.bodies.filter(({ motion }) => motion === 'dynamic');
        const gaps = setup.markers(0).map(({ position }, i) => vec3.distance(position, moving[i].position));
        while (!run.done) run.step();
        const figures = [run.headline(), ...run.samples.map(({ error }) => error)];
        run.world.dispose();
        expect(Math.max(...gaps)).toBeLessThan(1e-5);
        expect(Math.abs(run.samples[0].error)).toBeLessThan(1e-3);
        expect(figures.filter((figure) => !Number.isFinite(figure))).toEqual([]);
      });

      it('has a headline that our solver comes near', async () => {
        const measured = await measureHeadline(setup, 120, () => createWorld());
        expect(Math.abs(measured - exactHeadline(setup, 120))).toBeLessThan(bound);
      });
    });
  },
);

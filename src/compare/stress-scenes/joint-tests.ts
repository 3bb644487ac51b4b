/** What our solver must do with joints at 60 Hz, against formulas. */
import { radians } from '../../core/math/scalar.js';
import { chain } from './linkages.js';
import { drift, energyGained, greatest, jointGaps, percentOff, periodOf, total } from './measures.js';
import { cantilever, doorAngle, massOnSpring, motor, slammedDoor } from './mechanisms.js';
import { cradle, doublePendulum, pendulum, precessionMeter, swingOf, top } from './pendulums.js';
import { requirement, trace, worstOver } from './stress-test.js';
import type { StressTest } from './stress-test.js';

const PERCENT = 100;

const swing: StressTest = {
  requirements: [
    requirement('pendulum-period', 'Pendulum from 80°: period', 0.1, '%'),
    requirement('pendulum-energy', 'Pendulum from 80°: energy after 30 s', 0.1, '%'),
  ],
  async measure(stage) {
    const scene = pendulum(radians(80));
    const staged = await stage(scene);
    const period = periodOf(trace(staged, 30, () => swingOf(staged.bodies[0])));
    return [percentOff(period, scene.period), (PERCENT * Math.abs(energyGained(scene, staged.bodies))) / scene.energy];
  },
};

const doubleSwing: StressTest = {
  requirements: [requirement('double-pendulum', 'Double pendulum from level: worst energy in 20 s', 2, '%')],
  async measure(stage) {
    const scene = doublePendulum(radians(90));
    const staged = await stage(scene);
    return [(PERCENT * worstOver(staged, 20, () => energyGained(scene, staged.bodies))) / scene.energy];
  },
};

function heavyChain(load: number, limit: number): StressTest {
  return {
    requirements: [requirement(`chain-${load}`, `24 links of 1 kg with ${load} kg: worst stretch in 10 s`, limit, '%')],
    async measure(stage) {
      const scene = chain(24, load);
      const staged = await stage(scene);
      return [(PERCENT * worstOver(staged, 10, () => total(jointGaps(scene, staged.bodies)))) / scene.length];
    },
  };
}

const spring: StressTest = {
  requirements: [
    requirement('spring-period', 'Mass on a spring: period', 0.2, '%'),
    requirement('spring-amplitude', 'Mass on a spring: amplitude after 10 s', 1, '%'),
  ],
  async measure(stage) {
    const [period, amplitude] = [1, 0.3];
    const scene = massOnSpring(period, amplitude);
    const staged = await stage(scene);
    const height = (): number => staged.bodies[0].position[1] - scene.balance;
    const readings = trace(staged, 10, height);
    return [percentOff(periodOf(readings), period), percentOff(worstOver(staged, period, height), amplitude)];
  },
};

const spinningTop: StressTest = {
  requirements: [
    requirement('top-precession', 'Top at 50 rad/s: rate of precession', 1, '%'),
    requirement('top-droop', 'Top at 50 rad/s: droop over its arm in 10 s', 3, '%'),
  ],
  async measure(stage) {
    const [scene, turned, seconds] = [top(50), precessionMeter(), 10];
    const staged = await stage(scene);
    const [disc] = staged.bodies;
    const droop = worstOver(staged, seconds, () => {
      turned(disc);
      return disc.position[1];
    });
    return [percentOff(turned(disc) / seconds, scene.precession), (PERCENT * droop) / scene.arm];
  },
};

const beam: StressTest = {
  requirements: [requirement('cantilever', 'Cantilever of 12 welded boxes, 6 m: droop', 5, 'mm')],
  async measure(stage) {
    const scene = cantilever(12);
    const staged = await stage(scene);
    return [1000 * worstOver(staged, 5, () => drift(scene, staged.bodies))];
  },
};

/** In radians. The door meets them at different moments of a step. */
const STOPS = [1.3, 1.35, 1.4, 1.45, 1.5];

const door: StressTest = {
  requirements: [requirement('door', 'Door slammed at 15 rad/s: furthest angle, from its stop', 0.005, 'rad')],
  async measure(stage) {
    const errors: number[] = [];
    for (const stop of STOPS) {
      const staged = await stage(slammedDoor(15, stop));
      const beyond = trace(staged, 0.5, () => doorAngle(staged.bodies[0]) - stop).map(({ observed }) => observed);
      errors.push(Math.abs(Math.max(...beyond)));
    }
    return [greatest(errors)];
  },
};

const drive: StressTest = {
  requirements: [
    requirement('motor-torque', 'Motor at its torque limit', 0.1, '%'),
    requirement('motor-speed', 'Motor at its speed', 0.1, '%'),
  ],
  async measure(stage) {
    const scene = motor(10, 8);
    const staged = await stage(scene);
    const error = (): number => percentOff(staged.bodies[0].angularVelocity[2], scene.speedAt(staged.world.time));
    return [scene.rise / 2, scene.rise].map((seconds) => trace(staged, seconds, error).at(-1)!.observed);
  },
};

const newtonsCradle: StressTest = {
  requirements: [requirement('cradle', 'Newton’s cradle on strings: the last ball’s third swing', 1, '%')],
  async measure(stage) {
    const release = radians(30);
    const scene = cradle(5, 1, release);
    const staged = await stage(scene);
    const outward = (): number => Math.max(0, swingOf(staged.bodies[4], scene.pivots[4]));
    trace(staged, 2 * scene.period, outward);
    return [percentOff(worstOver(staged, scene.period, outward), release)];
  },
};

export const JOINT_TESTS: readonly StressTest[] = [
  swing,
  doubleSwing,
  heavyChain(100, 0.2),
  heavyChain(1000, 1),
  spring,
  spinningTop,
  beam,
  door,
  drive,
  newtonsCradle,
];

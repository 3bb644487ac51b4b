/** Joints that swing and spin, and should keep their energy. */
import { degrees, radians } from '../../../core/math/scalar.js';
import { energyGained, periodOf } from '../../stress-scenes/measures.js';
import type { Reading } from '../../stress-scenes/measures.js';
import * as scenes from '../../stress-scenes/pendulums.js';
import { defineExperiment } from '../experiment.js';
import { MILLIMETRES, PERCENT, sceneSetup, worstSample } from '../scene-setup.js';

const TIME = { label: 'Time', unit: 's', min: 5, max: 30, step: 1, default: 10 };
const ENERGY = { label: 'Change of energy', unit: '%' };
const PIVOT = { framed: [[0, 0.15, 0]] } as const;

export const pendulum = defineExperiment({
  name: 'pendulum',
  title: 'A pendulum',
  description:
    'A ball swings on a hinge with no friction. A solver that steps along the tangent and then pulls the ball back to ' +
    'its circle loses energy, and a narrower swing keeps a shorter time.',
  formula: 'T = 4 √(I / m g l) · K(sin²(θ₀ / 2)), with K the elliptic integral',
  parameters: {
    angle: { label: 'Release angle', unit: '°', min: 5, max: 150, step: 1, default: 80 },
    length: { label: 'Length', unit: 'm', min: 0.3, max: 2, step: 0.1, default: 1 },
    time: TIME,
  },
  quantity: ENERGY,
  headline: { label: 'Period', unit: 's', tolerance: 1e-3 },
  setup({ angle, length, time }) {
    const scene = scenes.pendulum(radians(angle), length);
    return sceneSetup(scene, {
      duration: time,
      ...PIVOT,
      watch(bodies) {
        const swings: Reading[] = [];
        return {
          observe(now) {
            swings.push({ time: now, observed: scenes.swingOf(bodies[0]) });
            return (PERCENT * energyGained(scene, bodies)) / scene.energy;
          },
          headline: () => periodOf(swings),
        };
      },
      exactHeadline: scene.period,
    });
  },
});

export const doublePendulum = defineExperiment({
  name: 'double-pendulum',
  title: 'A double pendulum',
  description:
    'Two rods swing end to end. From high up their motion is chaotic, so the least error parts any solver from the ' +
    'white rods in the end. Their energy, though, should never change.',
  formula: 'd/dt (∂L/∂θ′) = ∂L/∂θ for each rod, so E(t) = E(0)',
  parameters: {
    angle: { label: 'Release angle', unit: '°', min: 10, max: 170, step: 1, default: 90 },
    time: { ...TIME, max: 20, default: 6 },
  },
  quantity: ENERGY,
  headline: { label: 'Greatest change of energy', unit: '%', tolerance: 0.1 },
  setup({ angle, time }) {
    const scene = scenes.doublePendulum(radians(angle));
    return sceneSetup(scene, {
      duration: time,
      watch: (bodies) => ({
        observe: () => (PERCENT * energyGained(scene, bodies)) / scene.energy,
        headline: worstSample,
      }),
    });
  },
});

export const top = defineExperiment({
  name: 'top',
  title: 'A spinning top',
  description:
    'A spinning disc is held level by one end of its axle, on a ball joint. Its weight turns its angular momentum ' +
    'sideways, so it circles and does not fall. That takes gyroscopic torque, which Havok does not have.',
  formula: 'Ω = m g l / (I ω), with the axle level',
  parameters: {
    spin: { label: 'Spin', unit: 'rad/s', min: 20, max: 100, step: 5, default: 50 },
    arm: { label: 'Arm', unit: 'm', min: 0.1, max: 0.6, step: 0.05, default: 0.3 },
  },
  quantity: { label: 'Droop', unit: 'mm' },
  headline: { label: 'Rate of precession', unit: 'rad/s', tolerance: 1e-3 },
  setup({ spin, arm }) {
    const [scene, duration] = [scenes.top(spin, arm), 8];
    return sceneSetup(scene, {
      duration,
      from: [0.3, 0.5, 1],
      watch([disc]) {
        const turned = scenes.precessionMeter();
        return {
          observe() {
            turned(disc);
            return -MILLIMETRES * disc.position[1];
          },
          headline: (samples) => turned(disc) / samples[samples.length - 1].time,
        };
      },
      exactHeadline: scene.precession,
    });
  },
});

const CRADLE_BALLS = 5;

export const cradle = defineExperiment({
  name: 'cradle',
  title: 'Newton’s cradle',
  description:
    'Five elastic balls hang a hair apart, each on two strings. Equal masses swap velocities, so the blow runs down ' +
    'the row and as many balls leave it as struck it, to the height from which those fell.',
  formula: 'v₁′ = v₂ and v₂′ = v₁ at each blow, so θ = θ₀ at every swing',
  parameters: {
    angle: { label: 'Release angle', unit: '°', min: 10, max: 80, step: 1, default: 30 },
    lifted: { label: 'Balls lifted', unit: '', min: 1, max: 4, step: 1, default: 1, whole: true },
  },
  quantity: { label: 'Angle of the last ball', unit: '°' },
  headline: { label: 'Third swing of the last ball', unit: '°', tolerance: 0.05 },
  setup({ angle, lifted }) {
    const scene = scenes.cradle(CRADLE_BALLS, lifted, radians(angle));
    const last = CRADLE_BALLS - 1;
    return sceneSetup(scene, {
      duration: 3 * scene.period,
      framed: scene.joints.flatMap(({ anchorB }) => (anchorB ? [anchorB] : [])),
      watch: (bodies) => ({
        observe: () => degrees(scenes.swingOf(bodies[last], scene.pivots[last])),
        headline: (samples) => worstSample(samples.filter(({ time }) => time > 2 * scene.period)),
      }),
      exact: (time) => degrees(scenes.swingOf(scene.posesAt(time)[last], scene.pivots[last])),
      exactHeadline: angle,
    });
  },
});

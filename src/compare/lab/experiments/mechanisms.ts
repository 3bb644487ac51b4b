/** A spring, welds, a limit and a motor. */
import { degrees, radians } from '../../../core/math/scalar.js';
import { drift } from '../../stress-scenes/measures.js';
import * as scenes from '../../stress-scenes/mechanisms.js';
import { defineExperiment } from '../experiment.js';
import { MILLIMETRES, sceneSetup, worstSample } from '../scene-setup.js';

export const spring = defineExperiment({
  name: 'spring',
  title: 'A mass on a spring',
  description:
    'A box bobs on a spring with no damping. Most solvers keep a spring stable by damping it, more so the stiffer it is.',
  formula: 'y = −A cos(2 π t / T), with T = 2 π √(m / k)',
  parameters: {
    period: { label: 'Period', unit: 's', min: 0.3, max: 2, step: 0.1, default: 1 },
    amplitude: { label: 'Amplitude', unit: 'm', min: 0.1, max: 0.6, step: 0.05, default: 0.3 },
  },
  quantity: { label: 'Height above rest', unit: 'm' },
  headline: { label: 'Amplitude after 10 s', unit: 'm', tolerance: 1e-3 },
  setup({ period, amplitude }) {
    const [scene, seconds] = [scenes.massOnSpring(period, amplitude), 10];
    return sceneSetup(scene, {
      duration: seconds + period,
      framed: [[0, 0.1, 0]],
      watch: ([body]) => ({
        observe: () => body.position[1] - scene.balance,
        headline: (samples) => worstSample(samples.filter(({ time }) => time >= seconds)),
      }),
      exact: (time) => scene.posesAt(time)[0].position[1] - scene.balance,
      exactHeadline: amplitude,
    });
  },
});

export const cantilever = defineExperiment({
  name: 'cantilever',
  title: 'A welded beam',
  description:
    'Boxes of 0.5 m are welded end to end, and the first to the world. Rigid boxes and rigid welds make a rigid beam, ' +
    'but the first weld bears a moment that grows as the square of its length.',
  formula: 'x(t) = x(0) for every box',
  parameters: { boxes: { label: 'Boxes', unit: '', min: 2, max: 30, step: 1, default: 12, whole: true } },
  quantity: { label: 'Droop', unit: 'mm' },
  headline: { label: 'Greatest droop', unit: 'mm', tolerance: 0.1 },
  setup({ boxes }) {
    const scene = scenes.cantilever(boxes);
    return sceneSetup(scene, {
      duration: 4,
      framed: [[0, -0.45 * boxes, 0]],
      watch: (bodies) => ({ observe: () => MILLIMETRES * drift(scene, bodies), headline: worstSample }),
    });
  },
});

export const door = defineExperiment({
  name: 'door',
  title: 'A slammed door',
  description:
    'A door of 20 kg is slammed against the limit of its hinge, which has no bounce. A solver that sees the limit only ' +
    'once the door is past it overshoots by up to a step’s turn.',
  formula: 'θ = min(ω t, θ₁)',
  parameters: {
    speed: { label: 'Speed', unit: 'rad/s', min: 2, max: 30, step: 1, default: 15 },
    stop: { label: 'Stop', unit: '°', min: 30, max: 120, step: 1, default: 80 },
  },
  quantity: { label: 'Angle', unit: '°' },
  headline: { label: 'Furthest angle', unit: '°', tolerance: 0.05 },
  setup({ speed, stop }) {
    const scene = scenes.slammedDoor(speed, radians(stop));
    return sceneSetup(scene, {
      duration: radians(stop) / speed + 0.4,
      from: [0.6, 1.3, 1],
      watch: ([body]) => ({ observe: () => degrees(scenes.doorAngle(body)), headline: worstSample }),
      exact: (time) => degrees(scenes.doorAngle(scene.posesAt(time)[0])),
    });
  },
});

export const motor = defineExperiment({
  name: 'motor',
  title: 'A motor',
  description: 'A motor on a hinge turns a bar with all its torque until the bar has its speed, and then holds that.',
  formula: 'ω = min(τ t / I, ω₁)',
  parameters: {
    speed: { label: 'Speed', unit: 'rad/s', min: 2, max: 20, step: 1, default: 10 },
    torque: { label: 'Greatest torque', unit: 'N m', min: 2, max: 20, step: 1, default: 8 },
  },
  quantity: { label: 'Speed', unit: 'rad/s' },
  headline: { label: 'Greatest error of speed', unit: 'rad/s', tolerance: 0.01 },
  setup({ speed, torque }) {
    const scene = scenes.motor(speed, torque);
    return sceneSetup(scene, {
      duration: scene.rise + 1,
      watch: ([bar]) => ({
        observe: () => bar.angularVelocity[2],
        headline: (samples) => Math.max(...samples.map(({ error }) => Math.abs(error))),
      }),
      exact: scene.speedAt,
      exactHeadline: 0,
    });
  },
});

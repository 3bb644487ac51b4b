import { ball, BALL_KIND, BALL_RADIUS, ballShape, GRAVITY, inertiaFactor, rolled, slab } from '../apparatus.js';
import { defineExperiment } from '../experiment.js';

/** A run lasts this many times the exact slide, so that a solver that grips late still ends up rolling. */
const SLIDES = 1.25;
/** In seconds, added to that. */
const ROLL_TIME = 1;

export const slide = defineExperiment({
  name: 'slide',
  title: 'Sliding into a roll',
  description:
    'A ball is launched along a floor without enough spin to roll. Friction slows it and spins it up until it does, ' +
    'at a speed that does not depend on the friction. With enough backspin it comes back.',
  formula: 'v = (v₀ + k r ω₀) / (1 + k), reached at t = |v₀ − v| / μ g; 5/7 v₀ for a solid ball without spin',
  parameters: {
    speed: { label: 'Speed', unit: 'm/s', min: 1, max: 15, step: 0.5, default: 7 },
    spin: { label: 'Topspin', unit: 'rad/s', min: -40, max: 40, step: 1, default: 0 },
    friction: { label: 'Friction', unit: '', min: 0.1, max: 1, step: 0.01, default: 0.2 },
    ball: BALL_KIND,
  },
  quantity: { label: 'Speed along the floor', unit: 'm/s' },
  headline: { label: 'Final rolling speed', unit: 'm/s', tolerance: 0.001 },

  setup({ speed, spin, friction, ball: kind }) {
    const shape = ballShape(kind);
    const k = inertiaFactor(kind);
    const rim = spin * BALL_RADIUS;
    const final = (speed + k * rim) / (1 + k);
    const slideTime = Math.abs(speed - final) / (friction * GRAVITY);
    const duration = SLIDES * slideTime + ROLL_TIME;

    // The centre and the rim each go evenly from their own speed to the final one, and then keep it.
    const speedAt = (first: number, time: number): number =>
      time < slideTime ? first + ((final - first) * time) / slideTime : final;
    const travel = (first: number, time: number): number => {
      const sliding = Math.min(time, slideTime);
      return ((first + speedAt(first, sliding)) / 2) * sliding + final * (time - sliding);
    };
    const reach = Math.max(speed, Math.abs(final)) * duration;
    return {
      duration,
      camera: { target: [0, BALL_RADIUS, 0], position: [-1, 1.8, 5], follow: true },
      exact: (time) => speedAt(speed, time),
      markers: (time) => [
        { shape, position: [travel(speed, time), BALL_RADIUS, 0], rotation: rolled(travel(rim, time) / BALL_RADIUS) },
      ],
      build(world) {
        const ground = world.addBody(slab(Math.min(0, final * duration), reach, friction));
        const body = world.addBody(
          ball(shape, {
            position: [0, BALL_RADIUS, 0],
            velocity: [speed, 0, 0],
            angularVelocity: [0, 0, -spin],
            friction,
          }),
        );
        return { bodies: [ground, body], observe: () => body.velocity[0] };
      },
    };
  },
});

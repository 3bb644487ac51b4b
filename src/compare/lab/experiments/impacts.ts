/** Bodies that meet at great speed, or start in one another. */
import { clamp } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import * as scenes from '../../stress-scenes/impacts.js';
import { greatest, topSpeed } from '../../stress-scenes/measures.js';
import { deepestOverlap } from '../../stress-scenes/overlap.js';
import { GRAVITY, MASS } from '../../stress-scenes/scene.js';
import { defineExperiment } from '../experiment.js';
import { markersAt, MILLIMETRES, sceneSetup, sideBySide, worstSample } from '../scene-setup.js';

/** In metres: how far the boards travel in a run. */
const BOARD_TRAVEL = 1.5;

export const struck = defineExperiment({
  name: 'struck',
  title: 'A struck ball and a loose board',
  description:
    'In each of ten lanes a weightless ball strikes another, 30 cm before a loose board 2 cm thick. Nothing bounces. ' +
    'The second ball is still at rest when the step begins in which it reaches the board, so looking ahead is not enough.',
  formula: 'v / 2 after the first impact, and m v / (2 m + M) after the second, with no ball beyond its board',
  parameters: {
    speed: { label: 'Speed', unit: 'm/s', min: 10, max: 300, step: 10, default: 100 },
    mass: { label: 'Mass of a board', unit: 'kg', min: 1, max: 100, step: 1, default: 50 },
  },
  quantity: { label: 'Boards passed', unit: '' },
  headline: { label: 'Boards passed, of ten', unit: '', tolerance: 0.5 },
  setup({ speed, mass }) {
    const { radius, gap, near, spread } = scenes.SHOT;
    const scene = scenes.struckBalls(speed, mass, 0);
    const together = (MASS * speed) / (2 * MASS + mass);
    const crossing = gap / (speed / 2);
    const posesAt = (time: number): { position: vec3.Vec3 }[] =>
      scene.dynamics.map(({ position }, i) => {
        const impact = (-scene.dynamics[i - (i % 3)].position[0] - 2 * radius) / speed;
        const legs = [
          speed * Math.min(time, impact),
          (speed / 2) * clamp(time - impact, 0, crossing),
          together * Math.max(0, time - impact - crossing),
        ];
        // The striker travels all three legs, the ball two, and the board the last.
        return {
          position: vec3.addScaled(
            position,
            vec3.X,
            legs.slice(i % 3).reduce((sum, leg) => sum + leg),
          ),
        };
      });
    return sceneSetup(scene, {
      duration: (near + spread) / speed + crossing + BOARD_TRAVEL / together,
      from: [-0.8, 0.9, 0.3],
      watch: (bodies) => ({ observe: () => scenes.lanesPierced(bodies), headline: worstSample }),
      markers: (time) => markersAt(scene, posesAt(time)),
    });
  },
});

export const onePoint = defineExperiment({
  name: 'one-point',
  title: 'Boxes made at one point',
  description:
    'Boxes are made in one another, as a careless script may make them. Overlap holds no energy, so they should come ' +
    'apart no faster than one box alone would fall.',
  formula: 'v ≤ √(2 g h)',
  parameters: { count: { label: 'Boxes', unit: '', min: 2, max: 300, step: 1, default: 30, whole: true } },
  quantity: { label: 'Speed of the fastest box', unit: 'm/s' },
  headline: { label: 'Top speed', unit: 'm/s', tolerance: 0.5 },
  setup({ count }) {
    const scene = scenes.boxesAtOnePoint(count);
    const [alone] = markersAt(scene);
    const landing = Math.sqrt((2 * scenes.HEAP_DROP) / GRAVITY);
    const fallen = (time: number): number => Math.min((GRAVITY * time * time) / 2, scenes.HEAP_DROP);
    return sceneSetup(scene, {
      duration: 3,
      ...sideBySide([0, 2, 0], [7, 2, 7]),
      watch: (bodies) => ({ observe: () => topSpeed(bodies), headline: worstSample }),
      markers: (time) => [{ ...alone, position: vec3.addScaled(alone.position, vec3.Y, -fallen(time)) }],
      exact: (time) => (time < landing ? GRAVITY * time : 0),
      exactHeadline: GRAVITY * landing,
    });
  },
});

export const crash = defineExperiment({
  name: 'crash',
  title: 'Boxes thrown together',
  description:
    'A cloud of weightless 1 m boxes is thrown at its own middle. Each moves a good part of its length in a step, and ' +
    'is knocked into others that it was not heading for.',
  formula: 'gap ≥ 0 between any two bodies',
  parameters: {
    count: { label: 'Boxes', unit: '', min: 8, max: 500, step: 1, default: 64, whole: true },
    speed: { label: 'Speed', unit: 'm/s', min: 5, max: 100, step: 5, default: 100 },
  },
  quantity: { label: 'Deepest overlap', unit: 'mm' },
  headline: { label: 'Deepest overlap at any time', unit: 'mm', tolerance: 10 },
  setup({ count, speed }) {
    const scene = scenes.crash(count, speed);
    const reach = greatest(scene.dynamics.map(({ position }) => vec3.length(position)));
    return sceneSetup(scene, {
      duration: (6 * reach) / speed,
      ...sideBySide(vec3.ZERO, [reach, reach, reach]),
      watch: (bodies) => ({ observe: () => MILLIMETRES * deepestOverlap(scene, bodies), headline: worstSample }),
    });
  },
});

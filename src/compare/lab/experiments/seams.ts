import type { BodyOptions } from '../../../physics/world.js';
import { ball, BALL_RADIUS, ballShape, rolled } from '../apparatus.js';
import { defineExperiment } from '../experiment.js';

/** In seconds. */
const DURATION = 2;
/** In metres. No multiple of a step's travel, so that the ball does not land on each seam. */
const START = 0.13;
/** In metres. */
const FLOOR = { halfWidth: 1.5, halfThickness: 0.25, runOff: 3 };
const FRICTION = 0.8;
const MILLIMETRES = 1000;

function boxFloor(count: number, length: number): BodyOptions[] {
  return Array.from({ length: count }, (_, i) => ({
    name: `tile ${i + 1}`,
    shape: { type: 'box', halfExtents: [length / 2, FLOOR.halfThickness, FLOOR.halfWidth] },
    position: [i * length, -FLOOR.halfThickness, 0],
  }));
}

/** One mesh with two triangles to a tile, so the ball crosses each diagonal too. */
function meshFloor(count: number, length: number): BodyOptions[] {
  const edges = Array.from({ length: count + 1 }, (_, i) => (i - 0.5) * length);
  const positions = edges.flatMap((x) => [x, 0, -FLOOR.halfWidth, x, 0, FLOOR.halfWidth]);
  const indices = edges.slice(1).flatMap((_, i) => [0, 1, 2, 2, 1, 3].map((corner) => 2 * i + corner));
  return [{ name: 'floor', shape: { type: 'mesh', positions, indices } }];
}

export const seams = defineExperiment({
  name: 'seams',
  title: 'Rolling over seams',
  description:
    'A ball rolls along a flat floor made of separate boxes, or of triangles. It should not notice the joins, but a ' +
    'solver that sees the edge of the next tile as an obstacle kicks it into the air.',
  formula: 'y = r, x = v t',
  parameters: {
    speed: { label: 'Speed', unit: 'm/s', min: 1, max: 40, step: 1, default: 15 },
    tile: { label: 'Tile length', unit: 'm', min: 0.5, max: 4, step: 0.25, default: 1 },
    floor: { label: 'Floor', choices: ['boxes', 'triangles'], default: 'boxes' },
  },
  quantity: { label: 'Height above the floor', unit: 'mm' },
  headline: { label: 'Largest hop or dip', unit: 'mm', tolerance: 1 },

  setup({ speed, tile, floor }) {
    const shape = ballShape();
    const count = Math.ceil((speed * DURATION + FLOOR.runOff) / tile) + 1;
    const spin = speed / BALL_RADIUS;
    return {
      duration: DURATION,
      camera: { target: [START, BALL_RADIUS, 0], position: [-1.5, 1.3, 4], follow: true },
      exact: () => 0,
      markers: (time) => [{ shape, position: [START + speed * time, BALL_RADIUS, 0], rotation: rolled(spin * time) }],
      build(world) {
        const tiles = (floor === 'boxes' ? boxFloor : meshFloor)(count, tile).map((options) =>
          world.addBody({ ...options, motion: 'static', friction: FRICTION }),
        );
        const body = world.addBody(
          ball(shape, {
            position: [START, BALL_RADIUS, 0],
            velocity: [speed, 0, 0],
            angularVelocity: [0, 0, -spin],
            friction: FRICTION,
          }),
        );
        return {
          bodies: [...tiles, body],
          observe: () => MILLIMETRES * (body.position[1] - BALL_RADIUS),
          headline: (samples) => Math.max(...samples.map(({ error }) => Math.abs(error))),
        };
      },
    };
  },
});

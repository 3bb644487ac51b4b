/** Fields of static boxes, for a ball to roll through and for rays. */
import { Random } from '../../core/math/random.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { BoxShape, SphereShape } from '../../physics/shape.js';
import { box, cube, floor, sceneOf, times } from './scene.js';
import type { Scene, SceneBody } from './scene.js';

/** In metres. With the sizes below it leaves the ball a lane along z = 0, with boxes as near as 5 cm. */
const PITCH = 2.6;
const JITTER = 0.2;
const MAX_HALF_EXTENT = 0.43;
/** In metres and m/s. */
export const ROLL = { radius: 0.3, speed: 3, length: 150 };

export interface Level extends Scene {
  readonly statics: readonly SceneBody<BoxShape>[];
  readonly halfWidth: number;
}

/** A ball on the plane y = 0 that rolls along +X without slipping. */
export function rollingBall(radius: number, x: number, speed: number): SceneBody<SphereShape> {
  return {
    shape: { type: 'sphere', radius },
    position: [x, radius, 0],
    velocity: [speed, 0, 0],
    angularVelocity: [0, 0, -speed / radius],
  };
}

/** `count` includes the floor. A larger level is wider and no more crowded. */
export function level(count: number): Level {
  const random = new Random(2);
  const side = 2 * Math.ceil(Math.sqrt(count) / 2);
  const halfWidth = (side * PITCH) / 2;
  const place = (cell: number): number => (cell + 0.5) * PITCH - halfWidth + random.range(-JITTER, JITTER);
  const half = (): number => random.range(MAX_HALF_EXTENT / 2, MAX_HALF_EXTENT);
  const boxes = times(count - 1, (i) =>
    box(
      [half(), half(), half()],
      [place(i % side), random.range(0.2, 1), place(Math.floor(i / side))],
      random.rotation(),
    ),
  );
  const statics = [floor(Math.max(halfWidth, ROLL.length)), ...boxes];
  return { ...sceneOf([rollingBall(ROLL.radius, -ROLL.length / 2, ROLL.speed)]), statics, halfWidth };
}

/** A square of flush cubes whose top is y = 0, and points of that plane where two of them meet. */
export function flushTiles(side: number, size: number): { scene: Scene; seams: Vec3[] } {
  const shape = cube(size);
  const statics = times(side * side, (i): SceneBody => {
    return { shape, position: [(i % side) * size, -size / 2, Math.floor(i / side) * size] };
  });
  const seams = times((side - 1) * (side - 1), (i): Vec3[] => {
    const [column, row] = [i % (side - 1), Math.floor(i / (side - 1))];
    return [
      [(column + 0.5) * size, 0, row * size],
      [column * size, 0, (row + 0.5) * size],
    ];
  });
  return { scene: sceneOf([], { statics }), seams: seams.flat() };
}

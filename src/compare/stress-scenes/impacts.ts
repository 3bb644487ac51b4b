/** Bodies that meet at great speed, or start in one another. */
import { Random } from '../../core/math/random.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Pose } from '../../physics/world.js';
import { box, cube, floor, sceneOf, times } from './scene.js';
import type { Scene, SceneBody } from './scene.js';

/** In metres. The strikers start `near` to `near + spread` from their balls, to meet them at every moment of a step. */
export const SHOT = { radius: 0.1, halfBoard: [0.01, 0.4, 0.4], gap: 0.3, pitch: 1, near: 2, spread: 5 / 3 } as const;
export const LANES = 10;

/** In each lane, and in this order: a weightless ball flies along X, at a ball at rest, with a loose board behind it. */
export function struckBalls(speed: number, boardMass: number, restitution: number): Scene {
  const { radius, halfBoard, gap, pitch, near, spread } = SHOT;
  const shape = { type: 'sphere', radius } as const;
  const lanes = times(LANES, (lane): SceneBody[] => {
    const z = (lane - (LANES - 1) / 2) * pitch;
    return [
      { shape, position: [-near - (spread * lane) / LANES, 0, z], velocity: [speed, 0, 0] },
      { shape, position: [0, 0, z] },
      { ...box(halfBoard, [radius + gap + halfBoard[0], 0, z]), mass: boardMass },
    ];
  });
  return sceneOf(lanes.flat(), { gravity: 0, restitution });
}

/** In how many lanes of `struckBalls` a ball is beyond its board. */
export function lanesPierced(poses: readonly Pose[]): number {
  return times(LANES, (lane) => poses.slice(3 * lane, 3 * lane + 3).map(({ position }) => position[0])).filter(
    ([striker, ball, board]) => !(Math.max(striker, ball) < board),
  ).length;
}

/** In metres: how far the boxes of `boxesAtOnePoint` are above the floor. */
export const HEAP_DROP = 2.5;

export function boxesAtOnePoint(count: number): Scene {
  const body: SceneBody = { shape: cube(1), position: [0, HEAP_DROP + 0.5, 0] };
  return sceneOf(
    times(count, () => body),
    { statics: [floor(60)] },
  );
}

/** A cloud of weightless 1 m boxes, 3 m apart, each thrown at its middle. */
export function crash(count: number, speed = 100): Scene {
  const [random, shape] = [new Random(1), cube(1)];
  let side = 1;
  while (side * side * side < count) side++;
  const boxes = times(count, (i): SceneBody => {
    const cell: Vec3 = [i % side, Math.floor(i / side) % side, Math.floor(i / (side * side))];
    const position = vec3.addScaled(vec3.addScaled(random.inCube(0.5), cell, 3), [1, 1, 1], -1.5 * (side - 1));
    return { shape, position, rotation: random.rotation(), velocity: vec3.scale(vec3.normalize(position), -speed) };
  });
  return sceneOf(boxes, { gravity: 0 });
}

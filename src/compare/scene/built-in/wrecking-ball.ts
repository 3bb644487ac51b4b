import * as quat from '../../../core/math/quat.js';
import { TAU } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { ball, box, COLORS, gradient, SceneBuilder } from './scene-builder.js';
import type { BuiltInScene } from './scene-builder.js';

const TOWER = { x: 2, radius: 1.6, courses: 18, bricks: 12 } as const;
const BRICK: Vec3 = [0.7, 0.4, 0.36];
const CHAIN = { top: [-0.8, 10, 0], links: 10, pitch: 0.68, lift: 1.15 } as const;
const BALL_RADIUS = 0.9;

function tower(scene: SceneBuilder): void {
  const { x, radius, courses, bricks } = TOWER;
  for (let course = 0; course < courses; course++) {
    // Every other brick is left out of the last course, for battlements.
    for (let i = 0; i < bricks; i += course === courses - 1 ? 2 : 1) {
      const rotation = quat.fromAxisAngle(vec3.Y, (TAU * (i + course / 2)) / bricks);
      const position = vec3.add([x, (course + 0.5) * BRICK[1], 0], quat.rotate(rotation, [0, 0, radius]));
      const brick = box(BRICK, gradient(course / (courses - 1)));
      scene.add(`Brick ${course + 1}.${i + 1}`, position, [brick], { rotation, mass: 10, friction: 0.6 });
    }
  }
}

function crane(scene: SceneBuilder): void {
  const { top, links, pitch, lift } = CHAIN;
  const [x, y] = top;
  let above = scene.fix('Crane', [
    box([0.4, y, 0.4], COLORS.frame, [x, y / 2, -4.5]),
    box([0.4, 0.4, 5.2], COLORS.frame, [x, y + 0.2, -2.1]),
    box([1.6, 0.5, 1.6], COLORS.frame, [x, 0.25, -4.5]),
  ]);
  const rotation = quat.fromAxisAngle(vec3.Z, -lift);
  const along = (distance: number): Vec3 => vec3.add(top, quat.rotate(rotation, [0, -distance, 0]));
  const link = { shape: { type: 'capsule', radius: 0.09, halfHeight: 0.25 }, color: COLORS.steel } as const;
  for (let i = 0; i <= links; i++) {
    const body =
      i < links
        ? scene.add(`Link ${i + 1}`, along((i + 0.5) * pitch), [link], { rotation, mass: 30 })
        : scene.add('Wrecking ball', along(i * pitch + BALL_RADIUS), [ball(BALL_RADIUS, COLORS.iron)], { mass: 1200 });
    scene.join(body, above, { name: `Shackle ${i + 1}`, type: 'ball', anchor: along(i * pitch) });
    above = body;
  }
}

export const WRECKING_BALL: BuiltInScene = {
  name: 'wrecking-ball',
  title: 'Wrecking ball',
  about: 'A ball 40 times the weight of a link swings into a tower of 210 bricks. Watch the chain for stretch.',
  seconds: 8,
  view: { yaw: -0.2, pitch: 0.22 },
  build() {
    const scene = new SceneBuilder();
    scene.floor();
    crane(scene);
    tower(scene);
    scene.fix('Barrier', [box([0.3, 0.7, 7], COLORS.frame, [8, 0.35, 0])]);
    return scene.finish();
  },
};

import * as quat from '../../../core/math/quat.js';
import { TAU } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import { box, gradient, SceneBuilder } from './scene-builder.js';
import type { BuiltInScene } from './scene-builder.js';

const COUNT = 120;
/** In metres: from one domino to the next, from one turn to the next, and from the middle to the first. */
const [SPACING, PITCH, START] = [0.52, 1.3, 1.5];
/** In rad/s, of the first. */
const PUSH = 3;

export const DOMINO_SPIRAL: BuiltInScene = {
  name: 'domino-spiral',
  title: 'Domino spiral',
  about: 'A wave runs through 120 dominoes. A small difference at each blow adds up, and one solver draws ahead.',
  seconds: 18,
  view: { yaw: 0.5, pitch: 0.72 },
  build() {
    const scene = new SceneBuilder();
    scene.floor();
    for (let [i, angle] = [0, 0]; i < COUNT; i++) {
      const radius = START + (PITCH * angle) / TAU;
      const rotation = quat.fromAxisAngle(vec3.Y, angle);
      const push = i === 0 && {
        velocity: quat.rotate(rotation, [PUSH / 2, 0, 0]),
        angularVelocity: quat.rotate(rotation, [0, 0, -PUSH]),
      };
      const domino = box([0.13, 1, 0.55], gradient(i / (COUNT - 1)));
      const options = { rotation, mass: 2, friction: 0.35, ...push };
      scene.add(`Domino ${i + 1}`, quat.rotate(rotation, [0, 0.5, radius]), [domino], options);
      angle += SPACING / radius;
    }
    return scene.finish();
  },
};

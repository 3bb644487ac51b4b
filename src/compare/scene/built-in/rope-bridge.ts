import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { ball, box, COLORS, gradient, plank, roller, SceneBuilder } from './scene-builder.js';
import type { BuiltInScene } from './scene-builder.js';

/** In metres. */
const [HALF_SPAN, HEIGHT, SAG, WIDTH] = [5, 3.6, 0.7, 2.4];
const PLANKS = 20;

/** Where two planks meet, on a parabola. */
function seam(i: number): Vec3 {
  const across = (2 * i) / PLANKS - 1;
  return [HALF_SPAN * across, HEIGHT - SAG * (1 - across * across), 0];
}

function bridge(scene: SceneBuilder): void {
  const [left, right] = [-1, 1].map((side) => {
    const [near, far] = [side * HALF_SPAN, side * (HALF_SPAN + 3)];
    return scene.fix(side < 0 ? 'Left pier' : 'Right pier', [
      box([3, HEIGHT - 0.1, WIDTH], COLORS.frame, [(near + far) / 2, (HEIGHT - 0.1) / 2, 0]),
      plank([near, HEIGHT + 0.06, 0], [far, HEIGHT + 1.3, 0], WIDTH, COLORS.steel, 0.16),
      box([0.2, 1.2, WIDTH], COLORS.frame, [far - side * 0.1, HEIGHT + 0.5, 0]),
    ]);
  });
  let last = left;
  for (let i = 0; i <= PLANKS; i++) {
    let next = right;
    if (i < PLANKS) {
      const [from, to] = [seam(i), seam(i + 1)];
      const color = gradient(i / (PLANKS - 1));
      const kerbs = [-1, 1].map((side) => box([0.3, 0.3, 0.1], COLORS.white, [0, 0.2, (side * (WIDTH - 0.1)) / 2]));
      const parts = [box([0.46, 0.1, WIDTH], color), ...kerbs];
      const rotation = quat.between(vec3.X, vec3.normalize(vec3.sub(to, from)));
      next = scene.add(`Plank ${i + 1}`, vec3.lerp(from, to, 0.5), parts, { rotation, mass: 10, linearDamping: 0.2 });
    }
    const [a, b] = i < PLANKS ? [next, last] : [last, next];
    scene.join(a, b, { name: `Hinge ${i + 1}`, type: 'hinge', anchor: seam(i), axis: vec3.Z });
    last = next;
  }
}

export const ROPE_BRIDGE: BuiltInScene = {
  name: 'rope-bridge',
  title: 'Rope bridge',
  about: 'A boulder 50 times the weight of a plank and two barrels meet a stack of crates on a hanging bridge.',
  seconds: 10,
  view: { yaw: 0.42, pitch: 0.3 },
  build() {
    const scene = new SceneBuilder();
    scene.floor();
    bridge(scene);
    for (let row = 0, count = 0; row < 4; row++) {
      for (let i = 0; i < 4 - row; i++) {
        const position: Vec3 = [0, HEIGHT - SAG + 0.32 + 0.5 * row, 0.52 * (i - (3 - row) / 2)];
        scene.add(`Crate ${++count}`, position, [box([0.5, 0.5, 0.5], COLORS.white)], { mass: 3 });
      }
    }
    const rolling = { friction: 0.7, angularDamping: 0.3 };
    scene.add('Boulder', [-7.3, HEIGHT + 1.9, 0], [ball(0.8, COLORS.iron)], { ...rolling, mass: 500 });
    [COLORS.red, COLORS.blue].forEach((color, i) => {
      const position: Vec3 = [6.5 + i, HEIGHT + 1.13 + 0.42 * i, i ? 0.45 : -0.45];
      scene.add(`Barrel ${i + 1}`, position, [roller(0.4, 1, color)], { ...rolling, mass: 40 });
    });
    return scene.finish();
  },
};

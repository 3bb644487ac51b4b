/** A machine in three storeys. Nothing drives it: each stage is at rest until the one before strikes it. */
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import { ball, box, COLORS, gradient, plank, roller, SceneBuilder } from './scene-builder.js';
import type { BuiltInScene, Part } from './scene-builder.js';

/** In metres. */
const [SHELF, TRACK_WIDTH, BACK] = [6, 0.9, -0.75];

/** A plank with a kerb on each side. */
function chute(from: Vec3, to: Vec3): Part[] {
  const kerb = (z: number): Part =>
    plank(vec3.add(from, [0, 0.1, z]), vec3.add(to, [0, 0.1, z]), 0.06, COLORS.steel, 0.22);
  return [plank(from, to, TRACK_WIDTH, COLORS.frame), kerb(0.48), kerb(-0.48)];
}

/** A post behind the machine, with an arm that reaches under it. */
function post(x: number, height: number): Part[] {
  return [
    box([0.16, height, 0.16], COLORS.frame, [x, height / 2, BACK]),
    box([0.16, 0.12, 1.1], COLORS.frame, [x, height - 0.06, BACK + 0.63]),
  ];
}

/** A marble rolls into a row of dominoes, and the last of them pushes a heavy ball off the shelf. */
function topStorey(scene: SceneBuilder): void {
  scene.fix('Top ramp', [...chute([-7.6, SHELF + 0.9, 0], [-4.6, SHELF, 0]), ...post(-7.2, SHELF + 0.64)]);
  const shelf = plank([-4.6, SHELF, 0], [2.5, SHELF, 0], TRACK_WIDTH, COLORS.frame);
  scene.fix('Shelf', [shelf, ...post(-1.9, SHELF - 0.12), ...post(2.2, SHELF - 0.12)]);
  scene.add('Marble', [-7.3, SHELF + 1.13, 0], [ball(0.3, COLORS.green)], { mass: 2 });
  const count = 13;
  for (let i = 0; i < count; i++) {
    const domino = box([0.11, 0.8, 0.5], gradient(i / (count - 1)));
    scene.add(`Domino ${i + 1}`, [-3.9 + 0.46 * i, SHELF + 0.4, 0], [domino], { mass: 2, friction: 0.4 });
  }
  scene.add('Heavy ball', [2.35, SHELF + 0.3, 0], [ball(0.3, COLORS.red)], { mass: 5 });
}

/** The ball rolls back under three flaps, and tips a hammer that stands on its pivot. */
function middleStorey(scene: SceneBuilder): void {
  const heightAt = (x: number): number => 3.7 + 0.16 * (x + 3);
  scene.fix('Return ramp', [
    ...chute([4.6, heightAt(4.6), 0], [-3, heightAt(-3), 0]),
    box([0.12, 1, 1.02], COLORS.frame, [4.66, heightAt(4.6) + 0.38, 0]),
    ...post(4.3, heightAt(4.3) - 0.14),
    // The hammer passes between these two, and the ball does not.
    ...[-0.3, 0.3].map((z) => box([0.1, 0.7, 0.24], COLORS.steel, [-3.05, 3.93, z])),
  ]);
  [1.2, 0, -1.2].forEach((x, i) => {
    const [anchor, length] = [[x, SHELF - 0.2, 0] as const, SHELF - 0.5 - heightAt(x)];
    const parts = [
      box([0.04, length, 0.06], COLORS.steel, [0, -length / 2, 0]),
      roller(0.2, 0.5, COLORS.pink, [0, 0.1 - length, 0]),
    ];
    const flap = scene.add(`Flap ${i + 1}`, anchor, parts, { mass: 0.15, angularDamping: 0.8 });
    scene.join(flap, null, { name: `Hinge of flap ${i + 1}`, type: 'hinge', anchor, axis: vec3.Z });
  });

  const pivot: Vec3 = [-3.2, 2.2, 0];
  scene.fix('Hammer post', [
    box([0.2, 2.35, 0.2], COLORS.frame, [pivot[0], 1.175, BACK]),
    roller(0.09, 0.55, COLORS.steel, [pivot[0], pivot[1], -0.4]),
  ]);
  const parts = [
    roller(0.16, 0.2, COLORS.violet),
    box([0.08, 1.7, 0.08], COLORS.white, [0, 0.85, 0]),
    box([0.7, 0.36, 0.3], COLORS.violet, [0.03, 1.76, 0]),
  ];
  const hammer = scene.add('Hammer', pivot, parts, { mass: 12, angularDamping: 0.15 });
  scene.join(hammer, null, { name: 'Hammer pivot', type: 'hinge', anchor: pivot, axis: vec3.Z, friction: 4 });
}

/** The hammer sends a cart into slabs that grow, and the last of them treads on the pedal that raises the flag. */
function groundFloor(scene: SceneBuilder): void {
  const at: Vec3 = [-2.3, 0.42, 0];
  const body = [box([1, 0.3, 0.5], COLORS.blue), box([0.24, 0.4, 0.5], COLORS.white, [0.45, 0.35, 0])];
  const cart = scene.add('Cart', at, body, { mass: 5 });
  [-0.32, 0.32].forEach((x, axle) =>
    [-0.34, 0.34].forEach((z, side) => {
      const [anchor, number] = [[at[0] + x, 0.24, z] as const, 2 * axle + side + 1];
      const wheel = scene.add(`Wheel ${number}`, anchor, [roller(0.24, 0.12, COLORS.iron)], { mass: 0.6 });
      scene.join(wheel, cart, { name: `Axle ${number}`, type: 'hinge', anchor, axis: vec3.Z, friction: 0.02 });
    }),
  );

  const count = 6;
  let [x, height] = [0.6, 1.1];
  for (let i = 0; i < count; i++) {
    const slab = box([0.12 * height, height, 0.42 * height], gradient(1 - i / (count - 1)));
    scene.add(`Slab ${i + 1}`, [x, height / 2, 0], [slab], { density: 120, friction: 0.4 });
    [x, height] = [x + 0.58 * height, 1.2 * height];
  }

  scene.fix('End stop', [box([0.2, 0.4, 2.4], COLORS.frame, [x + 1.8, 0.2, 0])]);
  const anchor: Vec3 = [x - 0.3, 0.16, 0];
  const parts = [
    roller(0.08, 2.2, COLORS.steel, [0, 0, -0.5]),
    box([0.08, 1.1, 0.9], COLORS.red, [0, 0.55, 0]),
    box([4.4, 0.08, 0.08], COLORS.white, [-2.2, 0, -1.5]),
    box([0.95, 1.4, 0.03], COLORS.green, [-3.9, 0.74, -1.5]),
  ];
  // Weighted at the pedal, so that it rests either way up.
  const flag = scene.add('Flag', anchor, parts, { mass: 8, centerOfMass: [-0.2, 0.3, -0.3], inertia: [6, 8, 8] });
  scene.join(flag, null, { name: 'Flag hinge', type: 'hinge', anchor, axis: vec3.Z, limits: [-Math.PI / 2, 0] });
}

export const CHAIN_REACTION: BuiltInScene = {
  name: 'chain-reaction',
  title: 'Chain reaction',
  about: 'A marble, dominoes, a hammer, a cart and six slabs, all to raise a flag. Does it go up on both solvers?',
  seconds: 17,
  view: { yaw: -0.2, pitch: 0.24 },
  build() {
    const scene = new SceneBuilder();
    scene.floor();
    for (const storey of [topStorey, middleStorey, groundFloor]) storey(scene);
    return scene.finish();
  },
};

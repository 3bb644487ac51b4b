/** What our solver must do with contacts at 60 Hz. Nothing may sleep, unless falling asleep is what is measured. */
import { Random } from '../../core/math/random.js';
import { boxesAtOnePoint, LANES, lanesPierced, struckBalls } from './impacts.js';
import { flushTiles } from './level.js';
import { drift, greatest, topSpeed, total } from './measures.js';
import { deepestOverlap, escapes, sinkings } from './overlap.js';
import { noisyCoins, slantedDrums } from './piles.js';
import { STEP } from './scene.js';
import type { Scene } from './scene.js';
import { requirement, worstOver } from './stress-test.js';
import type { StressTest } from './stress-test.js';
import { arch, cardHouse, columns, heavyOnLight, jenga, pyramids } from './structures.js';

const MILLIMETRES = 1000;
/** A large structure is read once in so many steps, as reading costs more than stepping. */
const READING_STEPS = 6;

/** The furthest that any body strays in `seconds`. */
function stands(
  name: string,
  label: string,
  limit: number,
  seconds: number,
  build: () => Scene,
  uneven = false,
): StressTest {
  return {
    requirements: [requirement(name, `${label}: drift in ${seconds} s`, limit, 'mm')],
    async measure(stage) {
      const [scene, random] = [build(), new Random(1)];
      const { world, bodies } = await stage(scene);
      let furthest = 0;
      while (world.time < seconds) {
        for (let i = 0; i < READING_STEPS; i++) world.step(uneven ? random.range(0.007, 0.033) : STEP);
        furthest = Math.max(furthest, drift(scene, bodies));
      }
      return [MILLIMETRES * furthest];
    },
  };
}

/** Likewise until all are asleep. One that takes twice the time allowed is given up, and scores Infinity. */
function sleeps(name: string, label: string, limit: number, seconds: number, build: () => Scene): StressTest {
  return {
    requirements: [
      requirement(name, `${label}: drift`, limit, 'mm'),
      requirement(`${name}-sleep`, `${label}: asleep after`, seconds, 's'),
    ],
    async measure(stage) {
      const scene = build();
      const { world, bodies } = await stage(scene, { canSleep: true });
      const asleep = (): boolean => bodies.every(({ sleeping }) => sleeping);
      let furthest = 0;
      while (world.time < 2 * seconds && !asleep()) {
        for (let i = 0; i < READING_STEPS; i++) world.step(STEP);
        furthest = Math.max(furthest, drift(scene, bodies));
      }
      return [MILLIMETRES * furthest, asleep() ? world.time : Infinity];
    },
  };
}

/** The mass of the board in kg, and the restitution. */
const SHOTS = [1, 20].flatMap((mass) => [0, 0.5, 1].map((restitution) => [mass, restitution]));

const struck: StressTest = {
  requirements: [
    requirement('struck', 'Balls struck at 100 m/s that pass a loose board', 0, `of ${SHOTS.length * LANES}`),
  ],
  async measure(stage) {
    const pierced: number[] = [];
    for (const [mass, restitution] of SHOTS) {
      const staged = await stage(struckBalls(100, mass, restitution));
      pierced.push(worstOver(staged, 0.25, () => lanesPierced(staged.bodies)));
    }
    return [total(pierced)];
  },
};

const onePoint: StressTest = {
  requirements: [
    requirement('one-point', '300 boxes made at one point: top speed', 25, 'm/s'),
    requirement('one-point-overlap', '300 boxes made at one point: overlap after 6 s', 20, 'mm'),
  ],
  async measure(stage) {
    const scene = boxesAtOnePoint(300);
    const staged = await stage(scene);
    const speed = worstOver(staged, 6, () => topSpeed(staged.bodies));
    return [speed, MILLIMETRES * deepestOverlap(scene, staged.bodies)];
  },
};

const drums: StressTest = {
  requirements: [
    requirement('drum-speed', 'Drums modelled at a slant: speed after 2 s', 1, 'mm/s'),
    requirement('drum-depth', 'Drums modelled at a slant: depth in the ground', 1, 'mm'),
  ],
  async measure(stage) {
    const pile = slantedDrums(16);
    const staged = await stage(pile);
    worstOver(staged, 2, () => 0);
    const speed = worstOver(staged, 1, () => topSpeed(staged.bodies));
    return [MILLIMETRES * speed, MILLIMETRES * greatest(sinkings(pile, staged.bodies).map(Math.abs))];
  },
};

const coins: StressTest = {
  requirements: [requirement('coins', 'Coins with 1 µm of noise that fall through a mesh', 0, 'of 16')],
  async measure(stage) {
    const pile = noisyCoins(16);
    const staged = await stage(pile);
    worstOver(staged, 2, () => 0);
    return [escapes(pile, staged.bodies)];
  },
};

const seamRays: StressTest = {
  requirements: [requirement('seam-rays', 'Rays that miss, down the seams of flush 0.7 m boxes', 0, 'of 722')],
  async measure(stage) {
    const { scene, seams } = flushTiles(20, 0.7);
    const { world } = await stage(scene);
    return [seams.filter(([x, , z]) => !world.raycast([x, 1, z], [0, -1, 0], 1.001)).length];
  },
};

export const CONTACT_TESTS: readonly StressTest[] = [
  stands('pyramid-15', 'Pyramid, 15 rows of 20 cm', 5, 10, () => pyramids(15, 0.2)),
  stands('pyramid-20', 'Pyramid, 20 rows of 1 m', 20, 15, () => pyramids(20, 1)),
  stands('pyramid-uneven', 'The same in steps of 7 to 33 ms', 20, 15, () => pyramids(20, 1), true),
  sleeps('pyramid-40', 'Pyramid, 40 rows of 1 m', 60, 8, () => pyramids(40, 1)),
  stands('pyramid-tiny', 'Pyramid, 10 rows of 1 cm', 1, 10, () => pyramids(10, 0.01)),
  sleeps('columns', '200 columns of ten 0.5 m cubes', 20, 4, () => columns(200, 10)),
  stands('jenga', 'Jenga tower of 54 blocks', 5, 60, jenga),
  stands('cards', 'Card house of five storeys', 5, 10, cardHouse),
  stands('arch', 'Arch of 15 stones', 5, 10, arch),
  stands('column-20', 'Column of 20', 5, 10, () => columns(1, 20)),
  stands('heavy', '10,000 kg on 1 kg', 5, 10, heavyOnLight),
  struck,
  onePoint,
  drums,
  coins,
  seamRays,
];

/** Structures that are built at rest and in balance, so that nothing in them should move. */
import { cos, sin } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import { Random } from '../../core/math/random.js';
import { radians } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { box, cube, floor, sceneOf, times } from './scene.js';
import type { Scene, SceneBody } from './scene.js';

/** Of card and of stone. */
const ROUGH = 0.7;

/** On a floor that reaches `margin` beyond the furthest body. */
function standing(dynamics: readonly SceneBody[], margin: number, rest: Partial<Scene> = {}): Scene {
  const reach = dynamics.reduce((most, { position: [x, , z] }) => Math.max(most, Math.abs(x), Math.abs(z)), 0);
  return sceneOf(dynamics, { statics: [floor(reach + margin, margin / 2)], ...rest });
}

/** The middle of a cell, in a square of `count` cells about the origin. */
function plot(index: number, count: number, pitch: number): Vec3 {
  const side = Math.ceil(Math.sqrt(count));
  return [pitch * ((index % side) - (side - 1) / 2), 0, pitch * (Math.floor(index / side) - (side - 1) / 2)];
}

/** `count` pyramids of cubes, each one cube deep, with the cubes of a row flush. */
export function pyramids(rows: number, size: number, count = 1): Scene {
  const shape = cube(size);
  const one = (z: number): SceneBody[] =>
    times(rows, (row) =>
      times(rows - row, (i): SceneBody => {
        return { shape, position: vec3.scale([i - (rows - row - 1) / 2, row + 0.5, z], size) };
      }),
    ).flat();
  return standing(times(count, (i) => one(3 * (i - (count - 1) / 2))).flat(), (rows * size) / 4);
}

/** Columns of cubes, each cube set off from the axis by up to `offset` along X and Z. */
export function columns(count: number, height: number, size = 0.5, offset = 0.01): Scene {
  const [random, shape] = [new Random(1), cube(size)];
  const column = (foot: Vec3): SceneBody[] =>
    times(height, (level) => {
      const [x, , z] = random.inCube(offset);
      return { shape, position: vec3.add(foot, [x, (level + 0.5) * size, z]) };
    });
  return standing(times(count, (i) => column(plot(i, count, size + 1))).flat(), 3);
}

/** Layers of three blocks, 1.5 m long, laid crosswise. */
export function jenga(layers = 18): Scene {
  const [length, width, height] = [1.5, 0.5, 0.3];
  const blocks = times(3 * layers, (i) => {
    const layer = Math.floor(i / 3);
    const [y, side] = [(layer + 0.5) * height, ((i % 3) - 1) * width];
    return layer % 2 === 0
      ? box([width / 2, height / 2, length / 2], [side, y, 0])
      : box([length / 2, height / 2, width / 2], [0, y, side]);
  });
  return standing(blocks, 2);
}

/** In metres and radians. A foot slips only if tan(lean) exceeds the friction. */
const CARD = { length: 0.6, width: 0.4, thickness: 0.01, lean: radians(25), pitch: 0.56, gap: 0.002 };

/** Pairs of cards that lean edge on edge, with a flat card from the ridge of each pair to the next. */
export function cardHouse(storeys = 5): Scene {
  const { length, width, thickness, lean, pitch, gap } = CARD;
  const spread = (length * sin(lean) + thickness * cos(lean)) / 2;
  const rise = length * cos(lean) + thickness * sin(lean);
  const cards = times(storeys, (storey) => {
    const [pairs, base] = [storeys - storey, storey * (rise + thickness)];
    const ridge = (i: number): number => (i - (pairs - 1) / 2) * pitch;
    const leaning = times(2 * pairs, (i) => {
      const side = i % 2 === 0 ? -1 : 1;
      const position: Vec3 = [ridge(i >> 1) + side * spread, base + rise / 2, 0];
      return box([thickness / 2, length / 2, width / 2], position, quat.fromAxisAngle(vec3.Z, side * lean));
    });
    const flat = times(pairs - 1, (i) =>
      box([(pitch - gap) / 2, thickness / 2, width / 2], [ridge(i + 0.5), base + rise + thickness / 2, 0]),
    );
    return [...leaning, ...flat];
  });
  return standing(cards.flat(), 1, { friction: ROUGH });
}

/** Half a circle of wedges with no mortar, the keystone last. It stands if it is thicker than 0.11 of its radius. */
export function arch(stones = 15, radius = 2.5, thickness = 0.5): Scene {
  const half = Math.PI / stones / 2;
  const points = [-half, half].flatMap((angle) =>
    [radius - thickness / 2, radius + thickness / 2].flatMap((r) =>
      [-thickness, thickness].flatMap((z) => [r * cos(angle) - radius, r * sin(angle), z]),
    ),
  );
  const shape = { type: 'hull', points } as const;
  const wedges = times(stones, (i): SceneBody => {
    const rotation = quat.fromAxisAngle(vec3.Z, (2 * i + 1) * half);
    return { shape, position: quat.rotate(rotation, [radius, 0, 0]), rotation };
  });
  const footFirst = wedges.toSorted((a, b) => a.position[1] - b.position[1]);
  return standing(footFirst, 1.5, { friction: ROUGH });
}

/** A cube of `mass` on one of 1 kg, a little off its middle. */
export function heavyOnLight(mass = 10_000): Scene {
  const shape = cube(1);
  const light: SceneBody = { shape, position: [0, 0.5, 0] };
  return standing([light, { shape, position: [0.1, 1.5, 0], mass }], 2);
}

/** `count` boxes that drop 10 cm in stacks of four, on a floor of their own 200 m off. */
export function bystanders(count: number): Scene {
  const { statics, dynamics } = columns(Math.ceil(count / 4), 4, 1, 0.2);
  const away = (bodies: readonly SceneBody[], lift: number): SceneBody[] =>
    bodies.map((body) => ({ ...body, position: vec3.add(body.position, [200, lift, 0]) }));
  return sceneOf(away(dynamics, 0.1), { statics: away(statics, 0) });
}

/** Bodies that fall into a bin or onto a mesh, and come to rest wherever they may. */
import { cos, sin } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import { Random } from '../../core/math/random.js';
import { clamp, lerp, roundTo, TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { HullShape, Shape, SphereShape } from '../../physics/shape.js';
import { gridMesh } from './grid-mesh.js';
import { box, cube, floor, sceneOf, times } from './scene.js';
import type { Scene, SceneBody } from './scene.js';

export interface Pile extends Scene {
  /** From the middle to the inside of a wall, or to the edge of the ground. */
  readonly halfWidth: number;
  readonly walled: boolean;
  /** The height of the ground's own triangles. */
  readonly groundAt: (x: number, z: number) => number;
}

export const SPHERE: SphereShape = { type: 'sphere', radius: 0.5 };
export const CUBE = cube(0.8);

/** More bodies make a wider pile and not a deeper one, so that each has the same work to do. */
const LAYERS = 10;
/** How far a body may start from the middle of its cell along each axis, in metres. Columns then topple. */
const JITTER = 0.07;
/** In metres: a wall that a squeezed body cannot cross unnoticed. */
const WALL_HALF_THICKNESS = 1;

/** Takes `shapes` in turn. None reaches further than `radius` from its origin, so none starts in overlap. */
export function poured(shapes: readonly Shape[], radius: number, count: number): Pile {
  const random = new Random(1);
  const side = Math.ceil(Math.sqrt(count / LAYERS));
  const pitch = 2 * (radius + JITTER);
  const halfWidth = (side * pitch) / 2;
  const dynamics = times(count, (i): SceneBody => {
    const cell: Vec3 = [i % side, Math.floor(i / (side * side)), Math.floor(i / side) % side];
    const middle = vec3.addScaled([pitch / 2 - halfWidth, pitch, pitch / 2 - halfWidth], cell, pitch);
    const position = vec3.add(middle, random.inCube(JITTER));
    return { shape: shapes[i % shapes.length], position, rotation: random.rotation() };
  });
  const height = (LAYERS + 2) * pitch;
  const offset = halfWidth + WALL_HALF_THICKNESS;
  const walls = [-offset, offset].flatMap((at) => [
    box([WALL_HALF_THICKNESS, height / 2, offset], [at, height / 2, 0]),
    box([offset, height / 2, WALL_HALF_THICKNESS], [0, height / 2, at]),
  ]);
  const statics = [floor(offset + WALL_HALF_THICKNESS), ...walls];
  return { ...sceneOf(dynamics, { statics }), halfWidth, walled: true, groundAt: () => 0 };
}

/** The corners of a prism along Y. */
function prism(sides: number, radius: number, halfHeight: number): Vec3[] {
  return times(2 * sides, (i) => {
    const angle = (TAU * (i >> 1)) / sides;
    return [radius * cos(angle), i % 2 === 0 ? -halfHeight : halfHeight, radius * sin(angle)];
  });
}

function hull(points: readonly Vec3[]): HullShape {
  return { type: 'hull', points: points.flat() };
}

/** Moved so that the origin is inside their hull. */
function centered(points: readonly Vec3[]): Vec3[] {
  const middle = vec3.scale(points.reduce(vec3.add), 1 / points.length);
  return points.map((point) => vec3.sub(point, middle));
}

export const ballPile = (count: number): Pile => poured([SPHERE], SPHERE.radius, count);
export const boxPile = (count: number): Pile => poured([CUBE], vec3.length(CUBE.halfExtents), count);
/** Hulls of 64 sides. */
export const drumPile = (count: number): Pile => poured([hull(prism(64, 0.4, 0.3))], 0.5, count);

/** On a square mesh about the origin, of `cells` by `cells` pairs of triangles. */
export function onMesh(
  dynamics: readonly SceneBody[],
  cells: number,
  cellSize: number,
  height: (x: number, z: number) => number = () => 0,
): Pile {
  const halfWidth = (cells * cellSize) / 2;
  const vertex = (row: number, column: number): Vec3 => {
    const [x, z] = [row * cellSize - halfWidth, column * cellSize - halfWidth];
    return [x, height(x, z), z];
  };
  const shape = gridMesh(cells, cells, vertex);
  function groundAt(x: number, z: number): number {
    const [u, v] = [(x + halfWidth) / cellSize, (z + halfWidth) / cellSize];
    const [row, column] = [clamp(Math.floor(u), 0, cells - 1), clamp(Math.floor(v), 0, cells - 1)];
    const [s, t] = [u - row, v - column];
    const at = (i: number, j: number): number => shape.positions[3 * ((row + i) * (cells + 1) + column + j) + 1];
    return s + t <= 1
      ? lerp(at(0, 0), at(1, 0), s) + t * (at(0, 1) - at(0, 0))
      : lerp(at(1, 1), at(0, 1), 1 - s) + (1 - t) * (at(1, 0) - at(1, 1));
  }
  const statics = [{ shape, position: vec3.ZERO }];
  return { ...sceneOf(dynamics, { statics }), halfWidth, walled: false, groundAt };
}

/** Places for `count` bodies in a square about the origin. */
function scattered(count: number, pitch: number, height: () => number): Vec3[] {
  const side = Math.ceil(Math.sqrt(count));
  const middle = (side - 1) / 2;
  return times(count, (i) => [((i % side) - middle) * pitch, height(), (Math.floor(i / side) - middle) * pitch]);
}

/** Hulls of 14 points, each of its own, fall on hills of 1 m cells. */
export function hullsOnTerrain(count: number): Pile {
  const random = new Random(1);
  const pitch = 1.6;
  const rocks = scattered(count, pitch, () => random.range(2.5, 4.5)).map((position) => ({
    shape: hull(centered(times(14, () => vec3.scale(random.direction(), 0.5)))),
    position,
    rotation: random.rotation(),
  }));
  const cells = 2 * Math.ceil(0.7 * pitch * Math.sqrt(count) + 5);
  return onMesh(rocks, cells, 1, (x, z) => sin(0.4 * x) * cos(0.3 * z));
}

/** Four 2 m crates drop 20 cm on a flat mesh 10 m across. */
export function cratesOnMesh(cellSize = 0.1): Pile {
  const shape = cube(2);
  const crates = scattered(4, 4, () => 1.2).map((position, i) => {
    return { shape, position, rotation: quat.fromAxisAngle(vec3.Y, 0.3 * i) };
  });
  return onMesh(crates, Math.round(10 / cellSize), cellSize);
}

/** In metres. */
export const DRUM = { radius: 0.4, halfHeight: 0.3, drop: 0.05 };

/** Drums of 16 sides, each modelled at a slant and saved with six decimals, drop upright on a mesh. */
export function slantedDrums(count: number): Pile {
  const random = new Random(1);
  const drums = scattered(count, 1.3, () => DRUM.halfHeight + DRUM.drop).map((position) => {
    const slant = random.rotation();
    const corners = prism(16, DRUM.radius, DRUM.halfHeight).map((corner) => quat.rotate(slant, corner));
    const points = corners.flat().map((value) => roundTo(value, 1e6));
    return { shape: { type: 'hull', points } as const, position, rotation: quat.inverse(slant) };
  });
  return onMesh(drums, 2 * Math.ceil(1.3 * Math.sqrt(count) + 2), 0.5);
}

/** Coins of 64 sides, 1 cm thick and with 1 µm of noise, fall on a mesh: every other one flat, and the rest tilted. */
export function noisyCoins(count: number): Pile {
  const random = new Random(1);
  const coins = scattered(count, 0.8, () => random.range(0.3, 2)).map((position, i) => ({
    shape: hull(prism(64, 0.2, 0.005).map((corner) => vec3.add(corner, random.inCube(1e-6)))),
    position,
    rotation: quat.fromAxisAngle(random.direction(), i % 2 === 0 ? 0 : random.range(0, 0.8)),
  }));
  return onMesh(coins, 2 * Math.ceil(0.8 * Math.sqrt(count) + 2), 0.5);
}

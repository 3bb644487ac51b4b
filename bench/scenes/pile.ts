/** Bodies that fall into a bin, and the check that what they form is a pile. */
import * as quat from '../../src/core/math/quat.js';
import { Random } from '../../src/core/math/random.js';
import * as vec3 from '../../src/core/math/vec3.js';
import type { Vec3 } from '../../src/core/math/vec3.js';
import type { Shape } from '../../src/physics/shape.js';
import type { BodyState } from '../../src/physics/world.js';
import type { Verdict } from '../group.js';
import { box, floor, PLAIN_SETTINGS } from './scene.js';
import type { PlainShape, Scene, SceneBody } from './scene.js';

export const PILE_STEPS = 240;
export const SPHERE: PlainShape = { type: 'sphere', radius: 0.5 };
export const CUBE: PlainShape = { type: 'box', halfExtents: [0.4, 0.4, 0.4] };

/** More bodies make a wider pile and not a deeper one, so that each has the same work to do. */
const LAYERS = 10;
/** How far a body may start from the middle of its cell along each axis, in metres. Columns then topple. */
const JITTER = 0.07;
/** In metres: a wall that a squeezed body cannot cross unnoticed. */
const WALL_HALF_THICKNESS = 1;

/** The deepest overlap that counts, as a share of a body's width. */
const MAX_OVERLAP = 0.1;
/**
 * The share of the pile that is solid. Spheres start at 0.32 and heap to over a half; cubes start at 0.13 and, propped
 * on their corners, heap to over a third. The densest packings are π/√18 and 1.
 */
const MIN_PACKING = { sphere: 0.45, box: 0.3 };
const MAX_PACKING = { sphere: 0.7405, box: 1 };
/** Root mean square, in m/s. The top layer lands at over 10 m/s; a pile that still moves at a tenth of it has burst. */
const MAX_SPEED = 1;

export interface Pile<S extends Shape = PlainShape> extends Scene<S> {
  /** From the middle of the bin to the inside of a wall. */
  readonly halfWidth: number;
}

function boundingRadius(shape: PlainShape): number {
  return shape.type === 'sphere' ? shape.radius : vec3.length(shape.halfExtents);
}

export function pile(shape: PlainShape, count: number): Pile {
  return pileOf([shape], boundingRadius(shape), count);
}

/** Takes `shapes` in turn. None reaches further than `radius` from its origin, so none starts in overlap. */
export function pileOf<S extends Shape>(shapes: readonly S[], radius: number, count: number): Pile<S | PlainShape> {
  const random = new Random(1);
  const side = Math.ceil(Math.sqrt(count / LAYERS));
  const pitch = 2 * (radius + JITTER);
  const halfWidth = (side * pitch) / 2;
  const dynamics = Array.from({ length: count }, (_, i): SceneBody<S> => {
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
  return { ...PLAIN_SETTINGS, statics: [floor(offset + WALL_HALF_THICKNESS), ...walls], dynamics, halfWidth };
}

export function checkInBin({ halfWidth }: Pile<Shape>, states: readonly BodyState[]): Verdict {
  const inside = ([x, y, z]: Vec3): boolean => Math.max(Math.abs(x), Math.abs(z)) < halfWidth && y > 0;
  const escaped = states.filter(({ position }) => !inside(position)).length;
  return escaped > 0 ? { fault: `${escaped} left the bin` } : {};
}

/** For a pile of one shape. */
export function checkPile(scene: Pile, states: readonly BodyState[]): Verdict {
  const { fault } = checkInBin(scene, states);
  if (fault) return { fault };

  const { shape } = scene.dynamics[0];
  const mean = (of: (state: BodyState) => number): number => states.reduce((sum, s) => sum + of(s), 0) / states.length;
  const height = 2 * mean(({ position }) => position[1]);
  const packing = (states.length * volume(shape)) / (4 * scene.halfWidth * scene.halfWidth * height);
  const speed = Math.sqrt(mean(({ velocity }) => vec3.dot(velocity, velocity)));
  const overlap = deepestOverlap(shape, states, scene.halfWidth);
  const width = 2 * (shape.type === 'sphere' ? shape.radius : Math.min(...shape.halfExtents));

  const note = `${height.toFixed(2)} m high, overlap ${(overlap * 1000).toFixed(0)} mm, ${speed.toFixed(2)} m/s`;
  if (overlap > MAX_OVERLAP * width || packing > MAX_PACKING[shape.type]) return { fault: `sank: ${note}` };
  if (!(packing >= MIN_PACKING[shape.type] && speed <= MAX_SPEED)) return { fault: `did not settle: ${note}` };
  return { note };
}

function volume(shape: PlainShape): number {
  if (shape.type === 'sphere') return (4 / 3) * Math.PI * shape.radius * shape.radius * shape.radius;
  return shape.halfExtents.reduce((product, half) => product * 2 * half, 1);
}

/** Between two bodies or a body and the bin, in metres. It owes nothing to any engine's collision code. */
function deepestOverlap(shape: PlainShape, states: readonly BodyState[], halfWidth: number): number {
  const bodies = states
    .map(({ position, rotation }) => ({
      position,
      axes: [vec3.X, vec3.Y, vec3.Z].map((a) => quat.rotate(rotation, a)),
    }))
    .sort((a, b) => a.position[0] - b.position[0]);
  const reach = (axes: Vec3[], along: Vec3): number =>
    shape.type === 'sphere'
      ? shape.radius
      : axes.reduce((sum, axis, i) => sum + shape.halfExtents[i] * Math.abs(vec3.dot(axis, along)), 0);
  const diameter = 2 * boundingRadius(shape);

  let deepest = 0;
  bodies.forEach((a, i) => {
    const [x, y, z] = a.position;
    deepest = Math.max(
      deepest,
      reach(a.axes, vec3.Y) - y,
      reach(a.axes, vec3.X) + Math.abs(x) - halfWidth,
      reach(a.axes, vec3.Z) + Math.abs(z) - halfWidth,
    );
    for (let j = i + 1; j < bodies.length && bodies[j].position[0] - x < diameter; j++) {
      const b = bodies[j];
      const between = vec3.sub(b.position, a.position);
      if (vec3.length(between) >= diameter) continue;
      // The separating axis theorem: two boxes overlap least along a face normal or the cross product of two edges.
      const candidates = [between, ...a.axes, ...b.axes, ...a.axes.flatMap((u) => b.axes.map((v) => vec3.cross(u, v)))];
      const overlaps = candidates
        .map((axis) => vec3.normalize(axis, vec3.Y))
        .map((axis) => reach(a.axes, axis) + reach(b.axes, axis) - Math.abs(vec3.dot(between, axis)));
      deepest = Math.max(deepest, Math.min(...overlaps));
    }
  });
  return deepest;
}

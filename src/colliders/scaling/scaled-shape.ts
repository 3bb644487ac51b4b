import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { InputError } from '../../core/input-error.js';
import type { PlacedShape } from '../collider.js';
import type { ModelMesh } from '../../models/model.js';
import { corners, placeBox, squared } from '../recognition/box.js';
import { placeHull } from '../recognition/polyhedron.js';
import { cylinderCorners, roundCorners } from './round-hull.js';

/** Past these factors a model of ordinary size is lost in the solvers' tolerances. */
const MIN_SCALE = 1e-6;
const MAX_SCALE = 1e6;
/** In metres. A box stays a box if squaring it moves no corner further: a fifth of the 0.01 mm that is promised. */
const MAX_SHEAR = 2e-6;
/** Factors that differ by less than this share are equal but for rounding. */
const EVEN = 1e-6;
/** In metres: the least length that the solvers accept for a capsule. */
const MIN_HALF_HEIGHT = 1e-6;

export function checkScale(scale: Vec3): Vec3 {
  const given: unknown = scale;
  if (!Array.isArray(given) || given.length !== 3 || !given.every((factor) => Number.isFinite(factor))) {
    throw new InputError(`The scale must be three finite numbers, but is ${String(given)}`);
  }
  scale.forEach((factor, axis) => {
    const subject = `The scale along ${'XYZ'[axis]} is`;
    if (factor === 0) throw new InputError(`${subject} zero, which would flatten the model`);
    if (Math.abs(factor) < MIN_SCALE || Math.abs(factor) > MAX_SCALE) {
      throw new InputError(`${subject} ${factor}, but its size must be from ${MIN_SCALE} to ${MAX_SCALE}`);
    }
  });
  return scale;
}

export function stretch(v: Vec3, scale: Vec3): Vec3 {
  // Adding zero turns -0 into 0.
  return [v[0] * scale[0] + 0, v[1] * scale[1] + 0, v[2] * scale[2] + 0];
}

/** A shape scaled about the model's origin. It keeps its type where that is exact, and is otherwise a hull. */
export function scaleShape({ shape, position, rotation }: PlacedShape, scale: Vec3): PlacedShape {
  const centre = stretch(position, scale);
  const carry = (local: Vec3): Vec3 => stretch(quat.rotate(rotation, local), scale);
  if (shape.type === 'box') {
    const edges = vec3.AXES.map((axis, i) => carry(vec3.scale(axis, shape.halfExtents[i])));
    return boxOrHull(centre, edges);
  }
  if (shape.type === 'hull' || shape.type === 'mesh') {
    const flat = shape.type === 'hull' ? shape.points : shape.positions;
    const points = Array.from({ length: flat.length / 3 }, (_, i) => vec3.add(centre, carry(vec3.read(flat, 3 * i))));
    if (shape.type === 'hull') return placeHull(points);
    const indices = Array.from(keepOutward(Uint32Array.from(shape.indices), scale));
    return { shape: { type: 'mesh', positions: points.flat(), indices }, position: vec3.ZERO, rotation: quat.IDENTITY };
  }
  if (shape.type === 'cylinder') {
    const [x, y, z] = vec3.AXES.map(carry);
    const [across, along] = [vec3.length(x), vec3.length(y)];
    const faults = [vec3.length(z) - across, vec3.dot(x, z) / across, vec3.dot(x, y) / along, vec3.dot(z, y) / along];
    if (faults.some((fault) => Math.abs(fault) > EVEN * across)) {
      const points = cylinderCorners(shape.radius, shape.radius, shape.halfHeight);
      return placeHull(points.map((corner) => vec3.add(centre, carry(corner))));
    }
    return {
      shape: { type: 'cylinder', radius: across * shape.radius, halfHeight: along * shape.halfHeight },
      position: centre,
      rotation: quat.layYAlong(vec3.normalize(y)),
    };
  }
  const sizes = scale.map((factor) => Math.abs(factor));
  const factor = Math.max(...sizes);
  const halfHeight = shape.type === 'capsule' ? shape.halfHeight : 0;
  if (Math.min(...sizes) < (1 - EVEN) * factor) {
    return placeHull(roundCorners(shape.radius, halfHeight).map((corner) => vec3.add(centre, carry(corner))));
  }
  const radius = factor * shape.radius;
  if (shape.type === 'sphere') return { shape: { type: 'sphere', radius }, position: centre, rotation: quat.IDENTITY };
  return {
    shape: { type: 'capsule', radius, halfHeight: Math.max(MIN_HALF_HEIGHT, factor * halfHeight) },
    position: centre,
    rotation: quat.layYAlong(vec3.normalize(carry(vec3.Y))),
  };
}

export function scaleMesh(mesh: ModelMesh, scale: Vec3): ModelMesh {
  const positions = new Float64Array(mesh.positions.length);
  for (let i = 0; i < positions.length; i++) positions[i] = mesh.positions[i] * scale[i % 3];
  const { name, aliases, node, instance } = mesh;
  return { name, aliases, node, instance, positions, indices: keepOutward(mesh.indices, scale) };
}

/** A mirror turns triangles inside out, so their corners are put in the other order. */
function keepOutward(indices: Uint32Array, scale: Vec3): Uint32Array {
  if (scale[0] * scale[1] * scale[2] > 0) return indices;
  const turned = indices.slice();
  for (let i = 0; i < turned.length; i += 3) {
    turned[i + 1] = indices[i + 2];
    turned[i + 2] = indices[i + 1];
  }
  return turned;
}

/** The edges themselves are tested, not the scale, so every harmless mix of turn and scale is found. */
export function boxOrHull(centre: Vec3, halfEdges: readonly Vec3[]): PlacedShape {
  const edges = halfEdges.toSorted((a, b) => vec3.length(b) - vec3.length(a));
  const square = squared(edges).map((axis, i) => vec3.scale(axis, vec3.dot(axis, edges[i])));
  const shear = square.reduce((sum, edge, i) => sum + vec3.distance(edge, edges[i]), 0);
  return shear <= MAX_SHEAR
    ? placeBox({ centre, edges: [square[0], square[1], square[2]] })
    : placeHull(corners({ centre, edges: [edges[0], edges[1], edges[2]] }));
}

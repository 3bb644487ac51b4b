import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { BoxShape, CapsuleShape, SphereShape } from '../../physics/shape.js';
import type { Collider, ColliderSet, PlacedShape } from '../collider.js';
import { scaleColliders } from '../colliders.js';
import type { Model, ModelMesh } from '../../models/model.js';
import { span } from '../recognition/surface.js';
import { evenDirections } from './round-hull.js';
import { stretch } from './scaled-shape.js';

/** One collider, beside what an importer with the faults of Unreal 4.27 makes of it. */
export interface FaultyCollider {
  readonly name: string;
  readonly right: Collider;
  /** `null` where the mesh is dropped. */
  readonly faulty: PlacedShape | null;
  /** What went wrong, or `null` where the two agree. */
  readonly fault: string | null;
  /** The greatest distance between the two surfaces, in metres. For a dropped mesh, its greatest width. */
  readonly gap: number;
}

type Primitive = BoxShape | SphereShape | CapsuleShape;

/** A primitive, turned and then stretched along the model's axes, about its own centre. */
interface Solid {
  readonly shape: Primitive;
  readonly rotation: quat.Quat;
  readonly scale: Vec3;
}

/** In metres. Surfaces this close agree. */
const AGREEMENT = 1e-5;
/** The search for the widest gap halves its step this often, from about the spacing of the directions it starts with. */
const HALVINGS = 12;
const FIRST_STEP = 0.2;

/** Compares each collider of an unscaled set under a scale. Cheap enough for every frame of a drag. */
export function compareWithFaulty(unscaled: ColliderSet, model: Model, scale: Vec3): FaultyCollider[] {
  const meshes = new Map(model.meshes.map((mesh) => [mesh.name, mesh]));
  const mismatched = new Set(unscaled.warnings.filter(({ code }) => code.startsWith('not-a-')).map(({ node }) => node));
  return scaleColliders({ ...unscaled, renderMeshes: [] }, scale).colliders.map((right, i) => {
    const { name, shape, rotation, source } = unscaled.colliders[i];
    const same = { name, right, faulty: right, fault: null, gap: 0 };
    // Unreal has no cylinder.
    if (shape.type === 'mesh' || shape.type === 'cylinder') return same;
    if (shape.type === 'hull') return mismatched.has(name) ? dropped(right) : same;

    const order = shape.type === 'box' && source === 'UBX' ? faceOrder(meshes.get(name), rotation) : [0, 1, 2];
    const position = stretch(unscaled.colliders[i].position, scale);
    const truth = { shape, rotation, scale };
    const wrong = faultySolid(truth, order);
    const gap = widestGap(truth, wrong);
    if (gap <= AGREEMENT) return same;
    const faulty = { shape: wrong.shape, position, rotation: wrong.rotation };
    return { name, right, faulty, fault: describe(shape, right), gap };
  });
}

function describe(shape: Primitive, right: Collider): string {
  if (shape.type === 'sphere') return 'The sphere stays a sphere, and takes the smallest factor of the scale.';
  if (shape.type === 'capsule') return 'The capsule stays round, and is scaled along its own axes.';
  return right.kind === 'box'
    ? "The box's axes are in another order than the model's, so it is stretched the wrong way."
    : 'The box is turned, and is stretched along its own axes where the model is sheared.';
}

function dropped(right: Collider): FaultyCollider {
  const flat = right.shape.type === 'hull' ? right.shape.points : [];
  const points = Array.from({ length: flat.length / 3 }, (_, i) => vec3.read(flat, 3 * i));
  const widths = evenDirections().map((direction) => span(points, direction));
  return {
    name: right.name,
    right,
    faulty: null,
    fault: 'The mesh is not what its prefix says, so it is dropped.',
    gap: Math.max(...widths.map(([low, high]) => high - low)),
  };
}

/** The box's axes in the order in which the file's triangles first face along them, which the faulty importer keeps. */
function faceOrder(mesh: ModelMesh | undefined, rotation: quat.Quat): number[] {
  if (!mesh) return [0, 1, 2];
  const order = new Set<number>();
  for (let i = 0; i < mesh.indices.length && order.size < 3; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => vec3.read(mesh.positions, 3 * mesh.indices[i + corner]));
    const normal = quat.unrotate(rotation, vec3.cross(vec3.sub(b, a), vec3.sub(c, a))).map((value) => Math.abs(value));
    if (Math.max(...normal) > 0) order.add(normal.indexOf(Math.max(...normal)));
  }
  return [...new Set([...order, 0, 1, 2])];
}

/** Each of the shape's own sizes is multiplied by one factor, whichever way the shape is turned. */
function faultySolid({ shape, rotation, scale }: Solid, order: readonly number[]): Solid {
  const sizes = scale.map((factor) => Math.abs(factor));
  // A mirror is followed rightly: it flips the axis of the turn, which is a pseudovector.
  const [x, y, z] = scale.map((factor) => Math.sign(factor));
  const mirrored: quat.Quat = [rotation[0] * y * z, rotation[1] * x * z, rotation[2] * x * y, rotation[3]];
  const solid = (scaled: Primitive): Solid => ({ shape: scaled, rotation: mirrored, scale: [1, 1, 1] });
  if (shape.type === 'sphere') return solid({ type: 'sphere', radius: shape.radius * Math.min(...sizes) });
  if (shape.type === 'box') {
    const [a, b, c] = shape.halfExtents.map((half, axis) => half * sizes[order.indexOf(axis)]);
    return solid({ type: 'box', halfExtents: [a, b, c] });
  }
  const halfLength = (shape.halfHeight + shape.radius) * sizes[1];
  const radius = Math.min(halfLength, shape.radius * Math.max(sizes[0], sizes[2]));
  return solid({ type: 'capsule', radius, halfHeight: Math.max(AGREEMENT / 2, halfLength - radius) });
}

/** The greatest `point · direction` in a solid. */
function support({ shape, rotation, scale }: Solid, direction: Vec3): number {
  const local = quat.unrotate(rotation, stretch(direction, scale));
  if (shape.type === 'box')
    return local.reduce((sum, value, axis) => sum + Math.abs(value) * shape.halfExtents[axis], 0);
  return shape.radius * vec3.length(local) + (shape.type === 'capsule' ? shape.halfHeight * Math.abs(local[1]) : 0);
}

/** The Hausdorff distance of two convex solids is the greatest difference of their supports. */
function widestGap(a: Solid, b: Solid): number {
  const gapAlong = (direction: Vec3): number => Math.abs(support(a, direction) - support(b, direction));
  const widest = (directions: readonly Vec3[]): Vec3 => {
    const gaps = directions.map((direction) => gapAlong(direction));
    return directions[gaps.indexOf(Math.max(...gaps))];
  };
  let best = widest(evenDirections());
  for (let halving = 0, step = FIRST_STEP; halving < HALVINGS; halving++, step /= 2) {
    const [from, reach] = [best, step];
    best = widest([
      from,
      ...vec3.AXES.flatMap((axis) => [-reach, reach].map((by) => vec3.normalize(vec3.addScaled(from, axis, by)))),
    ]);
  }
  return gapAlong(best);
}

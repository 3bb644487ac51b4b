/** What the measures need to know of a body's shape. */
import * as quat from '../../../core/math/quat.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Body } from '../../../physics/body.js';
import { heightFieldMesh } from '../../../physics/height-field.js';
import { massProperties } from '../../../physics/mass-properties.js';
import { partFilter } from '../../../physics/part-settings.js';
import type { CollisionFilter, CompoundShape, MeshShape, Shape } from '../../../physics/shape.js';

type Leaf = Exclude<Shape, CompoundShape>;

export interface BodyGeometry {
  /** In metres: half the longest side of its bounding box. */
  readonly radius: number;
  /** That box, in the body's frame. */
  readonly low: Vec3;
  readonly high: Vec3;
  /** A point well inside its largest solid part, with about how deep it lies and that part's filter. Where this passes, the body has passed. */
  readonly core: (CollisionFilter & { readonly point: Vec3; readonly depth: number }) | null;
  readonly hasTrigger: boolean;
}

interface LeafGeometry {
  readonly low: Vec3;
  readonly high: Vec3;
  /** Looked for on demand: a static mesh may be huge, and needs none. */
  readonly inside: () => Vec3 | null;
}

/** In metres, for a body with no shape. */
const DEFAULT_RADIUS = 0.1;

const leaves = new WeakMap<Leaf, LeafGeometry>();

export function bodyGeometry(body: Pick<Body, 'shape' | 'motion'> & CollisionFilter): BodyGeometry {
  const corners: number[] = [];
  let largest = { size: 0, core: null as BodyGeometry['core'] };
  let hasTrigger = false;
  const visit = (shape: Shape, place: (point: Vec3) => Vec3, filter: CollisionFilter): void => {
    if (shape.type === 'compound') {
      for (const child of shape.children) {
        const { position = vec3.ZERO, rotation = quat.IDENTITY } = child;
        visit(
          child.shape,
          (point) => place(vec3.add(position, quat.rotate(rotation, point))),
          partFilter(child, filter),
        );
      }
    } else if (filter.trigger) {
      hasTrigger = true;
    } else {
      const leaf = leaves.get(shape) ?? leafGeometry(shape);
      leaves.set(shape, leaf);
      for (const corner of cornersOf(leaf)) corners.push(...place(corner));
      const size = vec3.distance(leaf.low, leaf.high);
      const inside = body.motion === 'dynamic' && size > largest.size ? leaf.inside() : null;
      if (inside)
        largest = {
          size,
          core: { ...filter, point: place(inside), depth: massProperties(shape).volume / (2 * size * size) },
        };
    }
  };
  visit(body.shape, (point) => point, partFilter({}, body));
  const { low, high } = boundsOf(corners.length > 0 ? corners : vec3.ZERO);
  return { low, high, radius: Math.max(...vec3.sub(high, low)) / 2 || DEFAULT_RADIUS, core: largest.core, hasTrigger };
}

export function cornersOf({ low, high }: Pick<BodyGeometry, 'low' | 'high'>): Vec3[] {
  return [low, high].flatMap(([x]) => [low, high].flatMap(([, y]) => [low, high].map(([, , z]): Vec3 => [x, y, z])));
}

function boundsOf(points: ArrayLike<number>): Pick<BodyGeometry, 'low' | 'high'> {
  const [low, high] = [Infinity, -Infinity].map((start) => [start, start, start]);
  for (let i = 0; i < points.length; i++) {
    low[i % 3] = Math.min(low[i % 3], points[i]);
    high[i % 3] = Math.max(high[i % 3], points[i]);
  }
  return { low: vec3.read(low, 0), high: vec3.read(high, 0) };
}

function leafGeometry(shape: Leaf): LeafGeometry {
  const centred = (high: Vec3): LeafGeometry => ({ low: vec3.negate(high), high, inside: () => vec3.ZERO });
  switch (shape.type) {
    case 'box':
      return centred(shape.halfExtents);
    case 'sphere':
      return centred([shape.radius, shape.radius, shape.radius]);
    case 'capsule':
      return centred([shape.radius, shape.radius + shape.halfHeight, shape.radius]);
    case 'cylinder':
      return centred([shape.radius, shape.halfHeight, shape.radius]);
    case 'hull':
      return { ...boundsOf(shape.points), inside: () => massProperties(shape).center };
    case 'mesh': {
      let inside: Vec3 | null | undefined;
      return {
        ...boundsOf(shape.positions),
        inside: () => (inside = inside === undefined ? insideMesh(shape) : inside),
      };
    }
    case 'heightField':
      return { ...boundsOf(heightFieldMesh(shape).positions), inside: () => null };
  }
}

/** Halfway from the largest triangle to the next behind it. A centre of mass will not do: a ring's is in its hole. */
function insideMesh({ positions, indices }: MeshShape): Vec3 | null {
  const triangleAt = (i: number): Vec3[] => [0, 1, 2].map((corner) => vec3.read(positions, 3 * indices[i + corner]));
  const areaOf = ([a, b, c]: readonly Vec3[]): Vec3 => vec3.cross(vec3.sub(b, a), vec3.sub(c, a));
  let [largest, most] = [0, 0];
  for (let i = 0; i < indices.length; i += 3) {
    const area = vec3.length(areaOf(triangleAt(i)));
    if (area > most) [largest, most] = [i, area];
  }
  const from = vec3.scale(triangleAt(largest).reduce(vec3.add), 1 / 3);
  const inward = vec3.negate(vec3.normalize(areaOf(triangleAt(largest))));
  let nearest = Infinity;
  for (let i = 0; i < indices.length; i += 3) {
    const spokes = triangleAt(i).map((corner) => vec3.sub(corner, from));
    // The ray leaves through a triangle if it passes on the inner side of all three edges.
    if (i === largest || spokes.some((spoke, k) => vec3.dot(inward, vec3.cross(spoke, spokes[(k + 1) % 3])) < 0))
      continue;
    const normal = areaOf(spokes);
    const distance = vec3.dot(spokes[0], normal) / vec3.dot(inward, normal);
    if (distance > 0) nearest = Math.min(nearest, distance);
  }
  return nearest < Infinity ? vec3.addScaled(from, inward, nearest / 2) : null;
}

import * as vec3 from '../../core/math/vec3.js';
import { heightFieldMesh } from '../../physics/height-field.js';
import { checkShape } from '../../physics/shape-checks.js';
import type { CompoundChild, MeshShape, Shape } from '../../physics/shape.js';

/** A triangle whose height is less than this share of its length is too thin for a hull, and its neighbours cover it. */
const SLIVER = 1e-5;

const probes = new WeakMap<Shape, Shape>();

/** The shape for a query. The world takes no mesh for that, so a mesh goes as a flat hull for each triangle. */
export function probeOf(shape: Shape): Shape {
  if (shape.type !== 'mesh' && shape.type !== 'heightField') return shape;
  const probe = probes.get(shape) ?? asHulls(shape.type === 'mesh' ? shape : heightFieldMesh(shape));
  probes.set(shape, probe);
  return probe;
}

function asHulls({ positions, indices }: MeshShape): Shape {
  const children: CompoundChild[] = [];
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => vec3.read(positions, 3 * indices[i + corner]));
    const length = Math.max(vec3.distance(a, b), vec3.distance(b, c), vec3.distance(c, a));
    const height = vec3.length(vec3.cross(vec3.sub(b, a), vec3.sub(c, a))) / length;
    if (height > SLIVER * length) children.push({ shape: { type: 'hull', points: [...a, ...b, ...c] } });
  }
  return checkShape('the mesh of a query', { type: 'compound', children });
}

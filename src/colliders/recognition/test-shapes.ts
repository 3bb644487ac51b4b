import { cos, sin } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { PlacedShape } from '../collider.js';
import type { Model, ModelMesh } from '../../models/model.js';

/** Meshes for tests, as lists of triangles with three corners each. */
export type Soup = readonly Vec3[];

export function meshOf(name: string, soup: Soup): ModelMesh {
  return { name, positions: Float64Array.from(soup.flat()), indices: Uint32Array.from(soup.keys()) };
}

export function modelOf(soups: Readonly<Record<string, Soup>>): Model {
  return { meshes: Object.entries(soups).map(([name, soup]) => meshOf(name, soup)), warnings: [] };
}

export function moved(soup: Soup, position: Vec3, rotation = quat.IDENTITY): Soup {
  return soup.map((point) => vec3.add(position, quat.rotate(rotation, point)));
}

export function single(soup: Soup): Soup {
  return soup.map(([x, y, z]) => [Math.fround(x), Math.fround(y), Math.fround(z)]);
}

function grid(columns: number, rows: number, at: (column: number, row: number) => Vec3): Vec3[] {
  const soup: Vec3[] = [];
  for (let i = 0; i < columns; i++) {
    for (let j = 0; j < rows; j++)
      soup.push(at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j), at(i + 1, j + 1), at(i, j + 1));
  }
  return soup;
}

/** Its faces come in the order X, Y, Z. */
export function boxSoup(half: Vec3, cuts = 1): Soup {
  return [0, 1, 2].flatMap((axis) =>
    [-1, 1].flatMap((side) =>
      grid(cuts, cuts, (i, j) => {
        const local = [side, side * ((2 * i) / cuts - 1), (2 * j) / cuts - 1];
        return [half[0] * local[(3 - axis) % 3], half[1] * local[(4 - axis) % 3], half[2] * local[(5 - axis) % 3]];
      }),
    ),
  );
}

/** A profile of (radius, height) pairs, turned about Y. */
export function latheSoup(profile: readonly (readonly [number, number])[], segments = 8): Soup {
  return grid(segments, profile.length - 1, (i, j) => {
    const angle = (2 * Math.PI * i) / segments;
    return [profile[j][0] * cos(angle), profile[j][1], profile[j][0] * sin(angle)];
  });
}

/** A sphere if `halfHeight` is 0. */
export function capsuleSoup(radius: number, halfHeight: number, ringsPerCap = 2, segments = 8): Soup {
  const cap = Array.from({ length: ringsPerCap + 1 }, (_, ring): [number, number] => {
    const angle = (Math.PI * ring) / (2 * ringsPerCap);
    return [radius * sin(angle), halfHeight + radius * cos(angle)];
  });
  return latheSoup([...cap, ...cap.toReversed().map(([r, y]) => [r, -y] as const)], segments);
}

/** The greatest `point · direction`. */
export function reach(points: Soup, direction: Vec3): number {
  return Math.max(...points.map((point) => vec3.dot(point, direction)));
}

/** The same for a collider, from the definition of each shape. */
export function shapeReach({ shape, position, rotation }: PlacedShape, direction: Vec3): number {
  const local = quat.unrotate(rotation, direction);
  const base = vec3.dot(position, direction);
  if (shape.type === 'box') return local.reduce((sum, value, i) => sum + Math.abs(value) * shape.halfExtents[i], base);
  if (shape.type === 'sphere') return base + shape.radius;
  if (shape.type === 'capsule') return base + shape.radius + shape.halfHeight * Math.abs(local[1]);
  if (shape.type === 'cylinder')
    return base + shape.radius * vec3.length(vec3.reject(local, vec3.Y)) + shape.halfHeight * Math.abs(local[1]);
  const flat = shape.type === 'hull' ? shape.points : shape.positions;
  return (
    base +
    reach(
      Array.from({ length: flat.length / 3 }, (_, i) => vec3.read(flat, 3 * i)),
      local,
    )
  );
}

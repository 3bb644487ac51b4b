/** Closed triangle meshes of shapes, with every vertex on the true surface. */
import { BOX_FACES, boxCorners } from '../../core/math/box.js';
import { cos, sin } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import { TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { convexHull } from '../../physics/convex-hull.js';
import { heightFieldMesh } from '../../physics/height-field.js';
import type { CompoundChild, Shape } from '../../physics/shape.js';
import type { ModelMesh } from '../../models/model.js';

export type Triangles = Pick<ModelMesh, 'positions' | 'indices'>;
/** A point of an outline that is spun about Y. */
export type ProfilePoint = readonly [radius: number, y: number];

/** Facets round a sphere or a capsule. A multiple of 4, so that the mesh reaches as far as the shape on each axis. */
const SEGMENTS = 24;

/** Each face is a convex polygon. Where it names a vertex twice, the triangle with no area is left out. */
export function fromFaces(vertices: readonly Vec3[], faces: readonly (readonly number[])[]): Triangles {
  const triangles = faces.flatMap((face) => face.slice(2).map((last, i) => [face[0], face[i + 1], last]));
  return {
    positions: Float64Array.from(vertices.flat()),
    indices: Uint32Array.from(triangles.filter(([a, b, c]) => a !== b && b !== c && c !== a).flat()),
  };
}

/** Spins an outline that climbs on its outer side. A point of radius 0 becomes one vertex. */
export function lathe(profile: readonly ProfilePoint[], segments = SEGMENTS, closed = false): Triangles {
  const vertices: Vec3[] = [];
  const rings = profile.map(([radius, y]) => {
    const first = vertices.length;
    const count = radius === 0 ? 1 : segments;
    for (let i = 0; i < count; i++) {
      vertices.push([radius * sin((TAU * i) / segments), y, radius * cos((TAU * i) / segments)]);
    }
    return (i: number): number => first + (i % count);
  });
  const faces = (closed ? rings : rings.slice(0, -1)).flatMap((low, ring) => {
    const high = rings[(ring + 1) % rings.length];
    return Array.from({ length: segments }, (_, i) => [low(i), low(i + 1), high(i + 1), high(i)]);
  });
  return fromFaces(vertices, faces);
}

export function mapVertices({ positions, indices }: Triangles, move: (vertex: Vec3) => Vec3): Triangles {
  const moved = new Float64Array(positions.length);
  for (let i = 0; i < positions.length; i += 3) moved.set(move(vec3.read(positions, i)), i);
  return { positions: moved, indices };
}

export function placeTriangles(triangles: Triangles, position = vec3.ZERO, rotation = quat.IDENTITY): Triangles {
  return mapVertices(triangles, (vertex) => vec3.add(position, quat.rotate(rotation, vertex)));
}

export function joinTriangles(parts: readonly Triangles[]): Triangles {
  const positions = new Float64Array(parts.reduce((sum, part) => sum + part.positions.length, 0));
  const indices = new Uint32Array(parts.reduce((sum, part) => sum + part.indices.length, 0));
  let [vertices, corners] = [0, 0];
  for (const part of parts) {
    positions.set(part.positions, 3 * vertices);
    for (const index of part.indices) indices[corners++] = vertices + index;
    vertices += part.positions.length / 3;
  }
  return { positions, indices };
}

/** In the frame that `position` and `rotation` are given in. */
export function shapeTriangles({ shape, position, rotation }: CompoundChild, segments = SEGMENTS): Triangles {
  return placeTriangles(localTriangles(shape, segments), position, rotation);
}

function localTriangles(shape: Shape, segments: number): Triangles {
  switch (shape.type) {
    case 'box':
      return fromFaces(boxCorners(shape.halfExtents), BOX_FACES);
    case 'sphere':
      return rounded(shape.radius, 0, segments);
    case 'capsule':
      return rounded(shape.radius, shape.halfHeight, segments);
    case 'cylinder': {
      const { radius, halfHeight } = shape;
      return lathe(
        [
          [0, -halfHeight],
          [radius, -halfHeight],
          [radius, halfHeight],
          [0, halfHeight],
        ],
        segments,
      );
    }
    case 'heightField':
      return localTriangles(heightFieldMesh(shape), segments);
    case 'hull': {
      const { vertices, faces } = convexHull(shape);
      return fromFaces(vertices, faces);
    }
    case 'mesh':
      return { positions: Float64Array.from(shape.positions), indices: Uint32Array.from(shape.indices) };
    case 'compound':
      return joinTriangles(shape.children.map((child) => shapeTriangles(child, segments)));
  }
}

function rounded(radius: number, halfHeight: number, segments: number): Triangles {
  const cap = Array.from({ length: segments / 4 + 1 }, (_, i): ProfilePoint => {
    const fromPole = (TAU * i) / segments;
    return [radius * sin(fromPole), halfHeight + radius * cos(fromPole)];
  });
  const lower = cap.map(([reach, y]): ProfilePoint => [reach, -y]);
  return lathe([...lower, ...cap.toReversed().slice(halfHeight > 0 ? 0 : 1)], segments);
}

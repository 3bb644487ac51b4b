/** Models and colliders as the vertex lists that the workshop's materials draw. */
import type { PlacedShape } from '../../colliders/collider.js';
import { cylinderCorners } from '../../colliders/scaling/round-hull.js';
import type { ModelMesh } from '../../models/model.js';
import { BOX_FACES, boxCorners } from '../../core/math/box.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { convexHull } from '../../physics/convex-hull.js';
import type { Rgb } from '../render/palette.js';
import { unitCapsule } from '../render/shape-geometry.js';

export type Polygon = readonly Vec3[];

export interface Surface {
  readonly positions: Float32Array;
  /** Zero on a flat facet. */
  readonly normals: Float32Array;
  /** Red, green, blue and the number of the node. */
  readonly colors: Float32Array;
  /** A line is drawn where either coordinate is zero. */
  readonly uvs: Float32Array;
  readonly indices: Uint32Array;
}

/** A hull with more faces than this is a stand-in for something round, and its edges would hide the model. */
const MAX_OUTLINED_FACES = 400;

function triangles(positions: ArrayLike<number>, indices: ArrayLike<number>): Polygon[] {
  return Array.from({ length: indices.length / 3 }, (_, i) =>
    [0, 1, 2].map((k) => vec3.read(positions, 3 * indices[3 * i + k])),
  );
}

/** The faces of a shape in the model's space, anticlockwise seen from outside. A round shape is faceted. */
export function facesOf({ shape, position, rotation }: PlacedShape): Polygon[] {
  const place = (point: Vec3): Vec3 => vec3.add(position, quat.rotate(rotation, point));
  if (shape.type === 'mesh') return triangles(shape.positions, shape.indices);
  if (shape.type === 'cylinder') {
    const points = cylinderCorners(shape.radius, shape.radius, shape.halfHeight).flat();
    return facesOf({ shape: { type: 'hull', points }, position, rotation });
  }
  if (shape.type === 'box' || shape.type === 'hull') {
    const { vertices, faces } =
      shape.type === 'hull' ? convexHull(shape) : { vertices: boxCorners(shape.halfExtents), faces: BOX_FACES };
    return faces.map((face) => face.map((vertex) => place(vertices[vertex])));
  }
  const { positions, indices } = unitCapsule(shape.type === 'capsule' ? shape.halfHeight / shape.radius : 0);
  return triangles(positions, indices).map((face) => face.map((point) => place(vec3.scale(point, shape.radius))));
}

/** Gathers pieces into one surface. Points are kept relative to `origin`, so that a far-off model keeps its precision. */
export class SurfaceBuilder {
  private readonly positions: number[] = [];
  private readonly normals: number[] = [];
  private readonly colors: number[] = [];
  private readonly uvs: number[] = [];
  private readonly indices: number[] = [];
  private paint: readonly [...Rgb, number] = [1, 1, 1, 0];

  constructor(private readonly origin: Vec3) {}

  /** For whatever is added next. */
  use(color: Rgb, node: number): this {
    this.paint = [...color, node];
    return this;
  }

  mesh({ positions, indices }: Pick<ModelMesh, 'positions' | 'indices'>): void {
    const first = this.positions.length / 3;
    for (let i = 0; i < positions.length; i += 3) this.vertex(vec3.read(positions, i), 1);
    for (const index of indices) this.indices.push(first + index);
  }

  /** A fan about the middle, so that one coordinate falls to zero all along the outline. */
  polygon(corners: Polygon, outlined: boolean): void {
    const middle = this.vertex(vec3.scale(corners.reduce(vec3.add), 1 / corners.length), 1);
    corners.forEach((corner, i) => {
      this.indices.push(middle, this.vertex(corner, outlined ? 0 : 1), middle + 1 + ((i + 1) % corners.length));
    });
  }

  shape(placed: PlacedShape): void {
    const { shape, position, rotation } = placed;
    if (shape.type !== 'sphere' && shape.type !== 'capsule') {
      const faces = facesOf(placed);
      for (const face of faces) this.polygon(face, shape.type === 'mesh' || faces.length <= MAX_OUTLINED_FACES);
      return;
    }
    const stretch = shape.type === 'capsule' ? shape.halfHeight / shape.radius : 0;
    const { positions, normals, indices } = unitCapsule(stretch);
    const first = this.positions.length / 3;
    for (let i = 0; i < positions.length; i += 3) {
      const [local, normal] = [vec3.read(positions, i), vec3.read(normals, i)];
      const point = vec3.addScaled(position, quat.rotate(rotation, local), shape.radius);
      // Two rings through the poles, and one round the middle.
      this.vertex(point, local[0] * local[2], local[1], quat.rotate(rotation, normal));
    }
    for (const index of indices) this.indices.push(first + index);
  }

  finish(): Surface {
    const [positions, normals, colors, uvs] = [this.positions, this.normals, this.colors, this.uvs].map(
      (list) => new Float32Array(list),
    );
    return { positions, normals, colors, uvs, indices: new Uint32Array(this.indices) };
  }

  private vertex(point: Vec3, u: number, v = 1, normal = vec3.ZERO): number {
    this.normals.push(...normal);
    this.colors.push(...this.paint);
    this.uvs.push(u, v);
    return this.positions.push(...vec3.sub(point, this.origin)) / 3 - 1;
  }
}

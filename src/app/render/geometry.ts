/** Triangles as plain arrays, a way to model them from cross-sections, and the step from there to a mesh. */
import type { Material } from '@babylonjs/core/Materials/material.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Rgb } from './palette.js';

export interface Geometry {
  readonly positions: number[];
  readonly normals: number[];
  readonly indices: number[];
  /** Red, green, blue and emission. */
  readonly colors?: number[];
  readonly uvs?: number[];
}

export interface Paint {
  readonly color: Rgb;
  /** 1 for a lamp. */
  readonly emission?: number;
  /** How far the colour is multiplied by the owner's tint, from 0 to 1. */
  readonly tinted?: number;
  /** How much sky it reflects, from 0 to 1. */
  readonly gloss?: number;
}

/** Flat-shaded, painted facets. A vertex's u and v hold its paint's `tinted` and `gloss`. */
export class Model implements Geometry {
  readonly positions: number[] = [];
  readonly normals: number[] = [];
  readonly indices: number[] = [];
  readonly colors: number[] = [];
  readonly uvs: number[] = [];

  /** A convex polygon. */
  face(corners: readonly Vec3[], { color, emission = 0, tinted = 0, gloss = 0 }: Paint): void {
    const first = this.positions.length / 3;
    let area = vec3.ZERO;
    for (let i = 2; i < corners.length; i++) {
      area = vec3.add(area, vec3.cross(vec3.sub(corners[i - 1], corners[0]), vec3.sub(corners[i], corners[0])));
      this.indices.push(first, first + i - 1, first + i);
    }
    const normal = vec3.normalize(area, vec3.Y);
    for (const corner of corners) {
      this.positions.push(corner[0], corner[1], corner[2]);
      this.normals.push(normal[0], normal[1], normal[2]);
      this.colors.push(color[0], color[1], color[2], emission);
      this.uvs.push(tinted, gloss);
    }
  }

  /** Joins closed cross-sections that have the same number of corners. */
  loft(sections: readonly (readonly Vec3[])[], paint: (span: number, side: number) => Paint): void {
    for (let span = 0; span + 1 < sections.length; span++) {
      const [from, to] = [sections[span], sections[span + 1]];
      for (let side = 0; side < from.length; side++) {
        const next = (side + 1) % from.length;
        this.face([from[side], from[next], to[next], to[side]], paint(span, side));
      }
    }
  }
}

/** The corners of a regular polygon stretched over the half-axes `x` and `y`, with a flat side toward each. */
export function polygon(center: Vec3, x: Vec3, y: Vec3, corners: number): Vec3[] {
  return Array.from({ length: corners }, (_, i) => {
    const angle = (TAU * (i + 0.5)) / corners;
    return vec3.addScaled(vec3.addScaled(center, x, Math.cos(angle)), y, Math.sin(angle));
  });
}

/** A `Geometry`, or the same in typed arrays. */
export type MeshData = {
  readonly [Key in keyof Geometry]: Key extends 'indices' ? number[] | Uint16Array | Uint32Array : ArrayLike<number>;
};

function floats(values: ArrayLike<number>): Float32Array {
  return values instanceof Float32Array ? values : new Float32Array(values);
}

/** Rewrites an updatable attribute. `Mesh.updateVerticesData` would also have every vertex array built again. */
export function rewrite(mesh: Mesh, kind: string, values: Float32Array): void {
  mesh.getVertexBuffer(kind)?.update(values);
}

export function toMesh(name: string, geometry: MeshData, material: Material): Mesh {
  const mesh = new Mesh(name, material.getScene());
  mesh.setVerticesData('position', floats(geometry.positions));
  mesh.setVerticesData('normal', floats(geometry.normals), false, 3);
  if (geometry.colors) mesh.setVerticesData('color', floats(geometry.colors), false, 4);
  if (geometry.uvs) mesh.setVerticesData('uv', floats(geometry.uvs));
  mesh.setIndices(geometry.indices);
  mesh.material = material;
  return mesh;
}

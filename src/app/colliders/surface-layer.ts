import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Pose } from '../../core/math/pose.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { Instances } from '../render/instances.js';
import type { Rgb } from '../render/palette.js';
import type { Surface } from './surfaces.js';

/** One surface, drawn once with each material. For each frame, `add` every copy and then `flush`. */
export class SurfaceLayer {
  private batches: readonly Instances[] = [];

  /** `order` is the meshes' `alphaIndex`. */
  constructor(
    readonly materials: readonly ShaderMaterial[],
    private readonly order = 0,
  ) {}

  /** Returns the new meshes. */
  load(surface: Surface | undefined): Mesh[] {
    // The materials stay, so that no shader is compiled while a handle is dragged.
    for (const { mesh } of this.batches) mesh.dispose();
    this.batches = surface?.indices.length ? this.materials.map((material) => this.createBatch(surface, material)) : [];
    return this.batches.map(({ mesh }) => mesh);
  }

  add({ position, rotation }: Pose, scale: Vec3, tint: Rgb): void {
    for (const batch of this.batches) batch.add(position, rotation, scale, tint);
  }

  flush(selected: number | null): void {
    for (const material of this.materials) material.setFloat('selected', selected ?? -1);
    for (const batch of this.batches) batch.flush();
  }

  private createBatch({ positions, normals, colors, uvs, indices }: Surface, material: ShaderMaterial): Instances {
    const mesh = new Mesh(material.name, material.getScene());
    mesh.setVerticesData('position', positions);
    mesh.setVerticesData('normal', normals, false, 3);
    mesh.setVerticesData('color', colors, false, 4);
    mesh.setVerticesData('uv', uvs);
    mesh.setIndices(indices);
    [mesh.material, mesh.alphaIndex] = [material, this.order];
    return new Instances(mesh);
  }
}

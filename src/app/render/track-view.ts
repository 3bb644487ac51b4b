/** Draws a track's surfaces and trackside. Its props are bodies, and are drawn with the other bodies. */
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import * as vec3 from '../../math/vec3.js';
import type { Route, Station, Surface } from '../../track/track.js';
import { Model, toMesh } from './geometry.js';
import { BLEND_ORDER } from './shading.js';
import type { Shading } from './shading.js';
import { solidMaterial } from './solid-material.js';
import { surfaceMaterial } from './surface-material.js';
import { cutSurface } from './surface-pieces.js';
import type { EdgePoint } from './surface-pieces.js';
import { addGate, addHoops, addRails } from './trackside.js';

/** In metres: how much nearer or further than a station's half width the road's edge may be found. */
const EDGE_SLACK = 1.5;

export class TrackView {
  readonly #meshes: Mesh[] = [];
  readonly #materials = new Map<string, Material>();

  /** With no route there is no start line, gate or hoop. */
  constructor(
    private readonly shading: Shading,
    surfaces: readonly Surface[],
    route: Route | null = null,
  ) {
    const start = route?.at(0) ?? null;
    const edges = surfaces.flatMap((surface) => this.#addSurface(surface, start));
    const model = new Model();
    addRails(model, edges);
    if (route && start) {
      const isOpenRoad = (station: Station): boolean => liesBetween(station, edges);
      addHoops(model, route, isOpenRoad);
      if (isOpenRoad(start)) addGate(model, start);
    }
    if (model.indices.length === 0) return;
    const material = this.#material('trackside', () => solidMaterial(shading, 'trackside'));
    this.#add(toMesh('trackside', model, material), true);
  }

  dispose(): void {
    for (const resource of [...this.#meshes.splice(0), ...this.#materials.values()]) resource.dispose();
    this.#materials.clear();
  }

  #addSurface(surface: Surface, start: Station | null): EdgePoint[][] {
    const { pieces, edges } = cutSurface(surface);
    for (const [i, piece] of pieces.entries()) {
      const { enclosed } = piece;
      const material = this.#material(`${surface.look} ${enclosed}`, () =>
        surfaceMaterial(this.shading, surface.look, enclosed, start),
      );
      const mesh = toMesh(`${surface.name} ${i + 1}`, piece, material);
      mesh.setVerticesData('width', new Float32Array(piece.widths), false, 1);
      mesh.alphaIndex = BLEND_ORDER.glass;
      // A tube or a room lets the sun in, or all that is inside would be in one flat shadow.
      this.#add(mesh, !enclosed);
    }
    return edges;
  }

  #add(mesh: Mesh, castsShadow: boolean): void {
    mesh.freezeWorldMatrix();
    if (castsShadow) this.shading.castShadow(mesh);
    this.#meshes.push(mesh);
  }

  #material(key: string, create: () => Material): Material {
    const material = this.#materials.get(key) ?? create();
    this.#materials.set(key, material);
    return material;
  }
}

/** Whether the road is flat here, with an edge half its width away on each side. */
function liesBetween({ position, forward, up, halfWidth }: Station, edges: readonly (readonly EdgePoint[])[]): boolean {
  return [-halfWidth, halfWidth].every((offset) => {
    const expected = vec3.addScaled(position, vec3.cross(forward, up), offset);
    return edges.some((edge) => edge.some((point) => vec3.distance(point.position, expected) < EDGE_SLACK));
  });
}

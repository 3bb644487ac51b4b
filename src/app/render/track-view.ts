/** Draws a track's surfaces and trackside. Its props are bodies, and are drawn with the other bodies. */
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import * as vec3 from '../../math/vec3.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Route, Station, Surface } from '../../track/track.js';
import { Model, toMesh } from './geometry.js';
import { BLEND_ORDER } from './shading.js';
import type { Shading } from './shading.js';
import { solidMaterial } from './solid-material.js';
import { surfaceMaterial } from './surface-material.js';
import { cutSurface } from './surface-pieces.js';
import type { EdgePoint } from './surface-pieces.js';
import { addGate, addHoops, addRails } from './trackside.js';

/** In metres: how far from where a station expects the road's edge a vertex of it may be. */
const EDGE_SLACK = 1.5;

export class TrackView {
  /** Points along the edges of the roads. */
  readonly edges: readonly Vec3[];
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
    this.edges = edges.flat().map(({ position }) => position);
    const model = new Model();
    addRails(model, edges);
    if (route && start) {
      const points = edges.flat();
      addHoops(model, route, (station) => edgeReach(station, points));
      const reach = edgeReach(start, points);
      if (reach !== null) addGate(model, start, reach);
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
      const line = start && comesNear(piece.positions, start) ? start : null;
      const material = this.#material(`${surface.look} ${enclosed} ${line !== null}`, () =>
        surfaceMaterial(this.shading, surface.look, enclosed, line),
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

/** Whether the box around `positions` comes within the station's half width. */
function comesNear(positions: readonly number[], { position, halfWidth }: Station): boolean {
  return position.every(
    (center, axis) =>
      positions.some((value, i) => i % 3 === axis && value > center - halfWidth) &&
      positions.some((value, i) => i % 3 === axis && value < center + halfWidth),
  );
}

/** How far from a station the road's edges are, or null in a tube, in a gap and on open ground. */
function edgeReach({ position, forward, halfWidth }: Station, edges: readonly EdgePoint[]): number | null {
  let reach: number | null = null;
  for (const point of edges) {
    const distance = vec3.distance(point.position, position);
    if (distance > halfWidth + EDGE_SLACK) continue;
    if (Math.abs(vec3.dot(vec3.sub(point.position, position), forward)) < EDGE_SLACK)
      reach = Math.max(reach ?? 0, distance);
  }
  return reach;
}

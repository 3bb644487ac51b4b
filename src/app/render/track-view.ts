/** Draws a track's surfaces, trackside, pads and gates. Its props are bodies, and are drawn with the other bodies. */
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Difficulty } from '../../drive/track-analysis/findings.js';
import type { Route, Station, Surface, Track } from '../../track/track.js';
import { Model, toMesh } from './geometry.js';
import { BLEND_ORDER } from './shading.js';
import type { Shading } from './shading.js';
import { solidMaterial } from './solid-material.js';
import { difficultyBand, washOf } from './surface-levels.js';
import { moveStartLine, surfaceMaterial } from './surface-material.js';
import { cutSurface } from './surface-pieces.js';
import type { EdgePoint, SurfacePiece } from './surface-pieces.js';
import { addCheckpoint, gateRings } from './track-gates.js';
import type { GateRing } from './track-gates.js';
import { padGeometry, padMaterial } from './track-pads.js';
import { addGate, addHoops, railGeometry } from './trackside.js';

/** In metres: how far from where a station expects the road's edge a vertex of it may be. */
const EDGE_SLACK = 1.5;

type Marks = Pick<Track, 'knots' | 'boostPads' | 'checkpoints'>;
const NO_MARKS: Marks = { knots: [0, 0], boostPads: [], checkpoints: [] };

interface DrawnPiece {
  readonly surface: Surface;
  readonly piece: SurfacePiece;
  readonly mesh: Mesh;
  /** The start, if its line is painted on this piece. */
  readonly line: Station | null;
}

export class TrackView {
  /** Points along the edges of the roads. */
  edges: readonly Vec3[] = [];
  #route: Route | null = null;
  #marks = NO_MARKS;
  #pieces: DrawnPiece[] = [];
  #rings: readonly GateRing[] = [];
  #nextGate: { readonly index: number; readonly mesh: Mesh } | null = null;
  #band: Mesh | null = null;
  readonly #meshes: Mesh[] = [];
  readonly #materials = new Map<string, ShaderMaterial>();

  /** With no route there is no start line, gate or hoop. Pass the track as `marks` for its pads and checkpoints. */
  constructor(
    private readonly shading: Shading,
    surfaces: readonly Surface[],
    route: Route | null = null,
    marks: Marks = NO_MARKS,
  ) {
    this.#build(surfaces, route, marks, true);
  }

  /**
   * Shows another track for editing: with no colours or highlight, and without the hoops, which would hide its points.
   * Unlike a new view, it compiles no shader.
   */
  setTrack(track: Track): void {
    this.#clear();
    this.#build(track.surfaces, track.route, track, false);
  }

  /**
   * Colours the track by `analyseTrack(track, speed).difficulty`, or with null takes the colours off. A road is washed
   * with them, and gaps and open ground get a band along the route. `DIFFICULTY_CSS` has the colours for a legend.
   */
  showDifficulty(difficulty: Difficulty | null): void {
    const roads = this.#pieces.filter(({ surface }) => surface.look === 'road');
    for (const { surface, piece, mesh, line } of roads) {
      if (difficulty) mesh.setVerticesData('wash', washOf(this.#marks, surface, piece, difficulty), false, 4);
      mesh.material = this.#surfaceMaterial(surface, piece, line, difficulty !== null);
    }
    this.#band?.dispose();
    const band = difficulty && this.#route && difficultyBand(this.#route, difficulty, roads.length === 0);
    this.#band = band && band.indices.length > 0 ? toMesh('difficulty', band, this.#solid()) : null;
  }

  /** Lights up `track.checkpoints[index]`, and no other. Null or an index past the last lights none. Cheap to repeat. */
  highlightGate(index: number | null): void {
    if (index === (this.#nextGate?.index ?? null)) return;
    this.#nextGate?.mesh.dispose();
    this.#nextGate = null;
    if (index === null || !(index in this.#rings)) return;
    const model = new Model();
    addCheckpoint(model, this.#rings[index], 'next');
    this.#nextGate = { index, mesh: toMesh('next gate', model, this.#solid()) };
  }

  dispose(): void {
    this.#clear();
    for (const material of this.#materials.values()) material.dispose();
    this.#materials.clear();
  }

  #clear(): void {
    for (const mesh of [...this.#meshes.splice(0), this.#nextGate?.mesh, this.#band]) mesh?.dispose();
    [this.#pieces, this.#rings, this.#nextGate, this.#band] = [[], [], null, null];
  }

  #build(surfaces: readonly Surface[], route: Route | null, marks: Marks, hoops: boolean): void {
    [this.#route, this.#marks] = [route, marks];
    const start = route?.at(0) ?? null;
    const edges = surfaces.flatMap((surface) => this.#addSurface(surface, start));
    const points = edges.flat();
    this.edges = points.map(({ position }) => position);
    if (edges.length > 0) this.#add(toMesh('rails', railGeometry(edges), this.#solid()), true);
    const model = new Model();
    if (route && start) {
      this.#rings = gateRings({ ...marks, surfaces, route });
      for (const ring of this.#rings) addCheckpoint(model, ring, 'plain');
      const gates = this.#rings.map(({ center }) => center);
      if (hoops) addHoops(model, route, gates, (station) => edgeReach(station, points));
      const reach = edgeReach(start, points);
      if (reach !== null) addGate(model, start, reach);
    }
    if (model.indices.length > 0) this.#add(toMesh('trackside', model, this.#solid()), true);
    if (marks.boostPads.length === 0) return;
    const material = this.#material('pads', () => padMaterial(this.shading));
    this.#add(toMesh('boost pads', padGeometry(marks.boostPads), material), false);
  }

  #addSurface(surface: Surface, start: Station | null): EdgePoint[][] {
    const { pieces, edges } = cutSurface(surface);
    for (const [i, piece] of pieces.entries()) {
      const line = start && comesNear(piece.positions, start) ? start : null;
      const mesh = toMesh(`${surface.name} ${i + 1}`, piece, this.#surfaceMaterial(surface, piece, line, false));
      mesh.setVerticesData('width', piece.widths, false, 1);
      mesh.alphaIndex = BLEND_ORDER.glass;
      // A tube or a room lets the sun in, or all that is inside would be in one flat shadow.
      this.#add(mesh, !piece.enclosed);
      this.#pieces.push({ surface, piece, mesh, line });
    }
    return edges;
  }

  #add(mesh: Mesh, castsShadow: boolean): void {
    mesh.freezeWorldMatrix();
    if (castsShadow) this.shading.castShadow(mesh);
    this.#meshes.push(mesh);
  }

  #surfaceMaterial(
    { look }: Surface,
    { enclosed }: SurfacePiece,
    line: Station | null,
    washed: boolean,
  ): ShaderMaterial {
    const key = `${look} ${enclosed} ${line !== null} ${washed}`;
    const material = this.#material(key, () => surfaceMaterial(this.shading, look, enclosed, line, washed));
    if (line) moveStartLine(material, line);
    return material;
  }

  #solid(): ShaderMaterial {
    return this.#material('trackside', () => solidMaterial(this.shading, 'trackside'));
  }

  #material(key: string, create: () => ShaderMaterial): ShaderMaterial {
    const material = this.#materials.get(key) ?? create();
    this.#materials.set(key, material);
    return material;
  }
}

/** Whether the box around `positions` comes within the station's half width. */
function comesNear(positions: Float32Array, { position, halfWidth }: Station): boolean {
  return position.every((center, axis) => {
    let [above, below] = [false, false];
    for (let i = axis; i < positions.length && !(above && below); i += 3) {
      above ||= positions[i] > center - halfWidth;
      below ||= positions[i] < center + halfWidth;
    }
    return above && below;
  });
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

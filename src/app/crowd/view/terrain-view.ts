/** The ground of a map in one draw call: a slab, with the relief on it. */
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { MapState } from '../../../crowd/map-state.js';
import { METRES_PER_UNIT, toScene } from '../../../crowd/metres.js';
import { relief } from '../../../crowd/relief.js';
import type { Quad } from '../../../crowd/relief.js';
import { CELL_SIZE, FLAG } from '../../../crowd/rules/flags.js';
import { TERRAIN_KINDS } from '../../../crowd/rules/terrain.js';
import type { TerrainKind } from '../../../crowd/rules/terrain.js';
import * as vec3 from '../../../core/math/vec3.js';
import { toMesh } from '../../render/geometry.js';
import type { Geometry } from '../../render/geometry.js';
import type { Shading } from '../../render/shading.js';
import { terrainMaterial } from './terrain-material.js';

/** As the terrain's shader reads them: water, cliff and bare ground. */
const TEXELS: Readonly<Record<TerrainKind, readonly [water: number, cliff: number, bare: number]>> = {
  grass: [0, 0, 0],
  dirt: [0, 0, 180],
  rock: [0, 0, 255],
  shallows: [128, 0, 0],
  water: [255, 0, 0],
  cliff: [0, 255, 0],
  boundary: [0, 255, 255],
};

/** In game units. */
const SLAB_DEPTH = 160;
/** In metres: how far a face reaches over its neighbours. Where one's corner is on another's side, light leaks through. */
const OVERLAP = 0.02;

export class TerrainView {
  /** The greatest height, in game units. */
  peak = 0;
  readonly #material: ShaderMaterial;
  readonly #land: RawTexture;
  readonly #flags: RawTexture;
  /** One array each: a texture keeps its array, to be made again if the WebGL context is lost. */
  readonly #landTexels: Uint8Array;
  readonly #flagTexels: Uint8Array;
  readonly #grid: number[];
  #mesh: Mesh | null = null;
  /** The heights that the mesh was built from. */
  #built: Int16Array | null = null;

  constructor(
    private readonly shading: Shading,
    private readonly map: MapState,
  ) {
    const { columns, rows } = map;
    this.#landTexels = new Uint8Array(4 * columns * rows);
    this.#flagTexels = new Uint8Array(4 * columns * rows);
    const texture = (texels: Uint8Array, sampling: number): RawTexture =>
      RawTexture.CreateRGBATexture(texels, columns, rows, shading.scene, false, false, sampling);
    this.#land = texture(this.#landTexels, Constants.TEXTURE_BILINEAR_SAMPLINGMODE);
    this.#flags = texture(this.#flagTexels, Constants.TEXTURE_NEAREST_SAMPLINGMODE);
    for (const each of [this.#land, this.#flags]) each.anisotropicFilteringLevel = 1;
    this.#grid = [columns, rows, CELL_SIZE * METRES_PER_UNIT, 0];
    this.#material = terrainMaterial(shading).setArray4('grid', this.#grid);
    this.#material.setTexture('land', this.#land).setTexture('flags', this.#flags);
    this.refresh();
  }

  /** Call after the terrain is edited. */
  refresh(): void {
    const { terrainKinds, terrainFlags, heights } = this.map;
    const texels = this.#landTexels;
    const kinds = TERRAIN_KINDS.map((kind) => TEXELS[kind]);
    for (let cell = 0; cell < heights.length; cell++) {
      const kind = kinds[terrainKinds[cell]];
      texels[4 * cell] = kind[0];
      texels[4 * cell + 1] = terrainFlags[cell] & FLAG.blight ? 255 : 0;
      texels[4 * cell + 2] = kind[1];
      texels[4 * cell + 3] = kind[2];
    }
    this.#land.update(texels);
    if (this.#built?.every((height, cell) => height === heights[cell])) return;

    this.#built = heights.slice();
    this.peak = heights.reduce((most, height) => Math.max(most, height), 0);
    this.#mesh?.dispose();
    this.#mesh = toMesh('terrain', toGeometry([...relief(this.map), ...slab(this.map)]), this.#material);
    this.#mesh.alwaysSelectAsActiveMesh = true;
    this.shading.castShadow(this.#mesh);
  }

  /** Colours each cell by its flags, through a table of RGBA texels. */
  showFlags(flags: Uint8Array, palette: Uint32Array): void {
    const texels = new Uint32Array(this.#flagTexels.buffer);
    for (let cell = 0; cell < flags.length; cell++) texels[cell] = palette[flags[cell]];
    this.#flags.update(this.#flagTexels);
    this.#grid[3] = 1;
  }

  hideFlags(): void {
    this.#grid[3] = 0;
  }

  dispose(): void {
    for (const part of [this.#mesh, this.#material, this.#land, this.#flags]) part?.dispose();
  }
}

function slab({ columns, rows }: MapState): Quad[] {
  const [east, north] = [columns * CELL_SIZE, rows * CELL_SIZE];
  const [low, high] = [-SLAB_DEPTH, 0].map((z) => [
    toScene(0, 0, z),
    toScene(east, 0, z),
    toScene(east, north, z),
    toScene(0, north, z),
  ]);
  return [high, ...low.map((_, i) => [low[i], low[(i + 1) % 4], high[(i + 1) % 4], high[i]])];
}

function toGeometry(quads: readonly Quad[]): Geometry {
  const geometry: Geometry = { positions: [], normals: [], indices: [] };
  quads.forEach((quad, i) => {
    const normal = vec3.normalize(vec3.cross(vec3.sub(quad[2], quad[0]), vec3.sub(quad[3], quad[1])), vec3.Y);
    geometry.indices.push(4 * i, 4 * i + 1, 4 * i + 2, 4 * i, 4 * i + 2, 4 * i + 3);
    const middle = vec3.lerp(quad[0], quad[2], 0.5);
    for (const corner of quad) {
      const lap = (axis: number): number => corner[axis] + OVERLAP * Math.sign(corner[axis] - middle[axis]);
      geometry.positions.push(lap(0), corner[1], lap(2));
      geometry.normals.push(...normal);
    }
  });
  return geometry;
}

/** The ground of a map in one draw call: a slab, with a block on it for each rectangle of raised cells. */
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { cellBlocks } from '../../../crowd/cell-blocks.js';
import type { CellBlock } from '../../../crowd/cell-blocks.js';
import type { MapState } from '../../../crowd/map-state.js';
import { METRES_PER_UNIT, toScene } from '../../../crowd/metres.js';
import { CELL_SIZE, FLAG } from '../../../crowd/rules/flags.js';
import { TERRAIN_KINDS } from '../../../crowd/rules/terrain.js';
import type { TerrainKind } from '../../../crowd/rules/terrain.js';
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

export class TerrainView {
  /** The greatest height, in game units. */
  peak = 0;
  readonly #material: ShaderMaterial;
  readonly #land: RawTexture;
  readonly #flags: RawTexture;
  readonly #texels: Uint8Array;
  readonly #grid: number[];
  #mesh: Mesh | null = null;
  /** The heights that the mesh was built from. */
  #built: Int16Array | null = null;

  constructor(
    private readonly shading: Shading,
    private readonly map: MapState,
  ) {
    const { columns, rows } = map;
    this.#texels = new Uint8Array(4 * columns * rows);
    const texture = (sampling: number): RawTexture =>
      RawTexture.CreateRGBATexture(this.#texels, columns, rows, shading.scene, false, false, sampling);
    this.#land = texture(Constants.TEXTURE_BILINEAR_SAMPLINGMODE);
    this.#flags = texture(Constants.TEXTURE_NEAREST_SAMPLINGMODE);
    for (const each of [this.#land, this.#flags]) each.anisotropicFilteringLevel = 1;
    this.#grid = [columns, rows, CELL_SIZE * METRES_PER_UNIT, 0];
    this.#material = terrainMaterial(shading).setArray4('grid', this.#grid);
    this.#material.setTexture('land', this.#land).setTexture('flags', this.#flags);
    this.refresh();
  }

  /** Call after the terrain is edited. */
  refresh(): void {
    const { terrainKinds, terrainFlags, heights, columns, rows } = this.map;
    const texels = this.#texels;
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
    const geometry: Geometry = { positions: [], normals: [], indices: [] };
    this.peak = 0;
    for (const block of cellBlocks(columns, heights)) {
      addBlock(geometry, block, 0);
      this.peak = Math.max(this.peak, block.value);
    }
    addBlock(geometry, { column: 0, row: 0, columns, rows, value: 0 }, -SLAB_DEPTH);
    this.#mesh?.dispose();
    this.#mesh = toMesh('terrain', geometry, this.#material);
    this.#mesh.alwaysSelectAsActiveMesh = true;
    this.shading.castShadow(this.#mesh);
  }

  /** Colours each cell by its flags, through a table of RGBA texels. */
  showFlags(flags: Uint8Array, palette: Uint32Array): void {
    const texels = new Uint32Array(this.#texels.buffer);
    for (let cell = 0; cell < flags.length; cell++) texels[cell] = palette[flags[cell]];
    this.#flags.update(this.#texels);
    this.#grid[3] = 1;
  }

  hideFlags(): void {
    this.#grid[3] = 0;
  }

  dispose(): void {
    for (const part of [this.#mesh, this.#material, this.#land, this.#flags]) part?.dispose();
  }
}

/** The top and the four sides. */
function addBlock({ positions, normals, indices }: Geometry, block: CellBlock, foot: number): void {
  const [west, south] = [block.column * CELL_SIZE, block.row * CELL_SIZE];
  const [east, north] = [west + block.columns * CELL_SIZE, south + block.rows * CELL_SIZE];
  const ring = (z: number) => [
    toScene(west, south, z),
    toScene(east, south, z),
    toScene(east, north, z),
    toScene(west, north, z),
  ];
  const [low, high] = [ring(foot), ring(block.value)];
  const quad = (corners: typeof low, x: number, y: number, z: number): void => {
    const first = positions.length / 3;
    indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
    for (const corner of corners) {
      positions.push(...corner);
      normals.push(x, y, z);
    }
  };
  quad(high, 0, 1, 0);
  for (let side = 0; side < 4; side++) {
    const next = (side + 1) % 4;
    quad([low[side], low[next], high[next], high[side]], [0, 1, 0, -1][side], 0, [1, 0, -1, 0][side]);
  }
}

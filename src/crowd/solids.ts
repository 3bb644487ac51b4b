/** A map as a track: its ground as triangles, and a static box for each structure and unit's square. */
import * as vec3 from '../core/math/vec3.js';
import { InputError } from '../core/input-error.js';
import type { BodyOptions } from '../physics/world.js';
import { surfaceBounds } from '../track/bounds.js';
import { unmarked } from '../track/checkpoints.js';
import { groundSurface } from '../track/model/ground-surface.js';
import { MODEL_TRACK } from '../track/model/track-name.js';
import { startOf } from '../track/route.js';
import type { Surface, Track } from '../track/track.js';
import { cellBlocks } from './cell-blocks.js';
import type { CellBlock } from './cell-blocks.js';
import { findLap, MIN_CLEARING } from './lap.js';
import type { Footprint } from './lap.js';
import type { MapState } from './map-state.js';
import { METRES_PER_UNIT, toScene } from './metres.js';
import { relief, surfaceHeight } from './relief.js';
import type { Quad } from './relief.js';
import { STRUCTURE_KINDS, UNIT_KINDS } from './rules/catalogue.js';
import { CELL_SIZE, FLAG } from './rules/flags.js';
import type { Unit } from './world/unit.js';

/** More would stall the driving scene. */
const [MAX_SOLIDS, MAX_TRIANGLES] = [10_000, 500_000];
/** In cells: the side of a tile of the ground. Longer triangles lose contacts to Havok's single precision. */
const TILE = 16;

interface Solid extends Footprint {
  readonly name: string;
  readonly top: number;
}

/** A vehicle is stopped by the units that would stop a ground unit. */
export function isSolid(unit: Unit): boolean {
  return (unit.blocks & FLAG.ground) !== 0;
}

function solidsOf(map: MapState): Solid[] {
  const ofBlock = (name: string, { column, row, columns, rows }: CellBlock, top: number): Solid => {
    const [west, south, east, north] = [column, row, column + columns, row + rows].map((cells) => cells * CELL_SIZE);
    return { name, west, south, east, north, top };
  };
  const structures = map.structures.flatMap(({ kind, texture, column, row, x, y }) => {
    const { label, height } = STRUCTURE_KINDS[kind];
    const closed = texture.cells.map((flags) => flags & FLAG.ground);
    return cellBlocks(texture.columns, closed).map((block) => {
      const placed = { ...block, column: column + block.column, row: row + block.row };
      return ofBlock(label, placed, surfaceHeight(map, x, y) + height);
    });
  });
  const units = map.units.filter(isSolid).map(({ kind, x: trueX, y: trueY, shift, side }): Solid => {
    const [x, y, half] = [trueX + shift, trueY + shift, side / 2];
    const top = surfaceHeight(map, x, y) + side;
    return { name: UNIT_KINDS[kind].label, west: x - half, south: y - half, east: x + half, north: y + half, top };
  });
  return [...structures, ...units];
}

function toBody({ name, west, south, east, north, top }: Solid): BodyOptions {
  const halfExtents = vec3.scale([east - west, top, north - south], METRES_PER_UNIT / 2);
  const position = toScene((west + east) / 2, (south + north) / 2, top / 2);
  return { name, shape: { type: 'box', halfExtents }, motion: 'static', position };
}

function groundQuads(map: MapState): Quad[] {
  const [across, along] = [Math.ceil(map.columns / TILE), Math.ceil(map.rows / TILE)];
  const at = (i: number, j: number) =>
    toScene((i / across) * map.columns * CELL_SIZE, (j / along) * map.rows * CELL_SIZE);
  const tiles = Array.from({ length: across * along }, (_, tile) => {
    const [i, j] = [tile % across, Math.floor(tile / across)];
    return [at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)];
  });
  return [...tiles, ...relief(map)];
}

/** Corners that coincide become one vertex, so that a solver knows which edges are only seams. */
function toSurface(quads: readonly Quad[], width: number): Surface {
  const vertices = new Map<string, number>();
  const positions: number[] = [];
  const indices = quads.flatMap((quad) => {
    const [a, b, c, d] = quad.map((corner) => {
      const key = corner.join();
      const vertex = vertices.get(key) ?? positions.push(...corner) / 3 - 1;
      vertices.set(key, vertex);
      return vertex;
    });
    return [a, b, c, a, c, d];
  });
  return groundSurface(MODEL_TRACK, width, {
    positions: Float64Array.from(positions),
    indices: Uint32Array.from(indices),
  });
}

/** Refuses a map with too many solids or triangles, or with no room to start. */
export function mapTrack(title: string, map: MapState): Track {
  const solids = solidsOf(map);
  if (solids.length > MAX_SOLIDS) {
    throw new InputError(
      `${title} has ${solids.length} solid bodies, and the driving scene takes at most ${MAX_SOLIDS}.`,
    );
  }
  const quads = groundQuads(map);
  if (2 * quads.length > MAX_TRIANGLES) {
    throw new InputError(
      `${title} has ${2 * quads.length} triangles, and the driving scene takes at most ${MAX_TRIANGLES}.`,
    );
  }
  const route = findLap(map, solids);
  if (!route) throw new InputError(`${title} has no open, level square of ${MIN_CLEARING} cells a side to start on.`);
  const surfaces = [toSurface(quads, map.columns * CELL_SIZE * METRES_PER_UNIT)];
  return {
    file: null,
    name: MODEL_TRACK,
    title,
    description: "Cliffs, buildings, trees and units' squares are solid.",
    surfaces,
    props: solids.map(toBody),
    route,
    ...unmarked(route),
    start: startOf(route),
    bounds: surfaceBounds(surfaces),
  };
}

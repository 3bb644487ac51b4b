/** A map as a track: level ground, and a static box for each cliff, structure and unit's square. */
import { cos, sin } from '../math/elementary.js';
import * as quat from '../math/quat.js';
import { TAU } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { InputError } from '../physics/input-error.js';
import type { BodyOptions } from '../physics/world.js';
import { boundsOf } from '../track/bounds.js';
import { groundSurface } from '../track/model/ground-surface.js';
import { MODEL_TRACK } from '../track/model/track-name.js';
import { routeThrough } from '../track/route.js';
import type { Route, Surface, Track } from '../track/track.js';
import { cellBlocks } from './cell-blocks.js';
import type { CellBlock } from './cell-blocks.js';
import { surfaceHeight } from './map-state.js';
import type { MapState } from './map-state.js';
import { METRES_PER_UNIT, toScene } from './metres.js';
import { STRUCTURE_KINDS, UNIT_KINDS } from './rules/catalogue.js';
import { CELL_SIZE, FLAG } from './rules/flags.js';
import type { Unit } from './world/unit.js';

/** More would stall the driving scene. */
export const MAX_SOLIDS = 10_000;
/** In cells: the side of a tile of the ground. Longer triangles lose contacts to Havok's single precision. */
const TILE = 16;
/** In cells: how far the lap keeps from the nearest solid, and its least radius. */
const [LAP_CLEARANCE, MIN_LAP_RADIUS] = [1.5, 0.25];
const LAP_MARKS = 256;
/** In metres: the room that the lap claims to either side. */
const LANE_HALF_WIDTH = 10;

/** In game units. */
interface Solid {
  readonly name: string;
  readonly west: number;
  readonly south: number;
  readonly east: number;
  readonly north: number;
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
  const cliffs = cellBlocks(map.columns, map.heights).map((block) => ofBlock('Cliff', block, block.value));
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
  return [...cliffs, ...structures, ...units];
}

function toBody({ name, west, south, east, north, top }: Solid): BodyOptions {
  const halfExtents = vec3.scale([east - west, top, north - south], METRES_PER_UNIT / 2);
  const position = toScene((west + east) / 2, (south + north) / 2, top / 2);
  return { name, shape: { type: 'box', halfExtents }, motion: 'static', position };
}

function ground({ columns, rows }: MapState): Surface {
  const [across, along] = [Math.ceil(columns / TILE), Math.ceil(rows / TILE)];
  const positions: number[] = [];
  const indices: number[] = [];
  for (let j = 0; j <= along; j++) {
    for (let i = 0; i <= across; i++) {
      const [here, north] = [j * (across + 1) + i, (j + 1) * (across + 1) + i];
      positions.push(...toScene((i / across) * columns * CELL_SIZE, (j / along) * rows * CELL_SIZE));
      if (i < across && j < along) indices.push(here, here + 1, north + 1, here, north + 1, north);
    }
  }
  const triangles = { positions: Float64Array.from(positions), indices: Uint32Array.from(indices) };
  return groundSurface(MODEL_TRACK, columns * CELL_SIZE * METRES_PER_UNIT, triangles);
}

/** The largest square of open cells: `sides` holds, for each cell, the side of the one that has it in the north-east. */
function largestSquare(columns: number, open: Uint8Array): { x: number; y: number; side: number } {
  const sides = new Uint16Array(open.length);
  let best = 0;
  for (let cell = 0; cell < open.length; cell++) {
    if (!open[cell]) continue;
    const atEdge = cell < columns || cell % columns === 0;
    sides[cell] = 1 + (atEdge ? 0 : Math.min(sides[cell - 1], sides[cell - columns], sides[cell - columns - 1]));
    if (sides[cell] > sides[best]) best = cell;
  }
  const side = sides[best];
  return { x: (best % columns) + 1 - side / 2, y: Math.floor(best / columns) + 1 - side / 2, side };
}

/** A circle in the largest clearing, on dry land if that has room. Null if there is no clearing. */
function findLap({ columns, rows, heights }: MapState, solids: readonly Solid[]): Route | null {
  const open = new Uint8Array(columns * rows).fill(1);
  for (const { west, south, east, north } of solids) {
    const [first, end] = [Math.max(Math.floor(west / CELL_SIZE), 0), Math.min(Math.ceil(east / CELL_SIZE), columns)];
    for (let row = Math.max(Math.floor(south / CELL_SIZE), 0); row < Math.min(north / CELL_SIZE, rows); row++) {
      if (first < end) open.fill(0, row * columns + first, row * columns + end);
    }
  }
  const dry = open.map((isOpen, cell) => (heights[cell] < 0 ? 0 : isOpen));
  const clearing = [dry, open]
    .map((cells) => largestSquare(columns, cells))
    .find(({ side }) => side >= 2 * LAP_CLEARANCE);
  if (!clearing) return null;
  const radius = Math.max(clearing.side / 2 - LAP_CLEARANCE, MIN_LAP_RADIUS);
  const marks = Array.from({ length: LAP_MARKS }, (_, i) => {
    const angle = (TAU * i) / LAP_MARKS;
    const [x, y] = [clearing.x + radius * sin(angle), clearing.y - radius * cos(angle)];
    return { position: toScene(x * CELL_SIZE, y * CELL_SIZE), up: vec3.Y, halfWidth: LANE_HALF_WIDTH, gap: false };
  });
  return routeThrough(marks);
}

/** Refuses a map with too many solids, or with no room to start. */
export function mapTrack(title: string, map: MapState): Track {
  const solids = solidsOf(map);
  if (solids.length > MAX_SOLIDS) {
    throw new InputError(
      `${title} has ${solids.length} solid bodies, and the driving scene takes at most ${MAX_SOLIDS}.`,
    );
  }
  const route = findLap(map, solids);
  if (!route)
    throw new InputError(`${title} has no open, level square of ${2 * LAP_CLEARANCE} cells a side to start on.`);
  const { position, forward, up } = route.at(0);
  const surfaces = [ground(map)];
  return {
    file: null,
    name: MODEL_TRACK,
    title,
    description: "Cliffs, buildings, trees and units' squares are solid.",
    surfaces,
    props: solids.map(toBody),
    route,
    start: { position, rotation: quat.facing(forward, up) },
    bounds: boundsOf(surfaces),
  };
}

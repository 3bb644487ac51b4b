/** Where a drive over a map starts: on a circle in a level clearing beside the army, heading towards it. */
import { cos, hypot, sin } from '../core/math/elementary.js';
import { TAU } from '../core/math/scalar.js';
import * as vec3 from '../core/math/vec3.js';
import { routeThrough } from '../track/route.js';
import type { Route } from '../track/track.js';
import type { MapState } from './map-state.js';
import { toScene } from './metres.js';
import type { Point } from './movement/mover.js';
import { surfaceHeight } from './relief.js';
import { UNIT_KINDS } from './rules/catalogue.js';
import { CELL_SIZE, FLAG } from './rules/flags.js';

/** In cells: how far the lap keeps from the nearest solid, and its least radius. */
const [LAP_CLEARANCE, MIN_LAP_RADIUS] = [1.5, 0.25];
/** In cells: the least side of a clearing, and the side beyond which more room is worth no distance from the army. */
export const MIN_CLEARING = 2 * LAP_CLEARANCE;
const AMPLE_CLEARING = 16;
/** Cells of distance from the army that one more cell of side is worth. */
const SIDE_WEIGHT = 1.5;
/** Cells of distance that a clearing at another level than the army's counts as further. */
const OTHER_LEVEL = 16;
const LAP_MARKS = 256;
/** In metres: the room that the lap claims to either side. */
const LANE_HALF_WIDTH = 10;

/** In game units. */
export interface Footprint {
  readonly west: number;
  readonly south: number;
  readonly east: number;
  readonly north: number;
}

/** In cells. The point is its centre. */
interface Clearing extends Point {
  readonly side: number;
}

/** In cells: the place of the middle one of the lowest player's fighters, or of its other units if it has none. */
function findArmy({ units }: MapState): Point | null {
  const owner = units.reduce((least, unit) => Math.min(least, unit.owner), Infinity);
  const own = units.filter((unit) => unit.owner === owner);
  const fighters = own.filter(({ kind }) => UNIT_KINDS[kind].damage > 0 && !UNIT_KINDS[kind].harvests);
  const army = fighters.length > 0 ? fighters : own;
  if (army.length === 0) return null;
  const [x, y] = (['x', 'y'] as const).map(
    (axis) => army.map((unit) => unit[axis]).sort((a, b) => a - b)[army.length >> 1],
  );
  const middle = army.reduce((a, b) => (hypot(b.x - x, b.y - y) < hypot(a.x - x, a.y - y) ? b : a));
  return { x: (middle.x + middle.shift) / CELL_SIZE, y: (middle.y + middle.shift) / CELL_SIZE };
}

/** For each cell, the side of the largest open, level square that has it in its north-east corner. */
function squareSides(columns: number, open: Uint8Array, levels: Int16Array): Uint16Array {
  const sides = new Uint16Array(open.length);
  for (let cell = 0; cell < open.length; cell++) {
    if (!open[cell]) continue;
    const joined = (back: number): number => (levels[cell - back] === levels[cell] ? sides[cell - back] : 0);
    const atEdge = cell < columns || cell % columns === 0;
    sides[cell] = 1 + (atEdge ? 0 : Math.min(joined(1), joined(columns), joined(columns + 1)));
  }
  return sides;
}

/** The best for its size and its nearness to the army. Without an army, the largest. */
function bestClearing(columns: number, open: Uint8Array, levels: Int16Array, army: Point | null): Clearing | null {
  const sides = squareSides(columns, open, levels);
  const armyLevel = army && levels[Math.floor(army.y) * columns + Math.floor(army.x)];
  let best: Clearing | null = null;
  let least = Infinity;
  for (let cell = 0; cell < sides.length; cell++) {
    if (sides[cell] < MIN_CLEARING) continue;
    const side = army ? Math.min(sides[cell], AMPLE_CLEARING) : sides[cell];
    const [x, y] = [(cell % columns) + 1 - side / 2, Math.floor(cell / columns) + 1 - side / 2];
    const distance = army ? hypot(x - army.x, y - army.y) + (levels[cell] === armyLevel ? 0 : OTHER_LEVEL) : 0;
    const cost = distance - SIDE_WEIGHT * side;
    if (cost < least) [best, least] = [{ x, y, side }, cost];
  }
  return best;
}

/** In quarter turns from east, anticlockwise. */
function bearing(from: Point, to: Point): number {
  const [east, north] = [to.x - from.x, to.y - from.y];
  if (Math.abs(east) >= Math.abs(north)) return east < 0 ? 2 : 0;
  return north < 0 ? 3 : 1;
}

/** On ground that can be walked if that has room, and otherwise on water. Null if there is no clearing. */
export function findLap(map: MapState, solids: readonly Footprint[]): Route | null {
  const { columns, rows, heights, terrainFlags } = map;
  const free = new Uint8Array(columns * rows).fill(1);
  for (const { west, south, east, north } of solids) {
    const [first, end] = [Math.max(Math.floor(west / CELL_SIZE), 0), Math.min(Math.ceil(east / CELL_SIZE), columns)];
    for (let row = Math.max(Math.floor(south / CELL_SIZE), 0); row < Math.min(north / CELL_SIZE, rows); row++) {
      if (first < end) free.fill(0, row * columns + first, row * columns + end);
    }
  }
  const levels = heights.map((height) => Math.max(height, 0));
  const walked = free.map((isFree, cell) => (terrainFlags[cell] & FLAG.ground ? 0 : isFree));
  const low = free.map((isFree, cell) => (levels[cell] > 0 ? 0 : isFree));
  const army = findArmy(map);
  const clearing = bestClearing(columns, walked, levels, army) ?? bestClearing(columns, low, levels, army);
  if (!clearing) return null;
  const radius = Math.max(clearing.side / 2 - LAP_CLEARANCE, MIN_LAP_RADIUS);
  const heading = army ? bearing(clearing, army) / 4 : 0;
  const marks = Array.from({ length: LAP_MARKS }, (_, i) => {
    const angle = TAU * (heading + i / LAP_MARKS);
    const [x, y] = [(clearing.x + radius * sin(angle)) * CELL_SIZE, (clearing.y - radius * cos(angle)) * CELL_SIZE];
    return { position: toScene(x, y, surfaceHeight(map, x, y)), up: vec3.Y, halfWidth: LANE_HALF_WIDTH, gap: false };
  });
  return routeThrough(marks);
}

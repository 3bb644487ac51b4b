/** Paints cells with a flag or a kind of terrain. */
import { CELL_SIZE } from '../../crowd/rules/flags.js';
import type { TerrainKind } from '../../crowd/rules/terrain.js';
import type { CollisionType } from '../../crowd/rules/types.js';
import type { Point } from '../../crowd/movement/mover.js';
import type { CrowdWorld } from '../../crowd/world/crowd-world.js';

export const STROKES = ['close', 'open', 'terrain'] as const;
/** In cells. */
export const MAX_BRUSH_WIDTH = 32;

export interface Brush {
  stroke: (typeof STROKES)[number];
  flag: CollisionType;
  terrain: TerrainKind;
  /** In cells. */
  width: number;
}

/** The south-west cell of the brush's square about a point. */
export function brushCorner({ x, y }: Point, width: number): { column: number; row: number } {
  return { column: Math.floor(x / CELL_SIZE - (width - 1) / 2), row: Math.floor(y / CELL_SIZE - (width - 1) / 2) };
}

/** The cells all the way between two points, as a quick hand skips some. */
export function cellsUnder(world: CrowdWorld, brush: Brush, from: Point, to: Point): number[] {
  const dabs = Math.ceil((2 * Math.hypot(to.x - from.x, to.y - from.y)) / CELL_SIZE);
  const cells = new Set<number>();
  for (let dab = 0; dab <= dabs; dab++) {
    const share = dab / Math.max(dabs, 1);
    const at = { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
    const { column, row } = brushCorner(at, brush.width);
    for (let up = 0; up < brush.width; up++) {
      for (let right = 0; right < brush.width; right++) cells.add(world.cellIndex(column + right, row + up));
    }
  }
  cells.delete(-1);
  return [...cells];
}

export function paint(world: CrowdWorld, brush: Brush, cells: readonly number[]): void {
  for (const cell of cells) {
    const [column, row] = [cell % world.columns, Math.floor(cell / world.columns)];
    if (brush.stroke === 'terrain') world.setTerrain(column, row, brush.terrain);
    else world.setTerrainFlag(column * CELL_SIZE, row * CELL_SIZE, brush.flag, brush.stroke === 'close');
  }
}

/** Where things may be put: units by their true circles, structures by their stencils. */
import { InputError } from '../../core/input-error.js';
import { STRUCTURE_KINDS, UNIT_KINDS } from '../rules/catalogue.js';
import { CELL_SIZE, FLAG } from '../rules/flags.js';
import { MAX_SQUARE_SIDE } from '../rules/sizes.js';
import type { CrowdWorld } from './crowd-world.js';
import { distanceToCell } from './reach.js';
import { squareCovers } from './square-cells.js';
import {
  createStructure,
  type Footprint,
  footprintAt,
  forEachTextureCell,
  type Structure,
  type StructureOptions,
} from './structure.js';
import { circlesOverlap, createUnit, stops, type Unit, type UnitOptions } from './unit.js';

export interface StencilCell {
  readonly column: number;
  readonly row: number;
  /** Green if true, red if not. */
  readonly allowed: boolean;
}

export interface Stencil {
  /** The snapped centre. */
  readonly x: number;
  readonly y: number;
  readonly cells: readonly StencilCell[];
  readonly allowed: boolean;
}

/** Whether a structure may be built there, cell by cell. */
export function stencil(world: CrowdWorld, options: StructureOptions): Stencil {
  return stencilOf(world, createStructure(0, options), STRUCTURE_KINDS[options.kind].needsBlight ?? false);
}

/** Each flag that a cell of the texture would close must be open there. */
function stencilOf(world: CrowdWorld, footprint: Footprint, needsBlight: boolean): Stencil {
  const { x, y, texture } = footprint;
  const reach = (Math.max(texture.columns, texture.rows) * CELL_SIZE) / 2 + MAX_SQUARE_SIDE;
  const near = world.units.filter((unit) => Math.abs(unit.x - x) < reach && Math.abs(unit.y - y) < reach);
  const cells: StencilCell[] = [];
  forEachTextureCell(footprint, (column, row, wanted) => {
    let flags = world.blockedAt(column, row);
    for (const unit of near) if (squareCovers(unit, column, row)) flags |= unit.blocks;
    const taken = flags & wanted & (FLAG.ground | FLAG.air | FLAG.buildable);
    cells.push({ column, row, allowed: taken === 0 && (!needsBlight || (flags & FLAG.blight) !== 0) });
  });
  return { x, y, cells, allowed: cells.every((cell) => cell.allowed) };
}

export function placeStructure(world: CrowdWorld, options: StructureOptions): Structure {
  const { cells, allowed } = stencil(world, options);
  if (allowed) return world.addStructure(options);
  const { label, needsBlight } = STRUCTURE_KINDS[options.kind];
  const refused = cells.filter((cell) => !cell.allowed).length;
  const cause = needsBlight ? 'closed or without blight' : 'closed';
  throw new InputError(`${label} cannot be built there: ${refused} of its ${cells.length} cells are ${cause}`);
}

/** Why the editor refuses a unit there, or null if it does not. It uses true circles, with no shift. */
export function unitPlacementProblem(world: CrowdWorld, options: UnitOptions): string | null {
  const unit = createUnit(0, options);
  const { x, y } = unit;
  if (world.cellAt(x, y) < 0) return 'it is outside the map';
  if (circleIsStopped(world, unit)) return 'its circle covers a cell that is closed to it';
  const other = world.units.find((other) => (stops(other, unit) || stops(unit, other)) && circlesOverlap(unit, other));
  if (other) return `its circle overlaps that of ${UNIT_KINDS[other.kind].label} ${other.id}`;
  const { texture } = UNIT_KINDS[unit.kind];
  return texture && !stencilOf(world, footprintAt(texture, x, y), false).allowed ? 'its stencil does not fit' : null;
}

export function placeUnit(world: CrowdWorld, options: UnitOptions): Unit {
  const problem = unitPlacementProblem(world, options);
  if (problem !== null) throw new InputError(`The unit cannot be placed there: ${problem}`);
  return world.addUnit(options);
}

function circleIsStopped(world: CrowdWorld, { x, y, collisionSize: radius, stoppedBy }: Unit): boolean {
  const cell = (at: number, count: number): number => Math.min(Math.max(Math.floor(at / CELL_SIZE), -1), count);
  for (let row = cell(y - radius, world.rows); row <= cell(y + radius, world.rows); row++) {
    for (let column = cell(x - radius, world.columns); column <= cell(x + radius, world.columns); column++) {
      if (world.blockedAt(column, row) & stoppedBy && (radius === 0 || distanceToCell(x, y, column, row) < radius))
        return true;
    }
  }
  return false;
}

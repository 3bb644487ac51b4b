/** Things that stay where they are put: buildings, destructibles, doodads and items. */
import { checkChoice } from '../../core/checks.js';
import {
  STRUCTURE_KIND_NAMES,
  STRUCTURE_KINDS,
  type StructureKind,
  type StructureKindName,
} from '../rules/catalogue.js';
import { CELL_SIZE } from '../rules/flags.js';
import type { PathingTexture } from '../rules/textures.js';
import { checkNumber, checkPlace } from './checks.js';

/** A texture laid on the grid. */
export interface Footprint {
  readonly texture: PathingTexture;
  /** The south-west cell. */
  readonly column: number;
  readonly row: number;
  /** The centre, with no shift. */
  readonly x: number;
  readonly y: number;
}

export interface Structure extends Footprint {
  readonly type: StructureKind['category'];
  readonly id: number;
  readonly kind: StructureKindName;
  owner: number;
  collisionSize: number;
  health: number;
}

export interface StructureOptions {
  kind: StructureKindName;
  /** The centre, which snaps so that the texture lies on whole cells. */
  x: number;
  y: number;
  owner?: number;
  collisionSize?: number;
  texture?: PathingTexture;
  health?: number;
}

/** It blocks the cell that it lies in. */
export interface Item {
  readonly type: 'item';
  readonly id: number;
  readonly x: number;
  readonly y: number;
}

export function footprintAt(texture: PathingTexture, x: number, y: number): Footprint {
  const column = Math.floor(x / CELL_SIZE - texture.columns / 2 + 0.5);
  const row = Math.floor(y / CELL_SIZE - texture.rows / 2 + 0.5);
  return {
    texture,
    column,
    row,
    x: (column + texture.columns / 2) * CELL_SIZE,
    y: (row + texture.rows / 2) * CELL_SIZE,
  };
}

/** Visits the cells of the grid in which the texture closes anything. */
export function forEachTextureCell(
  { texture, column, row }: Footprint,
  visit: (column: number, row: number, flags: number) => void,
): void {
  texture.cells.forEach((flags, i) => {
    if (flags !== 0) visit(column + (i % texture.columns), row + Math.floor(i / texture.columns), flags);
  });
}

/** A structure that belongs to no world yet. */
export function createStructure(id: number, options: StructureOptions): Structure {
  checkChoice('kind', options.kind, STRUCTURE_KIND_NAMES);
  checkPlace(options);
  const rule = STRUCTURE_KINDS[options.kind];
  const {
    kind,
    owner = 0,
    collisionSize = rule.collisionSize,
    texture = rule.texture,
    health = rule.maxHealth,
  } = options;
  checkNumber('collisionSize', collisionSize, 0);
  checkNumber('health', health, 0);
  return { type: rule.category, id, kind, owner, collisionSize, health, ...footprintAt(texture, options.x, options.y) };
}

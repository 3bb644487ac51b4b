/** Which figure, size and colour each thing on a map has. */
import { surfaceHeight } from '../../../crowd/relief.js';
import type { MapState } from '../../../crowd/map-state.js';
import { STRUCTURE_KINDS } from '../../../crowd/rules/catalogue.js';
import type { StructureKindName, UnitKindName } from '../../../crowd/rules/catalogue.js';
import { CELL_SIZE, FLAG } from '../../../crowd/rules/flags.js';
import { forEachTextureCell } from '../../../crowd/world/structure.js';
import type { Structure } from '../../../crowd/world/structure.js';
import type { Unit } from '../../../crowd/world/unit.js';
import * as vec3 from '../../../core/math/vec3.js';
import { rgb } from '../../render/palette.js';
import type { Rgb } from '../../render/palette.js';
import type { FigureBatches, Stance } from './figure-batches.js';
import type { Figure } from './figures.js';

/** By owner, and round again after the last. */
const TEAM_CSS = ['#3d7bff', '#f0372e', '#f5e04a', '#b05cff', '#ff8a2b', '#25d6b4', '#ff7ac2', '#e8e8f0'];
const TEAM_COLORS = TEAM_CSS.map(rgb);
const LEAVES: readonly Rgb[] = ['#2f7d3b', '#3f9142', '#276e45', '#559a3a'].map(rgb);
/** What an invisible unit's colour fades toward: the player sees everything. */
const MIST: Rgb = [0.85, 0.95, 1];

const UNIT_FIGURES: Partial<Record<UnitKindName, Figure>> = {
  worker: 'worker',
  archer: 'gunner',
  scout: 'gunner',
  rider: 'rider',
  catapult: 'engine',
  drifter: 'mage',
  glider: 'flyer',
  boat: 'boat',
  newt: 'turtle',
  trap: 'trap',
  totem: 'totem',
};

const STRUCTURE_FIGURES: Partial<Record<StructureKindName, Figure>> = {
  hall: 'hall',
  tower: 'tower',
  barrow: 'barrow',
  'gold-mine': 'goldMine',
  tree: 'tree',
  gate: 'gate',
  boulder: 'boulder',
  spire: 'boulder',
};

/** A figure's half width as a share of its square's side, and the least in game units, on the ground and with wings. */
const [FIGURE_SHARE, MIN_HALF_WIDTH, MIN_WINGED] = [0.4, 16, 36];
/** In game units: how high one floats that flies with no height of its own, as in a tornado. */
const LEAST_FLIGHT = 48;

export function teamColor(owner: number): Rgb {
  return TEAM_COLORS[owner % TEAM_COLORS.length];
}

/** With its true position at (x, y). The figure stands at the pathing centre. */
export function unitStance(map: MapState, unit: Unit, x = unit.x, y = unit.y): Stance {
  const least = UNIT_FIGURES[unit.kind] === 'flyer' ? MIN_WINGED : MIN_HALF_WIDTH;
  const half = Math.max(FIGURE_SHARE * unit.side, least);
  const ground = surfaceHeight(map, x + unit.shift, y + unit.shift);
  const aloft = unit.movement === 'fly' ? Math.max(unit.height, LEAST_FLIGHT) : unit.height;
  // A flyer keeps its level over a cliff, and rises only where it would touch.
  const height = unit.submerged ? ground - half / 2 : Math.max(aloft, ground + Math.min(aloft, LEAST_FLIGHT));
  const heading = Math.atan2(unit.facingY, unit.facingX);
  return { x: x + unit.shift, y: y + unit.shift, height, heading, halfLength: half, halfWidth: half };
}

export function addUnit(batches: FigureBatches, unit: Unit, stance: Stance): void {
  const color = teamColor(unit.owner);
  batches.add(UNIT_FIGURES[unit.kind] ?? 'soldier', stance, unit.invisible ? vec3.lerp(color, MIST, 0.7) : color);
}

/** The figure fills the box round the cells that the texture closes to ground or air. */
export function structureStance(map: MapState, structure: Structure): Stance {
  let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
  forEachTextureCell(structure, (column, row, flags) => {
    if (!(flags & (FLAG.ground | FLAG.air))) return;
    [west, south] = [Math.min(west, column), Math.min(south, row)];
    [east, north] = [Math.max(east, column + 1), Math.max(north, row + 1)];
  });
  const half = CELL_SIZE / 2;
  const [x, y, halfLength, halfWidth] =
    west < east
      ? [(west + east) * half, (south + north) * half, (east - west) * half, (north - south) * half]
      : [structure.x, structure.y, half, half];
  const stature = STRUCTURE_KINDS[structure.kind].height;
  return { x, y, height: surfaceHeight(map, x, y), heading: 0, halfLength, halfWidth, stature };
}

export function addStructure(batches: FigureBatches, map: MapState, structure: Structure, color?: Rgb): void {
  const figure = STRUCTURE_FIGURES[structure.kind] ?? 'house';
  const stance = structureStance(map, structure);
  if (figure !== 'tree') return batches.add(figure, stance, color ?? teamColor(structure.owner));
  // Trees differ a little, by their place, so that a wood is not a pattern.
  const lot = Math.abs(Math.sin(12.9898 * structure.column + 78.233 * structure.row) * 43_758.5453) % 1;
  const stature = STRUCTURE_KINDS.tree.height * (0.7 + 0.3 * lot);
  const leaves = LEAVES[Math.floor(97 * lot) % LEAVES.length];
  batches.add(figure, { ...stance, heading: 20 * lot, stature }, color ?? leaves);
}

/** Structures and items. */
export function addFixtures(batches: FigureBatches, map: MapState): void {
  for (const structure of map.structures) addStructure(batches, map, structure);
  const half = 0.45 * CELL_SIZE;
  for (const { x, y } of map.items) {
    const stance = { x, y, height: surfaceHeight(map, x, y), heading: 0, halfLength: half, halfWidth: half };
    batches.add('chest', stance, MIST);
  }
}

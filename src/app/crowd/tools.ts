/** What a click on the map does, and each tool's settings. */
import type { StructureKindName, UnitKindName } from '../../crowd/rules/catalogue.js';
import type { Brush } from './brush.js';

export const TOOLS = ['select', 'order', 'cast', 'place', 'build', 'paint', 'erase'] as const;
export type Tool = (typeof TOOLS)[number];

export const TOOL_HINTS: Readonly<Record<Tool, string>> = {
  select: 'Click or drag a box to select. Right-click to move, attack or harvest.',
  order: 'Click the ground to move, a tree or mine to harvest, or anything else to attack it, your own side too.',
  cast: 'Click to cast. It hits every circle that it touches.',
  place: 'Click to place a unit, or a squad. True circles decide where each fits.',
  build: 'Click to build where the whole stencil is green.',
  paint: 'Click or drag to paint cells.',
  erase: 'Click a unit, structure or item to remove it.',
};

export interface ToolSettings {
  tool: Tool;
  unit: UnitKindName;
  structure: StructureKindName | 'item';
  owner: number;
  /** Units placed by one click. */
  count: number;
  /** Of the area effect, in game units. */
  radius: number;
  damage: number;
  readonly brush: Brush;
}

export function defaultToolSettings(): ToolSettings {
  return {
    tool: 'select',
    unit: 'guard',
    structure: 'farm',
    owner: 0,
    count: 1,
    radius: 200,
    damage: 100,
    brush: { stroke: 'close', flag: 'ground', terrain: 'cliff', width: 2 },
  };
}

/** Undo and redo for a map that is in play. Each edit is inverted on its own, so orders and the clock go on. */
import type { Crowd } from '../../crowd/crowd.js';
import { TERRAIN_KINDS } from '../../crowd/rules/terrain.js';
import type { CrowdWorld, Entity } from '../../crowd/world/crowd-world.js';
import { CHOSEN_SETTINGS } from '../../crowd/world/unit.js';
import type { Unit, UnitSettings } from '../../crowd/world/unit.js';

const MAX_STEPS = 200;

/** Changes the map, and returns its inverse. */
export type Edit = () => Edit;

export function removal(crowd: Crowd, entities: readonly Entity[]): Edit {
  return () => {
    // What has died since stays dead.
    const present = entities.filter((entity) => crowd.world.has(entity));
    crowd.stop(present.filter(({ type }) => type === 'unit').map(({ id }) => id));
    for (const entity of present) crowd.world.remove(entity);
    return () => {
      crowd.reinsert(present);
      return removal(crowd, present);
    };
  };
}

/** Gives the units back the settings that they have now. */
export function unitsAsTheyAre(crowd: Crowd, units: readonly Unit[]): Edit {
  const saved = units.map((unit): Partial<UnitSettings> => ({
    ...Object.fromEntries(CHOSEN_SETTINGS.map((key) => [key, unit[key]])),
    speed: unit.untrimmedSpeed,
    // It may have left the water since.
    submerged: undefined,
  }));
  const states = units.map(({ mined, submerged }) => ({ mined, submerged }));
  return () => {
    const inverse = unitsAsTheyAre(crowd, units);
    units.forEach((unit, index) => {
      if (!crowd.world.has(unit)) return;
      crowd.change(unit.id, saved[index]);
      crowd.world.updateUnit(unit, states[index]);
    });
    return inverse;
  };
}

/** Gives the cells back the terrain that they have now. */
export function cellsAsTheyAre(world: CrowdWorld, cells: readonly number[]): Edit {
  const saved = cells.map((cell) => [world.terrainKinds[cell], world.heights[cell], world.terrainFlags[cell]]);
  return () => {
    const inverse = cellsAsTheyAre(world, cells);
    cells.forEach((cell, index) => {
      const [kind, height, flags] = saved[index];
      world.setTerrain(cell % world.columns, Math.floor(cell / world.columns), TERRAIN_KINDS[kind], height);
      world.setTerrainFlags(cell, flags);
    });
    return inverse;
  };
}

export class EditHistory {
  /** A step is a list of edits, which are run last first. */
  private readonly steps = { undo: [] as Edit[][], redo: [] as Edit[][] };

  can(way: 'undo' | 'redo'): boolean {
    return this.steps[way].length > 0;
  }

  /** With `extend`, it joins the last step, as the parts of one stroke do. */
  record(inverse: Edit, extend = false): void {
    const { undo, redo } = this.steps;
    redo.length = 0;
    if (extend && undo.length > 0) undo.at(-1)!.push(inverse);
    else if (undo.push([inverse]) > MAX_STEPS) undo.shift();
  }

  travel(way: 'undo' | 'redo'): void {
    const step = this.steps[way].pop();
    if (step) this.steps[way === 'undo' ? 'redo' : 'undo'].push(step.toReversed().map((edit) => edit()));
  }
}

/** Places many units with one click. */
import { UNIT_KINDS } from '../../crowd/rules/catalogue.js';
import type { UnitKindName } from '../../crowd/rules/catalogue.js';
import { CELL_SIZE } from '../../crowd/rules/flags.js';
import { squareRule } from '../../crowd/rules/sizes.js';
import type { CrowdWorld } from '../../crowd/world/crowd-world.js';
import { placeUnit, unitPlacementProblem } from '../../crowd/world/placement.js';
import type { Unit, UnitOptions } from '../../crowd/world/unit.js';

export const MAX_SQUAD = 2000;
/** How many places are tried for each unit. A squad in a tight spot is cut short, and not scattered over the map. */
const TRIES = 4;

/** The first stands at the point, or is refused. The rest take the nearest free places of a grid about it. */
export function placeSquad(world: CrowdWorld, first: UnitOptions & { kind: UnitKindName }, count: number): Unit[] {
  const units = [placeUnit(world, first)];
  const { collisionSize } = UNIT_KINDS[first.kind];
  const spacing = Math.max(squareRule(collisionSize).side, 2 * collisionSize) + CELL_SIZE / 2;
  const reach = Math.ceil(Math.sqrt(TRIES * count) / 2);
  const steps = Array.from({ length: 2 * reach + 1 }, (_, i) => i - reach);
  const places = steps
    .flatMap((north) => steps.map((east) => ({ east, north, away: east * east + north * north })))
    .toSorted((a, b) => a.away - b.away);
  for (const { east, north } of places.slice(1)) {
    if (units.length === count) break;
    const options = { ...first, x: first.x + east * spacing, y: first.y + north * spacing };
    if (!unitPlacementProblem(world, options)) units.push(world.addUnit(options));
  }
  return units;
}

/** What happens to units without an order of theirs: area effects, mines, regeneration and surfacing. */
import { UNIT_KINDS } from '../rules/catalogue.js';
import { areaReaches, targetsInArea } from '../world/reach.js';
import { regenerates, setsOffMines, swims } from '../world/surface.js';
import { type OrderContext, hurt, TICK_SECONDS } from './field.js';

/** Health a second. */
const REGENERATION = 4;
/** Of an area effect that names none. */
const AREA_DAMAGE = 100;

/** A mine goes off when a circle comes within `trigger` of its position, and hits every circle within `radius`. */
const MINE = { trigger: 48, radius: 128, damage: 250 } as const;

export interface AreaEffect {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  /** 100 unless given. */
  readonly damage?: number;
}

/** Returns the ids of all that it hit, of any owner. */
export function castArea(context: OrderContext, { x, y, radius, damage = AREA_DAMAGE }: AreaEffect): number[] {
  const targets = targetsInArea(context.world, x, y, radius);
  const ids = targets.map(({ id }) => id);
  context.events.push({ type: 'area', x, y, radius, targets: ids });
  for (const target of targets) hurt(context, target, damage);
  return ids;
}

export function setOffMines(context: OrderContext): void {
  const { world } = context;
  for (const mine of world.units.filter((unit) => unit.mined)) {
    const { id, x, y, owner } = mine;
    const by = world.units.find(
      (unit) => unit.owner !== owner && setsOffMines(unit) && areaReaches(x, y, MINE.trigger, unit),
    );
    if (!by || !world.has(mine)) continue;
    context.events.push({ type: 'mine', id, by: by.id, x, y });
    hurt(context, mine, mine.health);
    castArea(context, { x, y, radius: MINE.radius, damage: MINE.damage });
  }
}

export function regenerate({ world }: OrderContext): void {
  for (const unit of world.units) {
    const { maxHealth } = UNIT_KINDS[unit.kind];
    if (unit.health >= maxHealth || !regenerates(world, unit)) continue;
    unit.health = Math.min(unit.health + REGENERATION * TICK_SECONDS, maxHealth);
  }
}

export function surface({ world }: OrderContext): void {
  for (const unit of world.units)
    if (unit.submerged && !swims(world, unit)) world.updateUnit(unit, { submerged: false });
}

import type { CrowdWorld } from '../../crowd/world/crowd-world.js';
import type { Unit } from '../../crowd/world/unit.js';

/** The chosen units of one world. Those that leave the world leave the selection. */
export class Selection {
  private chosen = new Set<Unit>();

  constructor(private readonly world: CrowdWorld) {}

  get units(): Unit[] {
    return [...this.chosen].filter((unit) => this.world.has(unit));
  }

  get ids(): number[] {
    return this.units.map(({ id }) => id);
  }

  set(units: readonly Unit[]): void {
    this.chosen = new Set(units);
  }

  add(units: readonly Unit[]): void {
    for (const unit of units) this.chosen.add(unit);
  }

  toggle(unit: Unit): void {
    if (!this.chosen.delete(unit)) this.chosen.add(unit);
  }

  /** Selects the unit that follows the last one chosen, or with -1 the one before it, and returns it. */
  step(direction: 1 | -1): Unit | undefined {
    const { units } = this.world;
    const last = this.units.at(-1);
    const index = last ? units.indexOf(last) + direction : Math.min(direction, 0);
    const next = units.at(index % units.length);
    this.set(next ? [next] : []);
    return next;
  }
}

/** What all of `units` have in common, or `null` if they differ. */
export function shared<T>(units: readonly Unit[], read: (unit: Unit) => T): T | null {
  if (units.length === 0) return null;
  const first = read(units[0]);
  return units.every((unit) => read(unit) === first) ? first : null;
}

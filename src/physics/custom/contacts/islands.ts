/** Parts the listed contacts into islands, which share no dynamic body and so can be solved one at a time. */
import { Groups } from '../bodies/groups.js';
import { IntList } from '../geometry/int-list.js';
import type { Simulation } from '../simulation.js';
import { Contact } from './contact-table.js';

/** Where an island's bodies start in their table, and its contacts in theirs. */
export class Island {
  readonly bodies = new IntList();
  readonly balls = new IntList();
  readonly patches = new IntList();
  readonly resisting = new IntList();
  /** In m/s. A pass that changes no contact's speed by more than this has changed next to nothing. */
  tolerance = 0;
}

const NONE = -1;
const groups = new Groups();

/** A list threaded into one chain for each group, in its own order. */
class Chains {
  private heads = new Int32Array(0);
  private links = new Int32Array(0);
  private list = new IntList();

  /** The items are rows, or with `data` they are contacts, which may join their bodies' groups. */
  begin(list: IntList, data: Float64Array | null, joins = false): void {
    const { items, count } = list;
    if (this.heads.length < groups.size) this.heads = new Int32Array(groups.size).fill(NONE);
    if (this.links.length < count) this.links = new Int32Array(items.length);
    const { links } = this;
    this.list = list;
    for (let i = 0; i < count; i++) {
      links[i] = data ? data[items[i] + Contact.A] | 0 : items[i];
      if (data && joins) groups.join(links[i], data[items[i] + Contact.B] | 0);
    }
  }

  /** Comes once all groups are joined. Until now each link has held its item's row. */
  thread(): void {
    const { heads, links } = this;
    for (let i = this.list.count - 1; i >= 0; i--) {
      const group = groups.of(links[i]);
      links[i] = heads[group];
      heads[group] = i;
    }
  }

  /** Moves a group's chain into `out`. */
  take(group: number, out: IntList): void {
    const { links, list } = this;
    out.count = 0;
    for (let i = this.heads[group]; i !== NONE; i = links[i]) out.push(list.items[i]);
    this.heads[group] = NONE;
  }
}

const chains = { bodies: new Chains(), balls: new Chains(), patches: new Chains(), resisting: new Chains() };
const island = new Island();

export function forEachIsland(simulation: Simulation, solve: (simulation: Simulation, island: Island) => void): void {
  const { awakeRows: rows, contacts } = simulation;
  const { data, balls, patches, resisting } = contacts;
  if (balls.count + patches.count === 0) return;
  groups.reset(rows, simulation.table.data);
  chains.bodies.begin(rows, null);
  chains.balls.begin(balls, data, true);
  chains.patches.begin(patches, data, true);
  chains.resisting.begin(resisting, data);
  chains.bodies.thread();
  chains.balls.thread();
  chains.patches.thread();
  chains.resisting.thread();

  for (let i = 0; i < rows.count; i++) {
    const group = groups.of(rows.items[i]);
    chains.bodies.take(group, island.bodies);
    if (island.bodies.count === 0) continue;
    chains.balls.take(group, island.balls);
    chains.patches.take(group, island.patches);
    chains.resisting.take(group, island.resisting);
    if (island.balls.count + island.patches.count > 0) solve(simulation, island);
  }
}

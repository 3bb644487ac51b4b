/** What an exact resume needs beyond poses and velocities: each dynamic body's row, its contacts and its island. */
import { Row } from './bodies/body-table.js';
import type { RigidBody } from './bodies/rigid-body.js';
import { recordsOf } from './contacts/touches.js';
import type { Simulation } from './simulation.js';

interface Memory {
  readonly dt: number;
  readonly bodies: ReadonlyMap<number, BodyMemory>;
}

interface BodyMemory {
  readonly row: Float64Array;
  /** Never written to again, so a sleeper's are shared by every snapshot. */
  readonly contacts: Float64Array;
  /** The id of some body of its island, or 0 if it is awake. */
  readonly island: number;
}

export function remember(simulation: Simulation): Memory {
  const bodies = new Map<number, BodyMemory>();
  for (const body of simulation.dynamics) {
    bodies.set(body.id, {
      row: simulation.table.data.slice(body.at, body.at + Row.Size),
      contacts: body.keptContacts ?? recordsOf(simulation, body).slice(),
      island: body.island?.[0].id ?? 0,
    });
  }
  return { dt: simulation.dt, bodies };
}

/** Every body is awake by now, in its saved pose. With no memory it starts afresh from there. */
export function recall(simulation: Simulation, saved: unknown): void {
  const memory = isMemory(saved) ? saved : null;
  const { data } = simulation.table;
  const islands = new Map<number, RigidBody[]>();
  simulation.dt = memory?.dt ?? 0;
  simulation.awake.length = 0;
  for (const body of [...simulation.dynamics].toSorted((a, b) => a.id - b.id)) {
    const known = memory?.bodies.get(body.id);
    body.forgetContacts();
    data.fill(0, body.at + Row.Force, body.at + Row.Origin);
    if (known) {
      data.set(known.row, body.at);
      body.follow();
      body.keptContacts = known.contacts;
    }
    if (known?.island) {
      const island = islands.get(known.island) ?? [];
      islands.set(known.island, island);
      simulation.sleep(body, island);
    } else {
      simulation.awake.push(body);
      simulation.settle(body);
    }
  }
}

/** A snapshot that has been through JSON has lost its memory, but still has its poses and velocities. */
function isMemory(value: unknown): value is Memory {
  return typeof value === 'object' && value !== null && 'bodies' in value && value.bodies instanceof Map;
}

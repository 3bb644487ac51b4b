import * as vec3 from '../../../core/math/vec3.js';
import type { SolverContact } from '../../solver.js';
import type { RigidBody } from '../bodies/rigid-body.js';
import type { Simulation } from '../simulation.js';
import { Contact, Flag, Point, pointsEnd } from './contact-table.js';

/** The records that a body owns, as of the last step in which it was awake. */
export function recordsOf({ contacts }: Simulation, body: RigidBody): Float64Array {
  return body.keptContacts ?? contacts.data.subarray(body.contactsFrom, body.contactsTo);
}

/** The contacts that touched, without those that were only made in case. */
export function listTouches(simulation: Simulation): SolverContact[] {
  const touches: SolverContact[] = [];
  for (const body of simulation.dynamics) {
    const data = recordsOf(simulation, body);
    for (let at = 0; at < data.length; at += data[at + Contact.Size]) {
      if ((data[at + Contact.Flags] & Flag.Touching) === 0) continue;
      let impulse = 0;
      for (let point = at + Contact.Points; point < pointsEnd(data, at); point += Point.Size) {
        impulse += data[point + Point.Impulse];
      }
      touches.push({
        a: body.id,
        b: data[at + Contact.OtherId] | 0,
        point: vec3.read(data, at + Contact.Anchor),
        normal: vec3.add(vec3.read(data, at + Contact.Normal), vec3.ZERO),
        impulse,
        gap: 0,
        trigger: false,
      });
    }
  }
  return touches;
}

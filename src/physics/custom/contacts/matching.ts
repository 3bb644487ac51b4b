/** Finds a contact again in the last step, whose impulses are a good first guess for this one. */
import type { RigidBody } from '../bodies/rigid-body.js';
import { IntList } from '../geometry/int-list.js';
import type { Simulation } from '../simulation.js';
import { Contact, Flag, Patch, Point, pointsEnd } from './contact-table.js';
import type { ContactTable } from './contact-table.js';

/** The cosine of 20°. A contact whose normal has turned further is a new one. */
const SAME_CONTACT = 0.94;

const last = { data: new Float64Array(0) as Float64Array, from: 0, to: 0 };
/** A mesh may have several contacts with one part, and each old one is given to one new one. */
const taken = new IntList();

export function beginMatching(body: RigidBody, oldContacts: ContactTable): void {
  const kept = body.keptContacts;
  last.data = kept ?? oldContacts.data;
  last.from = kept ? 0 : body.contactsFrom;
  last.to = kept ? kept.length : body.contactsTo;
  taken.count = 0;
}

/** Adds half of the old impulses to the warm ones of a new record, each point's to the nearest new point. */
export function inheritImpulses(simulation: Simulation, at: number): void {
  const { data } = simulation.contacts;
  const from = findOld(data, at);
  const old = last.data;
  if (from < 0 || (old[from + Contact.Flags] & (Flag.Impact | Flag.Touching)) !== Flag.Touching) return;
  const share = simulation.dt / simulation.oldDt / 2;

  let along = 0;
  for (let k = 0; k < 3; k++) along += old[from + Contact.Drag + k] * data[at + Contact.Normal + k];
  for (let k = 0; k < 3; k++) {
    data[at + Contact.WarmDrag + k] = share * (old[from + Contact.Drag + k] - along * data[at + Contact.Normal + k]);
  }
  if ((data[at + Contact.Flags] & Flag.Ball) !== 0) {
    data[at + Contact.Points + Point.Warm] = share * old[from + Contact.Points + Point.Impulse];
    return;
  }

  const end = pointsEnd(data, at);
  const oldEnd = pointsEnd(old, from);
  data[end + Patch.WarmTwist] = share * old[oldEnd + Patch.Twist];
  for (let source = from + Contact.Points; source < oldEnd; source += Point.Size) {
    if (old[source + Point.Impulse] === 0) continue;
    let nearest = at + Contact.Points;
    let least = Infinity;
    for (let point = nearest; point < end; point += Point.Size) {
      const x = data[point + Point.Lever] - old[source + Point.Lever];
      const y = data[point + Point.Lever + 1] - old[source + Point.Lever + 1];
      const z = data[point + Point.Lever + 2] - old[source + Point.Lever + 2];
      if (x * x + y * y + z * z < least) {
        least = x * x + y * y + z * z;
        nearest = point;
      }
    }
    data[nearest + Point.Warm] += share * old[source + Point.Impulse];
  }
}

function findOld(data: Float64Array, at: number): number {
  const old = last.data;
  const onMesh = (data[at + Contact.Flags] & Flag.OnMesh) !== 0;
  let best = -1;
  let most = SAME_CONTACT;
  for (let from = last.from; from < last.to; from += old[from + Contact.Size] | 0) {
    const isPair =
      old[from + Contact.OtherId] === data[at + Contact.OtherId] &&
      old[from + Contact.ChildA] === data[at + Contact.ChildA] &&
      old[from + Contact.ChildB] === data[at + Contact.ChildB];
    if (!isPair || (onMesh && isTaken(from))) continue;
    let cosine = 0;
    for (let k = 0; k < 3; k++) cosine += old[from + Contact.Normal + k] * data[at + Contact.Normal + k];
    if (!onMesh) return cosine > SAME_CONTACT ? from : -1;
    if (cosine > most) {
      most = cosine;
      best = from;
    }
  }
  if (best >= 0) taken.push(best);
  return best;
}

function isTaken(from: number): boolean {
  for (let i = 0; i < taken.count; i++) if (taken.items[i] === from) return true;
  return false;
}

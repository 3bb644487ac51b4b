/** Writes a manifold into the contact table, ready to be solved. */
import { GROUND } from '../bodies/body-table.js';
import type { Part } from '../bodies/part.js';
import type { Manifold } from '../narrow/manifold.js';
import type { Simulation } from '../simulation.js';
import { prepareBall } from './ball-contact.js';
import { Contact, Flag, Patch, Point, Resistance } from './contact-table.js';
import { aim } from './impacts.js';
import { preparePatch } from './patch-setup.js';
import { resists, prepareResistance } from './resistance.js';

export function addContact(simulation: Simulation, part: Part, manifold: Manifold): void {
  const { contacts } = simulation;
  const { other, count } = manifold;
  const a = part.body;
  const b = other.body;
  const isBall = a.isBall && (b.isBall || !b.isDynamic);
  const isResisting = resists(part, other);
  const size = Contact.Points + (isBall ? Point.BallSize : count * Point.Size + Patch.Size);
  const at = contacts.append(isResisting ? size + Resistance.Size : size);
  const { data } = contacts;
  writePair(data, at, part, manifold);
  data[at + Contact.Count] = count;
  data[at + Contact.Friction] = Math.min(a.properties.friction, b.properties.friction);
  data[at + Contact.Flags] =
    (isBall ? Flag.Ball : 0) |
    (other.mesh ? Flag.OnMesh : 0) |
    (b.isDriven ? Flag.Carried : 0) |
    (isResisting ? Flag.Resists : 0);
  for (let k = 0; k < 3; k++) data[at + Contact.Drag + k] = data[at + Contact.WarmDrag + k] = 0;

  if (other.mesh) a.touchesMesh = true;
  if (isBall) prepareBall(simulation, at, part, manifold);
  else preparePatch(simulation, at, manifold);
  aim(simulation, at, part, manifold);
  (isBall ? contacts.balls : contacts.patches).push(at);
  if (isResisting) prepareResistance(contacts, at, part, other);
}

/** A record with no points, which is reported and never solved. */
export function addTriggerContact({ contacts }: Simulation, part: Part, manifold: Manifold): void {
  const at = contacts.append(Contact.Points);
  const { data } = contacts;
  writePair(data, at, part, manifold);
  manifold.point.write(data, at + Contact.Anchor);
  data[at + Contact.Count] = 0;
  data[at + Contact.Flags] = Flag.Touching;
}

function writePair(data: Float64Array, at: number, part: Part, { other, normal }: Manifold): void {
  data[at + Contact.OtherId] = other.body.id;
  data[at + Contact.ChildA] = part.child;
  data[at + Contact.ChildB] = other.child;
  data[at + Contact.Other] = other.body.at;
  data[at + Contact.A] = part.body.at;
  data[at + Contact.B] = other.body.isDynamic ? other.body.at : GROUND;
  normal.write(data, at + Contact.Normal);
}

/** Writes a manifold into the contact table, ready to be solved. */
import { GROUND, Row } from '../bodies/body-table.js';
import type { Part } from '../bodies/part.js';
import { Touch } from '../narrow/manifold.js';
import type { Manifold } from '../narrow/manifold.js';
import type { Simulation } from '../simulation.js';
import { prepareBall } from './ball-contact.js';
import { Contact, Flag, Patch, Point, Resistance } from './contact-table.js';
import { aim } from './impacts.js';
import { preparePatch } from './patch-setup.js';
import { resists, prepareResistance } from './resistance.js';

/** Two balls that resist rolling come this way too. Any other two go through `appendBallPair`. */
export function addContact(simulation: Simulation, part: Part, manifold: Manifold): void {
  const { contacts } = simulation;
  const { other, count, points, normal } = manifold;
  const isBall = part.body.isBall && (other.body.isBall || !other.body.isDynamic);
  const isResisting = resists(part, other);
  const size = Contact.Points + (isBall ? Point.BallSize : count * Point.Size + Patch.Size);
  const at = append(simulation, isResisting ? size + Resistance.Size : size, part.body.at, other.body.at);
  const { data } = contacts;
  writeParts(data, at, part, manifold);
  data[at + Contact.Count] = count;
  data[at + Contact.Flags] =
    (isBall ? Flag.Ball : 0) |
    (other.mesh ? Flag.OnMesh : 0) |
    (other.body.isDriven ? Flag.Carried : 0) |
    (isResisting ? Flag.Resists : 0);
  if (other.mesh) part.body.touchesMesh = true;

  if (isBall) {
    const x = (data[at + Contact.Anchor] = points[Touch.OnB]);
    const y = (data[at + Contact.Anchor + 1] = points[Touch.OnB + 1]);
    const z = (data[at + Contact.Anchor + 2] = points[Touch.OnB + 2]);
    data[at + Contact.Points + Point.Gap] =
      normal.x * (points[0] - x) + normal.y * (points[1] - y) + normal.z * (points[2] - z);
    finishBall(simulation, at);
  } else {
    preparePatch(simulation, at, manifold);
    aim(simulation, at);
    contacts.patches.push(at);
  }
  if (isResisting) prepareResistance(contacts, at, part, other);
}

/** The caller writes the normal, the anchor and the gap, and then calls `finishBall`. */
export function appendBallPair(simulation: Simulation, a: number, b: number): number {
  const at = append(simulation, Contact.Points + Point.BallSize, a, b);
  const { data } = simulation.contacts;
  data[at + Contact.ChildA] = data[at + Contact.ChildB] = 0;
  data[at + Contact.Count] = 1;
  data[at + Contact.Flags] = Flag.Ball;
  return at;
}

export function finishBall(simulation: Simulation, at: number): void {
  prepareBall(simulation, at);
  aim(simulation, at);
  simulation.contacts.balls.push(at);
}

/** A record with no points, which is reported and never solved. */
export function addTriggerContact(simulation: Simulation, part: Part, manifold: Manifold): void {
  const at = append(simulation, Contact.Points, part.body.at, manifold.other.body.at);
  const { data } = simulation.contacts;
  writeParts(data, at, part, manifold);
  manifold.point.write(data, at + Contact.Anchor);
  data[at + Contact.Count] = 0;
  data[at + Contact.Flags] = Flag.Touching;
}

function append({ contacts, table }: Simulation, size: number, a: number, other: number): number {
  const at = contacts.append(size);
  const { data } = contacts;
  const rows = table.data;
  const frictionA = rows[a + Row.Friction];
  const frictionB = rows[other + Row.Friction];
  data[at + Contact.OtherId] = rows[other + Row.Id];
  data[at + Contact.Other] = other;
  data[at + Contact.A] = a;
  data[at + Contact.B] = rows[other + Row.InverseMass] > 0 ? other : GROUND;
  data[at + Contact.Friction] = frictionA < frictionB ? frictionA : frictionB;
  data[at + Contact.Drag] = data[at + Contact.Drag + 1] = data[at + Contact.Drag + 2] = 0;
  data[at + Contact.WarmDrag] = data[at + Contact.WarmDrag + 1] = data[at + Contact.WarmDrag + 2] = 0;
  return at;
}

function writeParts(data: Float64Array, at: number, part: Part, { other, normal }: Manifold): void {
  data[at + Contact.ChildA] = part.child;
  data[at + Contact.ChildB] = other.child;
  normal.write(data, at + Contact.Normal);
}

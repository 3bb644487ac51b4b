/**
 * The solver takes every immovable body to be at rest, so the motion of a kinematic one goes into the targets.
 * Its surface moves at v + ω × r, and r changes by Δ as A crosses it: the mean over the step takes Δ/2, and the end Δ.
 */
import { Row } from '../bodies/body-table.js';
import { Vector } from '../geometry/vector.js';
import type { Simulation } from '../simulation.js';
import { Contact, Flag, Patch, Point, pointsEnd } from './contact-table.js';

const normal = new Vector();
const spin = new Vector();
const surface = new Vector();
const crossing = new Vector();
const slope = new Vector();
const anchor = new Vector();
const scratch = new Vector();

/** Adds the surface's motion to the targets of the position solve, and to the points' end targets. */
export function followPlatform(simulation: Simulation, at: number): void {
  const { data } = simulation.contacts;
  readSurface(simulation, at, Row.StartVelocity);
  // The normal turns too, which doubles what Δ does along it.
  const lift = crossing.dot(normal);
  const isBall = (data[at + Contact.Flags] & Flag.Ball) !== 0;
  const end = pointsEnd(data, at);
  const rise = surface.dot(normal);
  slope.cross(normal, spin);
  for (let point = at + Contact.Points; point < end; point += Point.Size) {
    const speed = rise + (isBall ? 0 : scratch.read(data, point + Point.Lever).subtract(anchor.read(data, at + Contact.LeverA)).dot(slope));
    data[point + Point.Target] += speed + lift;
    data[point + Point.EndTarget] += speed + 2 * lift;
  }
  if (!isBall) data[end + Patch.TwistTarget] = spin.dot(normal);
  surface.addScaled(crossing, 0.5).reject(normal);
  surface.addTo(data, at + Contact.Slip);
}

/** Sets the slip for the velocity solve, now that it is known where A ends the step. */
export function followPlatformToEnd(simulation: Simulation, at: number): void {
  readSurface(simulation, at, Row.MeanVelocity);
  surface.add(crossing).reject(normal);
  surface.write(simulation.contacts.data, at + Contact.Slip);
}

/** `surface` becomes v + ω × r at the anchor, and `crossing` ω × Δ. */
function readSurface({ contacts: { data }, table, dt }: Simulation, at: number, velocityOfA: Row): void {
  const rows = table.data;
  const other = data[at + Contact.Other] | 0;
  normal.read(data, at + Contact.Normal);
  spin.read(rows, other + Row.Spin);
  scratch.read(rows, other + Row.Velocity);
  surface.cross(spin, surface.read(data, at + Contact.LeverB)).add(scratch);
  crossing.read(rows, (data[at + Contact.A] | 0) + velocityOfA).subtract(scratch);
  crossing.cross(spin, crossing).scale(dt);
}

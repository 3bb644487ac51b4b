/**
 * The solver takes every immovable body to be at rest, so the motion of a kinematic one goes into the targets.
 * Its surface moves at v + ω × r, and r changes by Δ as A crosses it: the mean over the step takes Δ/2, and the end Δ.
 */
import { Row } from '../bodies/body-table.js';
import { Vector } from '../geometry/vector.js';
import type { Simulation } from '../simulation.js';
import { SLOP } from '../tolerances.js';
import { Contact, Flag, Patch, Point, pointsEnd } from './contact-table.js';

const normal = new Vector();
const spin = new Vector();
const surface = new Vector();
const crossing = new Vector();
const slope = new Vector();
const anchor = new Vector();
const scratch = new Vector();

/** A turning bat meets a ball part of the way through the step. This moves their plane to where and how it is then. */
export function turnToImpact(simulation: Simulation, at: number): void {
  const { data } = simulation.contacts;
  const rows = simulation.table.data;
  const point = at + Contact.Points;
  const a = data[at + Contact.A] | 0;
  const other = data[at + Contact.Other] | 0;
  const time = data[point + Point.Gap] / data[point + Point.Approach];
  if (!(data[point + Point.Gap] > SLOP && time > 0 && time < simulation.dt)) return;
  spin.read(rows, other + Row.Spin);
  if (spin.x === 0 && spin.y === 0 && spin.z === 0) return;

  // n + t ω × n + t²/2 ω × (ω × n), and the lever to the ball's surface at that time.
  scratch.cross(spin, normal.read(data, at + Contact.Normal));
  crossing.cross(spin, scratch);
  normal
    .addScaled(scratch, time)
    .addScaled(crossing, (time * time) / 2)
    .normalize();
  crossing.read(rows, a + Row.StartVelocity).subtract(scratch.read(rows, other + Row.Velocity));
  surface.read(rows, a + Row.Center).subtract(scratch.read(rows, other + Row.Center));
  surface.addScaled(crossing, time).addScaled(normal, -data[point + Point.RadiusA]);
  const { x, y, z } = scratch.cross(spin, surface).subtract(crossing);
  const approach = x * normal.x + y * normal.y + z * normal.z;
  if (approach <= 0) return;
  normal.write(data, at + Contact.Normal);
  surface.write(data, at + Contact.LeverB);
  scratch
    .read(data, at + Contact.Slip)
    .reject(normal)
    .write(data, at + Contact.Slip);
  data[point + Point.Approach] = approach;
  data[point + Point.Gap] = approach * time;
}

/** Adds the surface's motion to the targets of the position solve, and to the points' end targets. */
export function followPlatform(simulation: Simulation, at: number): void {
  const { data } = simulation.contacts;
  readSurface(simulation, at, Row.StartVelocity);
  // The normal turns too, which doubles what Δ does along it. A body that bounces off does not stay to cross.
  const lift = (data[at + Contact.Flags] & Flag.Bounce) === 0 ? crossing.dot(normal) : 0;
  const isBall = (data[at + Contact.Flags] & Flag.Ball) !== 0;
  const end = pointsEnd(data, at);
  const rise = surface.dot(normal);
  slope.cross(normal, spin);
  for (let point = at + Contact.Points; point < end; point += Point.Size) {
    const speed =
      rise +
      (isBall
        ? 0
        : scratch
            .read(data, point + Point.Lever)
            .subtract(anchor.read(data, at + Contact.LeverA))
            .dot(slope));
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

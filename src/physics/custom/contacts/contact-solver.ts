/**
 * The two solves of a step. Both add to one total impulse for each point, so the second can take back what the first
 * spent on pushing bodies out of overlap: they are moved apart, and gain no speed by it.
 */
import { GROUND, Row } from '../bodies/body-table.js';
import type { IntList } from '../geometry/int-list.js';
import type { Simulation } from '../simulation.js';
import { SLOP } from '../tolerances.js';
import { warmBall } from './ball-contact.js';
import { Contact, Flag, OPEN, Point, pointsEnd } from './contact-table.js';
import { demoteLaterImpacts } from './impacts.js';
import { forEachIsland } from './islands.js';
import { solveIslandPositions, solveIslandVelocities } from './passes.js';
import { restartPatch, warmPatch } from './patch-contact.js';
import { followPlatform, followPlatformToEnd } from './platforms.js';

/** Finds the mean velocities that leave no gap overrun at the end of the step. */
export function solvePositions(simulation: Simulation): void {
  const { data, balls, patches } = simulation.contacts;
  demoteLaterImpacts(simulation);
  if (simulation.driven.length > 0) {
    for (let at = 0; at < simulation.contacts.end; at += data[at + Contact.Size] | 0) {
      if ((data[at + Contact.Flags] & Flag.Carried) !== 0) followPlatform(simulation, at);
    }
  }
  const rows = simulation.table.data;
  for (let i = 0; i < balls.count; i++) warmBall(data, balls.items[i], rows);
  for (let i = 0; i < patches.count; i++) warmPatch(data, patches.items[i], rows);
  forEachIsland(simulation, solveIslandPositions);
}

/** Finds the final velocities, at which nothing that touches is still closing. */
export function solveVelocities(simulation: Simulation): void {
  keepTouching(simulation, simulation.contacts.balls);
  keepTouching(simulation, simulation.contacts.patches);
  forEachIsland(simulation, solveIslandVelocities);
}

/** Drops from the list what has stayed apart, and turns the rest to their end targets. */
function keepTouching(simulation: Simulation, list: IntList): void {
  const { data } = simulation.contacts;
  const rows = simulation.table.data;
  const { items, count } = list;
  const leaving = -SLOP / simulation.dt;
  list.count = 0;
  for (let i = 0; i < count; i++) {
    const at = items[i];
    // On a fine mesh the next few facets all lie within the slop, and a ball must not meet them early.
    const near = (data[at + Contact.Flags] & Flag.Smooth) === 0 ? SLOP : 0;
    let touches = false;
    let presses = false;
    for (let point = at + Contact.Points, end = pointsEnd(data, at); point < end; point += Point.Size) {
      const isResting = data[point + Point.Gap] <= near && data[point + Point.Approach] > leaving;
      const isClosed = isResting || data[point + Point.Impulse] > 0;
      data[point + Point.Target] = isClosed ? data[point + Point.EndTarget] : OPEN;
      data[point + Point.FirstImpulse] = data[point + Point.Impulse];
      if (data[point + Point.Impulse] > 0) presses = true;
      if (isClosed) touches = true;
      else data[point + Point.Warm] = 0;
    }
    if (!touches) continue;
    items[list.count++] = at;
    const flags = (data[at + Contact.Flags] |= Flag.Touching);
    if (presses && (flags & Flag.Bounce) === 0) noteSupport(data, at, rows);
    if ((flags & Flag.Carried) !== 0) followPlatformToEnd(simulation, at);
    else for (let k = 0; k < 3; k++) data[at + Contact.Slip + k] = 0;
    if ((flags & (Flag.Ball | Flag.Impact)) === 0) restartPatch(data, at);
    if ((flags & Flag.Ball) !== 0) warmBall(data, at, rows);
    else warmPatch(data, at, rows);
  }
}

/** A body that a contact held up is expected not to fall in the next step. */
function noteSupport(data: Float64Array, at: number, rows: Float64Array): void {
  const b = data[at + Contact.B] | 0;
  rows[(data[at + Contact.A] | 0) + Row.Supported] = 1;
  if (b !== GROUND) rows[b + Row.Supported] = 1;
}

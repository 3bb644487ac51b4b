/**
 * Solves all contacts by passing over them again and again (projected Gauss-Seidel). Both solves add to one total
 * impulse for each point, so the second can take back what the first spent on pushing bodies out of overlap: they
 * are moved apart, and gain no speed by it.
 */
import { GROUND, Row } from '../bodies/body-table.js';
import type { IntList } from '../geometry/int-list.js';
import type { Simulation } from '../simulation.js';
import { SLOP } from '../tolerances.js';
import { solveBalls, warmBall } from './ball-contact.js';
import { Contact, Flag, OPEN, Point, pointsEnd } from './contact-table.js';
import { demoteLaterImpacts } from './impacts.js';
import { addMomentum, startMomentum } from './momentum.js';
import { solvePatches, warmPatch } from './patch-contact.js';
import { followPlatform, followPlatformToEnd } from './platforms.js';
import { solveResistance } from './resistance.js';

/**
 * A solve may visit about this many ball contacts, with a patch counting as several. So a few bodies are solved to
 * the last digit, even a tonne on a kilogram, and a large pile takes the least passes that hold it.
 */
const BUDGET = 6000;
const PATCH_COST = 3;
const LEAST_PASSES = 4;
const MOST_PASSES = 600;
/** Most contacts are settled by this many passes, and never pay for `momentum.ts`. */
const PLAIN_PASSES = 6;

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
  iterate(simulation);
}

/** Finds the final velocities, at which nothing that touches is still closing. */
export function solveVelocities(simulation: Simulation): void {
  keepTouching(simulation, simulation.contacts.balls);
  keepTouching(simulation, simulation.contacts.patches);
  iterate(simulation);
  noteSupport(simulation, simulation.contacts.balls);
  noteSupport(simulation, simulation.contacts.patches);
}

function iterate(simulation: Simulation): void {
  const { contacts, table } = simulation;
  const { data, balls, patches } = contacts;
  const work = balls.count + PATCH_COST * patches.count;
  if (work === 0) return;
  const passes = Math.max(LEAST_PASSES, Math.min(MOST_PASSES, Math.floor(BUDGET / work)));
  for (let pass = 0; pass < passes; pass++) {
    if (pass === PLAIN_PASSES) startMomentum(simulation);
    else if (pass > PLAIN_PASSES && pass < passes - 1) addMomentum(simulation);
    const resistanceSettled = solveResistance(contacts, table.data);
    const ballsSettled = solveBalls(data, balls, table.data);
    const patchesSettled = solvePatches(data, patches, table.data);
    if (resistanceSettled && ballsSettled && patchesSettled) return;
  }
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
    for (let point = at + Contact.Points, end = pointsEnd(data, at); point < end; point += Point.Size) {
      const isResting = data[point + Point.Gap] <= near && data[point + Point.Approach] > leaving;
      const isClosed = isResting || data[point + Point.Impulse] > 0;
      data[point + Point.Target] = isClosed ? data[point + Point.EndTarget] : OPEN;
      data[point + Point.FirstImpulse] = data[point + Point.Impulse];
      if (isClosed) touches = true;
      else data[point + Point.Warm] = 0;
    }
    if (!touches) continue;
    items[list.count++] = at;
    const flags = (data[at + Contact.Flags] |= Flag.Touching);
    if ((flags & Flag.Carried) !== 0) followPlatformToEnd(simulation, at);
    else for (let k = 0; k < 3; k++) data[at + Contact.Slip + k] = 0;
    if ((flags & Flag.Ball) !== 0) warmBall(data, at, rows);
    else warmPatch(data, at, rows);
  }
}

/** A body that a contact held up is expected not to fall in the next step. */
function noteSupport({ contacts: { data }, table }: Simulation, { items, count }: IntList): void {
  for (let i = 0; i < count; i++) {
    const at = items[i];
    if ((data[at + Contact.Flags] & Flag.Bounce) !== 0) continue;
    let presses = false;
    for (let point = at + Contact.Points, end = pointsEnd(data, at); point < end; point += Point.Size) {
      if (data[point + Point.Impulse] > 0) presses = true;
    }
    if (!presses) continue;
    const b = data[at + Contact.B] | 0;
    table.data[(data[at + Contact.A] | 0) + Row.Supported] = 1;
    if (b !== GROUND) table.data[b + Row.Supported] = 1;
  }
}

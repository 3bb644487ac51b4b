/**
 * What each point must achieve in the step. With gap g, closing speed w and closing acceleration a, it closes at
 *
 *     t = 2 g / (w + s),  where s = √(w² + 2 a g) is the speed of impact.
 *
 * With restitution e it then flies apart for the rest of the step, r = h - t, and ends with
 *
 *     gap  e s r - a r²/2     and speed of parting  e s - a r.
 *
 * The first is the target of the position solve and the second of the velocity solve, so a bounce is exact.
 */
import { GROUND, Row } from '../bodies/body-table.js';
import type { Simulation } from '../simulation.js';
import { SLOP } from '../tolerances.js';
import { Contact, Flag, OPEN, Point, pointsEnd } from './contact-table.js';
import { continuesFacet } from './facets.js';
import { turnToImpact } from './platforms.js';

/** The share of an overlap beyond the slop that is undone in a step, and the most speed that this may take, in m/s. */
const PUSH_OUT = 0.3;
const MAX_PUSH_SPEED = 3;
/** A contact rests if it closes slower than this many steps of free fall would make it, plus this many m/s. */
const RESTING_STEPS = 1.5;
const RESTING_SPEED = 0.01;
/** In m/s. Two balls that close slower than this, and bear no load, merely lie side by side. */
const IDLE_SPEED = 1e-6;

/** Sets the targets of a contact's points from their gaps and approaches, and scales its slip likewise. */
export function aim(simulation: Simulation, at: number): void {
  const { data } = simulation.contacts;
  const rows = simulation.table.data;
  const { dt } = simulation;
  const a = data[at + Contact.A] | 0;
  const b = data[at + Contact.B] | 0;
  let flags = data[at + Contact.Flags] | 0;
  let fallA = 0;
  let fallB = 0;
  let weightA = 0;
  let weightB = 0;
  for (let k = 0; k < 3; k++) {
    const normal = data[at + Contact.Normal + k];
    fallA += normal * rows[a + Row.Fall + k];
    fallB += normal * rows[b + Row.Fall + k];
    weightA += normal * rows[a + Row.Acceleration + k];
    weightB += normal * rows[b + Row.Acceleration + k];
  }
  let pull = fallB - fallA;
  const resting = RESTING_STEPS * dt * Math.max(Math.abs(weightA), Math.abs(weightB)) + RESTING_SPEED;
  if ((flags & (Flag.Ball | Flag.Carried)) === (Flag.Ball | Flag.Carried)) turnToImpact(simulation, at);
  let restitution = Math.max(rows[a + Row.Restitution], rows[(data[at + Contact.Other] | 0) + Row.Restitution]);
  if ((flags & (Flag.Ball | Flag.OnMesh)) === (Flag.Ball | Flag.OnMesh) && continuesFacet(data, at, rows)) {
    flags |= Flag.Smooth;
    restitution = 0;
  }
  // What bounces falls freely, though it was held up before: so does the raised edge of a box that rocks on the other.
  // Expected to hover, it would be paid a step of gravity at each bounce, and rock for ever.
  if (restitution > 0 && ((flags & Flag.Ball) === 0 || data[at + Contact.Points + Point.Gap] <= SLOP)) {
    pull = Math.max(pull, fallB - weightA, weightB - fallA);
  }

  let first = Infinity;
  let firstImpact = Infinity;
  for (let point = at + Contact.Points, end = pointsEnd(data, at); point < end; point += Point.Size) {
    const gap = data[point + Point.Gap];
    const approach = data[point + Point.Approach];
    const clear = gap > 0 ? gap : 0;
    let target = gap > -SLOP ? -clear / dt : Math.min((PUSH_OUT * (-gap - SLOP)) / dt, MAX_PUSH_SPEED);
    let endTarget = 0;
    let time = 0;
    if ((approach + (pull * dt) / 2) * dt > clear) {
      const speed = Math.sqrt(Math.max(0, approach * approach + 2 * pull * clear));
      if (clear > 0) time = Math.min(dt, (2 * clear) / (approach + speed));
      if (time < first) first = time;
      if (speed > resting) {
        flags |= Flag.Impact;
        if (time < firstImpact) firstImpact = time;
        const rest = dt - time;
        const rise = (restitution * speed - (pull * rest) / 2) * rest;
        if (restitution > 0 && rise >= 0) {
          flags |= Flag.Bounce;
          target = Math.max(target, (rise - clear) / dt);
          endTarget = restitution * speed - pull * rest;
        }
      }
    } else if (restitution > 0 && (gap > SLOP + resting * dt || approach > resting)) {
      // If it closes after all, it keeps its speed and bounces at the start of the next step. One that is all but
      // resting does not, or a box would hand its bounce from edge to edge and chatter on the spot.
      endTarget = OPEN;
    }
    if (restitution > 0 && b !== GROUND && (flags & Flag.Ball) !== 0 && data[point + Point.Warm] === 0) {
      // A blow runs down a row of touching balls one at a time. Solved at once, the row would leave as one lump.
      if (Math.abs(approach) + Math.abs(pull) * dt < IDLE_SPEED) endTarget = OPEN;
    }
    if (b === GROUND && -gap > rows[a + Row.Depth]) rows[a + Row.Depth] = -gap;
    data[point + Point.Target] = target;
    data[point + Point.EndTarget] = endTarget;
    data[point + Point.Time] = time;
  }

  // Until the gap closes there is no friction, and the surfaces go on slipping as they did.
  const untouched = first < Infinity ? first / dt : 0;
  for (let k = 0; k < 3; k++) data[at + Contact.Slip + k] *= untouched;
  data[at + Contact.Flags] = flags;
  if (firstImpact < rows[a + Row.FirstImpact]) rows[a + Row.FirstImpact] = firstImpact;
  if (b !== GROUND && firstImpact < rows[b + Row.FirstImpact]) rows[b + Row.FirstImpact] = firstImpact;
  if ((flags & Flag.Bounce) !== 0) simulation.contacts.bounces.push(at);
}

/** A body's first impact changes its path, so its later ones may never happen: they only keep it from passing. */
export function demoteLaterImpacts(simulation: Simulation): void {
  const { data, bounces } = simulation.contacts;
  const rows = simulation.table.data;
  for (let i = 0; i < bounces.count; i++) {
    const at = bounces.items[i];
    const a = data[at + Contact.A] | 0;
    const b = data[at + Contact.B] | 0;
    const first = Math.min(rows[a + Row.FirstImpact], b === GROUND ? Infinity : rows[b + Row.FirstImpact]);
    for (let point = at + Contact.Points, end = pointsEnd(data, at); point < end; point += Point.Size) {
      const isLater = (data[point + Point.Time] - first) * data[point + Point.Approach] > SLOP;
      if (isLater) data[point + Point.Target] = -data[point + Point.Gap] / simulation.dt;
    }
  }
}

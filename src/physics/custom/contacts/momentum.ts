/**
 * Speeds up the solver's passes by carrying on in the direction that they have been going (nonsmooth nonlinear
 * conjugate gradients). Plain passes move a tonne on a kilogram by a thousandth of what is needed each time.
 * With g the change that a pass made to the impulses x, and p the direction so far:
 *
 *     β = |g|² / |g before|²,   x += β p,   p = β p + g,   and p = 0 if β > 1
 *
 * Velocities are linear in the impulses, so they are carried on by the same rule.
 */
import { Row } from '../bodies/body-table.js';
import { IntList } from '../geometry/int-list.js';
import { Contact, Flag, Patch, Point, pointsEnd, Resistance } from './contact-table.js';
import type { Island } from './islands.js';

/** Some numbers of a table, each with its value before the last pass and its direction. */
class Unknowns {
  readonly places = new IntList();
  history = new Float64Array(0);

  add(from: number, count: number): void {
    for (let k = 0; k < count; k++) this.places.push(from + k);
  }

  start(data: Float64Array): void {
    const { items, count } = this.places;
    if (this.history.length < 2 * count) this.history = new Float64Array(2 * items.length);
    const { history } = this;
    for (let i = 0; i < count; i++) {
      history[2 * i] = data[items[i]];
      history[2 * i + 1] = 0;
    }
  }

  carryOn(data: Float64Array): void {
    const { history } = this;
    const { items, count } = this.places;
    const { beta } = progress;
    const restart = beta > 1;
    for (let i = 0; i < count; i++) {
      const value = data[items[i]];
      const onward = restart ? 0 : beta * history[2 * i + 1];
      history[2 * i + 1] = restart ? 0 : onward + value - history[2 * i];
      data[items[i]] = history[2 * i] = value + onward;
    }
  }
}

const impulses = new Unknowns();
const velocities = new Unknowns();
const progress = { change: 0.5, beta: 0.5 };

export function startMomentum(data: Float64Array, { balls, patches, bodies }: Island, rows: Float64Array): void {
  impulses.places.count = velocities.places.count = 0;
  addImpulses(data, balls);
  addImpulses(data, patches);
  for (let i = 0; i < bodies.count; i++) velocities.add(bodies.items[i] + Row.Velocity, 6);
  impulses.start(data);
  velocities.start(rows);
  progress.change = Infinity;
}

/** Comes between two passes, as it may leave an impulse out of its bounds. */
export function addMomentum(data: Float64Array, rows: Float64Array): void {
  const { history } = impulses;
  const { items, count } = impulses.places;
  let change = 0;
  for (let i = 0; i < count; i++) change += (data[items[i]] - history[2 * i]) * (data[items[i]] - history[2 * i]);
  progress.beta = change === 0 ? 0 : change / progress.change;
  progress.change = change;
  impulses.carryOn(data);
  velocities.carryOn(rows);
}

function addImpulses(data: Float64Array, { items, count }: IntList): void {
  for (let i = 0; i < count; i++) {
    const at = items[i];
    const flags = data[at + Contact.Flags] | 0;
    const end = pointsEnd(data, at);
    impulses.add(at + Contact.Drag, 3);
    for (let point = at + Contact.Points; point < end; point += Point.Size) impulses.add(point + Point.Impulse, 1);
    if ((flags & Flag.Ball) === 0) impulses.add(end + Patch.Twist, 1);
    if ((flags & Flag.Resists) === 0) continue;
    impulses.add(at + (data[at + Contact.Size] | 0) - Resistance.Size + Resistance.Impulse, 3);
  }
}

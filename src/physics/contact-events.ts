/** A step's contacts, one for each pair, and the events that come of two such lists. */
import * as vec3 from '../core/math/vec3.js';
import type { SolverContact } from './solver.js';
import type { Body, Contact, ContactEvent } from './world.js';

function comparePairs(p: Contact, q: Contact): number {
  return p.a.id - q.a.id || p.b.id - q.b.id || Number(p.trigger) - Number(q.trigger);
}

/** A pair's points become one contact, with the place of the strongest, the impulse of all and the least gap. */
export function mergeContacts(
  points: readonly SolverContact[],
  bodies: ReadonlyMap<number, Body>,
  only: number,
): Contact[] {
  const all: { -readonly [Key in keyof Contact]: Contact[Key] }[] = [];
  for (const { a: first, b: second, point, normal, impulse, gap, trigger } of points) {
    if (only !== 0 && first !== only && second !== only) continue;
    const a = bodies.get(Math.min(first, second));
    const b = bodies.get(Math.max(first, second));
    if (!a || !b) continue;
    all.push({
      a,
      b,
      point,
      normal: first < second ? normal : vec3.negate(normal),
      impulse,
      gap,
      trigger,
    });
  }
  all.sort((p, q) => comparePairs(p, q) || q.impulse - p.impulse);
  const merged: typeof all = [];
  for (const contact of all) {
    const last = merged.at(-1);
    if (last && comparePairs(last, contact) === 0) {
      last.impulse += contact.impulse;
      last.gap = Math.min(last.gap, contact.gap);
    } else merged.push(contact);
  }
  return merged;
}

/** Ends and then beginnings. Both lists are in the order of `comparePairs`. */
export function contactEvents(before: readonly Contact[], after: readonly Contact[]): ContactEvent[] {
  const ends: ContactEvent[] = [];
  const begins: ContactEvent[] = [];
  for (let i = 0, j = 0; i < before.length || j < after.length;) {
    const order = i === before.length ? 1 : j === after.length ? -1 : comparePairs(before[i], after[j]);
    if (order < 0) ends.push({ ...before[i], type: 'end' });
    if (order > 0) begins.push({ ...after[j], type: 'begin' });
    if (order <= 0) i++;
    if (order >= 0) j++;
  }
  return ends.concat(begins);
}

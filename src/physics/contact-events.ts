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
  const pairs: PairSum[] = [];
  // A solver mostly gives a pair's points one after another, which leaves few to sort.
  for (const point of points) {
    if (only !== 0 && point.a !== only && point.b !== only) continue;
    const [low, high] = point.a < point.b ? [point.a, point.b] : [point.b, point.a];
    addTo(pairs, { low, high, strongest: point, impulse: point.impulse, gap: point.gap });
  }
  const merged: PairSum[] = [];
  for (const pair of pairs.sort(compareSums)) addTo(merged, pair);
  const contacts: Contact[] = [];
  for (const { low, high, strongest, impulse, gap } of merged) {
    const [a, b] = [bodies.get(low), bodies.get(high)];
    const { point, normal, trigger } = strongest;
    if (a && b)
      contacts.push({ a, b, point, normal: strongest.a === low ? normal : vec3.negate(normal), impulse, gap, trigger });
  }
  return contacts;
}

/** Some of the points between the bodies with these ids. */
interface PairSum {
  readonly low: number;
  readonly high: number;
  strongest: SolverContact;
  impulse: number;
  gap: number;
}

function compareSums(p: PairSum, q: PairSum): number {
  return p.low - q.low || p.high - q.high || Number(p.strongest.trigger) - Number(q.strongest.trigger);
}

function addTo(sums: PairSum[], next: PairSum): void {
  const last = sums.at(-1);
  if (!last || compareSums(last, next) !== 0) return void sums.push(next);
  if (next.strongest.impulse > last.strongest.impulse) last.strongest = next.strongest;
  last.impulse += next.impulse;
  last.gap = Math.min(last.gap, next.gap);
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

/**
 * Rolling resistance and spin friction, for spheres and capsules. Each is a torque against the relative spin, across
 * and about the normal, of at most c N r: its coefficient, times the normal force, times the radius.
 */
import { Row } from '../bodies/body-table.js';
import type { Part } from '../bodies/part.js';
import { Vector } from '../geometry/vector.js';
import { Contact, Point, pointsEnd, Resistance } from './contact-table.js';
import type { ContactTable } from './contact-table.js';
import type { Island } from './islands.js';

const normal = new Vector();
const spin = new Vector();
const before = new Vector();
const turn = new Vector();

export function resists(a: Part, b: Part): boolean {
  const p = a.body.properties;
  const q = b.body.properties;
  return (
    p.rollingResistance + q.rollingResistance + p.spinFriction + q.spinFriction > 0 &&
    a.convex.radius + b.convex.radius > 0
  );
}

/** Of two round parts, the smaller radius counts. */
export function prepareResistance({ data, resisting }: ContactTable, at: number, a: Part, b: Part): void {
  const p = a.body.properties;
  const q = b.body.properties;
  const radius = Math.min(a.convex.radius || Infinity, b.convex.radius || Infinity);
  const tail = at + (data[at + Contact.Size] | 0) - Resistance.Size;
  data[tail + Resistance.Rolling] = radius * Math.max(p.rollingResistance, q.rollingResistance);
  data[tail + Resistance.Spinning] = radius * Math.max(p.spinFriction, q.spinFriction);
  for (let k = 0; k < 3; k++) data[tail + Resistance.Impulse + k] = 0;
  resisting.push(at);
}

/** One pass over the resisting contacts. Says whether it changed next to nothing. */
export function solveResistance(data: Float64Array, island: Island, rows: Float64Array): boolean {
  const { items, count } = island.resisting;
  let settled = true;
  for (let i = 0; i < count; i++) if (!resist(data, items[i], rows, island)) settled = false;
  return settled;
}

function resist(data: Float64Array, at: number, rows: Float64Array, { tolerance }: Island): boolean {
  const a = data[at + Contact.A] | 0;
  const b = data[at + Contact.B] | 0;
  const tail = at + (data[at + Contact.Size] | 0) - Resistance.Size;
  let load = 0;
  for (let point = at + Contact.Points, end = pointsEnd(data, at); point < end; point += Point.Size) {
    load += data[point + Point.Impulse];
  }
  // No axis gives more readily than the largest row sum says, so a step by this mass never overshoots.
  let give = 0;
  for (let k = 0; k < 3; k++) {
    turn.set(k === 0 ? 1 : 0, k === 1 ? 1 : 0, k === 2 ? 1 : 0);
    spin.copy(turn).transform(rows, a + Row.InverseInertia);
    spin.add(turn.transform(rows, b + Row.InverseInertia));
    give = Math.max(give, Math.abs(spin.x) + Math.abs(spin.y) + Math.abs(spin.z));
  }

  const { x: nx, y: ny, z: nz } = normal.read(data, at + Contact.Normal);
  before.read(data, tail + Resistance.Impulse);
  spin.read(rows, a + Row.Spin).subtract(turn.read(rows, (data[at + Contact.Other] | 0) + Row.Spin));
  let x = before.x - spin.x / give;
  let y = before.y - spin.y / give;
  let z = before.z - spin.z / give;
  const about = x * nx + y * ny + z * nz;
  x -= about * nx;
  y -= about * ny;
  z -= about * nz;
  const across = Math.sqrt(x * x + y * y + z * z);
  const rollLimit = load * data[tail + Resistance.Rolling];
  const spinLimit = load * data[tail + Resistance.Spinning];
  const share = across > rollLimit ? rollLimit / across : 1;
  const twist = Math.max(-spinLimit, Math.min(spinLimit, about));
  spin.x = x * share + twist * nx;
  spin.y = y * share + twist * ny;
  spin.z = z * share + twist * nz;
  spin.write(data, tail + Resistance.Impulse);

  spin.subtract(before);
  turn.copy(spin).transform(rows, a + Row.InverseInertia);
  turn.addTo(rows, a + Row.Spin);
  turn.copy(spin.negate()).transform(rows, b + Row.InverseInertia);
  turn.addTo(rows, b + Row.Spin);
  return (Math.abs(spin.x) + Math.abs(spin.y) + Math.abs(spin.z)) * give < tolerance;
}

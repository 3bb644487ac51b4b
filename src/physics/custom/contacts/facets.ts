/**
 * Rolls a ball over the facets of a mesh as over the curve that they stand for. On a curve the normal force does no
 * work, but each crease is a small inelastic impact, and a few hundred of them drain a loop. Over a step with start and
 * end velocities v₀ and v₁, a normal impulse λ n, of which λ₁ was given in the position solve, does the work
 *
 *     W = λ n · (v₀ + v₁)/2 + h (λ/2 - λ₁) n · a
 *
 * This is handed back along the ball's path, as far as turning the impulse toward the last facet's normal could do it.
 */
import { Row } from '../bodies/body-table.js';
import type { RigidBody } from '../bodies/rigid-body.js';
import { Vector } from '../geometry/vector.js';
import type { Simulation } from '../simulation.js';
import { Contact, Flag, Point } from './contact-table.js';

/** The chord of 20°. A mesh that turns more than this under a ball at once has a corner there. */
const GENTLE_TURN = 0.35;
/** In seconds. Upside down a ball flies from facet to facet, and it is still on the curve for this long. */
const FACET_MEMORY = 0.15;
/** A ball closes on the next facet at its speed times the turn. Up to this many times that, it is no fall. */
const CREASE_SLACK = 1.5;
/** In m/s. Slower than this, an impact is too soft to matter, whatever its cause. */
const SOFT_IMPACT = 0.25;

const normal = new Vector();
const turn = new Vector();
const path = new Vector();

/** Whether a ball's contact with a mesh carries on the surface that it was rolling on. */
export function continuesFacet(data: Float64Array, at: number, rows: Float64Array): boolean {
  const a = data[at + Contact.A] | 0;
  if (rows[a + Row.FacetTime] <= 0) return false;
  turn.read(rows, a + Row.Facet).subtract(normal.read(data, at + Contact.Normal));
  path.read(rows, a + Row.StartVelocity);
  const chord = Math.sqrt(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z);
  const speed = Math.sqrt(path.x * path.x + path.y * path.y + path.z * path.z);
  return chord < GENTLE_TURN && data[at + Contact.Points + Point.Approach] < CREASE_SLACK * speed * chord + SOFT_IMPACT;
}

export function roundFacets(simulation: Simulation): void {
  const { awake } = simulation;
  const rows = simulation.table.data;
  for (let i = 0; i < awake.length; i++) {
    const body = awake[i];
    if (rows[body.at + Row.FacetTime] > 0) rows[body.at + Row.FacetTime] -= simulation.dt;
    if (body.isBall && body.touchesMesh) roundFacetsOf(simulation, body);
  }
}

function roundFacetsOf({ contacts: { data }, table, dt }: Simulation, body: RigidBody): void {
  const rows = table.data;
  const row = body.at;
  // All three are for each kilogram.
  let work = 0;
  let allowance = 0;
  let strongest = 0;
  let facet = -1;
  for (let at = body.contactsFrom; at < body.contactsTo; at += data[at + Contact.Size] | 0) {
    const flags = data[at + Contact.Flags] | 0;
    if ((flags & (Flag.OnMesh | Flag.Touching)) !== (Flag.OnMesh | Flag.Touching)) continue;
    const total = data[at + Contact.Points + Point.Impulse] * rows[row + Row.InverseMass];
    const early = data[at + Contact.Points + Point.FirstImpulse] * rows[row + Row.InverseMass];
    if (total > strongest) {
      strongest = total;
      facet = at;
    }
    if ((flags & (Flag.Smooth | Flag.Carried)) !== Flag.Smooth) continue;
    let chord = 0;
    for (let k = 0; k < 3; k++) {
      const n = data[at + Contact.Normal + k];
      work += (total * n * (rows[row + Row.StartVelocity + k] + rows[row + Row.Velocity + k])) / 2;
      work += dt * (total / 2 - early) * n * rows[row + Row.Acceleration + k];
      chord += (n - rows[row + Row.Facet + k]) * (n - rows[row + Row.Facet + k]);
    }
    allowance += Math.max(total, 2 * early) * Math.sqrt(chord);
  }
  if (facet < 0) return;
  normal.read(data, facet + Contact.Normal).write(rows, row + Row.Facet);
  rows[row + Row.FacetTime] = FACET_MEMORY;

  const { x, y, z } = path.read(rows, row + Row.Velocity).reject(normal);
  const speed = Math.sqrt(x * x + y * y + z * z);
  if (allowance === 0 || speed === 0) return;
  const wanted = Math.sqrt(Math.max(0, speed * speed - 2 * work)) - speed;
  const share = Math.max(-allowance, Math.min(allowance, wanted)) / speed;
  rows[row + Row.Velocity] += share * x;
  rows[row + Row.Velocity + 1] += share * y;
  rows[row + Row.Velocity + 2] += share * z;
}

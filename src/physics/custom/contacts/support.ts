/**
 * Notes what holds each body up, and rolls a ball over the facets of a hollow mesh as over the curve they stand for.
 *
 * A ball that passes from a facet with normal n₀ to one with n₁ is given the step's whole normal impulse P along n₁.
 * That is a small inelastic impact, and a few hundred of them drain a loop. On the curve, the impact m w (w being the
 * closing speed) acts midway between the normals, and the rest acts along n₀ for the time t before the crossing:
 *
 *     Δv = (n₀ - n₁) (w/2 + (P/m - w) t/h)
 */
import { GROUND, Row } from '../bodies/body-table.js';
import type { RigidBody } from '../bodies/rigid-body.js';
import type { Simulation } from '../simulation.js';
import { Contact, Flag, Point, pointsEnd } from './contact-table.js';

/** The cosine of 20°. A mesh that turns more than this under a ball in one step has a corner there. */
const GENTLE_TURN = 0.94;
const BALL_ON_MESH = Flag.Ball | Flag.OnMesh;

export function continuesFacet(data: Float64Array, at: number, rows: Float64Array): boolean {
  if ((data[at + Contact.Flags] & BALL_ON_MESH) !== BALL_ON_MESH) return false;
  const facet = (data[at + Contact.A] | 0) + Row.Facet;
  let cosine = 0;
  for (let k = 0; k < 3; k++) cosine += rows[facet + k] * data[at + Contact.Normal + k];
  return cosine > GENTLE_TURN;
}

export function noteSupport(simulation: Simulation): void {
  const { awake } = simulation;
  const { data } = simulation.contacts;
  const rows = simulation.table.data;
  for (let i = 0; i < awake.length; i++) {
    const body = awake[i];
    let facet = -1;
    let strongest = 0;
    for (let at = body.contactsFrom; at < body.contactsTo; at += data[at + Contact.Size] | 0) {
      const flags = data[at + Contact.Flags] | 0;
      if ((flags & (Flag.Touching | Flag.Bounce)) !== Flag.Touching) continue;
      let impulse = 0;
      for (let point = at + Contact.Points, end = pointsEnd(data, at); point < end; point += Point.Size) {
        impulse += data[point + Point.Impulse];
      }
      if (impulse === 0) continue;
      const b = data[at + Contact.B] | 0;
      rows[body.at + Row.Supported] = 1;
      if (b !== GROUND) rows[b + Row.Supported] = 1;
      if ((flags & BALL_ON_MESH) === BALL_ON_MESH && impulse > strongest) {
        strongest = impulse;
        facet = at;
      }
    }
    if (facet >= 0 && continuesFacet(data, facet, rows)) roundCrease(simulation, body, facet);
    for (let k = 0; k < 3; k++) rows[body.at + Row.Facet + k] = facet >= 0 ? data[facet + Contact.Normal + k] : 0;
  }
}

function roundCrease({ contacts: { data }, table, dt }: Simulation, { at: row }: RigidBody, at: number): void {
  const rows = table.data;
  const point = at + Contact.Points;
  const other = data[at + Contact.Other] | 0;
  let forward = 0;
  for (let k = 0; k < 3; k++) {
    const velocity = rows[row + Row.Velocity + k] - rows[other + Row.Velocity + k];
    forward += velocity * (rows[row + Row.Facet + k] - data[at + Contact.Normal + k]);
  }
  if (forward <= 0) return;
  const total = data[point + Point.Impulse] * rows[row + Row.InverseMass];
  const impact = Math.max(0, Math.min(data[point + Point.Approach], total));
  const speed = impact / 2 + ((total - impact) * data[point + Point.Time]) / dt;
  for (let k = 0; k < 3; k++) {
    rows[row + Row.Velocity + k] += speed * (rows[row + Row.Facet + k] - data[at + Contact.Normal + k]);
  }
}

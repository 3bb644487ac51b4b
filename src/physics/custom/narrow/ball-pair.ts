/**
 * What `convex-contact.ts` does, for two balls, whose time of impact is a root of |d + m t|² = (rA + rB)².
 * It reads their rows alone: in a heap, fetching the other ball's objects would cost more than all the arithmetic.
 */
import { Row } from '../bodies/body-table.js';
import { appendBallPair, finishBall } from '../contacts/contact-setup.js';
import { Contact, Point } from '../contacts/contact-table.js';
import type { Simulation } from '../simulation.js';
import { SLOP } from '../tolerances.js';

export function collideBalls(simulation: Simulation, a: number, b: number): void {
  const rows = simulation.table.data;
  let x = rows[a + Row.Center] - rows[b + Row.Center];
  let y = rows[a + Row.Center + 1] - rows[b + Row.Center + 1];
  let z = rows[a + Row.Center + 2] - rows[b + Row.Center + 2];
  const radiusB = rows[b + Row.Radius];
  const touching = rows[a + Row.Radius] + radiusB;
  const squared = x * x + y * y + z * z;
  let distance = Math.sqrt(squared);
  let gap = distance - touching;

  if (gap > SLOP) {
    const p = a + Row.Motion;
    const q = b + Row.Motion;
    // Both are times the distance.
    const advanceA = -(rows[p] * x + rows[p + 1] * y + rows[p + 2] * z);
    const advanceB = rows[q] * x + rows[q + 1] * y + rows[q + 2] * z;
    const advance = (advanceA + Math.abs(advanceA) + advanceB + Math.abs(advanceB)) / 2;
    if ((gap - rows[a + Row.Slack] - rows[b + Row.Slack]) * distance > advance) return;
    const closing = advanceA + advanceB;
    if (closing > gap * distance) {
      const mx = rows[p] - rows[q];
      const my = rows[p + 1] - rows[q + 1];
      const mz = rows[p + 2] - rows[q + 2];
      const path = mx * mx + my * my + mz * mz;
      const excess = squared - touching * touching;
      const discriminant = closing * closing - path * excess;
      // A miss is taken where the two are nearest, or at the end of the step.
      const time = Math.min(1, discriminant >= 0 ? excess / (closing + Math.sqrt(discriminant)) : closing / path);
      x += mx * time;
      y += my * time;
      z += mz * time;
      distance = Math.sqrt(x * x + y * y + z * z);
      gap = (squared - closing * time) / distance - touching;
    }
  }

  if (distance === 0) y = distance = 1;
  const shrink = 1 / distance;
  const at = appendBallPair(simulation, a, b);
  const { data } = simulation.contacts;
  data[at + Contact.Anchor] = rows[b + Row.Center] + radiusB * (data[at + Contact.Normal] = x * shrink);
  data[at + Contact.Anchor + 1] = rows[b + Row.Center + 1] + radiusB * (data[at + Contact.Normal + 1] = y * shrink);
  data[at + Contact.Anchor + 2] = rows[b + Row.Center + 2] + radiusB * (data[at + Contact.Normal + 2] = z * shrink);
  data[at + Contact.Points + Point.Gap] = gap;
  finishBall(simulation, at);
}

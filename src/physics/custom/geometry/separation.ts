import { Vector } from './vector.js';

/** How a convex piece A stands to a piece B. */
export class Separation {
  /** From B toward A. */
  readonly normal = new Vector();
  /** Between the surfaces along the normal; negative in overlap. */
  gap = 0;
  /** The nearest point of B's surface. Two boxes leave it unset. */
  readonly point = new Vector();
  /** The normal is that of a face of B, and not of an edge or a corner. */
  onFace = false;
  /** How far A was moved before it was measured, and what share of its motion that is. */
  readonly shift = new Vector();
  time = 0;
}

/** The lengths that several phases of the step must agree on. Others stand beside the code that uses them. */

/** In metres. Surfaces this near count as touching, and overlap this deep is left alone so that rest is still. */
export const SLOP = 5e-4;

/** In metres, for each part. Contacts are made this far ahead of need, in case the solver changes a body's path. */
export const CONTACT_MARGIN = 0.01;

/** A small part's margin is at most this share of its inner radius, or a heap of beads would all be in contact. */
export const MARGIN_SHARE = 0.2;

/** Unit vectors whose dot product is above this, within 0.01°, point the same way but for rounding. */
export const SAME_DIRECTION = 1 - 1e-8;

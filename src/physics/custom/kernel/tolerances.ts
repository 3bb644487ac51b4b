/** The lengths that several phases of the step must agree on. Others stand beside the code that uses them. */

/** In metres. Surfaces this near count as touching, and overlap this deep is left alone so that rest is still. */
export const SLOP: f64 = 5e-4;
/** A small collider's slop is at most this share of its size, so that a model stands as the real thing does. */
export const SLOP_SHARE: f64 = 0.002;

/** In metres, for each collider. Speculative contacts are made this far ahead, in case the solve changes a path. */
export const SPECULATIVE_MARGIN: f64 = 0.01;
/** A smaller collider has this many metres and this share of its size, as most contacts further off would be idle. */
const SMALL_MARGIN: f64 = 0.002;
const SMALL_MARGIN_SHARE: f64 = 0.02;
/** Nor has any more than this share, or a heap of beads would all be in contact. */
const MARGIN_SHARE: f64 = 0.2;

export function marginOf(size: f64): f64 {
  return min(SPECULATIVE_MARGIN, min(SMALL_MARGIN + SMALL_MARGIN_SHARE * size, MARGIN_SHARE * size));
}

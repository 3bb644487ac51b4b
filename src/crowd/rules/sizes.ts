/** The four pathing squares. The attack circle needs no table: its radius is the collision size. */

export interface SquareRule {
  /** The row holds from this collision size up to the next row's. */
  readonly from: number;
  readonly side: number;
  /** Added to both coordinates of the true position to give the pathing centre. */
  readonly shift: number;
}

const SQUARES: readonly SquareRule[] = [
  { from: 0, side: 32, shift: 0 },
  { from: 16, side: 64, shift: -16 },
  { from: 32, side: 96, shift: 0 },
  { from: 48, side: 128, shift: -16 },
];

export const MAX_SQUARE_SIDE = 128;

/** Game units. Shapes that overlap by less only touch, so that rounding cannot close a gap of exactly their size. */
export const TOUCH = 1e-7;

export function squareRule(collisionSize: number): SquareRule {
  return SQUARES.findLast((row) => collisionSize >= row.from) ?? SQUARES[0];
}

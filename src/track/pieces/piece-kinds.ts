/** The stunts that can be put into a road as one piece. */

export const PIECE_KINDS = ['loop', 'corkscrew', 'wall-ride', 'jump'] as const;
export type PieceKind = (typeof PIECE_KINDS)[number];

export const PIECE_LABELS: Readonly<Record<PieceKind, string>> = {
  loop: 'Loop',
  corkscrew: 'Corkscrew',
  'wall-ride': 'Wall ride',
  jump: 'Jump',
};

export const PIECE_SIDES = ['left', 'right'] as const;

/** The range of `PieceOptions.size`. */
export const PIECE_SIZES = { min: 1, max: 2 } as const;

export interface PieceOptions {
  /** The way that the piece steps, rolls or swings. Left out, it is the side with room. */
  readonly side?: (typeof PIECE_SIDES)[number];
  /** 1, the default, is the smallest that rides well at 40 m/s. */
  readonly size?: number;
}

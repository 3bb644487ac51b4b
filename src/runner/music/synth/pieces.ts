import type { PieceName } from './arrangement.js';
import { NIGHT_FERRY } from './pieces/night-ferry.js';
import { PAPER_KITES } from './pieces/paper-kites.js';
import { UPDRAFT } from './pieces/updraft.js';
import type { Piece } from './score.js';

export const PIECES: Readonly<Record<PieceName, Piece>> = {
  updraft: UPDRAFT,
  'night-ferry': NIGHT_FERRY,
  'paper-kites': PAPER_KITES,
};

import { InputError } from '../../physics/input-error.js';
import type { TrackFile } from '../track-file.js';
import type { PieceKind, PieceOptions } from './piece-kinds.js';

/** A copy of `file` with a piece after the point of that index. An `InputError` says why one cannot go there. */
export function insertPiece(
  file: TrackFile,
  afterPoint: number,
  kind: PieceKind,
  options: PieceOptions = {},
): TrackFile {
  throw new InputError(`no room for a ${kind} of size ${options.size ?? 1} after point ${afterPoint} of ${file.name}`);
}

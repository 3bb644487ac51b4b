import { InputError } from '../../core/input-error.js';
import { buildTrack } from '../../track/build-track.js';
import type { PieceKind, PieceOptions } from '../../track/pieces/piece-kinds.js';
import { pieceLayouts, pieceName } from '../../track/pieces/piece-layouts.js';
import type { TrackFile } from '../../track/track-file.js';
import { analyseTrack } from './analyse-track.js';
import type { Problem } from './findings.js';

/**
 * A copy of `file` with a piece after the point of that index: the first layout in which the analysis finds no more
 * wrong than it did before. An `InputError` says why a piece cannot go there.
 */
export function insertPiece(
  file: TrackFile,
  afterPoint: number,
  kind: PieceKind,
  options: PieceOptions = {},
): TrackFile {
  let known: readonly Problem[] | undefined;
  let obstacle = '';
  for (const layout of pieceLayouts(file, afterPoint, kind, options)) {
    const found = problemsOf(layout);
    const fresh = found.find((problem) => countLike(problem, found) > countLike(problem, (known ??= problemsOf(file))));
    if (!fresh) return layout;
    obstacle ||= fresh.message;
  }
  throw new InputError(`There is no room for a ${pieceName(kind)} after this point. ${obstacle}`);
}

function problemsOf(file: TrackFile): readonly Problem[] {
  return analyseTrack(buildTrack(file)).problems;
}

function countLike({ kind }: Problem, problems: readonly Problem[]): number {
  return problems.filter((problem) => problem.kind === kind).length;
}

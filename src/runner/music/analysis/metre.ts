/** Settles the beats as a whole, once their passages have been brought into line with one another. */
import { valueAt } from '../../../core/math/table.js';
import { findAccents } from './bar-template.js';
import { isInPlace, rankPhases } from './beat-phase.js';
import type { PhaseCues } from './beat-phase.js';
import type { Onsets } from './onsets.js';
import { realign } from './realign.js';
import type { Realigned } from './realign.js';
import type { Spectrogram } from './spectrogram.js';

/** No passage of this many beats is counted outside these tempos, if halving or doubling the whole song avoids it. */
const PASSAGE_BEATS = 8;
const COUNTED_BPM = [55, 215];

function recount(beats: readonly number[]): readonly number[] {
  const lengths = beats.slice(1).map((next, i) => next - beats[i]);
  const passages = lengths.slice(PASSAGE_BEATS - 1).map((_, i) => lengths.slice(i, i + PASSAGE_BEATS));
  const isFast = passages.some((passage) => 60 / Math.max(...passage) > COUNTED_BPM[1]);
  const isSlow = passages.some((passage) => 60 / Math.min(...passage) < COUNTED_BPM[0]);
  if (isFast === isSlow) return beats;
  const step = isFast ? 2 : 1 / 2;
  return Array.from({ length: Math.ceil(beats.length / step) + 2 }, (_, i) => valueAt(beats, (i - 1) * step));
}

export function settleBeats(grid: readonly number[], onsets: Onsets, notes: Spectrogram, cues: PhaseCues): Realigned {
  const accents = findAccents(onsets);
  const first = realign(accents, grid);
  if (!first.moved) return first;
  // The bar that the others were aligned with may itself have been off the beat, or counted at half or double.
  const counted = recount(first.beats);
  const [phase] = rankPhases(counted, onsets, notes, cues);
  if (counted === first.beats && isInPlace(phase)) return first;
  const second = realign(accents, isInPlace(phase) ? counted : phase.beats);
  return { ...second, moved: true, doubt: Math.max(first.doubt, second.doubt) };
}

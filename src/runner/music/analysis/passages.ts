/** Weighs the beats that a bar template has matched against those that the pulse gave. */
import { indexAt } from '../../../core/math/table.js';
import type { Match } from './bar-pointer.js';
import { energyBetween, explain, explainAll } from './bar-template.js';
import type { Accents, BarTemplate } from './bar-template.js';
import { areEven, JUMP } from './pattern.js';
import { sum } from './series.js';

/** In seconds: beats this near are one. */
const SAME_TIME = 0.025;
/** The fit that bears out the old beats. */
const CONFIRMING_FIT = 0.6;
/** A move needs this lead in fit over the old beats, and this much of fit and lead together. */
const LEAST_LEAD = 0.12;
const LEAST_FIT_AND_LEAD = 0.95;
/** A move must be long enough to be believed with this lead, so that two or three beats cannot outweigh the rest. */
const MOST_LEAD = 0.5;
/**
 * It also needs this fit, and a lead worth so many beats, where the match keeps to the old ones on 0, 1 or 2 sides. Old
 * beats that are even are seldom wrong, and a fill or a syncopation can look like a change of tempo.
 */
const AGAINST_EVEN = { fit: 0.72, beats: [3, 2.2, 1.9] };
const AGAINST_UNEVEN = { fit: 0.45, beats: [2, 0.4, 0.3] };
/**
 * Where a match starts or ends and the old beats jump, a move of so few beats only says where the pause is. The beats
 * within reach then vouch for it, since a fill before a pause or a bare beat after it fits nothing.
 */
const SEAM = { beats: 2, reach: 4 };
/** A move yields to another template's passage that has this much more fit, over this share of its time. */
const OUTDONE = { fit: 0.2, share: 0.6 };

export interface Passage {
  /** In seconds: the start of each beat, and the end of the last. */
  readonly beats: readonly number[];
  /** Whether they differ from the old ones. */
  readonly moved: boolean;
  /** The energy that the template explains. */
  readonly gain: number;
  /** That as a share of the passage's, where 1 is as much as in the bars that the template was learned from. */
  readonly fit: number;
  /** The weakest part of the evidence, as a multiple of what is needed. */
  readonly belief: number;
}

export function isBelieved({ belief }: Passage): boolean {
  return belief > 1;
}

export function endOf(beats: readonly number[]): number {
  return beats[beats.length - 1];
}

export function overlap(a: readonly number[], b: readonly number[]): boolean {
  return a[0] < endOf(b) - SAME_TIME && b[0] < endOf(a) - SAME_TIME;
}

/** Whether `other` spans most of a move's time, and fits it far better. */
export function isOutdone({ beats, moved, fit }: Passage, other: Passage): boolean {
  const shared = Math.min(endOf(beats), endOf(other.beats)) - Math.max(beats[0], other.beats[0]);
  return moved && other.fit > fit + OUTDONE.fit && shared > OUTDONE.share * (endOf(beats) - beats[0]);
}

/** Cuts a match where it leaves the grid and where it returns. The template explains `share` of its own bars. */
export function cutMatch(
  accents: Accents,
  template: BarTemplate,
  share: number,
  { beats, first }: Match,
  grid: readonly number[],
): Passage[] {
  const nearest = beats.map((beat) => Math.round(indexAt(grid, beat)));
  const isOn = (i: number): boolean => Math.abs(grid[nearest[i]] - beats[i]) < SAME_TIME;
  const moves = beats.slice(1).map((_, i) => !(isOn(i) && isOn(i + 1) && nearest[i + 1] === nearest[i] + 1));
  const gains = moves.map((_, i) => explain(accents, template[(first + i) % template.length], beats[i], beats[i + 1]));
  const starts = [...moves.keys()].filter((i) => moves[i] !== moves[i - 1]);
  const expected = (from: number, to: number): number =>
    share * energyBetween(accents, beats[from], beats[to]) || Infinity;
  const fitBetween = (from: number, to: number): number => sum(gains.slice(from, to)) / expected(from, to);
  return starts.map((from, i) => {
    const to = starts.at(i + 1) ?? moves.length;
    const old = (reach: number): number[] =>
      grid.slice(Math.max(nearest[from] - reach, 0), Math.max(nearest[to] + reach, 0) + 1);
    const gain = sum(gains.slice(from, to));
    const fit = fitBetween(from, to);
    if (!moves[from]) return { beats: old(0), moved: false, gain, fit, belief: fit / CONFIRMING_FIT };
    const move = { beats: beats.slice(from, to + 1), moved: true, gain, fit };
    const sides = Number(from > 0) + Number(to < moves.length);
    if (sides === 1 && to - from <= SEAM.beats && !areEven(old(1), JUMP)) {
      const around = fitBetween(Math.max(from - SEAM.reach, 0), Math.min(to + SEAM.reach, moves.length));
      return { ...move, belief: around / AGAINST_UNEVEN.fit };
    }
    const lead = (gain - explainAll(accents, template, old(0))) / expected(from, to);
    const least = areEven(old(2)) ? AGAINST_EVEN : AGAINST_UNEVEN;
    const length = (to - from) / least.beats[sides];
    const belief = Math.min(
      fit / least.fit,
      lead / LEAST_LEAD,
      (fit + lead) / LEAST_FIT_AND_LEAD,
      length * (length * MOST_LEAD > 1 ? lead : Math.min(lead, MOST_LEAD)),
    );
    return { ...move, belief };
  });
}

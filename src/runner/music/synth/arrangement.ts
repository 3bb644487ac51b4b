/** The form of a built-in piece: when its beats fall, and how loud each stretch is. No sound is made here. */
import { lerp } from '../../../core/math/scalar.js';
import { valueAt } from '../../../core/math/table.js';
import { InputError } from '../../../core/input-error.js';

export const PIECE_NAMES = ['updraft', 'night-ferry', 'paper-kites'] as const;
export type PieceName = (typeof PIECE_NAMES)[number];

/** `key` is the piece's major key, or that with the same notes, in semitones from C. */
export const PIECE_NOTES: Readonly<Record<PieceName, { title: string; style: string; key: number }>> = {
  updraft: { title: 'Updraft', style: 'Bright dance music', key: 2 },
  'night-ferry': { title: 'Night Ferry', style: 'Dark synthesisers', key: -4 },
  'paper-kites': { title: 'Paper Kites', style: 'Swung marimba and electric piano', key: -5 },
};

export const PIECE_LIMITS = { minBpm: 60, maxBpm: 200, minBeats: 8, maxSeconds: 600 } as const;

export const BEATS_PER_BAR = 4;
/** The clicks before the first beat. The ball needs them to get up to speed, and the player to find the tempo. */
export const COUNT_IN = 4;

const RING_SECONDS = 2;
/** In seconds between beats that a piece can be played on: from 600 BPM down to 24. */
const GAP = { min: 0.1, max: 2.5, usual: 0.5 };

export type Section = 'intro' | 'verse' | 'build' | 'chorus' | 'breakdown';

/** From 0 to 1, in the order in which the sections measure. */
const LOUDNESS: Readonly<Record<Section, number>> = { intro: 0.2, breakdown: 0.3, verse: 0.55, build: 0.7, chorus: 1 };

export interface Bar {
  readonly section: Section;
  /** Counted from the start of the section. */
  readonly index: number;
  /** Of the section, in bars. */
  readonly length: number;
  /** How many choruses have gone before, so that later rounds can differ. */
  readonly round: number;
}

type Form = readonly (readonly [Section, number])[];

// prettier-ignore
const SHORT: Form = [['intro', 2], ['verse', 4], ['build', 1], ['chorus', 8]];
// prettier-ignore
const OPENING: Form = [['intro', 4], ['verse', 8], ['build', 2], ['chorus', 8]];
// prettier-ignore
const ROUND: Form = [['breakdown', 4], ['verse', 8], ['build', 2], ['chorus', 8]];

function barsIn(form: Form): number {
  return form.reduce((sum, [, length]) => sum + length, 0);
}

/** A piece of any length ends in a chorus: the last one takes the bars that are too few for another round. */
function formOf(bars: number): Form {
  if (bars < barsIn(SHORT) - 4) {
    const [intro, verse] = [Math.min(1, bars - 1), Math.max(0, Math.floor((bars - 1) / 2))];
    // prettier-ignore
    return [['intro', intro], ['verse', verse], ['chorus', bars - intro - verse]];
  }
  const form = [...(bars < barsIn(OPENING) ? SHORT : OPENING)];
  while (bars - barsIn(form) >= barsIn(ROUND)) form.push(...ROUND);
  // prettier-ignore
  if (bars - barsIn(form) >= 10) form.push(['breakdown', 4], ['build', 2], ['chorus', 4]);
  const [, last] = form[form.length - 1];
  form[form.length - 1] = ['chorus', last + bars - barsIn(form)];
  return form;
}

export function arrange(beatCount: number): Bar[] {
  const bars: Bar[] = [];
  let round = 0;
  for (const [section, length] of formOf(Math.ceil(beatCount / BEATS_PER_BAR))) {
    for (let index = 0; index < length; index++) bars.push({ section, index, length, round });
    if (section === 'chorus') round++;
  }
  return bars;
}

/** One value for each beat. */
export function pieceLoudness(beatCount: number): number[] {
  const bars = arrange(beatCount);
  return Array.from({ length: beatCount }, (_, beat) => LOUDNESS[bars[Math.floor(beat / BEATS_PER_BAR)].section]);
}

export function maxBeatsAt(bpm: number): number {
  return Math.floor((PIECE_LIMITS.maxSeconds * bpm) / 60);
}

/** In seconds from the start of the sound, which opens with the count-in. */
export function pieceBeats(bpm: number, beatCount: number): number[] {
  const { minBpm, maxBpm, minBeats } = PIECE_LIMITS;
  if (!(bpm >= minBpm && bpm <= maxBpm)) {
    throw new InputError(`the tempo must be from ${minBpm} to ${maxBpm} BPM, not ${bpm}`);
  }
  if (!Number.isInteger(beatCount) || beatCount < minBeats || beatCount > maxBeatsAt(bpm)) {
    throw new InputError(
      `at ${bpm} BPM a piece has a whole number of beats from ${minBeats} to ${maxBeatsAt(bpm)}, not ${beatCount}`,
    );
  }
  return Array.from({ length: beatCount }, (_, beat) => ((COUNT_IN + beat) * 60) / bpm);
}

/**
 * A level's file may hold any rising times. This thins out a crowd of them, fills in long waits, stops at the longest
 * piece, and leaves at least two.
 */
export function playableBeats(beats: readonly number[]): number[] {
  const end = PIECE_LIMITS.maxSeconds + (COUNT_IN * 60) / PIECE_LIMITS.minBpm;
  const playable = [beats[0] < end ? beats[0] : 0];
  for (const beat of beats) {
    const last = playable[playable.length - 1];
    if (beat - last < GAP.min) continue;
    const parts = beat - last > GAP.max ? Math.round((beat - last) / GAP.usual) : 1;
    for (let part = 1; part < parts; part++) playable.push(lerp(last, beat, part / parts));
    playable.push(beat);
  }
  const kept = playable.filter((beat) => beat <= end);
  return kept.length > 1 ? kept : [kept[0], kept[0] + GAP.usual];
}

/** The time of any beat, whole or not. Before the first and after the last, the nearest tempo goes on. */
export function timeOfBeat(beats: readonly number[], beat: number): number {
  return valueAt(beats, beat);
}

/** The closing chord falls one beat after the last, and rings on. */
export function pieceSeconds(beats: readonly number[]): number {
  return timeOfBeat(beats, beats.length + 2) + RING_SECONDS;
}

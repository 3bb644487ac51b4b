/**
 * A band mostly plays on in the same pattern. So where a bar that the song repeats turns up again at another tempo, or
 * at another place in the beat, the beats are moved to it. That follows what a pulse alone cannot: half or double tempo,
 * a tempo that lasts a few beats, and a pause of half a beat.
 */
import { indexAt, valueAt } from '../../../core/math/table.js';
import { findMatches } from './bar-pointer.js';
import { energyBetween, explainAll, learnTemplate } from './bar-template.js';
import type { Accents, BarTemplate } from './bar-template.js';
import { cutMatch, endOf, isBelieved, isOutdone, overlap } from './passages.js';
import type { Passage } from './passages.js';
import { sum } from './series.js';

/** A template is learned from this many beats: whole bars of four or of three. */
const SAMPLE_BEATS = 12;
const MOST_TEMPLATES = 4;
/** It must explain this share of their energy. */
const LEAST_SHARE = 0.5;
/** A beat with this fit is matched. A passage with the second needs no template of its own. */
const FIT = { matched: 0.3, alike: 0.9 };
/** As a share of a beat: a passage that ends nearer to the old beats than this has returned to them. */
const LEAST_SHIFT = 0.12;
/** At a join, a beat is at least this share of its usual length. */
export const SHORTEST_BEAT = 0.7;

interface Sample {
  readonly beats: readonly number[];
  readonly template: BarTemplate;
  readonly share: number;
}

interface Reading {
  readonly sample: Sample;
  readonly passages: readonly Passage[];
  /** The energy that the believed ones explain. */
  readonly gain: number;
}

export interface Realigned {
  readonly beats: readonly number[];
  readonly moved: boolean;
  /** How close the closest call was between moving a passage and leaving it: 1 for a tie. */
  readonly doubt: number;
}

/** A template from every few bars, first the one that repeats most plainly. */
function takeSamples(accents: Accents, grid: readonly number[]): Sample[] {
  const samples: Sample[] = [];
  for (let start = 0; start + SAMPLE_BEATS < grid.length; start += 2) {
    const beats = grid.slice(start, start + SAMPLE_BEATS + 1);
    const energy = energyBetween(accents, beats[0], endOf(beats));
    for (const beatsInBar of [4, 3]) {
      const template = learnTemplate(accents, beats, beatsInBar);
      const share = explainAll(accents, template, beats) / energy;
      if (energy > 0 && share > LEAST_SHARE) samples.push({ beats, template, share });
    }
  }
  return samples.sort((a, b) => b.share - a.share);
}

/** The song as a few unlike templates read it, first the one that explains most. */
function readSong(accents: Accents, grid: readonly number[]): Reading[] {
  const readings: Reading[] = [];
  let samples = takeSamples(accents, grid);
  while (readings.length < MOST_TEMPLATES && samples.length > 0) {
    const [sample] = samples;
    const { beats, template, share } = sample;
    const matches = findMatches(accents, template, (endOf(beats) - beats[0]) / SAMPLE_BEATS, FIT.matched * share);
    const passages = matches.flatMap((match) => cutMatch(accents, template, share, match, grid));
    readings.push({ sample, passages, gain: sum(passages.filter(isBelieved).map(({ gain }) => gain)) });
    const known = [sample, ...passages.filter(({ fit, moved }) => fit > FIT.alike && !moved)];
    samples = samples.filter((other) => !known.some((passage) => overlap(passage.beats, other.beats)));
  }
  return readings.sort((a, b) => b.gain - a.gain);
}

/** Between the passages the old grid goes on, shifted as it was at the end of the last. */
function bridge(passages: readonly Passage[], grid: readonly number[]): number[] {
  const through = (time: number): readonly number[] => {
    const index = indexAt(grid, time);
    const shift = index - Math.round(index);
    return Math.abs(shift) < LEAST_SHIFT ? grid : grid.map((_, i) => valueAt(grid, i + shift));
  };
  const until = (beats: readonly number[], time: number): number[] =>
    beats.filter((_, i) => valueAt(beats, i + SHORTEST_BEAT) < time);
  const opening = passages[0].beats[0];
  const rest = passages.flatMap(({ beats }, i) => {
    const after = through(endOf(beats)).slice(Math.max(Math.round(indexAt(grid, endOf(beats))) + 1, 0));
    return until([...beats, ...after], passages.at(i + 1)?.beats[0] ?? Infinity);
  });
  return [...until(through(opening), opening), ...rest];
}

export function realign(accents: Accents, grid: readonly number[]): Realigned {
  const taken: Passage[] = [];
  let doubt = 0;
  const readings = readSong(accents, grid);
  for (const [rank, { sample, passages }] of readings.entries()) {
    // It was learned from beats that have turned out wrong.
    if (taken.some(({ beats, moved }) => moved && overlap(beats, sample.beats))) continue;
    const free = passages.filter(({ beats }) => !taken.some((other) => overlap(other.beats, beats)));
    const rivals = readings.slice(rank + 1).flatMap((reading) => reading.passages.filter(isBelieved));
    taken.push(...free.filter((passage) => isBelieved(passage) && !rivals.some((rival) => isOutdone(passage, rival))));
    for (const { moved, belief } of free) {
      if (moved && belief > 0) doubt = Math.max(doubt, Math.min(belief, 1 / belief));
    }
  }
  taken.sort((a, b) => a.beats[0] - b.beats[0]);
  const moved = taken.some((passage) => passage.moved);
  return { beats: moved ? bridge(taken, grid) : grid, moved, doubt };
}

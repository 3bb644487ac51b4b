/**
 * Finds where a song plays a bar template, at any tempo: Viterbi's search over the frame at which a beat ends, its length
 * and its place in the bar, as in Whiteley, Cemgil and Godsill's bar pointer. A path may break off and start afresh.
 */
import { energyBetween } from './bar-template.js';
import type { Accents, BarTemplate } from './bar-template.js';
import { ONSET_RATE } from './onsets.js';
import { indexOfMax, sum, weightedSum } from './series.js';

/** The lengths of beat that are tried, as multiples of the template's own. */
const STRETCH = { least: 0.46, most: 2.15 };
/**
 * In the energy of one of the template's beats: for a glide by the whole tempo, for any jump, for going on with the bar
 * after a gap, and for a fresh start anywhere in it.
 */
const COSTS = { glide: 5, jump: 0.8, resume: 1.2, start: 1.6 };
/** A beat that does not pay its way loses only this share of the shortfall, so that a path carries on through a fill. */
const MISFIT_SHARE = 0.3;
/** In place of the length of the beat before, where there is none. */
const FRESH = 255;

export interface Match {
  /** In seconds: the start of each beat, and the end of the last. */
  readonly beats: readonly number[];
  /** The place of the first in the bar. */
  readonly first: number;
}

/** `period` is the template's own beat in seconds. A beat pays its way if it explains `leastShare` of its energy. */
export function findMatches(accents: Accents, template: BarTemplate, period: number, leastShare: number): Match[] {
  const frames = accents.registers[0].length;
  const shortest = Math.round(STRETCH.least * period * ONSET_RATE);
  const lengths = Math.min(Math.round(STRETCH.most * period * ONSET_RATE) - shortest + 1, FRESH);
  const unit = sum(template.flat().map(({ energy }) => energy)) / template.length;
  const states = template.length * lengths;
  const reach = shortest + lengths;
  // A beat may run past the song's end.
  const last = frames + shortest;
  const fits = template.map((notes) =>
    notes.map(({ place, strengths, energy }) => ({
      offsets: Int32Array.from({ length: lengths }, (_, k) => Math.round(place * (shortest + k))),
      gains: weightedSum(accents.registers, strengths).map((product) => 2 * product - energy),
    })),
  );
  const tolls = Float64Array.from(
    { length: last + reach },
    (_, t) => leastShare * energyBetween(accents, 0, t / ONSET_RATE),
  );

  // Only the scores of beats that have yet to end are kept.
  const scores = new Float32Array(reach * states).fill(-Infinity);
  const sources = new Uint8Array(last * states);
  const origins = new Int32Array(last * template.length);
  const entries = new Float64Array(lengths);
  const source = new Uint8Array(lengths);
  const glides = entries.map((_, k) => (COSTS.glide * unit) / (shortest + k));
  const profits = new Float64Array(lengths);
  let best = { score: 0, end: -1 };
  const bestOfBeat = template.map(() => best);
  for (let frame = 0; frame < last; frame++) {
    const ending = (frame % reach) * states;
    for (let state = 0; state < states; state++) {
      const [score, beat] = [scores[ending + state], Math.floor(state / lengths)];
      if (score > bestOfBeat[beat].score) bestOfBeat[beat] = { score, end: frame * states + state };
      if (score > best.score) best = bestOfBeat[beat];
    }
    for (let beat = 0; beat < template.length; beat++) {
      const before = (beat + template.length - 1) % template.length;
      for (let k = 0; k < lengths; k++) entries[k] = scores[ending + before * lengths + k];
      const [resumed, started] = [bestOfBeat[before].score - COSTS.resume * unit, best.score - COSTS.start * unit];
      origins[frame * template.length + beat] = (resumed > started ? bestOfBeat[before] : best).end;
      enter(entries, Math.max(resumed, started), glides, unit, source);
      sources.set(source, frame * states + beat * lengths);
      for (let k = 0; k < lengths; k++) profits[k] = tolls[frame] - tolls[frame + shortest + k];
      for (const { offsets, gains } of fits[beat]) {
        for (let k = 0; k < lengths; k++) {
          const at = frame + offsets[k];
          if (at >= 0 && at < frames) profits[k] += gains[at];
        }
      }
      for (let k = 0, slot = (frame + shortest) % reach; k < lengths; k++, slot = slot + 1 < reach ? slot + 1 : 0) {
        scores[slot * states + beat * lengths + k] = entries[k] + Math.max(profits[k], MISFIT_SHARE * profits[k]);
      }
    }
  }

  const matches: Match[] = [];
  for (let end = best.end; end >= 0;) {
    let frame = Math.floor(end / states);
    let beat = Math.floor((end % states) / lengths) + 1;
    const ends = [frame];
    for (let k = end % lengths; k !== FRESH; k = sources[frame * states + beat * lengths + k]) {
      beat = (beat + template.length - 1) % template.length;
      ends.push((frame -= shortest + k));
    }
    matches.push({ beats: ends.reverse().map((at) => at / ONSET_RATE), first: beat });
    end = origins[frame * template.length + beat];
  }
  return matches.reverse();
}

/** Turns the scores of beats that end into the best with which one of each length can start, and notes from which. */
function enter(scores: Float64Array, afresh: number, glides: Float64Array, unit: number, sources: Uint8Array): void {
  const top = indexOfMax(scores);
  const jumped = scores[top] - COSTS.jump * unit;
  const floor = Math.max(jumped, afresh);
  const floorSource = floor === jumped ? top : FRESH;
  // The cost of a glide grows evenly with its size, so one sweep each way finds the best length to have come from.
  for (let k = 0; k < scores.length; k++) {
    const glided = k > 0 ? scores[k - 1] - glides[k] : -Infinity;
    if (scores[k] > floor && scores[k] >= glided) sources[k] = k;
    else {
      scores[k] = glided > floor ? glided : floor;
      sources[k] = glided > floor ? sources[k - 1] : floorSource;
    }
  }
  for (let k = scores.length - 2; k >= 0; k--) {
    if (scores[k + 1] - glides[k] <= scores[k]) continue;
    scores[k] = scores[k + 1] - glides[k];
    sources[k] = sources[k + 1];
  }
}

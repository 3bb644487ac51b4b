/**
 * A bar template is the mean of a few bars: where in each beat its notes fall, and how strong they are in each register.
 * Laid over a beat of the song, it explains some of the onsets' energy: |x|² - |x - template|², summed over its notes.
 */
import { ONSET_RATE } from './onsets.js';
import type { Onsets } from './onsets.js';
import { movingMax, movingMean, sum, valueAt, weightedSum } from './series.js';

/** Places in a beat: 10 ms apart at 120 BPM. */
const PLACES = 48;
/** In places and in frames either side. Two peaks nearer than this are one note. */
const NOTE_REACH = { places: 4, frames: 3 };
/** A note with less than this share of the strongest one's energy is noise. */
const FAINTEST_NOTE = 0.04;
/** In frames either side: the span over which the loudest onset is found. */
const LEVEL_REACH = 100;
/** No passage is raised as if its loudest onset were weaker than this. */
const LEAST_LEVEL = 2;

/** Onsets scaled by their loudest and not by their mean, so that a bar looks the same at any tempo. */
export interface Accents {
  readonly registers: readonly Float32Array[];
  /** The energy of all the notes before each frame. */
  readonly energyBefore: Float64Array;
}

export interface Note {
  /** As a share of its beat. */
  readonly place: number;
  readonly strengths: readonly number[];
  readonly energy: number;
}

/** The notes of each beat. */
export type BarTemplate = readonly (readonly Note[])[];

export function findAccents(onsets: Onsets): Accents {
  const level = movingMean(movingMax(movingMean(onsets.strength, 1), LEVEL_REACH), LEVEL_REACH);
  const registers = onsets.registers.map((register) => {
    const scaled = movingMean(register, 1).map((value, i) =>
      Math.sqrt(Math.max(value, 0) / Math.max(level[i], LEAST_LEVEL)),
    );
    return movingMean(scaled, 1);
  });
  const energy = weightedSum(
    registers.map((register) => register.map((value) => value * value)),
    registers.map(() => 1),
  );
  const peaks = movingMax(energy, NOTE_REACH.frames);
  const energyBefore = new Float64Array(energy.length + 1);
  energy.forEach((value, i) => (energyBefore[i + 1] = energyBefore[i] + (value === peaks[i] ? value : 0)));
  return { registers, energyBefore };
}

/** Of the notes that belong to the beats between two times. A beat's first note may come a little before it. */
export function energyBetween({ energyBefore }: Accents, from: number, to: number): number {
  const before = (time: number): number =>
    energyBefore[Math.min(Math.max(Math.round(time * ONSET_RATE) - NOTE_REACH.frames, 0), energyBefore.length - 1)];
  return before(to) - before(from);
}

/** `beats` bound a whole number of bars. */
export function learnTemplate({ registers }: Accents, beats: readonly number[], beatsInBar: number): BarTemplate {
  const bars = (beats.length - 1) / beatsInBar;
  const means = registers.map((register) => {
    const mean = new Float32Array(beatsInBar * PLACES);
    for (let i = 0; i < bars * mean.length; i++) {
      const beat = Math.floor(i / PLACES);
      const time = beats[beat] + (i / PLACES - beat) * (beats[beat + 1] - beats[beat]);
      mean[i % mean.length] += valueAt(register, time * ONSET_RATE) / bars;
    }
    return mean;
  });
  const energies = means[0].map((_, i) => means.reduce((total, mean) => total + mean[i] * mean[i], 0));
  const faintest = FAINTEST_NOTE * Math.max(...energies);
  const template = Array.from({ length: beatsInBar }, (): Note[] => []);
  energies.forEach((energy, i) => {
    for (let k = -NOTE_REACH.places; k <= NOTE_REACH.places; k++) {
      if (energy <= faintest || energies[(i + k + energies.length) % energies.length] > energy) return;
    }
    // A note just before a beat is that beat's.
    const beat = Math.floor((i + NOTE_REACH.places) / PLACES);
    template[beat % beatsInBar].push({ place: i / PLACES - beat, strengths: means.map((mean) => mean[i]), energy });
  });
  return template;
}

/** The energy that one beat of a template explains between two times. */
export function explain({ registers }: Accents, notes: readonly Note[], from: number, to: number): number {
  let total = 0;
  for (const { place, strengths, energy } of notes) {
    const frame = (from + place * (to - from)) * ONSET_RATE;
    for (let r = 0; r < registers.length; r++) total += 2 * strengths[r] * valueAt(registers[r], frame);
    total -= energy;
  }
  return total;
}

/** The same over a row of beats, with the bar line where that is most. */
export function explainAll(accents: Accents, template: BarTemplate, beats: readonly number[]): number {
  const from = (first: number): number =>
    sum(beats.slice(1).map((next, i) => explain(accents, template[(first + i) % template.length], beats[i], next)));
  return Math.max(...template.map((_, first) => from(first)));
}

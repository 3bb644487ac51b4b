/** Chords change on beats, which tells the beat from the off-beat where the drums do not. */
import { SEMITONE, spectrogram, WORKING_RATE } from './spectrogram.js';
import type { Spectrogram } from './spectrogram.js';

/** Frames a second. */
const HARMONY_RATE = 25;
/** In samples: 186 ms parts semitones from the lowest note up. */
const WINDOW = 4096;
const LOWEST_NOTE_HZ = 82.41;
const NOTES = 60;
const OCTAVE = 12;

export function findNotes(samples: Float32Array, onProgress?: (share: number) => void): Spectrogram {
  const edges: number[] = [];
  for (let hz = LOWEST_NOTE_HZ / Math.sqrt(SEMITONE); edges.length <= NOTES; hz *= SEMITONE) {
    edges.push(Math.ceil((hz * WINDOW) / WORKING_RATE));
  }
  return spectrogram(samples, WINDOW, HARMONY_RATE, edges, onProgress);
}

/** The strength of each of the twelve notes between two times, as a unit vector. */
function chroma({ frames, levels }: Spectrogram, from: number, to: number): Float64Array {
  const notes = new Float64Array(OCTAVE);
  const end = Math.min(Math.round(to * HARMONY_RATE), frames) * NOTES;
  for (let i = Math.max(Math.round(from * HARMONY_RATE), 0) * NOTES; i < end; i++) {
    notes[i % OCTAVE] += levels[i] * levels[i];
  }
  const length = Math.sqrt(notes.reduce((total, note) => total + note * note, 0));
  return length > 0 ? notes.map((note) => note / length) : notes;
}

/** How much the notes after a time differ from those before it, over `span` seconds each way: 1 - cosine. */
export function chordChange(notes: Spectrogram, time: number, span: number): number {
  if (time < span || time + span > notes.frames / HARMONY_RATE) return 0;
  const before = chroma(notes, time - span, time);
  return 1 - chroma(notes, time, time + span).reduce((dot, note, k) => dot + note * before[k], 0);
}

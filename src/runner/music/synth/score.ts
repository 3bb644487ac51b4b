/** How a piece is written down, and the notes that follow from it for a given number of beats. */
import { arrange, BEATS_PER_BAR } from './arrangement.js';
import type { Bar, Section } from './arrangement.js';
import type { Voice } from './voices.js';

/** A step is a sixteenth note. */
const STEPS_PER_BEAT = 4;
const STEPS_PER_BAR = STEPS_PER_BEAT * BEATS_PER_BAR;

/** MIDI notes: the bass, and then the voicing from the bottom up. */
export type Chord = readonly number[];

interface Stroke {
  readonly step: number;
  readonly steps: number;
  readonly strength: number;
  readonly pitches: (chord: Chord) => readonly number[];
}

/** What a part plays in a bar. */
export type Line = (bar: Bar) => readonly Stroke[];

export interface Part {
  readonly voice: Voice;
  readonly level: number;
  /** From -1, left, to 1. A `wide` part is played once for each side, so that the two differ. */
  readonly pan?: number | 'wide';
  /** The share that goes to the echo and the reverberation. */
  readonly send?: number;
  /** Dips on each beat, to make room for the kick drum. */
  readonly ducks?: boolean;
  /** `ending` is one bar, after the last beat. */
  readonly lines: Partial<Record<Section | 'ending', Line>>;
}

export interface Piece {
  /** How late every second step comes, as a share of a step. */
  readonly swing: number;
  /** A chord a bar, repeated. The intro and the breakdown take the verse's, and a build ends on its last. */
  readonly chords: Readonly<Record<'verse' | 'build' | 'chorus' | 'ending', readonly Chord[]>>;
  readonly parts: Readonly<Record<string, Part>>;
}

export interface Note {
  readonly part: Part;
  /** In beats from the first, as is `length`. */
  readonly beat: number;
  readonly length: number;
  readonly pitch: number;
  readonly strength: number;
}

/** `C4` is 60. */
function pitchOf(name: string): number {
  const match = /^([A-G])([#b]?)(\d)$/.exec(name);
  if (!match) throw new Error(`${name} is not a note.`);
  const [, letter, accidental, octave] = match;
  return 'C D EF G A B'.indexOf(letter) + 'b #'.indexOf(accidental || ' ') - 1 + 12 * (Number(octave) + 1);
}

/** Each as in `D2 F#3 A3 D4`. */
export function chords(...written: readonly string[]): Chord[] {
  return written.map((chord) => chord.split(' ').map(pitchOf));
}

function looped(bars: readonly (readonly Stroke[])[]): Line {
  return ({ index }) => bars[index % bars.length];
}

function checkFull(bar: string, steps: number): void {
  if (steps !== STEPS_PER_BAR) throw new Error(`“${bar}” has ${steps} steps.`);
}

function pitchesOf(sign: string): Stroke['pitches'] {
  if (sign === 'C') return (chord) => chord.slice(1);
  if (/\d/.test(sign)) return (chord) => [chord[Number(sign)] + 12];
  return ([bass]) => [bass + (sign === 'O' ? 12 : sign === 'F' ? 7 : 0)];
}

/**
 * Bars of one sign a step. `x` is a drum stroke and `o` a soft one; `R`, `F` and `O` are the bass note, its fifth and
 * its octave; `C` is the chord, and a digit one of its notes, an octave up; `-` holds and `.` rests.
 */
export function pattern(...bars: readonly string[]): Line {
  return looped(
    bars.map((bar) => {
      checkFull(bar, bar.length);
      return [...bar.matchAll(/[^.-]-*/g)].map(({ 0: held, index }) => ({
        step: index,
        steps: held.length,
        strength: held[0] === 'o' ? 0.45 : 1,
        pitches: pitchesOf(held[0]),
      }));
    }),
  );
}

/** Bars of notes with their lengths in steps, as in `F#5:6 .:2 A5:8`, where `.` rests. */
export function tune(...bars: readonly string[]): Line {
  return looped(
    bars.map((bar) => {
      const strokes: Stroke[] = [];
      let step = 0;
      for (const [name, steps] of bar.split(' ').map((note) => note.split(':'))) {
        const pitches = name === '.' ? [] : [pitchOf(name)];
        strokes.push({ step, steps: Number(steps), strength: 1, pitches: () => pitches });
        step += Number(steps);
      }
      checkFull(bar, step);
      return strokes;
    }),
  );
}

/** Only in a section's first bar, and again every `bars`. */
export function every(bars: number, line: Line): Line {
  return (bar) => (bar.index % bars === 0 ? line(bar) : []);
}

/** `fill` takes the place of `line` in a section's last bar. */
export function withFill(line: Line, fill: Line): Line {
  return (bar) => (bar.index === bar.length - 1 ? fill(bar) : line(bar));
}

/** Grows louder across its section. */
export function swelling(line: Line): Line {
  const softest = 0.3;
  return (bar) =>
    line(bar).map((stroke) => {
      const share = (bar.index + stroke.step / STEPS_PER_BAR) / bar.length;
      return { ...stroke, strength: stroke.strength * (softest + (1 - softest) * share) };
    });
}

/** Joins in half way through the first time, and plays throughout after that. */
export function joining(line: Line): Line {
  return (bar) => (bar.round > 0 || bar.index >= bar.length / 2 ? line(bar) : []);
}

function chordOf({ chords: { verse, build, chorus } }: Piece, { section, index, length }: Bar): Chord {
  if (section === 'build') return build[Math.max(0, build.length - length + index)];
  const progression = section === 'chorus' ? chorus : verse;
  return progression[index % progression.length];
}

/** How hard each section is played, beyond what its parts give. */
const DYNAMICS: Readonly<Record<Section, number>> = { intro: 0.8, breakdown: 0.8, verse: 0.78, build: 0.84, chorus: 1 };

export function notesOf(piece: Piece, beatCount: number): Note[] {
  const notes: Note[] = [];
  const play = (section: Section | 'ending', bar: Bar, chord: Chord, start: number, end: number): void => {
    for (const part of Object.values(piece.parts)) {
      for (const { step, steps, strength, pitches } of part.lines[section]?.(bar) ?? []) {
        const late = (step % 2) * piece.swing;
        const beat = start + (step + late) / STEPS_PER_BEAT;
        const length = Math.min((steps - late) / STEPS_PER_BEAT, end - beat);
        if (length <= 0) continue;
        for (const pitch of pitches(chord)) {
          notes.push({ part, beat, length, pitch, strength: strength * DYNAMICS[bar.section] });
        }
      }
    }
  };
  arrange(beatCount).forEach((bar, i) => play(bar.section, bar, chordOf(piece, bar), i * BEATS_PER_BAR, beatCount));
  play('ending', { section: 'chorus', index: 0, length: 1, round: 0 }, piece.chords.ending[0], beatCount, Infinity);
  return notes;
}

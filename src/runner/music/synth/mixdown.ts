/** Turns a piece into sound, on any list of beats. The same input gives the same samples on every engine. */
import { Random } from '../../../core/math/random.js';
import { clamp, lerp, smoothstep } from '../../../core/math/scalar.js';
import { COUNT_IN, pieceSeconds, timeOfBeat } from './arrangement.js';
import { WOOD_BLOCK } from './instruments.js';
import { addRoom } from './room.js';
import { notesOf } from './score.js';
import type { Note, Part, Piece } from './score.js';
import { frequencyOf } from './voices.js';

/** No sample exceeds this: -1 dB leaves room for the peaks between samples. */
export const CEILING = 0.89;
/** Below this the mix is left as it is, and above it peaks are rounded off. */
const KNEE = 0.6;
/** The share of its length for which a note is held, so that repeated notes stand apart. */
const GATE = 0.9;
/** In seconds. Notes whose lengths round alike share their samples, which is most of the speed. */
const LENGTH_GRAIN = 0.02;
/** A ducking part falls to this on the beat, and recovers within this share of the beat. */
const DUCK = { floor: 0.35, recovery: 0.55, fallSeconds: 0.006 };
/** In beats: a dotted eighth. */
const ECHO = 0.75;
const FADE_SECONDS = 0.5;

const COUNTER: Part = { voice: WOOD_BLOCK, level: 0.3, lines: {} };

interface Mix {
  readonly beats: readonly number[];
  readonly rate: number;
  readonly channels: Float32Array<ArrayBuffer>[];
  readonly send: Float32Array;
}

function addInto(target: Float32Array, samples: Float32Array, start: number, level: number): void {
  const end = Math.min(samples.length, target.length - start);
  for (let i = Math.max(0, -start); i < end; i++) target[start + i] += level * samples[i];
}

function addPart({ beats, rate, channels, send }: Mix, part: Part, notes: readonly Note[]): void {
  const { pan = 0 } = part;
  // Equal power, scaled so that the middle is 1 on each side.
  const sides = pan === 'wide' ? [1, 1] : [Math.sqrt(1 - pan), Math.sqrt(1 + pan)];
  const takes = new Map<string, Float32Array[]>();
  for (const { beat, length, pitch, strength } of notes) {
    const time = timeOfBeat(beats, beat);
    const grains = Math.max(1, Math.round((GATE * (timeOfBeat(beats, beat + length) - time)) / LENGTH_GRAIN));
    const key = `${pitch} ${grains}`;
    let take = takes.get(key);
    if (!take) {
      const tone = { frequency: frequencyOf(pitch), seconds: grains * LENGTH_GRAIN, rate, random: new Random(pitch) };
      const left = part.voice(tone);
      takes.set(key, (take = [left, pan === 'wide' ? part.voice(tone) : left]));
    }
    const [start, level] = [Math.round(time * rate), part.level * strength];
    for (const side of [0, 1]) addInto(channels[side], take[side], start, level * sides[side]);
    if (part.send) addInto(send, take[0], start, level * part.send);
  }
}

function duck({ beats, rate, channels }: Mix): void {
  for (let beat = 0; beat < beats.length; beat++) {
    const [start, end] = [beat, beat + 1].map((each) => Math.round(timeOfBeat(beats, each) * rate));
    for (let i = Math.max(0, start); i < end; i++) {
      const fallen = Math.min(1, (i - start) / (DUCK.fallSeconds * rate));
      const depth = fallen * (1 - smoothstep(0, DUCK.recovery, (i - start) / (end - start)));
      for (const channel of channels) channel[i] *= lerp(1, DUCK.floor, depth);
    }
  }
}

/** Past the knee, x / sqrt(1 + x^2) bends the level towards the ceiling with no corner. */
function limit(channel: Float32Array, rate: number): void {
  for (let i = 0; i < channel.length; i++) {
    const over = (Math.abs(channel[i]) - KNEE) / (CEILING - KNEE);
    if (over > 0) channel[i] = Math.sign(channel[i]) * (KNEE + ((CEILING - KNEE) * over) / Math.sqrt(1 + over * over));
    channel[i] *= clamp((channel.length - 1 - i) / (FADE_SECONDS * rate), 0, 1);
  }
}

/** Returns the left and right channels. `beats` are at least two rising times in seconds. */
export function renderPiece(piece: Piece, beats: readonly number[], rate: number): Float32Array<ArrayBuffer>[] {
  const [left, right, send] = [0, 1, 2].map(() => new Float32Array(Math.ceil(pieceSeconds(beats) * rate)));
  const mix = { beats, rate, channels: [left, right], send };
  const notes = notesOf(piece, beats.length);
  for (let beat = -COUNT_IN; beat < 0; beat++) notes.push({ part: COUNTER, beat, length: 1, pitch: 0, strength: 1 });

  const parts = [...Object.values(piece.parts), COUNTER];
  const add = (part: Part): void =>
    addPart(
      mix,
      part,
      notes.filter((note) => note.part === part),
    );
  parts.filter((part) => part.ducks).forEach(add);
  duck(mix);
  parts.filter((part) => !part.ducks).forEach(add);
  addRoom(send, mix.channels, rate, (ECHO * (beats[beats.length - 1] - beats[0])) / (beats.length - 1));
  for (const channel of mix.channels) limit(channel, rate);
  return mix.channels;
}

/** Seeded music whose beats are known, for the tests and the benchmark. */
import { cos, exp, sin } from '../../../core/math/elementary.js';
import { Random } from '../../../core/math/random.js';
import { TAU } from '../../../core/math/scalar.js';
import { valueAt } from '../../../core/math/table.js';

type Voice = 'kick' | 'snare' | 'hat' | 'openHat' | 'click' | 'bass' | 'pluck' | 'chord' | 'pad';

/** One bar for each voice, in even steps: `x` is a note, `o` a soft one, and `?` one that comes in half the bars. */
interface Style {
  readonly bars: Partial<Record<Voice, string>>;
  readonly beatsInBar?: number;
}

export const STYLES = {
  metronome: { bars: { click: 'xooo' } },
  rock: { bars: { kick: 'x...x?..', snare: '..x...x.', hat: 'xoxoxoxo', bass: 'xoxoxoxo' } },
  house: { bars: { kick: 'xxxx', snare: '.o.o', openHat: '.x.x.x.x', chord: '...x..?....x..?.' } },
  trance: { bars: { kick: 'xxxx', bass: '.x.x.x.x', openHat: '.x.x.x.x', pad: 'x' } },
  breakbeat: { bars: { kick: 'x.?.......x?....', snare: '....x..o.o..x..?', hat: 'xxxxxxxx' } },
  halfTime: { bars: { kick: 'x.....?....?....', snare: '..x.', hat: 'xoxoxoxo', bass: 'x.....x.........' } },
  dembow: { bars: { kick: 'xxxx', snare: '...x..x....x..x.', bass: 'x..x..x.x..x..x.' } },
  dotted: { bars: { kick: 'x...x...', snare: '.o.o', pluck: 'x..x..x..x..x.x.', hat: 'oooooooo' } },
  funk: { bars: { kick: 'x..?..x...x..?..', snare: '.x.x', hat: 'xoooxoooxoooxooo', bass: 'x..x..?.?.x...?.' } },
  reggae: { bars: { kick: 'x.x.', snare: '.o.o', chord: '.x.x.x.x', bass: 'x.x?x.?.' } },
  swing: { bars: { hat: 'x..x.xx..x.x', bass: 'xxxx', chord: '?....?..?...' } },
  shuffle: { bars: { kick: 'x....?x.....', snare: '.x.x', hat: 'x.ox.ox.ox.o', bass: 'x.ox.ox.ox.o' } },
  arpeggio: { bars: { pluck: 'xoooxoooxoooxooo', pad: 'x' } },
  piano: { bars: { pluck: 'x?x?x?x?', bass: 'x.o.', chord: 'x.?.' } },
  waltz: { bars: { bass: 'x..', chord: '.oo', pluck: 'x.??x?' }, beatsInBar: 3 },
} as const satisfies Record<string, Style>;

export type StyleName = keyof typeof STYLES;

export interface SongRecipe {
  readonly style: StyleName;
  readonly bpm: number;
  readonly seconds: number;
  readonly seed?: number;
  readonly sampleRate?: number;
  /** Seconds of silence before the first beat. */
  readonly silence?: number;
  /** Seconds at the start that are 20 dB down and have no kick or snare. */
  readonly intro?: number;
  /** The share by which the tempo sways either way, once in 40 seconds. */
  readonly drift?: number;
  /** The tempo at each beat, as a multiple of `bpm`. It is asked for each beat once, in order. */
  readonly pace?: (beat: number) => number;
  /** The most seconds by which a note is early or late. */
  readonly looseness?: number;
  /** The beat that is a roll on the snare, with nothing else. */
  readonly fill?: number;
}

export interface TestSong {
  readonly samples: Float32Array;
  readonly sampleRate: number;
  readonly beats: readonly number[];
}

const DRIFT_SECONDS = 40;
const INTRO_GAIN = 0.1;
/** The roots of the chords in Hz, and the notes of a chord as ratios to its root. */
const ROOTS = [55, 65.41, 73.42, 82.41, 49, 43.65];
const CHORD = [1, 1.26, 1.498, 2];

function tone(hz: number, t: number): number {
  return sin(TAU * hz * t) + 0.5 * sin(2 * TAU * hz * t) + 0.25 * sin(3 * TAU * hz * t);
}

function triad(hz: number, t: number): number {
  return tone(hz, t) + tone(hz * CHORD[1], t) + tone(hz * CHORD[2], t);
}

/** Each voice's length in seconds, and its wave at time `t` for a pitch and a sample of bright noise. */
const VOICES: Record<Voice, readonly [number, (t: number, hz: number, noise: number) => number]> = {
  kick: [0.3, (t) => sin(TAU * (48 * t + 3 * (1 - exp(-35 * t)))) * exp(-14 * t)],
  snare: [0.2, (t, _, noise) => (0.5 * noise + 0.4 * sin(TAU * 190 * t)) * exp(-24 * t)],
  hat: [0.06, (t, _, noise) => 0.25 * noise * exp(-70 * t)],
  openHat: [0.2, (t, _, noise) => 0.4 * noise * exp(-20 * t)],
  click: [0.03, (t) => sin(TAU * 1000 * t) * exp(-150 * t)],
  bass: [0.35, (t, hz) => 0.35 * tone(hz, t) * Math.min(t / 0.008, 1) * exp(-8 * t)],
  pluck: [0.5, (t, hz) => 0.2 * tone(8 * hz, t) * Math.min(t / 0.003, 1) * exp(-9 * t)],
  chord: [0.35, (t, hz) => 0.12 * triad(4 * hz, t) * Math.min(t / 0.005, 1) * exp(-11 * t)],
  pad: [1.6, (t, hz) => 0.06 * triad(4 * hz, t) * Math.min(t / 0.15, 1)],
};

function renderNote(voice: Voice, hz: number, sampleRate: number, random: Random): Float32Array {
  const [seconds, wave] = VOICES[voice];
  let last = 0;
  return Float32Array.from({ length: Math.floor(seconds * sampleRate) }, (_, i) => {
    const before = last;
    last = random.range(-1, 1);
    const release = Math.min((seconds - i / sampleRate) / (0.2 * seconds), 1);
    return release * wave(i / sampleRate, hz, voice === 'snare' ? last : (last - before) / 2);
  });
}

export function makeSong(recipe: SongRecipe): TestSong {
  const { bpm, seconds, seed = 1, sampleRate = 22_050, silence = 0, intro = 0, drift = 0, looseness = 0 } = recipe;
  const { bars, beatsInBar = 4 }: Style = STYLES[recipe.style];
  const random = new Random(seed);
  const samples = new Float32Array(Math.round(seconds * sampleRate));
  const grid = [0];
  const timeOf = (beat: number): number => {
    while (grid.length < beat + 2) grid.push(grid[grid.length - 1] + 60 / bpm / (recipe.pace?.(grid.length - 1) ?? 1));
    const even = valueAt(grid, beat);
    return silence + even + ((drift * DRIFT_SECONDS) / TAU) * (1 - cos((TAU * even) / DRIFT_SECONDS));
  };
  const notes = new Map<string, Float32Array>();
  function play(voice: Voice, hz: number, time: number, gain: number): void {
    const key = `${voice} ${hz}`;
    const note = notes.get(key) ?? renderNote(voice, hz, sampleRate, random);
    notes.set(key, note);
    const start = Math.max(Math.round(time * sampleRate), 0);
    for (let i = 0; i < note.length && start + i < samples.length; i++) samples[start + i] += gain * note[i];
  }

  const parts = Object.entries(bars).map(([voice, steps]) => ({
    voice: voice as Voice,
    steps,
    level: random.range(0.25, 0.45),
  }));
  for (let bar = 0; timeOf(bar * beatsInBar) < seconds; bar++) {
    const root = random.pick(ROOTS);
    for (const { voice, steps, level } of parts) {
      for (let step = 0; step < steps.length; step++) {
        const time = timeOf((bar + step / steps.length) * beatsInBar) + random.range(-looseness, looseness);
        const quiet = time < silence + intro;
        if (steps[step] === '.' || (steps[step] === '?' && random.next() < 0.5)) continue;
        if (Math.floor((bar + step / steps.length) * beatsInBar) === recipe.fill) continue;
        if (quiet && (voice === 'kick' || voice === 'snare')) continue;
        const gain = level * random.range(0.85, 1) * (steps[step] === 'o' ? 0.55 : 1) * (quiet ? INTRO_GAIN : 1);
        play(voice, voice === 'pluck' ? root * random.pick(CHORD) : root, time, gain);
      }
    }
  }
  const { fill } = recipe;
  if (fill !== undefined) for (let step = 0; step < 4; step++) play('snare', ROOTS[0], timeOf(fill + step / 4), 0.4);
  const beats: number[] = [];
  while (timeOf(beats.length) < seconds) beats.push(timeOf(beats.length));
  return { samples, sampleRate, beats };
}

/** A 16-bit wav file. */
export function encodeWav(channels: readonly Float32Array[], sampleRate: number): Uint8Array {
  const frameBytes = 2 * channels.length;
  const size = frameBytes * channels[0].length;
  const bytes = new Uint8Array(44 + size);
  const view = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode('RIFF....WAVEfmt ....................data'));
  const words = [
    [4, 36 + size],
    [16, 16],
    [20, 1 + (channels.length << 16)],
    [24, sampleRate],
    [28, sampleRate * frameBytes],
    [32, frameBytes + (16 << 16)],
    [40, size],
  ];
  for (const [at, word] of words) view.setUint32(at, word, true);
  channels.forEach((channel, c) => {
    for (let i = 0; i < channel.length; i++) {
      view.setInt16(44 + i * frameBytes + 2 * c, Math.round(32_767 * Math.max(-1, Math.min(channel[i], 1))), true);
    }
  });
  return bytes;
}

/** A 16-bit mono aiff file at 44.1 kHz. */
export function encodeAiff(samples: Float32Array): Uint8Array {
  const size = 2 * samples.length;
  const bytes = new Uint8Array(54 + size);
  const view = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode('FORM....AIFFCOMM......................SSND'));
  // The rate is a float of 80 bits, from byte 28.
  const words = {
    4: 46 + size,
    16: 18,
    20: 1 << 16,
    22: samples.length,
    26: 0x10_400e,
    30: 44_100 << 16,
    34: 0,
    42: 8 + size,
  };
  for (const [at, word] of Object.entries(words)) view.setInt32(Number(at), word);
  samples.forEach((sample, i) => view.setInt16(54 + 2 * i, Math.round(32_767 * Math.max(-1, Math.min(sample, 1)))));
  return bytes;
}

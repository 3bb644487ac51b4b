/** The ways of making one note. An instrument is one of these with its numbers chosen. */
import { cos, exp, sin } from '../../../core/math/elementary.js';
import type { Random } from '../../../core/math/random.js';
import { TAU } from '../../../core/math/scalar.js';
import { Filter } from './filter.js';

export interface Tone {
  /** In hertz. */
  readonly frequency: number;
  /** How long the key is held. */
  readonly seconds: number;
  /** Samples a second. */
  readonly rate: number;
  readonly random: Random;
}

export type Voice = (tone: Tone) => Float32Array;

/** In time constants: e^-7 is -61 dB, where a decay can be cut off unheard. */
const DIED_AWAY = 7;
/** In samples. Filter sweeps and vibrato move in steps this long, under a millisecond. */
const CONTROL_STEP = 32;
/** In seconds. A struck note takes this long to rise, as an instant edge would click. */
const STRIKE = 0.002;

/** The factor for each sample of a decay with this time constant. */
function decayFactor(seconds: number, rate: number): number {
  return exp(-1 / (seconds * rate));
}

/** Equal temperament, where MIDI note 69 is 440 Hz. */
export function frequencyOf(pitch: number): number {
  return 440 * exp(((pitch - 69) * Math.LN2) / 12);
}

/** A saw wave whose edge is rounded over two samples by a polynomial, which keeps it from aliasing. */
function saw(phase: number, step: number): number {
  const ramp = 2 * phase - 1;
  if (phase < step) return ramp + (1 - phase / step) * (1 - phase / step);
  if (phase > 1 - step) return ramp - (1 + (phase - 1) / step) * (1 + (phase - 1) / step);
  return ramp;
}

export interface Analogue {
  /** One oscillator for each, off pitch by this share. */
  readonly detune: readonly number[];
  /** From 0, a saw, to 1, a square. */
  readonly hollow?: number;
  /** In hertz. The filter opens by `sweep`, and falls back to `cutoff` with the time constant `fall`. */
  readonly cutoff: number;
  readonly sweep?: number;
  readonly fall?: number;
  readonly damping?: number;
  /** In seconds: the rise, the time constant while the key is held, and that after it. */
  readonly attack?: number;
  readonly decay?: number;
  readonly release: number;
  /** As a share of the frequency. It sets in gradually, as a singer's does. */
  readonly vibrato?: number;
}

/** Oscillators through a low-pass filter. */
export function analogue(patch: Analogue): Voice {
  const { detune, hollow = 0, cutoff, sweep = 0, fall = 1, attack = STRIKE, decay = Infinity, vibrato = 0 } = patch;
  const [vibratoHertz, vibratoOnset] = [5.5, 0.35];
  return ({ frequency, seconds, rate, random }) => {
    const samples = new Float32Array(Math.ceil((seconds + DIED_AWAY * patch.release) * rate));
    const phases = Float64Array.from(detune, () => random.next());
    const filter = new Filter(rate, cutoff, patch.damping);
    const [held, released] = [decayFactor(decay, rate), decayFactor(patch.release, rate)];
    let level = 1 / Math.sqrt(detune.length);
    let base = 0;
    for (let i = 0; i < samples.length; i++) {
      const time = i / rate;
      if (i % CONTROL_STEP === 0) {
        filter.tune(cutoff + sweep * exp(-time / fall));
        base = (frequency / rate) * (1 + vibrato * Math.min(1, time / vibratoOnset) * sin(TAU * vibratoHertz * time));
      }
      let sum = 0;
      for (let k = 0; k < phases.length; k++) {
        const step = base * (1 + detune[k]);
        const phase = (phases[k] += phases[k] + step < 1 ? step : step - 1);
        sum += saw(phase, step);
        if (hollow > 0) sum -= hollow * saw(phase < 0.5 ? phase + 0.5 : phase - 0.5, step);
      }
      level *= time < seconds ? held : released;
      samples[i] = filter.push(sum).low * level * Math.min(1, time / attack);
    }
    return samples;
  };
}

export type Mode = readonly [ratio: number, level: number, decay: number];

/** A struck bar, tine or string: a sum of decaying sines. With `release`, letting go of the key damps it. */
export function struck(modes: readonly Mode[], release?: number): Voice {
  const ring = DIED_AWAY * Math.max(...modes.map(([, , decay]) => decay));
  return ({ frequency, seconds, rate }) => {
    const length = release ? Math.min(ring, seconds + DIED_AWAY * release) : ring;
    const samples = new Float32Array(Math.ceil(length * rate));
    for (const [ratio, level, decay] of modes) {
      const angle = (TAU * frequency * ratio) / rate;
      if (angle >= Math.PI) continue;
      // y[n] = 2 r cos(w) y[n-1] - r^2 y[n-2] is r^n sin(w n).
      const radius = decayFactor(decay, rate);
      const [near, far] = [2 * radius * cos(angle), radius * radius];
      let before = 0;
      let now = level * radius * sin(angle);
      const end = Math.min(samples.length, DIED_AWAY * decay * rate);
      for (let i = 1; i < end; i++) {
        samples[i] += now;
        const next = near * now - far * before;
        before = now;
        now = next;
      }
    }
    const damper = release ? decayFactor(release, rate) : 1;
    for (let i = 0, level = 1; i < samples.length; i++) {
      if (i > seconds * rate) level *= damper;
      samples[i] *= level * Math.min(1, i / (STRIKE * rate));
    }
    return samples;
  };
}

/** A drum's skin: a sine that glides from `from` to `to` hertz. `glide` and `decay` are time constants. */
export function skin(from: number, to: number, glide: number, decay: number): Voice {
  return ({ rate }) => {
    const samples = new Float32Array(Math.ceil(DIED_AWAY * decay * rate));
    const [gliding, decaying] = [decayFactor(glide, rate), decayFactor(decay, rate)];
    for (let i = 0, phase = 0, excess = from - to, level = 1; i < samples.length; i++) {
      samples[i] = level * sin(phase);
      phase += (TAU * (to + excess)) / rate;
      excess *= gliding;
      level *= decaying;
    }
    return samples;
  };
}

/** Noise between `low` and `high` hertz. A hand clap is several `bursts`, each cut short by the next. */
export function hiss(low: number, high: number, decay: number, bursts = 1): Voice {
  const [burstSeconds, burstDecay] = [0.009, 0.004];
  return ({ rate, random }) => {
    const burst = Math.round(burstSeconds * rate);
    const last = (bursts - 1) * burst;
    const samples = new Float32Array(last + Math.ceil(DIED_AWAY * decay * rate));
    const [above, below] = [new Filter(rate, low), new Filter(rate, high)];
    const [early, late] = [decayFactor(burstDecay, rate), decayFactor(decay, rate)];
    for (let i = 0, level = 1; i < samples.length; i++) {
      level = i <= last && i % burst === 0 ? 1 : level * (i < last ? early : late);
      samples[i] = level * below.push(above.push(random.range(-1, 1)).high).low;
    }
    return samples;
  };
}

/** A band of noise that climbs from `from` to `to` hertz and swells for as long as the key is held. */
export function riser(from: number, to: number): Voice {
  const [damping, fadeSeconds] = [0.6, 0.02];
  return ({ seconds, rate, random }) => {
    const samples = new Float32Array(Math.ceil(seconds * rate));
    const filter = new Filter(rate, from, damping);
    for (let i = 0; i < samples.length; i++) {
      const swell = (i / samples.length) * (i / samples.length);
      if (i % CONTROL_STEP === 0) filter.tune(from + (to - from) * swell);
      const fade = Math.min(1, (samples.length - i) / (fadeSeconds * rate));
      samples[i] = swell * fade * filter.push(random.range(-1, 1)).band;
    }
    return samples;
  };
}

/** Several voices as one, each at its level and, if given, after a delay in seconds. */
export function layered(...layers: readonly (readonly [voice: Voice, level: number, delay?: number])[]): Voice {
  return (tone) => {
    const parts = layers.map(([voice, level, delay = 0]) => ({
      samples: voice(tone),
      level,
      start: Math.round(delay * tone.rate),
    }));
    const sum = new Float32Array(Math.max(...parts.map(({ samples, start }) => start + samples.length)));
    for (const { samples, level, start } of parts) {
      for (let i = 0; i < samples.length; i++) sum[start + i] += level * samples[i];
    }
    return sum;
  };
}

/** The voice at one pitch, whatever key is pressed. */
export function fixed(voice: Voice, pitch: number): Voice {
  return (tone) => voice({ ...tone, frequency: frequencyOf(pitch) });
}

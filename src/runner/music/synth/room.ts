/** The space round the instruments: an echo that swaps sides, and Schroeder's reverberator. */
import { Filter } from './filter.js';

/** In seconds, with no common factor, so that their repeats do not pile up into a pitch. */
const COMBS = [0.0297, 0.0371, 0.0411, 0.0437, 0.0533];
const DIFFUSERS = [0.0089, 0.0031];
/** The right side's delays are longer by this factor, which gives the width. */
const SPREAD = 1.07;
/** Of a comb for each trip: about 1.6 s to fall by 60 dB. */
const FEEDBACK = 0.84;
/** The share of the highs that a comb loses on each trip. */
const ABSORPTION = 0.35;
const REVERB_LEVEL = 0.11;
const ECHO_LEVEL = 0.5;
const ECHO_FEEDBACK = 0.45;
/** In hertz. Below, the room would muddy the bass; above, it would hiss. */
const BAND = [280, 5000] as const;

class Delay {
  private readonly samples: Float32Array;
  private at = 0;

  constructor(seconds: number, rate: number) {
    this.samples = new Float32Array(Math.max(1, Math.round(seconds * rate)));
  }

  get oldest(): number {
    return this.samples[this.at];
  }

  push(value: number): void {
    this.samples[this.at] = value;
    if (++this.at === this.samples.length) this.at = 0;
  }
}

function reverberate(send: Float32Array, out: Float32Array, rate: number, size: number): void {
  const combs = COMBS.map((seconds) => new Delay(seconds * size, rate));
  const diffusers = DIFFUSERS.map((seconds) => new Delay(seconds * size, rate));
  const dulled = new Float64Array(combs.length);
  for (let i = 0; i < send.length; i++) {
    let sum = 0;
    for (let k = 0; k < combs.length; k++) {
      dulled[k] += (1 - ABSORPTION) * (combs[k].oldest - dulled[k]);
      combs[k].push(send[i] + FEEDBACK * dulled[k]);
      sum += dulled[k];
    }
    for (let k = 0; k < diffusers.length; k++) {
      const inner = sum + 0.5 * diffusers[k].oldest;
      sum = diffusers[k].oldest - 0.5 * inner;
      diffusers[k].push(inner);
    }
    out[i] += REVERB_LEVEL * sum;
  }
}

/** Adds the room's answer to `send` into both channels. `send` is used up. */
export function addRoom(send: Float32Array, [left, right]: Float32Array[], rate: number, echoSeconds: number): void {
  const [above, below] = BAND.map((cutoff) => new Filter(rate, cutoff));
  const [first, second] = [new Delay(echoSeconds, rate), new Delay(echoSeconds, rate)];
  for (let i = 0; i < send.length; i++) {
    send[i] = below.push(above.push(send[i]).high).low;
    const [ping, pong] = [first.oldest, second.oldest];
    left[i] += ECHO_LEVEL * ping;
    right[i] += ECHO_LEVEL * pong;
    first.push(send[i] + ECHO_FEEDBACK * pong);
    second.push(Math.sqrt(ECHO_FEEDBACK) * ping);
  }
  reverberate(send, left, rate, 1);
  reverberate(send, right, rate, SPREAD);
}

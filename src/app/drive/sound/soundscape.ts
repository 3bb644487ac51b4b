/** All the drive's sound, on any audio context: a live one, or an offline one that renders it to be measured. */
import { clamp } from '../../../core/math/scalar.js';
import { toBuffer } from '../../sound/speaker.js';
import { Drone } from './drone.js';
import { renderShot } from './shots.js';
import type { Shot } from './shots.js';

/** In seconds. A shot is not repeated sooner, unless it is `LOUDER` times as strong: a scrape would be a rattle. */
const MIN_GAP = 0.12;
const LOUDER = 2;
/** In cents: how much lower the hardest impact is than the softest, which also keeps repeats from sounding alike. */
const WEIGHT = 400;
/** The limiter leaves levels up to `KNEE` alone, and bends those up to `REACH` to stay under `CEILING`. */
const [KNEE, CEILING, REACH] = [0.6, 0.95, 4];
const CURVE_POINTS = 2049;

function limit(level: number): number {
  const over = Math.abs(level) - KNEE;
  return over <= 0 ? level : Math.sign(level) * (KNEE + (CEILING - KNEE) * Math.tanh(over / (CEILING - KNEE)));
}

export class Soundscape {
  readonly drone: Drone;
  private readonly bus: GainNode;
  private readonly buffers = new Map<Shot, AudioBuffer>();
  private readonly last = new Map<Shot, { readonly time: number; readonly strength: number }>();

  constructor(
    private readonly context: BaseAudioContext,
    destination: AudioNode,
  ) {
    const curve = Float32Array.from({ length: CURVE_POINTS }, (_, i) =>
      limit(REACH * ((2 * i) / (CURVE_POINTS - 1) - 1)),
    );
    this.bus = new GainNode(context, { gain: 1 / REACH });
    this.bus.connect(new WaveShaperNode(context, { curve })).connect(destination);
    this.drone = new Drone(context, this.bus);
  }

  /** `strength` is from 0 to 1, and `time` is on the context's clock. Returns whether the shot was played. */
  fire(shot: Shot, strength = 1, time = this.context.currentTime): boolean {
    const { context } = this;
    const last = this.last.get(shot);
    if (last && time - last.time < MIN_GAP && strength < LOUDER * last.strength) return false;
    this.last.set(shot, { time, strength });
    const buffer = this.buffers.get(shot) ?? toBuffer(renderShot(shot, context.sampleRate), context);
    this.buffers.set(shot, buffer);
    const gain = clamp(strength, 0, 1);
    const source = new AudioBufferSourceNode(context, { buffer, detune: WEIGHT * (1 - gain) });
    source.connect(new GainNode(context, { gain })).connect(this.bus);
    source.start(time);
    return true;
  }
}

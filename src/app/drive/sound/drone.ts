/** The steady sounds as a graph of audio nodes: engine, wind, boost, rolling and skid. */
import { Random } from '../../../core/math/random.js';
import { toBuffer } from '../../sound/speaker.js';
import type { Mix } from './mix.js';

/** In seconds: the time constant with which each level and pitch follows the mix, so that frames are not heard. */
const FOLLOW = 0.07;
/** In seconds. With no new mix for this long the sound fades, whatever stopped the drive or the page. */
const HOLD = 0.3;
/** In seconds: the time constant of that fade, and of the rise after it. */
const FADE = 0.04;
/** In seconds. Loops of unrelated lengths, so that the ear finds no repeat. */
const [LEFT_LOOP, RIGHT_LOOP] = [2.9, 3.7];
/** The engine's harmonics. A strong second and third make a hum and not a buzz. */
const HARMONICS = [0, 1, 0.75, 0.5, 0.22, 0.26, 0.1, 0.12, 0.05, 0.05, 0.02, 0.02];
/** In cents: the second rotor is a little sharp, and the beat between the two is the engine's throb. */
const ROTOR_DETUNE = 22;
/** In cents: a faint turbine three octaves up. */
const WHINE = 3600;

export class Drone {
  private readonly gate: GainNode;
  private readonly parameters: Readonly<Record<keyof Mix, readonly AudioParam[]>>;

  constructor(
    private readonly context: BaseAudioContext,
    destination: AudioNode,
  ) {
    this.gate = new GainNode(context, { gain: 0 });
    this.gate.connect(destination);
    const gain = (value: number): GainNode => new GainNode(context, { gain: value });
    const filter = (type: BiquadFilterType, frequency: number, Q: number): BiquadFilterNode =>
      new BiquadFilterNode(context, { type, frequency, Q });
    /** Joins nodes in a row that ends at the gate, and returns its level. */
    const channel = (...row: AudioNode[]): AudioParam[] => {
      const level = gain(0);
      [...row, level, this.gate].reduce((from, to) => from.connect(to));
      return [level.gain];
    };

    const periodicWave = new PeriodicWave(context, { imag: HARMONICS });
    const rotors = [0, ROTOR_DETUNE].map((detune) => this.oscillator({ periodicWave, detune }));
    const whine = this.oscillator({ detune: WHINE });
    const muffler = filter('lowpass', 200, 0);
    rotors.forEach((rotor, index) => rotor.connect(gain(index === 0 ? 1 : 0.4)).connect(muffler));
    whine.connect(gain(0.05)).connect(muffler);

    const noise = this.noise();
    const [air, flame, ground] = [filter('bandpass', 250, 0.7), filter('lowpass', 300, 2), filter('lowpass', 120, 4)];
    const [swell, beat] = [gain(1), this.oscillator({})];
    beat.connect(gain(0.3)).connect(swell.gain);

    this.parameters = {
      engine: channel(muffler),
      enginePitch: [...rotors, whine].map(({ frequency }) => frequency),
      engineCutoff: [muffler.frequency],
      wind: channel(noise, air, filter('lowpass', 3500, 0)),
      windCentre: [air.frequency],
      roar: channel(noise, flame),
      roarCutoff: [flame.frequency],
      rolling: channel(noise, filter('highpass', 50, 0), ground, swell),
      rollingCutoff: [ground.frequency],
      rollingBeat: [beat.frequency],
      skid: channel(noise, filter('bandpass', 2400, 2.5), filter('lowpass', 5000, 0)),
    };
  }

  /** Call it for each picture in which the drive moved on. `time` is on the context's clock. */
  play(mix: Mix, time = this.context.currentTime): void {
    let name: keyof Mix;
    for (name in mix) for (const parameter of this.parameters[name]) parameter.setTargetAtTime(mix[name], time, FOLLOW);
    this.gate.gain
      .cancelScheduledValues(time)
      .setTargetAtTime(1, time, FADE)
      .setTargetAtTime(0, time + HOLD, FADE);
  }

  hush(time = this.context.currentTime): void {
    this.gate.gain.cancelScheduledValues(time).setTargetAtTime(0, time, FADE);
  }

  private oscillator(options: OscillatorOptions): OscillatorNode {
    const oscillator = new OscillatorNode(this.context, { frequency: 0, ...options });
    oscillator.start();
    return oscillator;
  }

  /** White, and different in each ear, which makes the wind wide. */
  private noise(): AudioNode {
    const { context } = this;
    const random = new Random(1);
    const ears = new ChannelMergerNode(context, { numberOfInputs: 2 });
    [LEFT_LOOP, RIGHT_LOOP].forEach((seconds, ear) => {
      const samples = new Float32Array(Math.round(seconds * context.sampleRate));
      for (let i = 0; i < samples.length; i++) samples[i] = random.range(-1, 1);
      const source = new AudioBufferSourceNode(context, { buffer: toBuffer(samples, context), loop: true });
      source.connect(ears, 0, ear);
      source.start();
    });
    return ears;
  }
}

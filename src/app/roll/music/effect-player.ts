import { clamp } from '../../../core/math/scalar.js';
import { renderEffect } from '../../../runner/music/synth/effects.js';
import type { EffectName } from '../../../runner/music/synth/effects.js';
import { toBuffer } from '../../sound/speaker.js';
import type { Speaker } from '../../sound/speaker.js';

/** The pentatonic scale in semitones, which sits well on any chord of its key. */
const GEM_SCALE = [-5, -3, 0, 2, 4, 7, 9, 12];
/** In seconds. A gem that follows another within this takes the next note. */
const GEM_STREAK = 1.2;
/** In seconds. The same sound twice within this would only be louder. */
const MIN_GAP = 0.04;
const PITCHED: readonly EffectName[] = ['gem', 'checkpoint', 'finish'];

export class EffectPlayer {
  private readonly buffers = new Map<EffectName, AudioBuffer>();
  private readonly lastPlayed = new Map<EffectName, number>();
  private streak = 0;

  constructor(private readonly speaker: Speaker) {}

  /** `key` is in semitones from C, and `when` is on the context's clock. */
  play(name: EffectName, { strength = 1, key = 0, when = 0 }): void {
    const { output } = this.speaker;
    if (!output || !(strength > 0)) return;
    const { context, input } = output;
    const start = Math.max(when, context.currentTime);
    const gap = Math.abs(start - (this.lastPlayed.get(name) ?? -Infinity));
    if (gap < MIN_GAP) return;
    this.lastPlayed.set(name, start);

    if (name === 'gem') this.streak = gap < GEM_STREAK ? (this.streak + 1) % GEM_SCALE.length : 0;
    const semitones = (PITCHED.includes(name) ? key : 0) + (name === 'gem' ? GEM_SCALE[this.streak] : 0);
    const source = new AudioBufferSourceNode(context, {
      buffer: this.bufferOf(name, context),
      detune: 100 * semitones,
    });
    source.connect(new GainNode(context, { gain: clamp(strength, 0, 1) })).connect(input);
    source.start(start);
  }

  private bufferOf(name: EffectName, context: AudioContext): AudioBuffer {
    let buffer = this.buffers.get(name);
    if (!buffer) {
      buffer = toBuffer(renderEffect(name, context.sampleRate), context);
      this.buffers.set(name, buffer);
    }
    return buffer;
  }
}

/** The page's sound output. It stays shut until a gesture allows it, and the game runs the same without it. */
import { clamp } from '../../core/math/scalar.js';
import type { Settings } from '../settings/settings.js';

/** In seconds: the time constant of a change of level, which is just slow enough not to click. */
export const GLIDE = 0.006;
/** Leaves room for an effect on top of a song that peaks at full scale. */
const HEADROOM = 0.7;
const GESTURES = ['keydown', 'pointerdown', 'pointerup', 'touchend', 'click'];

export interface Output {
  readonly context: AudioContext;
  readonly input: GainNode;
}

export class Speaker {
  private opened: Output | null = null;
  private missing = false;
  private wanted = false;

  constructor(private readonly settings: Settings) {
    for (const name of ['muted', 'volume'] as const) {
      settings.watch(name, () =>
        this.opened?.input.gain.setTargetAtTime(this.gain, this.opened.context.currentTime, GLIDE),
      );
    }
  }

  /** Whether the scene makes sound. */
  get inUse(): boolean {
    return this.wanted;
  }

  /** A scene that makes sound calls this as it starts. A silent one never opens the sound device. */
  use(): void {
    if (this.wanted) return;
    this.wanted = true;
    for (const type of GESTURES) {
      window.addEventListener(type, (event) => event.isTrusted && this.wake(), { capture: true, passive: true });
    }
  }

  /** `null` while nothing can be heard. */
  get output(): Output | null {
    // A gamepad's button allows sound but sends no event.
    if (!this.opened && navigator.userActivation?.isActive) this.wake();
    return this.opened?.context.state === 'running' ? this.opened : null;
  }

  get muted(): boolean {
    return this.settings.values.muted;
  }

  set muted(muted: boolean) {
    this.settings.change({ muted });
  }

  get volume(): number {
    return this.settings.values.volume;
  }

  set volume(volume: number) {
    if (Number.isFinite(volume)) this.settings.change({ volume: clamp(volume, 0, 1) });
  }

  /** The square makes equal moves of the slider sound about equal. */
  private get gain(): number {
    return this.muted ? 0 : HEADROOM * this.volume * this.volume;
  }

  private wake(): void {
    // Escape and the start of a touch are not gestures that allow sound, and asking then would log a warning.
    if (this.missing || ('userActivation' in navigator && !navigator.userActivation.isActive)) return;
    try {
      if (!this.opened) {
        const context = new AudioContext();
        this.opened = { context, input: new GainNode(context, { gain: this.gain }) };
        this.opened.input.connect(context.destination);
      }
      // A refusal leaves it shut until the next gesture.
      if (this.opened.context.state !== 'running') this.opened.context.resume().catch(() => {});
    } catch {
      this.missing = true;
    }
  }
}

/** The moment on the context's clock that was leaving the speakers at `pageTime`, in milliseconds. */
export function heardAt(context: AudioContext, pageTime: number): number {
  const { contextTime, performanceTime } = context.getOutputTimestamp();
  if (contextTime && performanceTime) return contextTime + (pageTime - performanceTime) / 1000;
  const latency = context.baseLatency + (context.outputLatency || 0);
  return context.currentTime - latency + (pageTime - performance.now()) / 1000;
}

/** One channel of samples made at the context's rate. */
export function toBuffer(samples: Float32Array, context: BaseAudioContext): AudioBuffer {
  const buffer = context.createBuffer(1, samples.length, context.sampleRate);
  buffer.getChannelData(0).set(samples);
  return buffer;
}

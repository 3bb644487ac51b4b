/** The page's sound output. It stays shut until a gesture allows it, and the game runs the same without it. */
import { clamp } from '../../../math/scalar.js';
import { loadSoundSettings, saveSoundSettings } from './sound-settings.js';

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
  private settings = loadSoundSettings(() => localStorage);

  constructor() {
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
    return this.settings.muted;
  }

  set muted(muted: boolean) {
    this.change({ muted });
  }

  get volume(): number {
    return this.settings.volume;
  }

  set volume(volume: number) {
    if (Number.isFinite(volume)) this.change({ volume: clamp(volume, 0, 1) });
  }

  /** The square makes equal moves of the slider sound about equal. */
  private get gain(): number {
    return this.muted ? 0 : HEADROOM * this.volume * this.volume;
  }

  private change(change: Partial<Speaker['settings']>): void {
    this.settings = { ...this.settings, ...change };
    saveSoundSettings(() => localStorage, this.settings);
    this.opened?.input.gain.setTargetAtTime(this.gain, this.opened.context.currentTime, GLIDE);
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

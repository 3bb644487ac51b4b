/** Plays a song in step with a clock that is not the sound's own. */
import { GLIDE, heardAt } from '../../sound/speaker.js';
import type { Output, Speaker } from '../../sound/speaker.js';
import { DriftMonitor } from './drift-monitor.js';

/** In seconds. A start is set this far ahead, so that the audio thread has not passed it already. */
const LEAD = 0.03;
/** In seconds. The sound ends by itself this long after the last frame, as in a stall or a hidden tab. */
const GRACE = 0.4;
/** In time constants: a fade is at -70 dB by then. */
const FADED = 8;

interface Voice {
  readonly source: AudioBufferSourceNode;
  readonly fader: GainNode;
  /** At `start` on the context's clock the song is at `position`, and moves at `rate`. */
  readonly start: number;
  readonly position: number;
  readonly rate: number;
  end: number;
}

/** In milliseconds: the moment for which this frame's picture was computed, however long that has taken. */
export function frameTime(): number {
  const time = document.timeline.currentTime;
  return typeof time === 'number' ? time : performance.now();
}

export class SyncedPlayback {
  /** How often the sound has been started or moved. */
  cues = 0;
  private voice: Voice | null = null;
  private readonly monitor = new DriftMonitor();

  constructor(private readonly speaker: Speaker) {}

  /** The place in the song that is leaving the speakers in this frame, or `null` in silence. */
  get heard(): number | null {
    const { voice } = this;
    const context = this.speaker.output?.context;
    if (!voice || !context || context.currentTime >= voice.end) return null;
    return voice.position + (heardAt(context, frameTime()) - voice.start) * voice.rate;
  }

  /** The place that the audio thread has reached, which is ahead of what is heard by the output's latency. */
  get played(): number | null {
    const { voice } = this;
    return voice && voice.position + (voice.source.context.currentTime - voice.start) * voice.rate;
  }

  /** When a place in the song will be played, on the context's clock. */
  timeOf(position: number): number | null {
    return this.voice && this.voice.start + (position - this.voice.position) / this.voice.rate;
  }

  follow(buffer: AudioBuffer | null, time: number, rate: number): void {
    const { output } = this.speaker;
    if (!output || !buffer || !(rate > 0 && time < buffer.duration)) return this.stop();
    const heard = this.voice?.source.buffer === buffer ? this.heard : null;
    const verdict = this.monitor.judge(frameTime() / 1000, time, rate, heard);
    if (verdict === 'rest') return this.fadeOut(0);
    if (verdict === 'cue') this.cue(output, buffer, time, rate);
    if (this.voice) {
      this.voice.end = output.context.currentTime + GRACE;
      this.voice.source.stop(this.voice.end);
    }
  }

  stop(): void {
    this.monitor.pause();
    this.fadeOut(0);
  }

  private cue({ context, input }: Output, buffer: AudioBuffer, time: number, rate: number): void {
    this.fadeOut(LEAD);
    const start = context.currentTime + LEAD;
    // By the time this start is heard, the game will have moved on by the lead and the output's latency.
    const position = time + (start - heardAt(context, frameTime())) * rate;
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate: rate });
    const fader = new GainNode(context, { gain: 0 });
    fader.gain.setTargetAtTime(1, start, GLIDE);
    source.connect(fader).connect(input);
    source.start(start + Math.max(0, -position) / rate, Math.max(0, position));
    this.voice = { source, fader, start, position, rate, end: start };
    this.cues++;
  }

  private fadeOut(delay: number): void {
    if (!this.voice) return;
    const { source, fader, start } = this.voice;
    const from = Math.max(start, source.context.currentTime + delay);
    fader.gain.setTargetAtTime(0, from, GLIDE);
    source.stop(from + FADED * GLIDE);
    this.voice = null;
  }
}

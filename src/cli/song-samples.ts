import { mixToMono } from '../runner/music/analysis/mono.js';
import { isTooLong, MAX_SAMPLE_RATE, MAX_SONG_SECONDS, refuseLength } from '../runner/music/analysis/song.js';
import { WORKING_RATE } from '../runner/music/analysis/spectrogram.js';

export interface Decoded {
  readonly channelData: readonly Float32Array[];
  readonly sampleRate: number;
}

export interface MonoSound {
  readonly samples: Float32Array;
  readonly sampleRate: number;
}

/** Gathers the channels, each sample the mean of as many as keep it at or above the rate that the analysis works at. */
export class SampleCollector {
  private channels: Float32Array[] = [];
  private count = 0;
  private sampleRate = 0;
  private group = 1;

  constructor(private readonly expectedSeconds: number) {}

  get seconds(): number {
    return this.count === 0 ? 0 : this.count / this.sampleRate;
  }

  add({ channelData, sampleRate }: Decoded): void {
    const added = channelData[0]?.length ?? 0;
    if (added === 0) return;
    if (this.count === 0) {
      this.sampleRate = sampleRate;
      this.group = Math.max(Math.floor(sampleRate / WORKING_RATE), 1);
      this.channels = channelData.map(() => new Float32Array(0));
    }
    if (!(sampleRate > 0 && sampleRate <= MAX_SAMPLE_RATE)) throw new Error(`its sample rate is ${sampleRate}`);
    if (sampleRate !== this.sampleRate) throw new Error('its sample rate changes part of the way through');
    const seconds = (this.count + added) / sampleRate;
    // Only the samples can prove a song too long. The headers may then say how long it is.
    if (isTooLong(seconds)) refuseLength(this.expectedSeconds);

    const { count, group } = this;
    const needed = Math.ceil((count + added) / group);
    const expected = Math.ceil(((Math.min(this.expectedSeconds, MAX_SONG_SECONDS) + 1) * sampleRate) / group);
    this.channels = this.channels.map((old, c) => {
      let channel = old;
      if (needed > old.length) {
        channel = new Float32Array(Math.max(2 * needed, expected));
        channel.set(old);
      }
      const source = channelData[c % channelData.length];
      let at = Math.floor(count / group);
      let filled = count % group;
      for (let i = 0; i < added; i++) {
        channel[at] += source[i] / group;
        if (++filled === group) {
          filled = 0;
          at++;
        }
      }
      return channel;
    });
    this.count += added;
  }

  mono(): MonoSound {
    const length = Math.floor(this.count / this.group);
    const samples = mixToMono(this.channels.map((channel) => channel.subarray(0, length)));
    return { samples, sampleRate: this.sampleRate / this.group };
  }
}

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

/** Joined mp3 files may differ in rate. The nearest sample is near enough for finding beats. */
function atRate({ channelData, sampleRate }: Decoded, rate: number): readonly Float32Array[] {
  if (sampleRate === rate) return channelData;
  const length = Math.round((channelData[0].length * rate) / sampleRate);
  return channelData.map((channel) =>
    Float32Array.from({ length }, (_, i) => channel[Math.floor((i * sampleRate) / rate)]),
  );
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

  add(piece: Decoded): void {
    if (!piece.channelData[0]?.length) return;
    if (!(piece.sampleRate > 0 && piece.sampleRate <= MAX_SAMPLE_RATE))
      throw new Error(`its sample rate is ${piece.sampleRate}`);
    if (this.count === 0) {
      this.sampleRate = piece.sampleRate;
      this.group = Math.max(Math.floor(piece.sampleRate / WORKING_RATE), 1);
      this.channels = piece.channelData.map(() => new Float32Array(0));
    }
    // Only the samples can prove a song too long. The headers may then say how long it is.
    if (isTooLong(this.seconds + piece.channelData[0].length / piece.sampleRate)) refuseLength(this.expectedSeconds);

    const { count, group, sampleRate } = this;
    const channelData = atRate(piece, sampleRate);
    const added = channelData[0].length;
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

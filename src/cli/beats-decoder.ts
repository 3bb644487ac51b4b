/** Decodes a song's file in Node, a piece at a time, so that memory does not grow with its sample rate. */
import { InputError } from '../core/input-error.js';
import { checkAudioFile, CUT_SHORT } from '../runner/music/analysis/audio-file.js';
import type { AudioFile } from '../runner/music/analysis/audio-file.js';
import { mixToMono } from '../runner/music/analysis/mono.js';
import { checkSongLength } from '../runner/music/analysis/song.js';
import { WORKING_RATE } from '../runner/music/analysis/spectrogram.js';

interface Decoded {
  readonly channelData: readonly Float32Array[];
  readonly sampleRate: number;
}

interface Decoder {
  decode(bytes: Uint8Array): Decoded;
  flush?(): Decoded;
  free(): void;
}

/** Small, because a few bytes of compressed silence can stand for minutes of samples. */
const PIECE_BYTES = 32_768;
/** In seconds: how much less than its stated length a whole file may give, once its padding is dropped. */
const LENGTH_SLACK = 0.25;

async function openDecoder({ format, codec }: AudioFile): Promise<Decoder> {
  if (format === 'wav') return (await import('@audio/decode-wav')).decoder();
  if (format === 'mp3') return (await import('@audio/decode-mp3')).decoder();
  if (codec === 'vorbis') return (await import('@audio/decode-vorbis')).decoder();
  if (codec === 'opus') return (await import('@audio/decode-opus')).decoder();
  return (await import('@audio/decode-flac')).decoder();
}

/** Gathers the channels, each sample the mean of as many as keep it at or above the rate that the analysis works at. */
class Recording {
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
    if (!(sampleRate > 0)) throw new Error('its sample rate is 0');
    if (sampleRate !== this.sampleRate) throw new Error('its sample rate changes part of the way through');
    checkSongLength((this.count + added) / sampleRate);

    const { count, group } = this;
    const needed = Math.ceil((count + added) / group);
    this.channels = this.channels.map((old, c) => {
      let channel = old;
      if (needed > old.length) {
        channel = new Float32Array(Math.max(2 * needed, Math.ceil(((this.expectedSeconds + 1) * sampleRate) / group)));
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

  mono(): { samples: Float32Array; sampleRate: number } {
    const length = Math.floor(this.count / this.group);
    const samples = mixToMono(this.channels.map((channel) => channel.subarray(0, length)));
    return { samples, sampleRate: this.sampleRate / this.group };
  }
}

export async function decodeSong(bytes: Uint8Array): Promise<{ samples: Float32Array; sampleRate: number }> {
  const file = checkAudioFile(bytes);
  const decoder = await openDecoder(file);
  const recording = new Recording(file.seconds ?? 0);
  try {
    // The wav decoder loses its place after a tag of odd length, and knows no RF64, so it is given a plain header.
    if (file.chunks) decoder.decode(new Uint8Array(Buffer.concat([Buffer.from('RIFF....WAVE'), file.chunks.format])));
    for (let at = file.start + (file.chunks?.dataAt ?? 0); at < bytes.length; at += PIECE_BYTES) {
      // A copy, and not a Buffer: the decoders count on `slice` to copy and on the bytes being aligned.
      recording.add(decoder.decode(new Uint8Array(bytes.subarray(at, at + PIECE_BYTES))));
    }
    if (decoder.flush) recording.add(decoder.flush());
  } catch (error) {
    if (error instanceof InputError) throw error;
    const refusal = `the file cannot be decoded as ${file.format} audio`;
    // A decoder that trips over bad data has nothing to tell a person.
    if (error instanceof TypeError || error instanceof RangeError) throw new InputError(`${refusal}: it is damaged`);
    throw new InputError(`${refusal}: ${error instanceof Error ? error.message : String(error)}`, { cause: error });
  } finally {
    decoder.free();
  }
  if (recording.seconds < (file.seconds ?? 0) - LENGTH_SLACK) throw new InputError(`${CUT_SHORT}, or it is damaged`);
  if (recording.seconds === 0) throw new InputError(`the ${file.format} file holds no audio that can be decoded`);
  return recording.mono();
}

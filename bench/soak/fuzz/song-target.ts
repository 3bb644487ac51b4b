/** A song's file, through the command's decoders and the search for beats. */
import { decodeSong } from '../../../src/cli/song-decoder.js';
import { analyseSong } from '../../../src/runner/music/analysis/analyse-song.js';
import { MAX_SONG_BYTES, MAX_SONG_SECONDS } from '../../../src/runner/music/analysis/song.js';
import { encodeWav, makeSong } from '../../../src/runner/music/analysis/test-song.js';
import { mutateBytes } from './byte-mutation.js';
import { allowRefusal } from './campaign.js';
import { encode, listOf } from './target.js';
import type { Target } from './target.js';

const USUAL_SECONDS = 240;
/** The bytes at a file's start that hold its headers. */
const HEADERS = 96;

function wav(seconds: number, sampleRate: number, channels: number): Uint8Array {
  const { samples } = makeSong({ style: 'house', bpm: 120, seconds, sampleRate });
  return encodeWav(
    listOf(channels, () => samples),
    sampleRate,
  );
}

/** Silent frames of 128 kbit/s at 44.1 kHz, after a tag. The first is a Xing header that counts the others. */
function mp3(frames: number): Uint8Array {
  const list = listOf(frames + 1, () => Buffer.concat([Buffer.from('fffb9000', 'hex')], 417));
  list[0].set([...encode('Xing'), 0, 0, 0, 1, 0, 0, 0, frames], 36);
  return Buffer.concat([encode('ID3\u0004\0\0\0\0\0\u0002\0\0'), ...list]);
}

/** The headers alone, of two seconds at 48 kHz. */
function flac(): Uint8Array {
  return Buffer.concat([encode('fLaC'), Buffer.from('80000022100010000000000000000bb802f000017700', 'hex')], 42);
}

function oggPage(samples: number, packet: Uint8Array): Uint8Array {
  const page = Buffer.concat([encode('OggS')], 28);
  page.writeUInt32LE(samples, 6);
  page.set([1, packet.length], 26);
  return Buffer.concat([page, packet]);
}

/** `first` is the packet that names the codec, and gives two channels at 48 kHz. */
function ogg(first: Uint8Array): Uint8Array {
  return Buffer.concat([oggPage(0, first), oggPage(48_000, encode('packet')), oggPage(144_000, encode('packet'))]);
}

/** Headers with no sound behind them. They are no songs, but their mutations reach the other decoders. */
function bareHeaders(): Uint8Array[] {
  return [
    flac(),
    ogg(Buffer.concat([encode('OpusHead'), Buffer.from('0102000080bb0000', 'hex')], 19)),
    ogg(Buffer.concat([encode('\u0001vorbis'), Buffer.from('000000000280bb0000', 'hex')], 30)),
  ];
}

export const SONG_TARGET: Target = {
  name: 'song',
  maxBytes: MAX_SONG_BYTES,
  seeds: () => [wav(2, 8000, 1), mp3(80)],
  mutate(seed, random) {
    const file = random.pick([seed, seed, seed, ...bareHeaders()]);
    return Buffer.concat([mutateBytes(file.subarray(0, HEADERS), random), file.subarray(HEADERS)]);
  },
  // Ten usual songs are over the limit, so the longest stands for them.
  sized: (times) => wav(Math.min(USUAL_SECONDS * times, MAX_SONG_SECONDS), 44_100, 2),
  async read(bytes) {
    const { samples, sampleRate } = await decodeSong(bytes);
    return () => allowRefusal(Promise.resolve().then(() => analyseSong(samples, sampleRate)));
  },
};

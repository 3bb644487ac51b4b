/** Decodes a song's file in Node, a piece at a time, so that memory does not grow with its sample rate. */
import { parseBuffer } from 'music-metadata';
import type { IFormat } from 'music-metadata';
import { checkFileSize } from '../core/files/stored-file.js';
import { InputError } from '../core/input-error.js';
import { MAX_SONG_BYTES } from '../runner/music/analysis/song.js';
import { convertToWav } from './song-ffmpeg.js';
import { SampleCollector } from './song-samples.js';
import type { Decoded, MonoSound } from './song-samples.js';

interface Decoder {
  decode(bytes: Uint8Array): Decoded;
  flush?(): Decoded;
  free(): void;
}

type DecoderModule = () => Promise<{ decoder(): Decoder | Promise<Decoder> }>;

/** Small, because a few bytes of compressed silence can stand for minutes of samples. */
const PIECE_BYTES = 32_768;
/** Smaller still, because the mp3 decoder gives a whole piece the rate of its last frame. */
const MP3_PIECE_BYTES = 1024;
/** In seconds. The mp3 decoder finds a stray frame or two in any data. */
const LEAST_SOUND = 0.2;

const WAV: DecoderModule = () => import('@audio/decode-wav');
const MP3: DecoderModule = () => import('@audio/decode-mp3');
/** The format tag of a wav that holds mp3 frames. */
const WAV_MP3 = 0x55;
/** Each decoder, after what `music-metadata` calls the container and codec that it reads. */
const DECODERS: readonly (readonly [RegExp, DecoderModule])[] = [
  [/^(MPEG |WAVE MP3)/, MP3],
  [/^WAVE/, WAV],
  [/^AIFF/, () => import('@audio/decode-aiff')],
  [/^(FLAC|Ogg FLAC)/, () => import('@audio/decode-flac')],
  [/^Ogg Opus/, () => import('@audio/decode-opus')],
  [/^Ogg/, () => import('@audio/decode-vorbis')],
  [/^EBML\S* (OPUS|VORBIS)/, () => import('@audio/decode-webm')],
];

/** Taggers put ID3 before any format, and only the mp3 decoder would pass over it. */
function withoutTags(bytes: Buffer): Buffer {
  let rest = bytes;
  while (rest.toString('latin1', 0, 3) === 'ID3') {
    rest = rest.subarray(10 + rest.subarray(6, 10).reduce((size, byte) => size * 128 + (byte & 0x7f), 0));
  }
  return rest;
}

/** The wav decoder loses its place after a chunk of odd length, and knows no RF64, so it gets a plain header. */
function wavParts(wav: Buffer): Buffer[] {
  const parts: Buffer[] = [Buffer.from('RIFF....WAVE')];
  for (let at = 12; at + 8 <= wav.length;) {
    const [name, size] = [wav.toString('latin1', at, at + 4), wav.readUInt32LE(at + 4)];
    if (name === 'data') return [...parts, wav.subarray(at)];
    if (name === 'fmt ') parts[1] = wav.subarray(at, at + 8 + size);
    at += 8 + size + (size % 2);
  }
  return [];
}

/** An mp3 may open with padding, or in the middle of a frame, so what shows no other format is searched for one. */
async function identify(bytes: Buffer): Promise<Partial<IFormat>> {
  const read = (mimeType?: string) => parseBuffer(bytes, { mimeType }, { skipCovers: true, skipPostHeaders: true });
  // The library takes RF64 for something else.
  if (bytes.toString('latin1', 8, 12) === 'WAVE') {
    return { container: 'WAVE', codec: wavParts(bytes).at(1)?.at(8) === WAV_MP3 ? 'MP3' : undefined };
  }
  const named = await read().catch(() => null);
  if (named) return named.format;
  const searched = await read('audio/mpeg').catch(() => null);
  return searched?.format.container === 'MPEG' ? searched.format : {};
}

/** As in a player, a file that is cut short gives the sound that it has. `null` if the decoder fails or finds none. */
async function decodeWith(load: DecoderModule, bytes: Buffer, expectedSeconds = 0): Promise<MonoSound | null> {
  const decoder = await (await load()).decoder();
  const collector = new SampleCollector(expectedSeconds);
  const size = load === MP3 ? MP3_PIECE_BYTES : PIECE_BYTES;
  try {
    for (const part of load === WAV ? wavParts(bytes) : [bytes]) {
      for (let at = 0; at < part.length; at += size) {
        // A copy, and not a Buffer: the decoders count on `slice` to copy and on the bytes being aligned.
        collector.add(decoder.decode(new Uint8Array(part.subarray(at, at + size))));
      }
    }
    if (decoder.flush) collector.add(decoder.flush());
  } catch (error) {
    if (error instanceof InputError) throw error;
    return null;
  } finally {
    decoder.free();
  }
  return collector.seconds < LEAST_SOUND ? null : collector.mono();
}

export async function decodeSong(file: Uint8Array): Promise<MonoSound> {
  checkFileSize(file.length, 'song', MAX_SONG_BYTES);
  const bytes = withoutTags(Buffer.from(file.buffer, file.byteOffset, file.length));
  const { container, codec, duration } = await identify(bytes);
  const load = DECODERS.find(([pattern]) => pattern.test(`${container} ${codec}`))?.[1];
  const sound = load && (await decodeWith(load, bytes, duration));
  if (sound) return sound;

  const wav = await convertToWav(bytes);
  const converted = wav && (await decodeWith(WAV, wav, duration));
  if (converted) return converted;

  const name = codec?.split('/').at(-1) ?? container?.split('/')[0];
  if (!wav && container && !load) {
    const format = new Set([container.split('/')[0], name]);
    throw new InputError(`decoding ${[...format].join(' with ')} needs ffmpeg, and there is none on the PATH`);
  }
  const cause = name
    ? `the ${name} file holds no audio that can be decoded, or it is damaged`
    : 'the file is not audio in a format that Skyroll knows';
  throw new InputError(wav ? cause : `${cause}; ffmpeg on the PATH would read more formats`);
}

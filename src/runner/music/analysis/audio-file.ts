/** What a song's file says of itself before it is decoded. The format is told from the bytes, never from the name. */
import { InputError } from '../../../core/input-error.js';
import { checkSongLength, MAX_SONG_BYTES } from './song.js';

export type AudioFormat = 'wav' | 'mp3' | 'ogg' | 'flac';

export interface AudioFile {
  readonly format: AudioFormat;
  /** What an ogg file holds. */
  readonly codec?: 'vorbis' | 'opus';
  /** The length by the file's headers, where they give one. */
  readonly seconds?: number;
  /** The byte at which the audio format starts, after any ID3 tags. */
  readonly start: number;
  /** Of a wav: its format chunk, and the byte at which its data chunk starts, counted from `start`. */
  readonly chunks?: { readonly format: Uint8Array; readonly dataAt: number };
  /** Whether the file ends before its headers say it should. */
  readonly cut: boolean;
}

type Headers = Omit<AudioFile, 'format' | 'start'>;

export const CUT_SHORT = 'the file is cut short: it ends before its audio does';

/** Tools that write a wav to a pipe cannot go back for its size, and leave 0 or a number at least this large. */
const UNKNOWN_WAV_SIZE = 0x7fff_0000;
/** Integer, float, A-law, mu-law and extensible: the kinds of wav whose byte rate is exact. */
const PLAIN_WAV_KINDS = new Set([1, 3, 6, 7, 0xfffe]);
const OPUS_RATE = 48_000;
/** Bytes of padding or a broken frame that may come before an mp3's first whole frame. */
const MP3_LEAD = 4096;
/** Frames in a row that tell an mp3 from bytes that only look like one header. */
const MP3_RUN = 4;
const MPEG1_KILOBITS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0];
const MPEG2_KILOBITS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0];
const MPEG1_RATES = [44_100, 48_000, 32_000, 0];

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function has(bytes: Uint8Array, at: number, text: string): boolean {
  for (let i = 0; i < text.length; i++) if (bytes[at + i] !== text.charCodeAt(i)) return false;
  return true;
}

function readWav(bytes: Uint8Array): Headers {
  const view = viewOf(bytes);
  let byteRate = 0;
  let format = bytes.subarray(0, 0);
  for (let at = 12; at + 8 <= bytes.length;) {
    const size = view.getUint32(at + 4, true);
    const left = bytes.length - at - 8;
    if (has(bytes, at, 'fmt ')) format = bytes.subarray(at, at + 8 + size);
    if (has(bytes, at, 'fmt ') && left >= 16 && PLAIN_WAV_KINDS.has(view.getUint16(at + 8, true))) {
      byteRate = view.getUint32(at + 12, true) * view.getUint16(at + 20, true);
    }
    if (has(bytes, at, 'data')) {
      const known = size > 0 && size < UNKNOWN_WAV_SIZE;
      return {
        seconds: byteRate > 0 ? (known ? size : left) / byteRate : undefined,
        chunks: { format, dataAt: at },
        cut: known && size > left,
      };
    }
    at += 8 + size + (size % 2);
  }
  return { cut: true };
}

function readFlac(bytes: Uint8Array): Headers {
  if (bytes.length < 42) return { cut: true };
  const view = viewOf(bytes);
  const rate = view.getUint32(18) >>> 12;
  const samples = (bytes[21] & 0xf) * 0x1_0000_0000 + view.getUint32(22);
  return { seconds: rate > 0 && samples > 0 ? samples / rate : undefined, cut: false };
}

function readOgg(bytes: Uint8Array): Headers {
  const view = viewOf(bytes);
  const packet = 27 + bytes[26];
  if (!(bytes.length >= packet + 16)) return { cut: true };
  const codec = has(bytes, packet, 'OpusHead') ? 'opus' : has(bytes, packet + 1, 'vorbis') ? 'vorbis' : undefined;
  const rate = codec === 'opus' ? OPUS_RATE : codec === 'vorbis' ? view.getUint32(packet + 12, true) : 0;
  // A page gives the count of samples at its end. One saved from a broadcast does not start at zero.
  let first = 0;
  let last = 0;
  let at = 0;
  while (has(bytes, at, 'OggS')) {
    const body = at + 27 + bytes[at + 26];
    if (!(body <= bytes.length)) return { codec, cut: true };
    last = Math.max(last, Number(view.getBigInt64(at + 6, true)));
    first ||= last;
    at = bytes.subarray(at + 27, body).reduce((sum, size) => sum + size, body);
  }
  return { codec, seconds: rate > 0 ? (last - first) / rate : undefined, cut: at > bytes.length };
}

/** The MPEG layer III frame whose header is at this byte. */
function mp3Frame(bytes: Uint8Array, at: number): { size: number; seconds: number } | undefined {
  if (bytes[at] !== 0xff || (bytes[at + 1] & 0xe6) !== 0xe2) return undefined;
  const divisor = [4, 0, 2, 1][(bytes[at + 1] >> 3) & 3];
  const kilobits = (divisor === 1 ? MPEG1_KILOBITS : MPEG2_KILOBITS)[bytes[at + 2] >> 4];
  const rate = MPEG1_RATES[(bytes[at + 2] >> 2) & 3];
  if (divisor === 0 || kilobits === 0 || rate === 0) return undefined;
  const samples = (divisor === 1 ? 1152 : 576) * divisor;
  return { size: Math.floor((125 * kilobits * samples) / rate) + ((bytes[at + 2] >> 1) & 1), seconds: samples / rate };
}

function readMp3(bytes: Uint8Array): Headers | undefined {
  for (let start = 0; start < Math.min(MP3_LEAD, bytes.length); start++) {
    let [at, frames, seconds] = [start, 0, 0];
    for (let frame = mp3Frame(bytes, at); frame; frame = mp3Frame(bytes, at)) {
      at += frame.size;
      seconds += frame.seconds;
      frames++;
    }
    // The first frame may be a Xing header, after side information of one of three sizes, that counts the others.
    const xing = [13, 21, 36].map((i) => start + i).find((i) => has(bytes, i, 'Xing') || has(bytes, i, 'Info'));
    const counted = frames > 0 && xing !== undefined && xing + 12 <= bytes.length && (bytes[xing + 7] & 1) === 1;
    if (counted || frames >= MP3_RUN) {
      return { seconds, cut: counted && at + 4 > bytes.length && frames < viewOf(bytes).getUint32(xing + 8) };
    }
  }
  return undefined;
}

/** Returns nothing where the bytes are none of the four formats. */
function sniffAudio(file: Uint8Array): AudioFile | undefined {
  let start = 0;
  while (has(file, start, 'ID3')) {
    start += 10 + file.subarray(start + 6, start + 10).reduce((size, byte) => size * 128 + (byte & 0x7f), 0);
  }
  if (start > file.length) return { format: 'mp3', start, cut: true };
  const bytes = file.subarray(start);
  if ((has(bytes, 0, 'RIFF') || has(bytes, 0, 'RF64')) && has(bytes, 8, 'WAVE')) {
    return { format: 'wav', start, ...readWav(bytes) };
  }
  if (has(bytes, 0, 'fLaC')) return { format: 'flac', start, ...readFlac(bytes) };
  if (has(bytes, 0, 'OggS')) return { format: 'ogg', start, ...readOgg(bytes) };
  const mp3 = readMp3(bytes);
  return mp3 && { format: 'mp3', start, ...mp3 };
}

/** Refuses, before any decoding, a file that is empty, too large, not audio, too long or cut short. */
export function checkAudioFile(bytes: Uint8Array): AudioFile {
  if (bytes.length === 0) throw new InputError('the file is empty');
  if (bytes.length > MAX_SONG_BYTES) {
    throw new InputError(`the file is over the limit of ${MAX_SONG_BYTES.toLocaleString('en')} bytes`);
  }
  const file = sniffAudio(bytes);
  if (!file) throw new InputError('the file is not audio in a format that Skyroll reads: wav, mp3, ogg or flac');
  checkSongLength(file.seconds ?? 0);
  if (file.cut) throw new InputError(CUT_SHORT);
  return file;
}

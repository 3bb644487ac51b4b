/** No AAC decoder has a licence that fits ours, so that format and the rare ones are left to the user's own ffmpeg. */
import { execFile } from 'node:child_process';
import { MAX_SONG_SECONDS } from '../runner/music/analysis/song.js';
import { WORKING_RATE } from '../runner/music/analysis/spectrogram.js';

/** One second past the limit is enough to show that a song is over it. */
const SECONDS = MAX_SONG_SECONDS + 1;
/** Two channels of 16 bits, and room for the header. */
const MAX_WAV_BYTES = 4 * WORKING_RATE * (SECONDS + 1);
const ARGUMENTS = [
  // With no other protocol, a playlist under a song's name reaches neither a file nor the network. The cache lets
  // ffmpeg seek in a pipe, as an m4a with its index at the end needs.
  '-loglevel quiet -protocol_whitelist cache,pipe -read_ahead_limit -1 -i cache:pipe:0',
  `-vn -t ${SECONDS} -ac 2 -ar ${WORKING_RATE} -codec:a pcm_s16le -f wav pipe:1`,
].flatMap((words) => words.split(' '));

/** Resolves to a wav, which is empty if ffmpeg could read nothing, or to `null` if there is no ffmpeg on the `PATH`. */
export function convertToWav(bytes: Uint8Array): Promise<Buffer | null> {
  return new Promise((resolve) => {
    const child = execFile('ffmpeg', ARGUMENTS, { encoding: 'buffer', maxBuffer: MAX_WAV_BYTES }, (error, wav) =>
      resolve(error?.code === 'ENOENT' ? null : wav),
    );
    // It may stop reading early.
    child.stdin?.on('error', () => {}).end(bytes);
  });
}

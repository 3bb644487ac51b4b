/** Whatever the browser plays is a song. */
import { InputError } from '../../../core/input-error.js';
import { checkSongLength, MAX_SONG_SECONDS, refuseLength } from '../../../runner/music/analysis/song.js';

/** For an mp3 of varying bit rate, the browser's guess at the length may be this many times too long. */
const GUESS_MARGIN = 3;
/** A hidden tab, or a phone that saves data, may put off reading the headers for ever. */
const GUESS_MILLISECONDS = 2000;

/** In seconds, by the file's headers; 0 where they do not say. */
function guessLength(file: Blob): Promise<number> {
  const audio = new Audio();
  const url = URL.createObjectURL(file);
  return new Promise<number>((resolve) => {
    const finish = (): void => resolve(Number.isFinite(audio.duration) ? audio.duration : 0);
    for (const event of ['loadedmetadata', 'error']) audio.addEventListener(event, finish);
    setTimeout(finish, GUESS_MILLISECONDS);
    audio.preload = 'metadata';
    audio.src = url;
  }).finally(() => {
    audio.removeAttribute('src');
    audio.load();
    URL.revokeObjectURL(url);
  });
}

/** `bytes` are the file's, and are used up. An offline context needs neither a gesture nor a sound device. */
export async function decodeSong(file: Blob, bytes: ArrayBuffer, sampleRate: number): Promise<AudioBuffer> {
  if (bytes.byteLength === 0) throw new InputError('the file is empty');
  // Hours of speech fit in a small file, and their samples would not fit in memory.
  const guess = await guessLength(file);
  if (guess > GUESS_MARGIN * MAX_SONG_SECONDS) refuseLength(guess);
  const buffer = await new OfflineAudioContext(1, 1, sampleRate).decodeAudioData(bytes).catch((cause: unknown) => {
    throw new InputError('the file is not audio that this browser can decode, or it is damaged', { cause });
  });
  checkSongLength(buffer.duration);
  return buffer;
}

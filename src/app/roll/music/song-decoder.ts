/** Whatever the browser plays is a song, and so is AIFF. */
import { InputError } from '../../../core/input-error.js';
import { checkSongLength, isTooLong, MAX_SONG_SECONDS, refuseLength } from '../../../runner/music/analysis/song.js';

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

/** Of the browsers only Safari knows AIFF, which music programs write every day. */
async function decodeAiff(file: Blob, sampleRate: number): Promise<AudioBuffer> {
  const { default: decode } = await import('@audio/decode-aiff');
  const { channelData, sampleRate: fileRate } = decode(await file.arrayBuffer());
  const [numberOfChannels, { length }] = [channelData.length, channelData[0]];
  const buffer = new AudioBuffer({ numberOfChannels, length, sampleRate: fileRate });
  channelData.forEach((samples, channel) => buffer.getChannelData(channel).set(samples));
  // A song that is too long is about to be refused.
  if (isTooLong(buffer.duration)) return buffer;
  const resampler = new OfflineAudioContext(numberOfChannels, Math.round(buffer.duration * sampleRate), sampleRate);
  const source = new AudioBufferSourceNode(resampler, { buffer });
  source.connect(resampler.destination);
  source.start();
  return resampler.startRendering();
}

/** `bytes` are the file's, and are used up. An offline context needs neither a gesture nor a sound device. */
export async function decodeSong(file: Blob, bytes: ArrayBuffer, sampleRate: number): Promise<AudioBuffer> {
  if (bytes.byteLength === 0) throw new InputError('the file is empty');
  // Hours of speech fit in a small file, and their samples would not fit in memory.
  const guess = await guessLength(file);
  if (guess > GUESS_MARGIN * MAX_SONG_SECONDS) refuseLength(guess);
  const buffer = await new OfflineAudioContext(1, 1, sampleRate)
    .decodeAudioData(bytes)
    .catch(() => decodeAiff(file, sampleRate))
    .catch((cause: unknown) => {
      throw new InputError('the file is not audio that this browser can decode, or it is damaged', { cause });
    });
  checkSongLength(buffer.duration);
  return buffer;
}

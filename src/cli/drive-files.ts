/** The files that `skyroll drive` and `skyroll race` share: a track to read, and a recording to write. */
import { InputError } from '../core/input-error.js';
import { writeRecording } from '../drive/recording/recording-file.js';
import { MAX_MINUTES, MAX_STEPS } from '../drive/recording/recording.js';
import type { Recording } from '../drive/recording/recording.js';
import { buildTrack } from '../track/build-track.js';
import { builtInTrack, TRACK_NAMES } from '../track/built-in.js';
import { MAX_TRACK_BYTES, readTrackFile } from '../track/track-file.js';
import type { Track } from '../track/track.js';
import type { Context } from './context.js';
import { isMissing, readTextFile } from './input-file.js';
import { checkOutputFile, writeOutputFile } from './output-file.js';

export const TRACK_CHOICES = `a track file or one of ${TRACK_NAMES.join(', ')}`;

/** A built-in name wins over a file of the same name, which `./loop` still reaches. */
function builtInName(name: string): (typeof TRACK_NAMES)[number] | undefined {
  return TRACK_NAMES.find((known) => known === name.toLowerCase());
}

export async function loadTrack(name: string): Promise<Track> {
  const builtIn = builtInName(name);
  if (builtIn) return builtInTrack(builtIn);
  if (await isMissing(name)) throw new InputError(`there is no track or file '${name}'; give ${TRACK_CHOICES}`);
  return buildTrack(readTrackFile(await readTextFile(name, MAX_TRACK_BYTES), name));
}

/** Refuses a place that cannot be written to, before the work is done. */
export function checkRecordFile(file: string, trackName: string | undefined): Promise<void> {
  return checkOutputFile(
    file,
    trackName !== undefined && builtInName(trackName) ? undefined : trackName,
    'skyroll-recording',
  );
}

export async function saveRecording(file: string, recording: Recording, context: Context): Promise<void> {
  await writeOutputFile(file, writeRecording(recording));
  if (recording.steps === MAX_STEPS)
    context.err(`Warning: the recording holds only the first ${MAX_MINUTES} minutes.\n`);
}

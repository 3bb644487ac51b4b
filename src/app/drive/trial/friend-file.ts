/** Reads a friend's recording, and opens the track that it was driven on. */
import { MAX_RECORDING_BYTES, readRecording } from '../../../drive/recording/recording-file.js';
import { leaderAt } from '../../../drive/recording/vehicle-rows.js';
import { InputError } from '../../../core/input-error.js';
import { buildTrack } from '../../../track/build-track.js';
import type { TrackFile } from '../../../track/track-file.js';
import { findLap } from '../../../drive/trial/recorded-lap.js';
import { trackKey } from '../../../drive/trial/track-key.js';
import { SOLVER_LABELS } from '../../panels/solver-switch.js';
import { readFileText } from '../../shell/file-drop.js';
import type { DriveHost } from '../drive-host.js';
import { recognise } from '../../saved-tracks/open-track.js';
import type { Friend } from './rivals.js';
import { formatTime } from './trial-words.js';

/** In characters: what fits on a ghost's label. */
const MAX_NAME = 24;

export interface FriendFile extends Friend {
  readonly file: TrackFile;
  readonly summary: string;
}

/** A refusal is an `InputError` that names the file and the cause. */
export async function readFriend(source: File): Promise<FriendFile> {
  const recording = readRecording(await readFileText(source, MAX_RECORDING_BYTES), source.name);
  const file = recording.track;
  const lap = findLap(recording, buildTrack(file));
  if (!lap) throw new InputError(`${source.name}: it has no whole lap through every checkpoint, so it cannot be raced`);
  const letters = Array.from(source.name.replace(/\.json$/i, '') || 'Friend');
  const name = letters.slice(0, MAX_NAME).join('') + (letters.length > MAX_NAME ? '…' : '');
  const { solver, kind } = leaderAt({ leader: lap.ghost }, 0);
  const notes = [SOLVER_LABELS[solver], kind, lap.flying && 'flying start', lap.helped && 'helped'].filter(Boolean);
  const summary = `Racing ${name} on ${file.title}: ${formatTime(lap.time)} (${notes.join(', ')})`;
  return { track: trackKey(file), name, lap, file, summary };
}

/** The player's own copy of that track is taken if there is one, under any name. */
export function openFriendsTrack({ session, library }: DriveHost, { track, file }: FriendFile): void {
  if (session.track.file && trackKey(session.track.file) === track) return;
  const own = library.own.all.find((each) => trackKey(each.file) === track);
  if (own) library.open(own.id);
  else library.show(recognise(file));
}

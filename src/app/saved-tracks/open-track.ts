/** Which track is open, and where it came from. */
import { builtInTrackFile, TRACK_NAMES } from '../../track/built-in.js';
import { MODEL_TRACK } from '../../track/model/track-name.js';
import type { TrackFile } from '../../track/track-file.js';

export const DEFAULT_TRACK = 'grand-tour';
const RECORDED_TRACK = 'recording';

export interface OpenTrack {
  /**
   * The track's identity, which its `name` is not, since anyone may call a track `loop`. It is a built-in track's name,
   * `my-` and twelve digits for a person's own, or else `link`, `recording` or `model`. Edits leave it as it is.
   */
  readonly id: string;
  readonly origin: 'built-in' | 'own' | 'link' | 'recording' | 'model';
  /** With every edit so far. A track made from a model has none. */
  readonly file: TrackFile | null;
}

export function openBuiltIn(name: string): OpenTrack {
  return { id: name, origin: 'built-in', file: builtInTrackFile(name) };
}

export function openLinked(file: TrackFile): OpenTrack {
  return { id: 'link', origin: 'link', file };
}

export function sameFile(a: TrackFile | null, b: TrackFile | null): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** For a track that the drive was put on by other means, as when a recording is taken over. */
export function recognise(file: TrackFile | null): OpenTrack {
  if (!file) return { id: MODEL_TRACK, origin: 'model', file };
  const builtIn = TRACK_NAMES.find((name) => name === file.name && sameFile(builtInTrackFile(name), file));
  return builtIn ? { id: builtIn, origin: 'built-in', file } : { id: RECORDED_TRACK, origin: 'recording', file };
}

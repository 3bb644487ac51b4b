/** Which track is open, and where it came from. */
import { TRACK_NAMES } from '../../../track/built-in.js';
import { MODEL_TRACK } from '../../../track/model/track-name.js';
import { checkTrackFile } from '../../../track/track-file.js';
import type { TrackFile } from '../../../track/track-file.js';

export const LINKED_TRACK = 'link';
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

const FILES = import.meta.glob<unknown>('./*.json', { base: '/assets/tracks', import: 'default', eager: true });

function builtInFile(name: string): TrackFile {
  return checkTrackFile(FILES[`./${name}.json`], `${name}.json`);
}

export function openBuiltIn(name: string): OpenTrack {
  return { id: name, origin: 'built-in', file: builtInFile(name) };
}

export function sameFile(a: TrackFile | null, b: TrackFile | null): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** For a track that the drive was put on by other means, as when a recording is taken over. */
export function recognise(file: TrackFile | null): OpenTrack {
  if (!file) return { id: MODEL_TRACK, origin: 'model', file };
  const builtIn = TRACK_NAMES.find((name) => name === file.name && sameFile(builtInFile(name), file));
  return builtIn ? openBuiltIn(builtIn) : { id: RECORDED_TRACK, origin: 'recording', file };
}

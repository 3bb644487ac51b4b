/**
 * A person's tracks in the browser's storage. Tabs share it without a lock, so nothing is ever overwritten: a save adds
 * a key, `skyroll.track.ID.REVISION`, and then removes the one it was made from. Two saves made from one revision thus
 * both remain, and the older is listed as a track of its own.
 */
import * as v from 'valibot';
import { readStoredFile } from '../../core/files/stored-file.js';
import { checkTrackFile, MAX_TRACK_BYTES } from '../../track/track-file.js';
import type { TrackFile } from '../../track/track-file.js';
import { requestPersistence } from '../drafts/persistence.js';
import { randomId } from '../drafts/random-id.js';
import type { Store } from '../shell/browser-store.js';
import { messageOf } from '../shell/notices.js';

export const TRACK_KEYS = 'skyroll.track.';
/** In bytes, for the fields round the track. */
const ENVELOPE = 1000;
const FORMAT = {
  format: 'skyroll-saved-track',
  version: 1,
  maxBytes: MAX_TRACK_BYTES + ENVELOPE,
  schema: v.object({ savedAt: v.number(), replaces: v.nullable(v.string()), track: v.unknown() }),
};

export type TrackStorage = Store<'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>;

export interface SavedTrack {
  readonly id: string;
  readonly key: string;
  /** In milliseconds since 1970. */
  readonly savedAt: number;
  /** The key of the revision that this was made from. */
  readonly replaces: string | null;
  readonly file: TrackFile;
}

/** An entry that cannot be read. It stays in the storage until its owner deletes it. */
export interface DamagedTrack {
  readonly key: string;
  readonly text: string;
  readonly problem: string;
}

export function newId(): string {
  return `my-${randomId()}`;
}

function readEntry(key: string, text: string): SavedTrack | DamagedTrack {
  const [id] = key.slice(TRACK_KEYS.length).split('.');
  const label = `Saved track ${id}`;
  try {
    const { savedAt, replaces, track } = readStoredFile(text, label, FORMAT);
    return { id, key, savedAt, replaces, file: checkTrackFile(track, label) };
  } catch (error) {
    return { key, text, problem: messageOf(error) };
  }
}

/** Every method throws what the storage throws. */
export class TrackStore {
  /** A key's text never changes, so it is read once. */
  private known = new Map<string, SavedTrack | DamagedTrack>();

  constructor(private readonly storage: TrackStorage) {}

  /** The newest first. */
  list(): { tracks: SavedTrack[]; damaged: DamagedTrack[] } {
    const storage = this.storage();
    const found = new Map<string, SavedTrack | DamagedTrack>();
    for (let i = 0; i < storage.length; i++) {
      const key = storage.key(i);
      if (key?.startsWith(TRACK_KEYS))
        found.set(key, this.known.get(key) ?? readEntry(key, storage.getItem(key) ?? ''));
    }
    this.known = found;
    const saved = [...found.values()].filter((entry) => 'file' in entry);
    const replaced = new Set(saved.map(({ replaces }) => replaces));
    const newest = saved
      .filter(({ key }) => !replaced.has(key))
      .toSorted((a, b) => b.savedAt - a.savedAt || (a.key < b.key ? -1 : 1));
    const tracks = newest.map((track) => {
      const isRival = newest.find(({ id }) => id === track.id) !== track;
      return isRival ? { ...track, id: track.key.slice(track.key.lastIndexOf('.') + 1) } : track;
    });
    return { tracks, damaged: [...found.values()].filter((entry) => 'problem' in entry) };
  }

  put(id: string, file: TrackFile, replaces: string | null): SavedTrack {
    const saved = { id, key: `${TRACK_KEYS}${id}.${newId()}`, savedAt: Date.now(), replaces, file };
    const { format, version } = FORMAT;
    this.storage().setItem(
      saved.key,
      JSON.stringify({ format, version, savedAt: saved.savedAt, replaces, track: file }),
    );
    requestPersistence();
    this.known.set(saved.key, saved);
    if (replaces) this.remove(replaces);
    return saved;
  }

  remove(key: string): void {
    const entry = this.known.get(key);
    // A page that was ended between a save's two steps has left the revision before, which would come back to life.
    if (entry && 'file' in entry && entry.replaces) this.storage().removeItem(entry.replaces);
    this.storage().removeItem(key);
  }
}

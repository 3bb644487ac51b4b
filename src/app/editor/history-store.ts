/**
 * Each track's history in IndexedDB, under the track's id. A failure is not reported: the edits themselves are saved by
 * the library, which tells of trouble with the storage.
 */
import { createStore, delMany, get, keys, set } from 'idb-keyval';
import type { TrackFile } from '../../track/track-file.js';
import { loadHistory, storeHistory } from './stored-history.js';
import type { EditHistory } from './stored-history.js';

const store = createStore('skyroll-edit-history', 'version-1');

async function orNull<Result>(work: () => Promise<Result>): Promise<Result | null> {
  try {
    return await work();
  } catch {
    return null;
  }
}

export function keepHistory(id: string, history: EditHistory, present: TrackFile): void {
  void orNull(() => set(id, storeHistory(history, present), store));
}

export function keptHistory(id: string): Promise<ReturnType<typeof loadHistory> | null> {
  return orNull(async () => loadHistory(await get<unknown>(id, store)));
}

/** Frees the room of tracks that are gone. */
export function pruneHistories(exists: (id: string) => boolean): void {
  void orNull(async () => {
    const gone = (await keys<string>(store)).filter((id) => !exists(id));
    await delMany(gone, store);
  });
}

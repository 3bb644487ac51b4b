/** A person's tracks as this page knows them: those in the storage, and those that it would not take. */
import type { TrackFile } from '../../track/track-file.js';
import { faultOf } from '../shell/browser-store.js';
import type { StorageFault } from '../shell/browser-store.js';
import { freeTitle, retitled } from './titles.js';
import { newId, TrackStore } from './track-store.js';
import type { DamagedTrack, TrackStorage } from './track-store.js';

export interface OwnTrack {
  readonly id: string;
  readonly file: TrackFile;
  /** Of its last stored revision, if it has one. */
  readonly key: string | null;
  /** Why `file` is only in this page's memory. */
  readonly fault?: StorageFault;
}

export class OwnTracks {
  /** By title. */
  all: readonly OwnTrack[] = [];
  damaged: readonly DamagedTrack[] = [];
  private readonly store: TrackStore;
  private readonly unstored = new Map<string, OwnTrack>();

  constructor(storage: TrackStorage) {
    this.store = new TrackStore(storage);
    this.read();
  }

  get unsaved(): OwnTrack[] {
    return [...this.unstored.values()];
  }

  find(id: string): OwnTrack | undefined {
    return this.all.find((track) => track.id === id);
  }

  /** `file` under a title that no other track has. */
  distinct(file: TrackFile, title = file.title): TrackFile {
    const taken = this.all.map((track) => track.file.title);
    return retitled(file, freeTitle(title, taken));
  }

  /** Stores `track.file` as the revision after `track.key`, or failing that holds on to it. */
  keep({ id, file, key }: OwnTrack): OwnTrack {
    let kept: OwnTrack;
    try {
      kept = this.store.put(id, file, key);
      this.unstored.delete(id);
    } catch (error) {
      kept = { id, file, key, fault: faultOf(error) };
      this.unstored.set(id, kept);
    }
    this.read();
    return kept;
  }

  remove({ id, key }: { id?: string; key: string | null }): void {
    if (id) this.unstored.delete(id);
    try {
      if (key) this.store.remove(key);
    } catch {
      // The storage has been blocked since the key was read, so the entry is out of reach and out of the list.
    }
    this.read();
  }

  /** Gives a track an identity of its own, when two tabs have each made something else of it. */
  split(track: OwnTrack): OwnTrack {
    this.unstored.delete(track.id);
    return this.keep({ id: newId(), file: this.distinct(track.file), key: track.key });
  }

  read(): void {
    let stored: OwnTrack[] = [];
    try {
      ({ tracks: stored, damaged: this.damaged } = this.store.list());
    } catch {
      // A blocked storage is worth a message only once there is something to save.
    }
    this.all = [...stored.filter(({ id }) => !this.unstored.has(id)), ...this.unsaved].toSorted(
      (a, b) => a.file.title.localeCompare(b.file.title, undefined, { numeric: true }) || a.id.localeCompare(b.id),
    );
  }
}

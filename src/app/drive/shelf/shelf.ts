/** The open track and a person's own tracks: what the editor saves to, and what the picker and the address show. */
import { TRACK_NAMES } from '../../../track/built-in.js';
import { checkTrackFile } from '../../../track/track-file.js';
import type { TrackFile } from '../../../track/track-file.js';
import { faultOf } from '../../shell/browser-store.js';
import type { StorageFault } from '../../shell/browser-store.js';
import { openBuiltIn } from './open-track.js';
import type { OpenTrack } from './open-track.js';
import { newId, TrackStore } from './track-store.js';
import type { TrackStorage } from './track-store.js';

/** `original` is a track that is not the person's own, and that its first edit will copy. */
export type SaveStatus = 'original' | 'saved' | StorageFault;
/** `opened` is another track altogether; `other-tab` is a newer state of the same one. */
export type Replacement = 'opened' | 'other-tab';

export class Shelf {
  status: SaveStatus = 'original';
  private key: string | null = null;
  private readonly store: TrackStore;
  private readonly listeners: ((cause: Replacement) => void)[] = [];

  constructor(
    storage: TrackStorage,
    public current: OpenTrack,
  ) {
    this.store = new TrackStore(storage);
  }

  /**
   * Saves an edit of the open track before it returns, and builds nothing: `DriveHost.driveOpenTrack` does that. The
   * first edit of a track that is not the person's own makes their copy. The open track keeps its name and title,
   * whatever `file` says, so undoing an edit never undoes a renaming. A file that is not valid is refused with an
   * `InputError`; trouble with the storage is reported here and throws nothing.
   */
  save(file: TrackFile): void {
    const { name, title } = this.current.file ?? file;
    const id = this.current.origin === 'own' ? this.current.id : newId();
    this.keep(id, checkTrackFile({ ...file, name, title }, title));
  }

  /** Saves `file` as a new track and opens it, which `onReplace` tells of. */
  create(file: TrackFile): void {
    this.key = null;
    this.keep(newId(), checkTrackFile(file, file.title));
    for (const listener of this.listeners) listener('opened');
  }

  open(id: string): void {
    if (TRACK_NAMES.some((name) => name === id)) this.show(openBuiltIn(id));
  }

  show(track: OpenTrack): void {
    this.current = track;
    this.key = null;
    this.status = 'original';
    for (const listener of this.listeners) listener('opened');
  }

  /** `listener` runs when `current.file` is replaced by anything but `save` or a renaming. */
  onReplace(listener: (cause: Replacement) => void): void {
    this.listeners.push(listener);
  }

  private keep(id: string, file: TrackFile): void {
    this.current = { id, origin: 'own', file };
    try {
      this.key = this.store.put(id, file, this.key).key;
      this.status = 'saved';
    } catch (error) {
      this.status = faultOf(error);
    }
  }
}

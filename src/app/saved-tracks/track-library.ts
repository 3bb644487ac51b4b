/** The open track and a person's own tracks: what the editor saves to, and what the picker and the address show. */
import { TRACK_NAMES } from '../../track/built-in.js';
import { checkTrackFile } from '../../track/track-file.js';
import type { TrackFile } from '../../track/track-file.js';
import type { StorageFault } from '../shell/browser-store.js';
import { DEFAULT_TRACK, openBuiltIn, sameFile } from './open-track.js';
import type { OpenTrack } from './open-track.js';
import { OwnTracks } from './own-tracks.js';
import type { OwnTrack } from './own-tracks.js';
import { cut, isNumberedAfter, MAX_TITLE, retitled } from './titles.js';
import { newId } from './track-store.js';
import type { DamagedTrack, TrackStorage } from './track-store.js';

/** `original` is not the person's own, and its first edit will copy it. `deleted` was deleted by another tab. */
export type SaveStatus = 'original' | 'saved' | 'deleted' | StorageFault;
/** `opened` is another track altogether; `other-tab` is a newer state of the same one. */
export type Replacement = 'opened' | 'other-tab';

export class TrackLibrary {
  current: OpenTrack = openBuiltIn(DEFAULT_TRACK);
  readonly own: OwnTracks;
  /** The revision that `current` shows, if it is the person's own. */
  private held: OwnTrack | null = null;
  private readonly replaceListeners: ((cause: Replacement) => void)[] = [];
  private readonly deleteListeners: ((track: OwnTrack) => void)[] = [];
  private readonly changeListeners: (() => void)[] = [];

  constructor(
    storage: TrackStorage,
    private readonly warn: (text: string) => void,
  ) {
    this.own = new OwnTracks(storage);
  }

  get status(): SaveStatus {
    if (!this.held) return 'original';
    return this.held.fault ?? (this.own.find(this.held.id) ? 'saved' : 'deleted');
  }

  /**
   * Saves an edit of the open track before it returns, and builds nothing: `DriveHost.driveOpenTrack` does that. The
   * first edit of a track that is not the person's own makes their copy. The open track keeps its name and title,
   * whatever `file` says, so undoing an edit never undoes a renaming. A file that is not valid is refused with an
   * `InputError`; trouble with the storage shows in `status` and throws nothing.
   */
  save(file: TrackFile): void {
    const { name, title } = this.current.file ?? file;
    const edited = checkTrackFile({ ...file, name, title }, title);
    if (this.status === 'saved' && sameFile(edited, this.current.file)) return;
    this.keep(this.held ? edited : this.copyOf(edited));
  }

  /** Saves `file` as a new track and opens it, which `onReplace` tells of. */
  create(file: TrackFile): void {
    const checked = checkTrackFile(file, file.title);
    this.openOwn(this.own.keep({ id: newId(), file: this.own.distinct(checked), key: null }));
  }

  /** As `create`, but a file that is in the library already, perhaps under a numbered title, is only opened. */
  add(file: TrackFile): void {
    const known = this.own.all.find(
      ({ file: own }) =>
        sameFile(own, file) || (isNumberedAfter(own.title, file.title) && sameFile(own, retitled(file, own.title))),
    );
    if (known) this.openOwn(known);
    else this.create(file);
  }

  duplicate(): void {
    if (this.current.file) this.create(this.copyOf(this.current.file));
  }

  /** A blank title changes nothing. */
  rename(title: string): void {
    const { file } = this.current;
    const trimmed = cut(title.trim(), MAX_TITLE);
    if (file && trimmed && trimmed !== file.title) this.keep(retitled(file, trimmed));
  }

  /** Deletes the open track, and opens a built-in one, so that a double click cannot delete a second. */
  delete(): void {
    if (!this.held) return;
    for (const listener of this.deleteListeners) listener(this.held);
    this.own.remove(this.held);
    this.retry();
    this.open(DEFAULT_TRACK);
  }

  /** Saves and opens a track that was deleted. Another tab may have saved one under its id since. */
  restore(id: string, file: TrackFile): void {
    this.openOwn(this.own.keep({ id: this.own.find(id) ? newId() : id, file: this.own.distinct(file), key: null }));
  }

  discard(entry: DamagedTrack): void {
    this.own.remove(entry);
    this.retry();
  }

  /** Returns whether there is a built-in or own track with this id. */
  open(id: string): boolean {
    const own = this.own.find(id);
    const isBuiltIn = TRACK_NAMES.some((name) => name === id);
    if (isBuiltIn) this.show(openBuiltIn(id));
    else if (own) this.openOwn(own);
    return isBuiltIn || own !== undefined;
  }

  /** Opens a track that is not the person's own. */
  show(track: OpenTrack): void {
    this.current = track;
    this.held = null;
    this.tell('opened');
  }

  /** Offers the storage once more what it has refused. */
  retry(): void {
    for (const track of this.own.unsaved) {
      const kept = this.own.keep(track);
      if (kept.id === this.held?.id) this.hold(kept);
    }
    this.tell();
  }

  /** Takes in what other tabs have stored. */
  sync(): void {
    this.own.read();
    this.retry();
    const { held } = this;
    if (!held || held.fault) return;
    const same = this.own.all.find(({ key }) => key === held.key);
    const newer = this.own.find(held.id);
    if (same && same.id !== held.id) {
      const split = this.own.split(same);
      this.hold(split);
      this.warn(`Another tab changed “${held.file.title}” too. This tab’s version is kept as “${split.file.title}”.`);
      this.tell();
    } else if (!same && newer) {
      this.hold(newer);
      this.tell('other-tab');
    }
  }

  /** `listener` runs when `current.file` is replaced by anything but `save` or a renaming. */
  onReplace(listener: (cause: Replacement) => void): void {
    this.replaceListeners.push(listener);
  }

  onDelete(listener: (track: OwnTrack) => void): void {
    this.deleteListeners.push(listener);
  }

  /** `listener` runs after any change to the library. */
  onChange(listener: () => void): void {
    this.changeListeners.push(listener);
  }

  private copyOf(file: TrackFile): TrackFile {
    return this.own.distinct(file, this.current.origin === 'built-in' ? `My ${file.title}` : file.title);
  }

  private keep(file: TrackFile): void {
    this.hold(this.own.keep({ id: this.held?.id ?? newId(), key: this.held?.key ?? null, file }));
    this.tell();
  }

  private openOwn(track: OwnTrack): void {
    this.hold(track);
    this.tell('opened');
  }

  private hold(track: OwnTrack): void {
    this.held = track;
    this.current = { id: track.id, origin: 'own', file: track.file };
  }

  private tell(cause?: Replacement): void {
    if (cause) for (const listener of this.replaceListeners) listener(cause);
    for (const listener of this.changeListeners) listener();
  }
}

/** Stored files in the browser's storage, which may be full or blocked, or hold something that cannot be read. */
import { readStoredFile } from '../../core/files/stored-file.js';
import type { StoredFormat } from '../../core/files/stored-file.js';
import { requestPersistence } from '../drafts/persistence.js';
import { messageOf } from './notices.js';

/** A function, because merely asking a browser for its storage can throw. */
export type Store<Part extends keyof Storage = 'getItem' | 'setItem'> = () => Pick<Storage, Part>;
export type StorageFault = 'full' | 'blocked';

export const browserStorage = (): Storage => localStorage;

export function faultOf(error: unknown): StorageFault {
  return error instanceof Error && error.name === 'QuotaExceededError' ? 'full' : 'blocked';
}

/** Tells of changes made by other tabs to keys that start with `prefix`. */
export function watchStorage(prefix: string, changed: () => void): void {
  window.addEventListener('storage', ({ key }) => (key === null || key.startsWith(prefix)) && changed());
  // A page that the Back button brings back has heard nothing while it was away.
  window.addEventListener('pageshow', ({ persisted }) => persisted && changed());
}

export interface KeptFileOptions<Content> {
  /** As in `skyroll.best-laps`. */
  readonly key: string;
  /** Plural, to open a message, as in `Best laps`. */
  readonly label: string;
  readonly format: StoredFormat<Content>;
  /** Is told once of each kind of trouble. */
  readonly warn: (text: string) => void;
  readonly storage?: Store;
}

/** One stored file under one key. Nothing here throws: what cannot be stored lasts until the page closes. */
export class KeptFile<Content extends object> {
  private unstored: Content | null = null;
  private readonly warned = new Set<string>();
  private readonly storage: Store;

  constructor(private readonly options: KeptFileOptions<Content>) {
    this.storage = options.storage ?? browserStorage;
  }

  /** What is stored now, by this tab or another, or `null` if there is nothing that can be read. */
  read(): Content | null {
    if (this.unstored) return this.unstored;
    try {
      return this.parse(this.storage().getItem(this.options.key));
    } catch {
      return null;
    }
  }

  /** Adds `format` and `version`. Returns whether it was stored; if not, what was there is untouched. */
  write(content: Content): boolean {
    const { key, label, format } = this.options;
    const text = JSON.stringify({ ...content, format: format.format, version: format.version });
    this.unstored = content;
    // What could not be read back, such as a file over its limit, must not take the place of what can.
    try {
      readStoredFile(text, label, format);
    } catch (error) {
      this.warnOnce(`${messageOf(error)}. The change lasts until the page closes.`);
      return false;
    }
    try {
      const before = this.storage().getItem(key);
      if (before !== null && !this.parse(before)) this.storage().setItem(`${key}.unreadable`, before);
      this.storage().setItem(key, text);
      this.unstored = null;
      requestPersistence();
    } catch (error) {
      this.warnOnce(
        `The browser’s storage is ${faultOf(error)}, so ${label.toLowerCase()} last until the page closes.`,
      );
    }
    return this.unstored === null;
  }

  /** Reads afresh before it writes, so that what another tab has stored meanwhile is built on. */
  update(change: (stored: Content | null) => Content): boolean {
    return this.write(change(this.read()));
  }

  /** `changed` runs when another tab writes the file. */
  watch(changed: () => void): void {
    watchStorage(this.options.key, changed);
  }

  private parse(text: string | null): Content | null {
    if (text === null) return null;
    try {
      return readStoredFile(text, this.options.label, this.options.format);
    } catch (error) {
      this.warnOnce(`${messageOf(error)}. They are kept aside, and start afresh.`);
      return null;
    }
  }

  private warnOnce(text: string): void {
    if (!this.warned.has(text)) this.options.warn(text);
    this.warned.add(text);
  }
}

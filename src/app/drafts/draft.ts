/**
 * One kind of work in progress, such as the crowd's map. Tabs share the store without a lock, so nothing is overwritten:
 * a save adds a revision and removes the one that it was made from. What two tabs make of one revision thus both remain.
 */
import * as v from 'valibot';
import { describeIssue } from '../../core/files/schema-issues.js';
import { messageOf } from '../shell/notices.js';
import { decodeDraft, encodeDraft } from './draft-codec.js';
import type { Part } from './draft-codec.js';
import type { DraftHeader, DraftStore } from './draft-store.js';
import { randomId } from './random-id.js';
import { nextTimestamp, observeTimestamp } from './timestamp.js';

/** How many earlier drafts of one kind are kept. */
export const MAX_EARLIER = 20;
/** In milliseconds: the least time between two saves. */
const SAVE_INTERVAL = 250;
/** Saving a draft that changes all the time takes at most this share of the page's time. */
const SAVE_SHARE = 0.01;

export interface DraftOptions<Work> {
  /** What it is stored under, as in `crowd`. It must never change. */
  readonly name: string;
  /** Checks what was stored, perhaps by an earlier release, or imported. */
  readonly schema: v.GenericSchema<unknown, Work>;
  /** The work as it is now: JSON data, with a `File` or `Blob` anywhere in it. `null` if there is nothing to lose. */
  capture(): Work | null;
  /** For the middle of a sentence, as in `your run on Loop`. */
  describe(work: Work): string;
  /** Puts discarded work back in the scene, or throws. Calls to `changed` and `discard` meanwhile are ignored. */
  restore(work: Work): void | Promise<void>;
  /** Restored work is stored by other means, so its draft is removed. `capture` then gives what it displaced. */
  readonly removeOnRestore?: boolean;
}

/** What a draft needs of the page. */
export interface DraftHost {
  readonly store: DraftStore;
  /** Lasts as long as the tab, and holds the id of the tab's own revision. */
  readonly session: () => Pick<Storage, 'getItem' | 'setItem'>;
  warn(text: string): void;
  /** Offers to bring it back. */
  discarded(revision: Revision): void;
}

export interface Revision {
  header: DraftHeader;
  /** Held until they are stored, and for as long as it is the present work, as another tab may replace that. */
  parts?: ReadonlyMap<string, Part | undefined>;
  unstored?: boolean;
}

function amend(revision: Revision, changes: Partial<DraftHeader>): void {
  revision.header = { ...revision.header, ...changes };
  revision.unstored = true;
}

export class Draft<Work> {
  /** What this tab was working on before it was reloaded or left; in a new tab, the latest work of any. */
  kept: Work | null = null;
  /** What was discarded, or left by other tabs, the latest first. */
  earlier: Revision[] = [];
  private current: Revision | null = null;
  private storedParts = new Set<string>();
  /** Ids of revisions to remove with the next write that succeeds. */
  private readonly superseded = new Set<string>();
  private dirty = false;
  private restoring = false;
  private warned = false;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private nextSave = 0;
  private writing = Promise.resolve();

  /** It saves from the start, but knows of no stored draft until `refresh`. */
  constructor(
    private readonly options: DraftOptions<Work>,
    private readonly host: DraftHost,
  ) {}

  static async open<Work>(options: DraftOptions<Work>, host: DraftHost): Promise<Draft<Work>> {
    const draft = new Draft(options, host);
    await draft.refresh();
    await draft.resume();
    return draft;
  }

  /** Whether the browser has refused to store some of the work. */
  get atRisk(): boolean {
    return this.warned && this.unstored.length > 0;
  }

  /** Call it after each edit. It is cheap enough for every step: `capture` runs later, and before the page is left. */
  changed(): void {
    if (this.restoring) return;
    this.dirty = true;
    this.timer ??= setTimeout(() => void this.flush(), Math.max(0, this.nextSave - performance.now()));
  }

  /** Call it just before the scene replaces the work, or if it has no use for `kept`. The page offers to undo it. */
  discard(): void {
    if (this.restoring) return;
    const captured = this.captureChanges();
    const revision = this.setAside();
    const written = revision ?? captured;
    if (written) this.write(written.header.label);
    if (revision) this.host.discarded(revision);
  }

  /** Saves now, if anything has changed. It never rejects. */
  flush(): Promise<void> {
    const start = performance.now();
    const revision = this.captureChanges();
    if (!revision) return this.writing;
    this.write(revision.header.label);
    this.nextSave = start + Math.max(SAVE_INTERVAL, (performance.now() - start) / SAVE_SHARE);
    return this.writing;
  }

  /** Swaps the present work for an earlier draft. Resolves to whether it did. */
  async bringBack(revision: Revision): Promise<boolean> {
    if (this.restoring) return false;
    try {
      const work = await this.read(revision);
      if (this.restoring || !this.earlier.includes(revision)) return false;
      void this.flush();
      this.restoring = true;
      await this.options.restore(work);
    } catch (error) {
      this.host.warn(`Could not bring back ${revision.header.label}: ${messageOf(error)}`);
      return false;
    } finally {
      this.restoring = false;
    }
    this.earlier = this.earlier.filter((other) => other !== revision);
    if (this.options.removeOnRestore) {
      this.superseded.add(revision.header.id);
      this.dirty = true;
      this.captureChanges();
      this.setAside();
    } else {
      this.setAside();
      amend(revision, { discarded: false, savedAt: nextTimestamp() });
      this.hold(revision);
    }
    this.write(revision.header.label);
    return true;
  }

  /** Takes in the drafts that other tabs or an import have stored. */
  async refresh(): Promise<void> {
    await this.writing;
    const { writing } = this;
    const listed = await this.host.store.list().catch(() => null);
    if (!listed) return;
    if (writing !== this.writing) return this.refresh();
    for (const { savedAt } of listed.headers) observeTimestamp(savedAt);
    const known = new Map(this.earlier.map((revision) => [revision.header.id, revision]));
    const stored = listed.headers
      .filter(({ name, id }) => name === this.options.name && id !== this.current?.header.id)
      .map((header) => known.get(header.id) ?? { header });
    const all = new Set([...this.earlier.filter(({ unstored }) => unstored), ...stored]);
    this.earlier = [...all].toSorted((a, b) => b.header.savedAt - a.header.savedAt);
    this.storedParts = listed.parts;
  }

  private get unstored(): Revision[] {
    return [...this.earlier, ...(this.current ? [this.current] : [])].filter(({ unstored }) => unstored);
  }

  private get sessionKey(): string {
    return `skyroll.draft.${this.options.name}`;
  }

  private async resume(): Promise<void> {
    let own: string | null = null;
    try {
      own = this.host.session().getItem(this.sessionKey);
    } catch {
      // The tab counts as a new one.
    }
    if (own === '') return;
    const revision =
      this.earlier.find(({ header }) => header.id === own) ?? this.earlier.find(({ header }) => !header.discarded);
    if (!revision) return;
    try {
      this.kept = await this.read(revision);
      this.earlier = this.earlier.filter((other) => other !== revision);
      this.hold(revision);
    } catch (error) {
      this.host.warn(`The draft of ${revision.header.label} cannot be read, and is kept aside: ${messageOf(error)}`);
      amend(revision, { discarded: true });
      this.hold(null);
      this.write(revision.header.label);
    }
  }

  private async read(revision: Revision): Promise<Work> {
    const ids = revision.header.parts;
    const contents = revision.parts ? [...revision.parts.values()] : await this.host.store.read(ids);
    revision.parts = new Map(ids.map((id, index) => [id, contents[index]]));
    const data = decodeDraft(revision.parts);
    const result = v.safeParse(this.options.schema, data, { abortEarly: true });
    if (!result.success) throw new Error(describeIssue(result.issues[0]));
    return result.output;
  }

  /** Returns the revision that is to be written, if any. */
  private captureChanges(): Revision | null {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.dirty) return null;
    this.dirty = false;
    try {
      const work = this.options.capture();
      return work === null ? this.setAside() : this.revise(work);
    } catch (error) {
      this.host.warn(`No draft could be kept: ${messageOf(error)}`);
      return null;
    }
  }

  private revise(work: Work): Revision {
    const parts = encodeDraft(work);
    const { name } = this.options;
    const label = this.options.describe(work);
    const header = {
      id: randomId(),
      name,
      label,
      savedAt: nextTimestamp(),
      discarded: false,
      parts: [...parts.keys()],
    };
    if (this.current) this.superseded.add(this.current.header.id);
    const revision = { header, parts, unstored: true };
    this.hold(revision);
    return revision;
  }

  private setAside(): Revision | null {
    const revision = this.current;
    if (!revision) return null;
    amend(revision, { discarded: true, savedAt: nextTimestamp() });
    this.earlier.unshift(revision);
    for (const { header } of this.earlier.splice(MAX_EARLIER)) this.superseded.add(header.id);
    this.hold(null);
    return revision;
  }

  private hold(revision: Revision | null): void {
    this.current = revision;
    try {
      this.host.session().setItem(this.sessionKey, revision?.header.id ?? '');
    } catch {
      // After a reload the tab counts as a new one.
    }
  }

  /** Starts at once, as the page may be closing. It holds all that is not known to be stored, so it needs no earlier write. */
  private write(label: string): void {
    const revisions = this.unstored;
    const put = revisions.map(({ header }) => header);
    const missing = (): [string, Part][] =>
      revisions
        .flatMap((revision) => [...(revision.parts ?? [])])
        .filter((entry): entry is [string, Part] => entry[1] !== undefined && !this.storedParts.has(entry[0]));
    const remove = [...this.superseded];
    const { store } = this.host;
    const written = store
      .write({ put, parts: new Map(missing()), remove })
      .then(async () => {
        for (const id of remove) this.superseded.delete(id);
        const { headers, parts } = await store.list();
        this.storedParts = parts;
        const listed = new Set(headers.flatMap((header) => header.parts));
        const freed = missing().filter(([id]) => listed.has(id));
        if (freed.length > 0) await store.write({ parts: new Map(freed) });
        for (const revision of revisions.filter(({ header }) => put.includes(header))) {
          revision.unstored = false;
          if (revision !== this.current) delete revision.parts;
        }
        this.warned = false;
      })
      .catch((error: unknown) => {
        if (!this.warned)
          this.host.warn(`The browser could not store ${label} (${messageOf(error)}). Save it to a file.`);
        this.warned = true;
      });
    this.writing = Promise.allSettled([this.writing, written]).then(() => {});
  }
}

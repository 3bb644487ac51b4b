/**
 * A browser aborts the IndexedDB transactions that are still queued when their page goes. `localStorage` writes at once,
 * so a page that is being left copies its unfinished writes there, and the next to list the drafts replays them.
 */
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import * as v from 'valibot';
import { bytesOf } from './blob-bytes.js';
import type { Part } from './draft-codec.js';
import { DRAFT_HEADER } from './draft-store.js';
import type { DraftChange, DraftStore } from './draft-store.js';
import { randomId } from './random-id.js';
import { nextTimestamp } from './timestamp.js';

/** Not `skyroll.`, whose entries go into a backup. */
const PREFIX = 'skyroll-journal-1/';

const BLOB = v.pipe(
  v.object({ base64: v.string() }),
  v.transform(({ base64 }) => new Blob([fromBase64(base64)])),
);
const ENTRY = v.object({
  put: v.array(DRAFT_HEADER),
  parts: v.array(v.tuple([v.string(), v.union([v.string(), BLOB])])),
  remove: v.array(v.string()),
});

type Journal = Pick<Storage, 'length' | 'key' | 'getItem' | 'setItem' | 'removeItem'>;

interface PendingWrite {
  readonly change: DraftChange;
  /** How much of it is in the journal. */
  copied: 'none' | 'some' | 'all';
}

export class JournaledStore implements DraftStore {
  /** By their keys in the journal, which sort by age. */
  private readonly pending = new Map<string, PendingWrite>();
  private leaving = false;
  private replaying = Promise.resolve();

  /** `journal` is a function, because merely asking a browser for its storage can throw. */
  constructor(
    private readonly store: DraftStore,
    private readonly journal: () => Journal,
  ) {}

  /** Until `stay`, every unfinished write is copied to the journal. Returns whether all of them are safe there. */
  leave(): boolean {
    this.leaving = true;
    for (const [key, write] of this.pending) if (write.copied !== 'all') this.copy(key, write);
    return [...this.pending.values()].every(({ copied }) => copied === 'all');
  }

  stay(): void {
    this.leaving = false;
  }

  /** Finishes the writes that other pages have left. It never rejects: what cannot be stored now stays in the journal. */
  recover(): Promise<void> {
    return (this.replaying = this.replaying.then(() => this.replay()).catch(() => {}));
  }

  async list(): ReturnType<DraftStore['list']> {
    await this.recover();
    return this.store.list();
  }

  read(parts: readonly string[]): Promise<(Part | undefined)[]> {
    return this.store.read(parts);
  }

  async write(change: DraftChange): Promise<void> {
    const key = `${PREFIX}${nextTimestamp()}-${randomId()}`;
    const write: PendingWrite = { change, copied: 'none' };
    this.pending.set(key, write);
    if (this.leaving) this.copy(key, write);
    try {
      await this.store.write(change);
      if (write.copied !== 'none') this.journal().removeItem(key);
    } finally {
      this.pending.delete(key);
    }
  }

  private copy(key: string, write: PendingWrite): void {
    const { put = [], parts = new Map<string, Part>(), remove = [] } = write.change;
    const atHand = [...parts].flatMap(([id, part]): [string, unknown][] => {
      if (typeof part === 'string') return [[id, part]];
      const bytes = bytesOf(part);
      return bytes ? [[id, { base64: toBase64(bytes) }]] : [];
    });
    try {
      this.journal().setItem(key, JSON.stringify({ put, parts: atHand, remove }));
      write.copied = atHand.length === parts.size ? 'all' : 'some';
    } catch {
      // It is full or blocked, which `leave` reports.
    }
  }

  private async replay(): Promise<void> {
    const journal = this.journal();
    const keys = Array.from({ length: journal.length }, (_, index) => journal.key(index) ?? '');
    for (const key of keys.filter((other) => other.startsWith(PREFIX) && !this.pending.has(other)).toSorted()) {
      const entry = parseEntry(journal.getItem(key));
      if (entry) {
        const [parts, stored] = [new Map<string, Part>(entry.parts), (await this.store.list()).parts];
        // A draft whose file was never stored must not take the place of a whole one.
        const isWhole = entry.put.every((header) => header.parts.every((id) => parts.has(id) || stored.has(id)));
        if (isWhole) await this.store.write({ ...entry, parts });
      }
      journal.removeItem(key);
    }
  }
}

function parseEntry(text: string | null): v.InferOutput<typeof ENTRY> | null {
  try {
    return v.parse(ENTRY, JSON.parse(text ?? ''));
  } catch {
    return null;
  }
}

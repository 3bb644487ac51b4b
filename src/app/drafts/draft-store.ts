/** Drafts in IndexedDB: a small header under `draft/ID`, and what it lists under `part/ID`. */
import { createStore, getMany, promisifyRequest } from 'idb-keyval';
import * as v from 'valibot';
import type { Part } from './draft-codec.js';
import { requestPersistence } from './persistence.js';

const ID = v.pipe(v.string(), v.regex(/^[0-9a-f]{12}$/, 'must be twelve hexadecimal digits'));

export const DRAFT_HEADER = v.object({
  id: ID,
  /** The kind of work, as in `crowd`. */
  name: v.string(),
  label: v.string(),
  /** In milliseconds since 1970. */
  savedAt: v.pipe(v.number(), v.finite()),
  discarded: v.boolean(),
  /** The ids of its text and of its blobs. */
  parts: v.pipe(v.array(ID), v.minLength(1)),
});

export type DraftHeader = Readonly<v.InferOutput<typeof DRAFT_HEADER>>;

export interface DraftChange {
  readonly put?: readonly DraftHeader[];
  readonly parts?: ReadonlyMap<string, Part>;
  /** The ids of headers. */
  readonly remove?: readonly string[];
}

export interface DraftStore {
  /** Also frees the parts that no header lists. `parts` are the ids of the rest. */
  list(): Promise<{ headers: DraftHeader[]; parts: Set<string> }>;
  read(parts: readonly string[]): Promise<(Part | undefined)[]>;
  /** All or nothing. */
  write(change: DraftChange): Promise<void>;
}

const [HEADER, PART] = ['draft/', 'part/'];
const startingWith = (prefix: string): IDBKeyRange => IDBKeyRange.bound(prefix, `${prefix}\uFFFF`);

export function browserDraftStore(): DraftStore {
  const use = createStore('skyroll-drafts', 'version-1');
  return {
    list: async () =>
      use('readwrite', async (store) => {
        const [headers, keys] = await Promise.all([
          promisifyRequest<DraftHeader[]>(store.getAll(startingWith(HEADER))),
          promisifyRequest(store.getAllKeys(startingWith(PART))),
        ]);
        const listed = new Set(headers.flatMap(({ parts }) => parts));
        const ids = (keys as string[]).map((key) => key.slice(PART.length));
        for (const id of ids) if (!listed.has(id)) store.delete(PART + id);
        return { headers, parts: new Set(ids.filter((id) => listed.has(id))) };
      }),
    read: async (parts) =>
      getMany<Part | undefined>(
        parts.map((id) => PART + id),
        use,
      ),
    write: async ({ put = [], parts = new Map<string, Part>(), remove = [] }) =>
      use('readwrite', (store) => {
        for (const id of remove) store.delete(HEADER + id);
        for (const header of put) store.put(header, HEADER + header.id);
        for (const [id, part] of parts) store.put(part, PART + id);
        // A transaction that is left to commit by itself is aborted if the page is closing.
        store.transaction.commit();
        if (parts.size > 0) requestPersistence();
        return promisifyRequest(store.transaction);
      }),
  };
}

import type { Part } from './draft-codec.js';
import type { DraftChange, DraftHeader, DraftStore } from './draft-store.js';

/** A stand-in for IndexedDB. */
export class MemoryDraftStore implements DraftStore {
  readonly headers = new Map<string, DraftHeader>();
  readonly parts = new Map<string, Part>();
  blobsWritten = 0;
  full = false;

  async list(): Promise<{ headers: DraftHeader[]; parts: Set<string> }> {
    const headers = [...this.headers.values()];
    for (const id of this.parts.keys()) if (!headers.some(({ parts }) => parts.includes(id))) this.parts.delete(id);
    return { headers, parts: new Set(this.parts.keys()) };
  }

  async read(parts: readonly string[]): Promise<(Part | undefined)[]> {
    return parts.map((id) => this.parts.get(id));
  }

  async write({ put = [], parts = new Map<string, Part>(), remove = [] }: DraftChange): Promise<void> {
    if (this.full) throw new DOMException('The storage is full', 'QuotaExceededError');
    for (const id of remove) this.headers.delete(id);
    for (const header of put) this.headers.set(header.id, header);
    for (const [id, part] of parts) this.parts.set(id, part);
    this.blobsWritten += [...parts.values()].filter((part) => part instanceof Blob).length;
  }
}

/** A draft is stored as parts: its JSON text, and each of its blobs, so that an edit does not copy a large file again. */
import { copyOf } from './file-copies.js';
import { randomId } from './random-id.js';

export type Part = string | Blob;

interface BlobReference {
  readonly $blob: string;
  readonly type: string;
  /** Of a `File`. */
  readonly name?: string;
  readonly lastModified?: number;
}

const blobIds = new WeakMap<Blob, string>();

function isReference(value: unknown): value is BlobReference {
  return typeof value === 'object' && value !== null && '$blob' in value;
}

/** The parts by their ids, the text first. A blob keeps its id for as long as it exists. */
export function encodeDraft(value: unknown): Map<string, Part> {
  const blobs = new Map<string, Blob>();
  const text = JSON.stringify(value, (_, given: unknown) => {
    if (!(given instanceof Blob)) return given;
    const item = copyOf(given);
    const id = blobIds.get(item) ?? randomId();
    blobIds.set(item, id);
    blobs.set(id, item);
    const file = item instanceof File && { name: item.name, lastModified: item.lastModified };
    return { $blob: id, type: item.type, ...file } satisfies BlobReference;
  });
  return new Map<string, Part>([[randomId(), text], ...blobs]);
}

export function decodeDraft(parts: ReadonlyMap<string, Part | undefined>): unknown {
  const [text] = parts.values();
  if (typeof text !== 'string') throw new Error('its text is missing');
  return JSON.parse(text, (_, item: unknown) => {
    if (!isReference(item)) return item;
    const { $blob: id, type, name, lastModified } = item;
    const content = parts.get(id);
    if (content === undefined) throw new Error(`${name ?? 'a part of it'} is missing`);
    const blob = name === undefined ? new Blob([content], { type }) : new File([content], name, { type, lastModified });
    blobIds.set(blob, id);
    return blob;
  });
}

/**
 * A `File` is only a reference to the disk, and a browser may store it as one. It is unreadable once the person has moved
 * it or saved over it, so what is kept is a copy made when it was opened.
 */
import { withBytes } from './blob-bytes.js';

/** No scene takes a larger file. */
const MAX_BYTES = 200_000_000;

const copies = new WeakMap<Blob, File>();

/** If the file cannot be read, the scene that takes it says so. */
export function startCopying(file: File): void {
  if (file.size > MAX_BYTES) return;
  const { name, type, lastModified } = file;
  file.arrayBuffer().then(
    (content) => copies.set(file, withBytes(new File([content], name, { type, lastModified }), content)),
    () => {},
  );
}

/** The blob itself if it has no copy, or none yet. */
export function copyOf<Kind extends Blob>(blob: Kind): Kind | File {
  return copies.get(blob) ?? blob;
}

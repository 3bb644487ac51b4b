/** A blob can only be read by waiting, which a page that is being left cannot do. So small ones keep their bytes at hand. */

/** More would not fit in `localStorage`, which holds five million characters. */
const MAX_BYTES = 3_000_000;

const known = new WeakMap<Blob, Uint8Array>();

/** Notes what `blob` holds, and returns it. `content` must not change afterwards. */
export function withBytes<Kind extends Blob>(blob: Kind, content: string | ArrayBuffer): Kind {
  if (blob.size <= MAX_BYTES)
    known.set(blob, typeof content === 'string' ? new TextEncoder().encode(content) : new Uint8Array(content));
  return blob;
}

export function bytesOf(blob: Blob): Uint8Array | undefined {
  return known.get(blob);
}

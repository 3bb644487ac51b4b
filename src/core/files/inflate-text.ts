/** Deflated bytes in base64 or base64url, read in bounded memory: a few kilobytes can claim to hold gigabytes. */
import { fromBase64any } from '@exodus/bytes/base64.js';
import { Inflate } from 'fflate';

/** In bytes. Deflate expands a byte at most 1,032 times, so a piece of this size overshoots a limit by 4 MB at most. */
const PIECE = 4096;

/** Null if `text` is not deflated bytes in base64, or holds more than `maxBytes`. */
export function inflateText(text: string, maxBytes: number): Uint8Array | null {
  const bytes = new Uint8Array(maxBytes);
  let end = 0;
  const stream = new Inflate((piece) => {
    // This throws for a piece that does not fit.
    bytes.set(piece, end);
    end += piece.length;
  });
  try {
    const packed = fromBase64any(text);
    for (let i = 0; i < packed.length; i += PIECE)
      stream.push(packed.subarray(i, i + PIECE), i + PIECE >= packed.length);
  } catch {
    return null;
  }
  return bytes.subarray(0, end);
}

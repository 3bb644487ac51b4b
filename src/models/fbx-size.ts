/** Sizes up a binary FBX file from its records' headers, since the parser inflates whatever its arrays claim. */
import { checkCount, MAX_FBX_NESTING, MAX_INFLATED_BYTES } from './limits.js';

const [ENDIAN_FLAG, VERSION, FIRST_RECORD] = [22, 23, 27];
/** From this version on, the three numbers that open a record have 64 bits. */
const WIDE_VERSION = 7500;
/** In bytes, by a property's type code: of a single value, and of one element of an array. */
const VALUE_SIZES: Readonly<Record<string, number>> = { C: 1, Z: 1, Y: 2, I: 4, F: 4, D: 8, L: 8 };
const ELEMENT_SIZES: Readonly<Record<string, number>> = { b: 1, c: 1, i: 4, f: 4, l: 8, d: 8 };
/** An array opens with its length, its encoding and its stored size. */
const ARRAY_HEADER = 12;

/** Damage is passed over: the parser meets it next, and names it. */
export function checkBinaryFbxSize(bytes: Uint8Array): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const little = bytes[ENDIAN_FLAG] === 0;
  const word = (at: number): number => (at + 4 <= bytes.length ? view.getUint32(at, little) : 0);
  const width = word(VERSION) >= WIDE_VERSION ? 8 : 4;
  // No file within the limit needs the high half of a wide number.
  const field = (record: number, index: number): number => word(record + index * width + (little ? 0 : width - 4));
  let inflated = 0;

  function skipProperty(start: number): number {
    const [type, at] = [String.fromCharCode(bytes[start]), start + 1];
    if (type in VALUE_SIZES) return at + VALUE_SIZES[type];
    if (type === 'S' || type === 'R') return at + 4 + word(at);
    if (!(type in ELEMENT_SIZES)) return Infinity;
    checkCount((inflated += word(at) * ELEMENT_SIZES[type]), MAX_INFLATED_BYTES, 'bytes once unpacked');
    return at + ARRAY_HEADER + word(at + 8);
  }

  function walk(first: number, limit: number, depth: number): void {
    for (let at = first, end = field(at, 0); end > at && end <= limit; at = end, end = field(at, 0)) {
      checkCount(depth, MAX_FBX_NESTING, 'blocks within blocks');
      const name = at + 3 * width;
      let next = name + 1 + bytes[name];
      for (let left = field(at, 1); left > 0 && next < end; left--) next = skipProperty(next);
      if (next < end) walk(next, end, depth + 1);
    }
  }
  walk(FIRST_RECORD, bytes.length, 1);
}

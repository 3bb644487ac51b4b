/**
 * Tables as text. Each column in turn is differenced 0, 1 or 2 times, whichever leaves the smallest numbers, and written
 * as that count and then zigzag varints. A checksum follows. The bytes are deflated and put in base64.
 */
import { deflateSync, Inflate } from 'fflate';
import { InputError } from '../../physics/input-error.js';
import { Rows } from './rows.js';

const MAX_ORDER = 2;
/** Seven bits go in each byte. */
const MAX_VARINT_BYTES = 5;
/** Deflate expands a byte at most 1,032 times, so a piece of this size overshoots a limit by 17 MB at most. */
const INFLATE_PIECE = 16_384;
/** Characters that `String.fromCharCode` is given at once, well short of any engine's limit on arguments. */
const TEXT_PIECE = 8192;

function maxPackedBytes(width: number, length: number): number {
  return MAX_VARINT_BYTES * (width * (length + 1) + 1);
}

/** FNV-1a. Deflate alone does not notice a changed character. */
function checksum(bytes: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (const byte of bytes) hash = Math.imul(hash ^ byte, 0x01000193);
  return hash | 0;
}

/** Differences wrap round at 32 bits, and so do the sums that undo them. */
function smallestDifferences(column: Int32Array): { order: number; values: Int32Array } {
  let best = { order: 0, values: column, bits: Infinity };
  let values = column;
  for (let order = 0; order <= MAX_ORDER; order++) {
    const before = values;
    if (order > 0) values = before.map((value, i) => (i > 0 ? value - before[i - 1] : value));
    const bits = values.reduce((sum, value) => sum + 32 - Math.clz32(Math.abs(value)), 0);
    if (bits < best.bits) best = { order, values, bits };
  }
  return best;
}

export function packRows(rows: Rows): string {
  const bytes = new Uint8Array(maxPackedBytes(rows.width, rows.length));
  let end = 0;
  const write = (value: number): void => {
    let rest = ((value << 1) ^ (value >> 31)) >>> 0;
    for (; rest > 0x7f; rest >>>= 7) bytes[end++] = rest | 0x80;
    bytes[end++] = rest;
  };
  for (let column = 0; column < rows.width; column++) {
    const { order, values } = smallestDifferences(new Int32Array(rows.length).map((_, i) => rows.at(i, column)));
    write(order);
    for (const value of values) write(value);
  }
  write(checksum(bytes.subarray(0, end)));
  return toBase64(deflateSync(bytes.subarray(0, end)));
}

/** Takes no more memory than a table of this size needs, whatever `text` would inflate to. */
export function unpackRows(field: string, text: string, width: number, length: number): Rows {
  const damaged = (): never => {
    throw new InputError(`${field} is damaged, or does not hold the ${length} rows that it should`);
  };
  const bytes = inflate(text, maxPackedBytes(width, length)) ?? damaged();
  let end = 0;
  const read = (): number => {
    let zigzag = 0;
    for (let shift = 0; shift < 7 * MAX_VARINT_BYTES && end < bytes.length; shift += 7) {
      zigzag |= (bytes[end] & 0x7f) << shift;
      if (bytes[end++] <= 0x7f) return (zigzag >>> 1) ^ -(zigzag & 1);
    }
    return damaged();
  };
  const data = new Int32Array(width * length);
  for (let column = 0; column < width; column++) {
    const order = read();
    if (order < 0 || order > MAX_ORDER) damaged();
    for (let i = column; i < data.length; i += width) data[i] = read();
    for (let pass = 0; pass < order; pass++) {
      for (let i = column + width; i < data.length; i += width) data[i] += data[i - width];
    }
  }
  const expected = checksum(bytes.subarray(0, end));
  return read() === expected && end === bytes.length ? new Rows(width, data) : damaged();
}

function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let i = 0; i < bytes.length; i += TEXT_PIECE)
    binary += String.fromCharCode(...bytes.subarray(i, i + TEXT_PIECE));
  return btoa(binary);
}

/** Null if `text` is not deflated bytes in base64, or holds more than `maxBytes`. */
function inflate(text: string, maxBytes: number): Uint8Array | null {
  const bytes = new Uint8Array(maxBytes);
  let end = 0;
  const stream = new Inflate((piece) => {
    // This throws for a piece that does not fit.
    bytes.set(piece, end);
    end += piece.length;
  });
  try {
    const binary = atob(text);
    for (let i = 0; i < binary.length; i += INFLATE_PIECE) {
      const piece = Uint8Array.from(binary.slice(i, i + INFLATE_PIECE), (character) => character.charCodeAt(0));
      stream.push(piece, i + INFLATE_PIECE >= binary.length);
    }
  } catch {
    return null;
  }
  return bytes.subarray(0, end);
}

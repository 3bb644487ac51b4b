/**
 * Tables as text. Each column in turn is differenced 0, 1 or 2 times, whichever leaves the smallest numbers, and written
 * as that count and then zigzag varints. A checksum follows. The bytes are deflated and put in base64.
 */
import { toBase64 } from '@exodus/bytes/base64.js';
import { deflateSync } from 'fflate';
import { inflateText } from '../../core/files/inflate-text.js';
import { InputError } from '../../core/input-error.js';
import { Rows } from './rows.js';

const MAX_ORDER = 2;
/** Seven bits go in each byte. */
const MAX_VARINT_BYTES = 5;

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
  const bytes = inflateText(text, maxPackedBytes(width, length)) ?? damaged();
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

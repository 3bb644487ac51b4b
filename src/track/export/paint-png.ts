/** Writes a small computed picture as a PNG, with no canvas, so that it works in Node as in the page. */
import { strToU8, zlibSync } from 'fflate';
import { crc32 } from './checksum.js';

/** Red, green and blue bytes, in sRGB. */
export type Pixel = readonly [red: number, green: number, blue: number];

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
/** Eight bits a channel, true colour, and the standard compression, filtering and row order. */
const ENCODING = [8, 2, 0, 0, 0];
const UNFILTERED_ROW = 0;

function bigEndian(word: number): number[] {
  return [24, 16, 8, 0].map((shift) => (word >>> shift) & 255);
}

function chunk(type: string, data: Iterable<number>): number[] {
  const body = Uint8Array.from([...strToU8(type), ...data]);
  return [...bigEndian(body.length - type.length), ...body, ...bigEndian(crc32(body))];
}

/** `paint` is given the middle of each pixel of a square, from 0 to 1 rightward and downward. */
export function paintPng(size: number, paint: (u: number, v: number) => Pixel): Uint8Array {
  const middles = Array.from({ length: size }, (_, i) => (i + 0.5) / size);
  const rows = middles.flatMap((v) => [UNFILTERED_ROW, ...middles.flatMap((u) => paint(u, v))]);
  return Uint8Array.from([
    ...SIGNATURE,
    ...chunk('IHDR', [...bigEndian(size), ...bigEndian(size), ...ENCODING]),
    ...chunk('IDAT', zlibSync(Uint8Array.from(rows))),
    ...chunk('IEND', []),
  ]);
}

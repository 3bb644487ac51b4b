import { gzipSync } from 'fflate';

/** CRC-32. fflate does not export its own, but writes it eight bytes before the end of a gzip file. */
export function crc32(bytes: Uint8Array): number {
  const packed = gzipSync(bytes, { level: 0 });
  return new DataView(packed.buffer, packed.byteOffset).getUint32(packed.length - 8, true);
}

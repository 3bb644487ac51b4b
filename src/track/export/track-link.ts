/**
 * A track as text for an address: `1.SIZE.DATA.CHECK`. After the version come the size of the track's JSON in bytes,
 * that JSON deflated and in URL-safe base 64, and its CRC-32 in hexadecimal. The check is last, so a cut shows.
 */
import { deflateSync, Inflate } from 'fflate';
import { checkFileSize } from '../../files/stored-file.js';
import { InputError } from '../../physics/input-error.js';
import { MAX_TRACK_BYTES, readTrackFile } from '../track-file.js';
import type { TrackFile } from '../track-file.js';
import { crc32 } from './checksum.js';

const VERSION = 1;
/** In characters. Well within what browsers take in an address. */
export const MAX_LINK_LENGTH = 64_000;
/** In bytes. Deflate packs at most about 1,000 to 1, so a link that understates its size is stopped within a megabyte. */
const INFLATE_STEP = 1024;
const LABEL = 'The track in the link';
const LIMIT = `the limit of ${MAX_LINK_LENGTH.toLocaleString('en-US')} characters`;

export function packTrack(file: TrackFile): string {
  const json = new TextEncoder().encode(JSON.stringify(file));
  const binary = Array.from(deflateSync(json, { level: 9 }), (byte) => String.fromCharCode(byte)).join('');
  const data = btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  const packed = [VERSION, json.length, data, crc32(json).toString(16).padStart(8, '0')].join('.');
  if (packed.length > MAX_LINK_LENGTH) throw new InputError(`the link would be over ${LIMIT}; export a file instead`);
  return packed;
}

/** A refusal is an `InputError` that names the cause. What follows the check, such as a full stop, is ignored. */
export function unpackTrack(link: string): TrackFile {
  if (link.length > MAX_LINK_LENGTH) refuse(`the link is over ${LIMIT}`);
  // A mail program may have wrapped the line.
  const packed = link.replaceAll(/\s|%0[ad9]|%20/gi, '');
  const version = Number(/^(\d{1,4})\./.exec(packed)?.[1]);
  if (version > VERSION) refuse(`version ${version} needs a newer Skyroll; this one reads up to version ${VERSION}`);
  const parts = /^1\.(\d+)\.([\w-]+)\.([\da-f]{8})/i.exec(packed);
  if (!parts) refuse('the link is cut off or changed; ask for the whole link, or for the track’s file');
  const size = Number(parts[1]);
  checkFileSize(size, LABEL, MAX_TRACK_BYTES);
  const json = inflate(parts[2], size);
  if (!json || crc32(json) !== Number.parseInt(parts[3], 16)) refuse('the link is damaged; ask for it again');
  return readTrackFile(new TextDecoder().decode(json), LABEL);
}

/** Null unless `data` inflates to `size` bytes. */
function inflate(data: string, size: number): Uint8Array | null {
  const json = new Uint8Array(size);
  let filled = 0;
  const inflater = new Inflate((chunk) => {
    // This throws once there is more than was declared.
    json.set(chunk, filled);
    filled += chunk.length;
  });
  try {
    const bytes = Uint8Array.from(atob(data.replaceAll('-', '+').replaceAll('_', '/')), (each) => each.charCodeAt(0));
    for (let at = 0; at < bytes.length; at += INFLATE_STEP) {
      inflater.push(bytes.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= bytes.length);
    }
  } catch {
    return null;
  }
  return filled === size ? json : null;
}

function refuse(cause: string): never {
  throw new InputError(`${LABEL}: ${cause}`);
}

/**
 * A track as text for an address: `1.SIZE.DATA.CHECK`. After the version come the size of the track's JSON in bytes,
 * that JSON deflated and in URL-safe base 64, and its CRC-32 in hexadecimal. The check is last, so a cut shows.
 */
import { toBase64url } from '@exodus/bytes/base64.js';
import { deflateSync } from 'fflate';
import { inflateText } from '../../core/files/inflate-text.js';
import { checkFileSize } from '../../core/files/stored-file.js';
import { InputError } from '../../core/input-error.js';
import { MAX_TRACK_BYTES, readTrackFile } from '../track-file.js';
import type { TrackFile } from '../track-file.js';
import { crc32 } from './checksum.js';

const VERSION = 1;
/** In characters. Well within what browsers take in an address. */
export const MAX_LINK_LENGTH = 64_000;
const LABEL = 'The track in the link';
const LIMIT = `the limit of ${MAX_LINK_LENGTH.toLocaleString('en-US')} characters`;

export function packTrack(file: TrackFile): string {
  const json = new TextEncoder().encode(JSON.stringify(file));
  const data = toBase64url(deflateSync(json, { level: 9 }));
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
  const json = inflateText(parts[2], size);
  if (json?.length !== size || crc32(json) !== Number.parseInt(parts[3], 16))
    refuse('the link is damaged; ask for it again');
  return readTrackFile(new TextDecoder().decode(json), LABEL);
}

function refuse(cause: string): never {
  throw new InputError(`${LABEL}: ${cause}`);
}

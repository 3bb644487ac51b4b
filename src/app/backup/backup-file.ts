/** All that a person has made, in one zip file: `skyroll.json`, and the drafts' texts and files under `parts/`. */
import { strToU8, unzipSync, zipSync } from 'fflate';
import type { Zippable } from 'fflate';
import * as v from 'valibot';
import { decodeUnicode } from '../../core/files/encoding.js';
import { checkFileSize, readStoredFile } from '../../core/files/stored-file.js';
import { InputError } from '../../core/input-error.js';
import type { Part } from '../drafts/draft-codec.js';
import { DRAFT_HEADER } from '../drafts/draft-store.js';
import type { DraftHeader } from '../drafts/draft-store.js';

/** Packed or unpacked. */
export const MAX_BACKUP_BYTES = 2_000_000_000;
export const STORAGE_PREFIX = 'skyroll.';
const MANIFEST = 'skyroll.json';

const SCHEMA = v.object({
  storage: v.record(v.pipe(v.string(), v.startsWith(STORAGE_PREFIX)), v.string()),
  drafts: v.array(DRAFT_HEADER),
});
const FORMAT = { format: 'skyroll-backup', version: 1, maxBytes: 50_000_000, schema: SCHEMA };

export interface Backup {
  /** The entries of `localStorage`. */
  readonly storage: Readonly<Record<string, string>>;
  readonly drafts: readonly DraftHeader[];
  readonly parts: ReadonlyMap<string, Part>;
}

export function readManifest(text: string, fileName: string): Omit<Backup, 'parts'> {
  return readStoredFile(text, fileName, FORMAT);
}

export async function writeBackup({ storage, drafts, parts }: Backup): Promise<Uint8Array<ArrayBuffer>> {
  const { format, version } = FORMAT;
  const files: Zippable = { [MANIFEST]: strToU8(JSON.stringify({ format, version, storage, drafts })) };
  const size = [...parts.values()].reduce((sum, part) => sum + new Blob([part]).size, 0);
  checkFileSize(size, 'The backup', MAX_BACKUP_BYTES);
  for (const [id, part] of parts) {
    // Songs and models are large, and mostly compressed already.
    files[`parts/${id}`] =
      typeof part === 'string' ? strToU8(part) : [new Uint8Array(await part.arrayBuffer()), { level: 0 }];
  }
  return zipSync(files);
}

/** The files by name, without their folders: an archive that was unpacked and packed again has gained one. */
function unpack(bytes: Uint8Array, fileName: string): Map<string, Uint8Array<ArrayBuffer>> {
  let size = 0;
  try {
    const files = unzipSync(bytes, {
      filter({ originalSize }) {
        checkFileSize((size += originalSize), fileName, MAX_BACKUP_BYTES);
        return true;
      },
    });
    return new Map(Object.entries(files).map(([path, content]) => [path.replace(/^.*[/\\]/, ''), content]));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${fileName}: this is not a zip file from Export everything, or it is cut off`, {
      cause: error,
    });
  }
}

/** A refusal is an `InputError` that names the file and the cause. */
export function readBackup(bytes: Uint8Array, fileName: string): Backup {
  const files = unpack(bytes, fileName);
  const require = (name: string): Uint8Array<ArrayBuffer> => {
    const content = files.get(name);
    if (!content) throw new InputError(`${fileName}: it is no whole backup of Skyroll, as ${name} is missing`);
    return content;
  };
  const { storage, drafts } = readManifest(decodeUnicode(require(MANIFEST)), fileName);
  const parts = drafts.flatMap(({ parts: [text, ...blobs] }): [string, Part][] => [
    [text, decodeUnicode(require(text))],
    ...blobs.map((id): [string, Part] => [id, new Blob([require(id)])]),
  ]);
  return { storage, drafts, parts: new Map(parts) };
}

/** A slip in `--out` must not cost a person a file, so the command replaces only a file of the kind that it writes. */
import { readFile, stat } from 'node:fs/promises';
import { decodeUnicode } from '../core/files/encoding.js';
import { InputError } from '../core/input-error.js';

/** The command writes nothing larger. */
const MAX_OWN_BYTES = 500_000_000;
/** In a GLB: where the length of its JSON is, and where that JSON starts. */
const GLB_JSON = { lengthAt: 12, start: 20 } as const;

interface Labels {
  readonly format?: string;
  readonly asset?: { readonly generator?: string };
}

/** The `format` of one of Skyroll's JSON files, `Skyroll GLB` for a model that it exported, and else `null`. */
export function kindOf(bytes: Buffer): string | null {
  try {
    if (bytes.toString('latin1', 0, 4) === 'glTF') {
      const end = GLB_JSON.start + bytes.readUInt32LE(GLB_JSON.lengthAt);
      const { asset } = JSON.parse(bytes.toString('utf8', GLB_JSON.start, end)) as Labels;
      return asset?.generator?.startsWith('Skyroll') ? 'Skyroll GLB' : null;
    }
    const format = (JSON.parse(decodeUnicode(bytes)) as Labels).format?.trim().toLowerCase() ?? '';
    return /^skyroll-[a-z-]{1,40}$/.test(format) ? format : null;
  } catch {
    return null;
  }
}

/** `writeOutputFile` asks this itself. A command whose work is long asks before it, too. An empty file holds nothing to lose. */
export async function checkOutputKind(path: string, kind: string | null): Promise<void> {
  const size = (await stat(path).catch(() => null))?.size ?? 0;
  if (size === 0) return;
  const found = size > MAX_OWN_BYTES ? null : await readFile(path).then(kindOf, () => null);
  if (found !== null && found === kind) return;
  const [there, wanted] = [found ? `a ${found} file` : 'another kind of file', kind ? `a ${kind} file` : 'the output'];
  throw new InputError(
    `${path}: this is ${there}, which ${wanted} does not replace; choose another name, or delete it`,
  );
}

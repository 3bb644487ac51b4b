/** The library's door to the workshop. All that it needs is loaded on the first call. */
import { checkKeys, refuse } from '../core/checks.js';
import type { ColliderOptions } from './colliders.js';
import type { ColliderReport } from './export/collider-json.js';
import type { ReadModelOptions } from '../models/read-model.js';

export type ImportOptions = Pick<ColliderOptions, 'scale' | 'fit' | 'strict' | 'fallback'> & ReadModelOptions;

/** The colliders of an FBX, glTF, GLB or OBJ file. `fileName` gives the format, and opens the message of a refusal. */
export async function importColliders(
  bytes: Uint8Array | ArrayBuffer,
  fileName: string,
  options: ImportOptions = {},
): Promise<ColliderReport> {
  if (!(bytes instanceof Uint8Array || bytes instanceof ArrayBuffer)) {
    refuse('bytes', 'a Uint8Array or an ArrayBuffer', bytes);
  }
  if (typeof fileName !== 'string') refuse('fileName', 'text, such as "crate.glb"', fileName);
  checkKeys('options', options, ['scale', 'fit', 'strict', 'fallback', 'sideFile']);
  const { sideFile } = options;
  if (sideFile !== undefined && typeof sideFile !== 'function') refuse('sideFile', 'a function', sideFile);
  const [{ readColliders }, { reportColliders }] = await Promise.all([
    import('./read-colliders.js'),
    import('./export/collider-json.js'),
  ]);
  return reportColliders(await readColliders(bytes, fileName, options));
}

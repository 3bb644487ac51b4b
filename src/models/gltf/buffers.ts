/** Finds the bytes of a glTF's buffers. Nothing is fetched. */
import { BufferUtils } from '@gltf-transform/core';
import { InputError } from '../../core/input-error.js';
import { checkCount, MAX_MODEL_BYTES } from '../limits.js';
import { entry } from './schema-parts.js';
import type { Gltf } from './schema.js';

export type SideFile = (path: string) => Uint8Array | undefined | Promise<Uint8Array | undefined>;

export interface GltfSource {
  readonly gltf: Gltf;
  /** The size of the model's own file. */
  readonly byteLength: number;
  /** A GLB's binary chunk. */
  readonly binary?: Uint8Array;
  readonly sideFile?: SideFile;
}

/** Each of the buffers with these indices, at no less than the length that the file states. */
export async function loadBuffers(source: GltfSource, indices: Iterable<number>): Promise<Map<number, Uint8Array>> {
  const { gltf, binary, sideFile } = source;
  const loaded = new Map<number, Uint8Array>();
  let total = source.byteLength;
  for (const index of indices) {
    const { uri, byteLength } = entry(gltf.buffers, index, 'buffer');
    let label = `buffer ${index}`;
    let bytes = binary;
    if (uri !== undefined && /^data:[^,]*,/i.test(uri)) bytes = BufferUtils.createBufferFromDataURI(uri);
    else if (uri !== undefined) {
      const path = sidePath(uri);
      label = `the side file "${path}"`;
      checkCount(total + byteLength, MAX_MODEL_BYTES, 'bytes, with its side files');
      try {
        bytes = await sideFile?.(path);
      } catch (error) {
        throw new InputError(`${label} cannot be read (${(error as Error).message})`, { cause: error });
      }
      checkCount((total += bytes?.length ?? 0), MAX_MODEL_BYTES, 'bytes, with its side files');
    }
    if (!bytes) throw new InputError(`${label} is missing`);
    if (bytes.length < byteLength) {
      throw new InputError(`${label} is cut short: it has ${bytes.length} of its ${byteLength} bytes`);
    }
    loaded.set(index, bytes);
  }
  return loaded;
}

function sidePath(uri: string): string {
  let path = uri;
  try {
    path = decodeURIComponent(uri);
  } catch {
    // Some exporters do not escape names, as in "100%.bin".
  }
  path = path.replaceAll('\\', '/').replace(/^(\.\/+)+/, '');
  if (/^(\/|[a-z][a-z\d+.-]*:)/i.test(path)) {
    throw new InputError(`the side file "${uri}" is not a relative path, and nothing is fetched: export as GLB`);
  }
  return path;
}

import { InputError } from '../core/input-error.js';

/** In bytes, for a model and its side files together. A parsed file takes several times its size in memory. */
export const MAX_MODEL_BYTES = 128 * 1024 * 1024;

/** In bytes, for all arrays of a binary FBX file: room for the largest model with its normals and UVs. */
export const MAX_INFLATED_BYTES = 4 * MAX_MODEL_BYTES;
/** In levels of an FBX file's blocks, which the parser follows by recursion. Real files have about six. */
export const MAX_FBX_NESTING = 32;

/** Counted after instancing, by which a small file can stand for any number of them. */
export const MAX_TRIANGLES = 2_000_000;
export const MAX_VERTICES = 3 * MAX_TRIANGLES;
/** Of a glTF, counted for each node and GPU instance that shows them. Those without triangles take time too. */
export const MAX_PRIMITIVES = 500_000;

/** In levels. The longest chains of bones in real rigs have about a hundred. */
export const MAX_DEPTH = 256;

/** In metres from the origin: past any map on Earth, and far short of where a volume would overflow. */
export const MAX_COORDINATE = 1e8;

export function checkCount(count: number, limit: number, things: string): void {
  if (count > limit) throw new InputError(`the model is over the limit of ${limit.toLocaleString('en')} ${things}`);
}

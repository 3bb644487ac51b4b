import { InputError } from '../../physics/input-error.js';

/** In bytes, for a model and its side files together. A parsed file takes several times its size in memory. */
export const MAX_MODEL_BYTES = 128 * 1024 * 1024;

/** Counted after instancing, by which a small file can stand for any number of them. */
export const MAX_TRIANGLES = 2_000_000;
export const MAX_VERTICES = 3 * MAX_TRIANGLES;

/** In levels. The longest chains of bones in real rigs have about a hundred. */
export const MAX_DEPTH = 256;

/** In metres from the origin: past any map on Earth, and far short of where a volume would overflow. */
export const MAX_COORDINATE = 1e8;

export function checkCount(count: number, limit: number, things: string): void {
  if (count > limit) throw new InputError(`the model is over the limit of ${limit.toLocaleString('en')} ${things}`);
}

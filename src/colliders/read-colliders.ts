import { inFile } from '../core/input-error.js';
import type { ColliderSet } from './collider.js';
import { buildColliders } from './colliders.js';
import type { ColliderOptions } from './colliders.js';
import { readModel } from '../models/read-model.js';
import type { ReadModelOptions } from '../models/read-model.js';

/** From a file's bytes to its colliders. Every refusal names the file. */
export async function readColliders(
  bytes: Uint8Array | ArrayBuffer,
  fileName: string,
  { sideFile, ...options }: ColliderOptions & ReadModelOptions = {},
): Promise<ColliderSet> {
  const model = await readModel(bytes, fileName, { sideFile });
  try {
    return buildColliders(model, options);
  } catch (error) {
    throw inFile(fileName, error);
  }
}

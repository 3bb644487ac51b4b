import { inFile } from '../core/input-error.js';
import type { Model } from '../models/model.js';
import { readModel } from '../models/read-model.js';
import type { ReadModelOptions } from '../models/read-model.js';
import type { ColliderSet } from './collider.js';
import { buildColliders } from './colliders.js';
import type { ColliderOptions } from './colliders.js';
import { flattenModel } from './naming/flatten.js';

/** From a file's bytes to its named meshes. Every refusal names the file, here and below. */
export async function readMeshes(
  bytes: Uint8Array | ArrayBuffer,
  fileName: string,
  options: ReadModelOptions = {},
): Promise<Model> {
  const tree = await readModel(bytes, fileName, options);
  try {
    return flattenModel(tree);
  } catch (error) {
    throw inFile(fileName, error);
  }
}

export async function readColliders(
  bytes: Uint8Array | ArrayBuffer,
  fileName: string,
  { sideFile, ...options }: ColliderOptions & ReadModelOptions = {},
): Promise<ColliderSet> {
  const model = await readMeshes(bytes, fileName, { sideFile });
  try {
    return buildColliders(model, options);
  } catch (error) {
    throw inFile(fileName, error);
  }
}

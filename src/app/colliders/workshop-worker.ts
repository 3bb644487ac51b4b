/** Reads models and builds their colliders away from the page, so that the view never waits for either. */
import { expose, releaseProxy } from 'comlink';
import type { Remote } from 'comlink';
import type { ColliderSet } from '../../colliders/collider.js';
import { buildColliders, recogniseColliders, scaleColliders } from '../../colliders/colliders.js';
import type { ColliderOptions } from '../../colliders/colliders.js';
import type { Model } from '../../models/model.js';
import { readPrefix } from '../../colliders/naming/prefixes.js';
import { readMeshes } from '../../colliders/read-colliders.js';
import { MAX_MODEL_BYTES } from '../../models/read-model.js';
import { compareWithFaulty } from '../../colliders/scaling/faulty-scaling.js';
import { readFileBytes } from '../shell/file-drop.js';
import { volumeRatio } from './fit-volume.js';
import { chooseModelFile, findSideFile } from './model-files.js';
import { describeOutcome } from './outcome.js';
import type { Outcome } from './outcome.js';
import type { Settings } from './workshop-settings.js';

let model: Model = { meshes: [], warnings: [] };
/** The colliders before any scale, kept so that a drag costs only the scaling. */
let unscaled: { readonly key: string; readonly set: ColliderSet } | null = null;

function optionsOf(
  { scale, fit, strict, fallback, maxVertices }: Settings,
  onProgress?: (share: number) => void,
): ColliderOptions {
  return {
    scale,
    strict,
    fit: fit === 'file' ? undefined : fit,
    fallback: fallback === 'fit' ? undefined : fallback,
    fitOptions: { maxVertices, onProgress },
  };
}

async function readModelBytes(file: File): Promise<Uint8Array> {
  return new Uint8Array(await readFileBytes(file, MAX_MODEL_BYTES));
}

function build(settings: Settings, onProgress: (share: number) => void): Outcome {
  const options = optionsOf(settings, onProgress);
  const authored =
    settings.fit === 'file' && (model.declared !== undefined || model.meshes.some(({ name }) => readPrefix(name)));
  // A fit is made after the scale, as the command makes it, except where the point is to compare ways of scaling.
  if (!authored && !settings.faulty) return describeOutcome(settings, buildColliders(model, options), null);
  const key = JSON.stringify({ ...options, scale: null });
  if (unscaled?.key !== key) unscaled = { key, set: recogniseColliders(model, options) };
  const comparison = settings.faulty ? compareWithFaulty(unscaled.set, model, settings.scale) : null;
  return describeOutcome(settings, scaleColliders(unscaled.set, settings.scale), comparison);
}

const api = {
  async read(files: readonly File[]): Promise<Model> {
    const file = chooseModelFile(files);
    const sideFile = (path: string): Promise<Uint8Array> | undefined => {
      const side = findSideFile(files, path);
      return side && readModelBytes(side);
    };
    return readMeshes(await readModelBytes(file), file.name, { sideFile });
  },

  hold(next: Model): void {
    [model, unscaled] = [next, null];
  },

  /** `onProgress` is a proxy, whose channel would stay open until this worker next collects its garbage. */
  build(settings: Settings, onProgress: (share: number) => void): Outcome {
    try {
      return build(settings, (share) => onProgress(share));
    } finally {
      (onProgress as Remote<typeof onProgress>)[releaseProxy]();
    }
  },

  survey(settings: Settings): number | null {
    return volumeRatio(buildColliders(model, optionsOf(settings)));
  },
};

export type WorkshopWorker = typeof api;

expose(api);

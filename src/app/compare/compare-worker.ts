/** Reads files and makes the report, away from the page. */
import { expose } from 'comlink';
import { compareScene } from '../../compare/scene/comparison.js';
import type { PhysicsScene } from '../../compare/scene/physics-scene.js';
import { sceneOf } from '../../compare/scene/reading/read-scene.js';
import type { ComparisonReport } from '../../compare/scene/report.js';
import { inFile } from '../../core/input-error.js';
import * as mat3 from '../../core/math/mat3.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { MAX_MODEL_BYTES, readModel } from '../../models/read-model.js';
import { chooseModelFile, findSideFile } from '../colliders/model-files.js';
import { readFileBytes } from '../shell/file-drop.js';
import { loadWorkerHavok } from '../shell/worker-havok.js';
import type { Piece, SurfaceReader } from './appearance/appearance.js';
import { bareSurfaces, filePieces } from './appearance/file-pieces.js';
import { TextureImages } from './appearance/texture-images.js';

export interface ReadScene {
  readonly scene: PhysicsScene;
  readonly pieces: readonly Piece[];
  /** What cannot be drawn as the file states. */
  readonly notes: readonly string[];
  /** Toward the file's first camera, from what it looks at. */
  readonly seenFrom?: Vec3;
}

/** In milliseconds between two words of progress. */
const PROGRESS_INTERVAL = 100;
/** Of the images and material files that a note names. */
const MAX_NAMED = 4;

const bytesOf = async (file: File): Promise<Uint8Array> => new Uint8Array(await readFileBytes(file, MAX_MODEL_BYTES));

const api = {
  async read(files: readonly File[]): Promise<ReadScene> {
    const file = chooseModelFile(files);
    const sideFile = (path: string): Promise<Uint8Array> | undefined => {
      const side = findSideFile(files, path);
      return side && bytesOf(side);
    };
    const bytes = await bytesOf(file);
    const tree = await readModel(bytes, file.name, { sideFile });
    let scene: PhysicsScene;
    try {
      scene = sceneOf(tree);
    } catch (error) {
      throw inFile(file.name, error);
    }

    const images = new TextureImages((path) => findSideFile(files, path));
    let seenFrom: Vec3 | undefined;
    const readSurfaces = async (): Promise<SurfaceReader> => {
      if (/\.fbx$/i.test(file.name)) return (await import('./appearance/fbx-surfaces.js')).fbxSurfaces(bytes, images);
      if (/\.obj$/i.test(file.name))
        return (await import('./appearance/obj-surfaces.js')).objSurfaces(bytes, tree, images);
      const { gltfSurfaces, splitGltf } = await import('./appearance/gltf-surfaces.js');
      const gltf = splitGltf(bytes, /\.glb$/i.test(file.name));
      const camera = tree.nodes.find(({ index }) => gltf.json.nodes?.[index].camera !== undefined);
      seenFrom = camera && vec3.normalize(mat3.apply(camera.world.linear, vec3.Z), vec3.Z);
      return gltfSurfaces(gltf, tree, sideFile, images);
    };
    try {
      const pieces = filePieces(tree, scene, await readSurfaces());
      const lacking = [...images.lacking];
      const more = lacking.length > MAX_NAMED ? ` and ${lacking.length - MAX_NAMED} more` : '';
      const note = `Drawn without ${lacking.slice(0, MAX_NAMED).join(', ')}${more}: not among the files, or not in a form that the browser reads.`;
      return { scene, pieces, seenFrom, notes: lacking.length > 0 ? [note] : [] };
    } catch (error) {
      // Nothing that only drawing needs may stop a simulation.
      const note = `Drawn without its materials, which cannot be read (${(error as Error).message.slice(0, 200)}).`;
      return { scene, pieces: filePieces(tree, scene, bareSurfaces()), seenFrom, notes: [note] };
    }
  },

  async report(
    scene: PhysicsScene,
    options: { readonly seconds: number; readonly rate: number },
    tell: (share: number) => void,
  ): Promise<ComparisonReport> {
    let told = 0;
    const onProgress = (share: number): void => {
      if (performance.now() - told < PROGRESS_INTERVAL) return;
      told = performance.now();
      tell(share);
    };
    return compareScene(scene, {
      ...options,
      havok: await loadWorkerHavok(),
      now: () => performance.now(),
      onProgress,
    });
  },
};

export type CompareWorker = typeof api;

expose(api);

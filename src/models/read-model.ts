import { InputError } from '../core/input-error.js';
import { identify } from './file-kind.js';
import { MAX_MODEL_BYTES } from './limits.js';
import type { NodeTree } from './node-tree.js';

export { MAX_MODEL_BYTES };

export interface ReadModelOptions {
  /**
   * Gives the bytes of a file that a glTF names, or undefined if there is none. The path is relative to the model, with
   * forward slashes, and may hold `..`. It is the reader's only way to anything outside the model's own bytes.
   */
  readonly sideFile?: (path: string) => Uint8Array | undefined | Promise<Uint8Array | undefined>;
}

/** In characters. A cause quotes names from the file, so of a long one only this much at each end is kept. */
const CAUSE_END = 150;

type Reader = (bytes: Uint8Array, options: ReadModelOptions) => NodeTree | Promise<NodeTree>;

const FORMATS: Readonly<Record<string, { name: string; load: () => Promise<Reader> }>> = {
  '.fbx': { name: 'FBX', load: async () => (await import('./fbx.js')).readFbx },
  '.gltf': { name: 'glTF', load: async () => (await import('./gltf/read-gltf.js')).readGltf },
  '.glb': { name: 'GLB', load: async () => (await import('./gltf/read-gltf.js')).readGlb },
  '.obj': { name: 'OBJ', load: async () => (await import('./obj.js')).readObj },
};

/** In lower case, with the dot. A file's own may be in any case. */
export const MODEL_EXTENSIONS: readonly string[] = Object.keys(FORMATS);

/** Reads the nodes of an FBX, glTF, GLB or OBJ file. A bad one gets an InputError that opens with `fileName`. */
export async function readModel(
  bytes: Uint8Array | ArrayBuffer,
  fileName: string,
  options: ReadModelOptions = {},
): Promise<NodeTree> {
  const view = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
  const extension = /\.[^./\\]*$/.exec(fileName)?.[0].toLowerCase() ?? '';
  const objection = objectionTo(view, extension);
  if (objection) throw new InputError(`${fileName}: ${objection}`);

  const format = FORMATS[extension];
  const read = await format.load();
  try {
    return await read(view, options);
  } catch (error) {
    const { message } = error as Error;
    const cause =
      error instanceof InputError ? message : `the ${format.name} data is cut short or damaged (${message})`;
    throw new InputError(`${fileName}: ${shorten(cause)}`, { cause: error });
  }
}

function shorten(cause: string): string {
  return cause.length > 2 * CAUSE_END ? `${cause.slice(0, CAUSE_END)}…${cause.slice(-CAUSE_END)}` : cause;
}

function objectionTo(bytes: Uint8Array, extension: string): string | undefined {
  if (bytes.length === 0) return 'the file is empty';
  if (bytes.length > MAX_MODEL_BYTES) {
    return `the file is over the limit of ${MAX_MODEL_BYTES.toLocaleString('en')} bytes`;
  }
  const kind = identify(bytes);
  if (kind?.extension === extension) return undefined;
  if (kind?.extension) return `this is really ${kind.description}: rename it to end in ${kind.extension}`;
  if (!(extension in FORMATS)) {
    return `${kind ? `this is ${kind.description}, and ` : ''}only ${MODEL_EXTENSIONS.join(', ')} files can be read`;
  }
  // Neither text format has a signature, so what shows it to be a model may come after the bytes that were looked at.
  if (extension === '.gltf' && kind?.description === 'a JSON file') return undefined;
  if (extension === '.obj' && !kind) return undefined;
  const { name } = FORMATS[extension];
  return kind ? `this is really ${kind.description}, not ${name}` : `this is not ${name}: its header is missing or cut`;
}

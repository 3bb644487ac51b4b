import { EnumerateFloatValues, GetTypeByteLength } from '@babylonjs/core/Buffers/bufferUtils.js';
import { fromBase64 } from '../core/files/base64.js';
import { InputError } from '../core/input-error.js';
import { entry } from './gltf-schema.js';
import type { Gltf } from './gltf-schema.js';
import { checkCount, MAX_MODEL_BYTES, MAX_VERTICES } from './limits.js';

export type SideFile = (path: string) => Uint8Array | undefined | Promise<Uint8Array | undefined>;

export interface GltfSource {
  readonly gltf: Gltf;
  /** The size of the model's own file. */
  readonly byteLength: number;
  /** A GLB's binary chunk. */
  readonly binary?: Uint8Array;
  readonly sideFile?: SideFile;
}

interface Layout {
  readonly bufferView?: number;
  readonly byteOffset: number;
  readonly componentType: number;
  readonly count: number;
  readonly normalized?: boolean;
}

const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };

/** Three coordinates and one index for each vertex of the largest model. Accessors may overlap, or have no data. */
const MAX_NUMBERS = 4 * MAX_VERTICES;
/** In all accessors with no buffer view. They start as zeros, so a few bytes could claim any number of them. */
const MAX_BLANK_ELEMENTS = 30_000;

/** The numbers of one glTF file. A buffer is asked for only when geometry needs it, and only once. */
export class GltfData {
  private readonly source: GltfSource;
  private readonly buffers = new Map<number, Uint8Array>();
  private readonly views = new Map<number, Uint8Array>();
  private readonly accessors = new Map<string, Float64Array>();
  private bytesRead: number;
  private bytesUnpacked = 0;
  private numbersRead = 0;
  private blankElements = 0;

  constructor(source: GltfSource) {
    this.source = source;
    this.bytesRead = source.byteLength;
  }

  async accessor(index: number, type: keyof typeof WIDTHS): Promise<Float64Array> {
    const key = `${index} ${type}`;
    const known = this.accessors.get(key);
    if (known) return known;
    const accessor = entry(this.source.gltf.accessors, index, 'accessor');
    if (accessor.type !== type) throw new InputError(`accessor ${index} is ${accessor.type}, and must be ${type}`);
    const width = WIDTHS[type];
    const values = await this.numbers(index, accessor, width);
    if (accessor.sparse) {
      const { count } = accessor.sparse;
      const places = await this.numbers(index, { ...accessor.sparse.indices, count }, 1);
      const changes = await this.numbers(index, { ...accessor, ...accessor.sparse.values, count }, width);
      const stray = places.find((place) => !(Number.isInteger(place) && place >= 0 && place < accessor.count));
      if (stray !== undefined)
        throw new InputError(`accessor ${index} changes element ${stray}, and has ${accessor.count}`);
      places.forEach((place, i) => values.set(changes.subarray(i * width, (i + 1) * width), place * width));
    }
    this.accessors.set(key, values);
    return values;
  }

  private async numbers(accessor: number, layout: Layout, width: number): Promise<Float64Array> {
    const { bufferView, byteOffset, componentType, count, normalized = false } = layout;
    checkCount((this.numbersRead += count * width), MAX_NUMBERS, 'coordinates and indices');
    if (bufferView === undefined || count === 0) {
      checkCount((this.blankElements += count), MAX_BLANK_ELEMENTS, 'elements in accessors without data');
      return new Float64Array(count * width);
    }
    const bytes = await this.view(bufferView);
    const size = width * GetTypeByteLength(componentType);
    const stride = this.source.gltf.bufferViews[bufferView].byteStride || size;
    if (byteOffset + (count - 1) * stride + size > bytes.length) {
      throw new InputError(`accessor ${accessor} runs past the end of its buffer view`);
    }
    const values = new Float64Array(count * width);
    EnumerateFloatValues(bytes, byteOffset, stride, width, componentType, values.length, normalized, (element, at) =>
      values.set(element, at),
    );
    return values;
  }

  private async view(index: number): Promise<Uint8Array> {
    const known = this.views.get(index);
    if (known) return known;
    const view = entry(this.source.gltf.bufferViews, index, 'buffer view');
    const packed = view.extensions.EXT_meshopt_compression ?? view.extensions.KHR_meshopt_compression;
    const { buffer, byteOffset, byteLength } = packed ?? view;
    let bytes = (await this.buffer(buffer)).subarray(byteOffset, byteOffset + byteLength);
    if (bytes.length < byteLength) throw new InputError(`buffer view ${index} runs past the end of its buffer`);
    if (packed) {
      const { count, byteStride, mode, filter } = packed;
      checkCount((this.bytesUnpacked += count * byteStride), MAX_MODEL_BYTES, 'bytes once unpacked');
      const { MeshoptDecoder } = await import('meshoptimizer/decoder');
      await MeshoptDecoder.ready;
      const unpacked = new Uint8Array(count * byteStride);
      MeshoptDecoder.decodeGltfBuffer(unpacked, count, byteStride, bytes, mode, filter);
      bytes = unpacked;
    }
    this.views.set(index, bytes);
    return bytes;
  }

  private async buffer(index: number): Promise<Uint8Array> {
    const known = this.buffers.get(index);
    if (known) return known;
    const { uri, byteLength } = entry(this.source.gltf.buffers, index, 'buffer');
    const path = uri === undefined || /^data:/i.test(uri) ? undefined : sidePath(uri);
    const label = path === undefined ? `buffer ${index}` : `the side file "${path}"`;
    let bytes = this.source.binary;
    if (path !== undefined) {
      checkCount(this.bytesRead + byteLength, MAX_MODEL_BYTES, 'bytes, with its side files');
      bytes = await this.sideFile(path);
      checkCount((this.bytesRead += bytes?.length ?? 0), MAX_MODEL_BYTES, 'bytes, with its side files');
    } else if (uri !== undefined) {
      bytes = fromBase64(uri.slice(uri.indexOf(',') + 1));
    }
    if (!bytes) throw new InputError(`${label} is missing`);
    if (bytes.length < byteLength) {
      throw new InputError(`${label} is cut short: it has ${bytes.length} of its ${byteLength} bytes`);
    }
    this.buffers.set(index, bytes);
    return bytes;
  }

  private async sideFile(path: string): Promise<Uint8Array | undefined> {
    try {
      return await this.source.sideFile?.(path);
    } catch (error) {
      throw new InputError(`the side file "${path}" cannot be read (${(error as Error).message})`, { cause: error });
    }
  }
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

/** Has glTF-Transform decode those accessors that place a vertex, once they are known to be within their data and our limits. */
import { Accessor, MathUtils, WebIO } from '@gltf-transform/core';
import type { GLTF, JSONDocument } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { InputError } from '../../core/input-error.js';
import { checkCount, MAX_MODEL_BYTES, MAX_VERTICES } from '../limits.js';
import { loadBuffers } from './buffers.js';
import type { GltfSource } from './buffers.js';
import { entry } from './schema-parts.js';
import { DRACO, MESHOPT } from './schema.js';
import type { Gltf, GltfAccessor, GltfPrimitive } from './schema.js';

export interface Accessors {
  /** Normalised integers come as the fractions that they stand for. */
  numbers(index: number, type: GLTF.AccessorType): Float64Array;
  /** The least difference that an accessor of whole numbers can hold, or 0 for floats. */
  unit(index: number): number;
}

/** Three coordinates, four joints, four weights and an index for each vertex. Accessors may overlap. */
const MAX_NUMBERS = 12 * MAX_VERTICES;
/** In all accessors with no data but for morph targets. They start as zeros, so a few bytes could claim any number. */
const MAX_BLANK_ELEMENTS = 30_000;

const NO_ACCESSOR = { type: 'SCALAR', componentType: 5121, count: 0 };
const NO_VIEW = { buffer: 0, byteLength: 0 };

function accessorsOf({ attributes, indices }: GltfPrimitive): (number | undefined)[] {
  return [...Object.values(attributes), indices];
}

/** The buffer views that an accessor reads. */
function checkAccessor({ bufferViews }: Gltf, index: number, accessor: GltfAccessor): number[] {
  const { sparse } = accessor;
  const layouts: GltfAccessor[] = [accessor];
  if (sparse) {
    const { count, indices, values } = sparse;
    layouts.push({ ...accessor, ...indices, count, type: 'SCALAR' }, { ...accessor, ...values, count });
  }
  return layouts.flatMap(({ bufferView, byteOffset, componentType, count, type }) => {
    if (bufferView === undefined) return [];
    const { byteLength, byteStride, extensions } = entry(bufferViews, bufferView, 'buffer view');
    const packed = extensions[MESHOPT];
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    if (
      byteOffset + (count - 1) * (byteStride ?? size) + size >
      (packed ? packed.count * packed.byteStride : byteLength)
    ) {
      throw new InputError(`accessor ${index} runs past the end of its buffer view`);
    }
    return [bufferView];
  });
}

/** The buffers that these views read. */
function checkViews({ bufferViews, buffers }: Gltf, views: Iterable<number>): Set<number> {
  const used = new Set<number>();
  let unpacked = 0;
  for (const index of views) {
    const view = entry(bufferViews, index, 'buffer view');
    const packed = view.extensions[MESHOPT];
    const { buffer, byteOffset, byteLength } = packed ?? view;
    if (byteOffset + byteLength > entry(buffers, buffer, 'buffer').byteLength) {
      throw new InputError(`buffer view ${index} runs past the end of its buffer`);
    }
    if (packed) entry(buffers, view.buffer, 'buffer');
    if (packed) checkCount((unpacked += packed.count * packed.byteStride), MAX_MODEL_BYTES, 'bytes once unpacked');
    used.add(buffer);
  }
  return used;
}

/** The file with nothing in it but these accessors, under their own indices, and what they need. */
async function trimmed(
  source: GltfSource,
  primitives: readonly GltfPrimitive[],
  others: readonly number[],
): Promise<JSONDocument> {
  const { gltf } = source;
  const draco = primitives.filter(({ extensions }) => extensions[DRACO]);
  const targets = primitives.flatMap((primitive) => primitive.targets.map(({ POSITION }) => POSITION));
  const mayBeBlank = new Set([...draco.flatMap(accessorsOf), ...targets]);
  const wanted = new Set(
    [...primitives.flatMap(accessorsOf), ...targets, ...others].filter((each) => each !== undefined),
  );
  const views = new Set(draco.map(({ extensions }) => extensions[DRACO]!.bufferView));
  let [numbers, blanks] = [0, 0];
  for (const index of wanted) {
    const accessor = entry(gltf.accessors, index, 'accessor');
    checkCount(
      (numbers += accessor.count * Accessor.getElementSize(accessor.type)),
      MAX_NUMBERS,
      'coordinates and indices',
    );
    if (accessor.bufferView === undefined && !mayBeBlank.has(index)) {
      checkCount((blanks += accessor.count), MAX_BLANK_ELEMENTS, 'elements in accessors without data');
    }
    for (const view of checkAccessor(gltf, index, accessor)) views.add(view);
  }

  const loaded = await loadBuffers(source, checkViews(gltf, views));
  const bufferViews = gltf.bufferViews.map((view, index) => (views.has(index) ? view : NO_VIEW));
  const packed = [...views].some((index) => gltf.bufferViews[index].extensions[MESHOPT]);
  const buffers = gltf.buffers.map(({ byteLength }, index) => ({ uri: `${index}.bin`, byteLength }));
  const json = {
    asset: { version: '2.0' },
    extensionsUsed: [...(draco.length > 0 ? [DRACO] : []), ...(packed ? [MESHOPT] : [])],
    meshes: [{ primitives: draco.map((primitive) => ({ ...primitive, targets: [] })) }],
    accessors: gltf.accessors.map((accessor, index) => (wanted.has(index) ? accessor : NO_ACCESSOR)),
    bufferViews: buffers.length > 0 ? bufferViews : [],
    buffers,
  };
  const resources = Object.fromEntries(buffers.map(({ uri }, index) => [uri, loaded.get(index) ?? new Uint8Array()]));
  return { json, resources } as JSONDocument;
}

/** The decoders are loaded only for a file that needs them. Reading from memory, `WebIO` fetches nothing, and runs in Node too. */
async function ioFor({ extensionsUsed = [] }: GLTF.IGLTF): Promise<WebIO> {
  const io = new WebIO().registerExtensions([KHRDracoMeshCompression, EXTMeshoptCompression]);
  if (extensionsUsed.includes(DRACO)) {
    const { loadDracoDecoder } = await import('./draco-decoder.js');
    io.registerDependencies({ 'draco3d.decoder': await loadDracoDecoder() });
  }
  if (extensionsUsed.includes(MESHOPT)) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    io.registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  }
  return io;
}

/** Decodes the accessors of `primitives`, and the `others`. */
export async function decodeAccessors(
  source: GltfSource,
  primitives: readonly GltfPrimitive[],
  others: readonly number[],
): Promise<Accessors> {
  const file = await trimmed(source, primitives, others);
  const decoded = (await (await ioFor(file.json)).readJSON(file)).getRoot().listAccessors();
  const unit = (index: number): number => {
    const type = decoded[index].getComponentType();
    if (type === Accessor.ComponentType.FLOAT) return 0;
    return decoded[index].getNormalized() ? MathUtils.decodeNormalizedInt(1, type) : 1;
  };
  const known = new Map<number, Float64Array>();
  return {
    unit,
    numbers(index, type) {
      const accessor = decoded[index];
      if (accessor.getType() !== type)
        throw new InputError(`accessor ${index} is ${accessor.getType()}, and must be ${type}`);
      let values = known.get(index);
      if (values) return values;
      values = new Float64Array(accessor.getArray() ?? []);
      const stored = accessor.getComponentType();
      if (accessor.getNormalized()) values = values.map((value) => MathUtils.decodeNormalizedInt(value, stored));
      known.set(index, values);
      return values;
    },
  };
}

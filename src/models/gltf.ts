import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import { InputError } from '../core/input-error.js';
import * as affine from './affine.js';
import type { Affine } from './affine.js';
import type { Geometry, ParsedModel, Part } from './assembly.js';
import { decodeText, latin1 } from './file-kind.js';
import { GltfData } from './gltf-data.js';
import type { GltfSource, SideFile } from './gltf-data.js';
import { entry, parseGltf } from './gltf-schema.js';
import type { Gltf, GltfNode, GltfPrimitive } from './gltf-schema.js';
import { placer } from './hierarchy.js';
import { checkCount, MAX_PRIMITIVES, MAX_TRIANGLES } from './limits.js';

interface Placement {
  readonly world: Affine;
  readonly shown: boolean;
}

const GLB_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

/** A primitive's modes. The lower ones are points and lines. */
const TRIANGLES = 4;
const TRIANGLE_STRIP = 5;

const DRACO = 'KHR_draco_mesh_compression';
/** Extensions that are read, and those that change only how a model looks or moves. */
const HARMLESS_EXTENSIONS =
  /_(mesh_quantization|meshopt_compression|mesh_gpu_instancing|node_visibility)$|material|texture|technique|light|animation/;

export function readGltf(bytes: Uint8Array, { sideFile }: { sideFile?: SideFile }): Promise<ParsedModel> {
  return readScene({ gltf: parseGltf(decodeText(bytes)), byteLength: bytes.length, sideFile });
}

export function readGlb(bytes: Uint8Array, { sideFile }: { sideFile?: SideFile }): Promise<ParsedModel> {
  if (bytes.length < GLB_HEADER_BYTES) throw new InputError('the file is cut short: it ends inside its header');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint32(4, true);
  const length = view.getUint32(8, true);
  if (version !== 2) throw new InputError(`this is GLB version ${version}, and only version 2 can be read`);
  if (length > bytes.length) {
    throw new InputError(`the file is cut short: it has ${bytes.length} of its ${length} bytes`);
  }

  // The JSON comes first, and the binary chunk second if there is one.
  const chunks = new Map<string, Uint8Array>();
  for (let i = 0, at = GLB_HEADER_BYTES; i < 2 && at + CHUNK_HEADER_BYTES <= length; i++) {
    const start = at + CHUNK_HEADER_BYTES;
    const end = start + view.getUint32(at, true);
    if (end > bytes.length) throw new InputError('the file is cut short: it ends inside a chunk');
    chunks.set(latin1(bytes.subarray(at + 4, start)), bytes.subarray(start, end));
    at = end;
  }
  const json = chunks.get('JSON');
  if (!json) throw new InputError('the file has no JSON chunk');
  // Some exporters pad it with zeros, where it should be spaces.
  const gltf = parseGltf(decodeText(json).replaceAll('\0', ' '));
  return readScene({ gltf, byteLength: bytes.length, binary: chunks.get('BIN\0'), sideFile });
}

async function readScene(source: GltfSource): Promise<ParsedModel> {
  const { gltf } = source;
  checkExtensions(gltf);
  const data = new GltfData(source);
  const parents = parentsOf(gltf);
  const roots = gltf.scenes.length > 0 ? new Set(entry(gltf.scenes, gltf.scene, 'scene').nodes) : undefined;
  for (const root of roots ?? []) entry(gltf.nodes, root, 'node');
  const warnings =
    gltf.scenes.length > 1 ? [`Of the file's ${gltf.scenes.length} scenes, only the default was read.`] : [];

  // Optimisers move a named node's mesh to a nameless child.
  const nameOf = (index: number): string => {
    const { name, mesh } = gltf.nodes[index];
    return name || gltf.meshes[mesh ?? -1]?.name || gltf.nodes[parents.get(index) ?? -1]?.name || `Node${index}`;
  };
  const place = placer<Placement>({
    parentOf: (index) => parents.get(index),
    nameOf,
    place: (index, parent) => ({
      world: affine.multiply(parent?.world ?? affine.IDENTITY, localTransform(entry(gltf.nodes, index, 'node'))),
      shown: !roots || roots.has(index) || parent?.shown === true,
    }),
  });

  const nodes: ParsedModel['nodes'][number][] = [];
  let [triangles, primitivesShown] = [0, 0];
  for (const [index, node] of gltf.nodes.entries()) {
    if (!place(index).shown || node.mesh === undefined) continue;
    const world = node.skin === undefined ? place(index).world : await bindPose(gltf, node.skin, data, place);
    const parts: Part[] = [];
    const { primitives } = entry(gltf.meshes, node.mesh, 'mesh');
    checkCount((primitivesShown += primitives.length), MAX_PRIMITIVES, 'primitives');
    for (const primitive of primitives) {
      const geometry = await readPrimitive(primitive, data);
      if (!geometry?.indices.length) continue;
      for (const instance of await instancesOf(node, data)) {
        checkCount((triangles += geometry.indices.length / 3), MAX_TRIANGLES, 'triangles');
        parts.push({ geometry, transform: affine.multiply(world, instance) });
      }
    }
    nodes.push({ name: nameOf(index), parts, ...(node.extras && { generated: true }) });
  }
  return { nodes, warnings, fallback: gltf.extras?.skyroll };
}

function checkExtensions({ extensionsRequired, meshes, accessors }: Gltf): void {
  // A file may keep plain geometry beside the compressed.
  const onlyDraco = ({ extensions, attributes }: GltfPrimitive): boolean =>
    DRACO in extensions && accessors[attributes.POSITION ?? -1]?.bufferView === undefined;
  if (extensionsRequired.includes(DRACO) || meshes.some(({ primitives }) => primitives.some(onlyDraco))) {
    throw new InputError('Draco compression is not supported: export it again without compression, or with meshopt');
  }
  const unknown = extensionsRequired.find((name) => !HARMLESS_EXTENSIONS.test(name));
  if (unknown) throw new InputError(`the file needs the extension ${unknown}, which is not supported`);
}

function parentsOf({ nodes }: Gltf): Map<number, number> {
  const parents = new Map<number, number>();
  nodes.forEach(({ children }, parent) => {
    for (const child of children) {
      const { name } = entry(nodes, child, 'node');
      if ((parents.get(child) ?? parent) !== parent) {
        throw new InputError(`the hierarchy has a cycle or a shared node: "${name || `Node${child}`}" has two parents`);
      }
      parents.set(child, parent);
    }
  });
  return parents;
}

function localTransform({ matrix, translation, rotation, scale }: GltfNode): Affine {
  return matrix ? affine.fromColumns(matrix) : affine.compose(translation, quat.normalize(rotation), scale);
}

/** A skinned mesh follows its joints, not its node. In the bind pose they all move it alike, so the first will do. */
async function bindPose(gltf: Gltf, skin: number, data: GltfData, place: (node: number) => Placement): Promise<Affine> {
  const { joints, inverseBindMatrices } = entry(gltf.skins, skin, 'skin');
  const { world } = place(entry(joints, 0, 'joint'));
  if (inverseBindMatrices === undefined) return world;
  return affine.multiply(world, affine.fromColumns(await data.accessor(inverseBindMatrices, 'MAT4')));
}

async function instancesOf(node: GltfNode, data: GltfData): Promise<Affine[]> {
  const { TRANSLATION, ROTATION, SCALE } = node.extensions.EXT_mesh_gpu_instancing?.attributes ?? {};
  const t = TRANSLATION === undefined ? undefined : await data.accessor(TRANSLATION, 'VEC3');
  const r = ROTATION === undefined ? undefined : await data.accessor(ROTATION, 'VEC4');
  const s = SCALE === undefined ? undefined : await data.accessor(SCALE, 'VEC3');
  const count = r ? r.length / 4 : ((t ?? s)?.length ?? 3) / 3;
  if (count === 0) throw new InputError(`"${node.name}" is instanced, and its accessors hold no instance`);
  checkCount(count, MAX_TRIANGLES, 'triangles');
  return Array.from({ length: count }, (_, i) =>
    affine.compose(
      t ? vec3.read(t, 3 * i) : vec3.ZERO,
      r ? quat.normalize([...vec3.read(r, 4 * i), r[4 * i + 3]]) : quat.IDENTITY,
      s && vec3.read(s, 3 * i),
    ),
  );
}

async function readPrimitive(primitive: GltfPrimitive, data: GltfData): Promise<Geometry | undefined> {
  const { attributes, mode } = primitive;
  if (mode < TRIANGLES || attributes.POSITION === undefined) return undefined;
  const positions = await data.accessor(attributes.POSITION, 'VEC3');
  const corners =
    primitive.indices === undefined
      ? new Uint32Array(positions.length / 3).map((_, i) => i)
      : new Uint32Array(await data.accessor(primitive.indices, 'SCALAR'));
  if (mode === TRIANGLES) return { positions, indices: corners.subarray(0, corners.length - (corners.length % 3)) };

  const indices = new Uint32Array(3 * Math.max(0, corners.length - 2));
  for (let i = 0; i + 2 < corners.length; i++) {
    const strip = mode === TRIANGLE_STRIP;
    // Every second triangle of a strip runs the other way round.
    const swap = strip ? i % 2 : 0;
    indices.set([corners[strip ? i : 0], corners[i + 1 + swap], corners[i + 2 - swap]], 3 * i);
  }
  return { positions, indices };
}

/** Writes named triangle meshes as binary glTF 2.0. With no normals, a viewer shades each facet flat. */
import type { Quat } from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Model, ModelMesh } from '../model.js';

export interface GlbNode extends ModelMesh {
  readonly translation?: Vec3;
  readonly rotation?: Quat;
  /** Drawn as tinted glass, so that a viewer shows what is inside. */
  readonly seeThrough?: boolean;
}

const [MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];
const [FLOAT, UNSIGNED_INT] = [5126, 5125];
const [VERTEX_BUFFER, INDEX_BUFFER] = [34962, 34963];
const MATERIALS = [
  { name: 'Model', pbrMetallicRoughness: { baseColorFactor: [0.8, 0.8, 0.8, 1], metallicFactor: 0 } },
  {
    name: 'Collision',
    alphaMode: 'BLEND',
    pbrMetallicRoughness: { baseColorFactor: [0.1, 0.9, 0.6, 0.3], metallicFactor: 0 },
  },
];

function extremes(positions: Float32Array): { min: number[]; max: number[] } {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < positions.length; i++) {
    min[i % 3] = Math.min(min[i % 3], positions[i]);
    max[i % 3] = Math.max(max[i % 3], positions[i]);
  }
  return { min, max };
}

export function writeGlb(nodes: readonly GlbNode[], fallback?: Model['fallback']): Uint8Array<ArrayBuffer> {
  // Node i owns views and accessors 2i, its positions, and 2i + 1, its indices.
  const arrays = nodes.flatMap(({ positions, indices }) => [Float32Array.from(positions), indices]);
  let byteLength = 0;
  const bufferViews = arrays.map((array, i) => {
    const byteOffset = byteLength;
    byteLength += array.byteLength;
    return { buffer: 0, byteOffset, byteLength: array.byteLength, target: i % 2 ? INDEX_BUFFER : VERTEX_BUFFER };
  });
  const gltf = {
    asset: { version: '2.0', generator: 'Skyroll' },
    extras: fallback && { skyroll: fallback },
    scene: 0,
    scenes: [{ nodes: nodes.map((_, i) => i) }],
    nodes: nodes.map(({ name, translation, rotation, generated }, mesh) => ({
      name,
      mesh,
      translation,
      rotation,
      extras: generated && { skyroll: 'generated' },
    })),
    meshes: nodes.map(({ name, seeThrough }, i) => ({
      name,
      primitives: [{ attributes: { POSITION: 2 * i }, indices: 2 * i + 1, material: seeThrough ? 1 : 0 }],
    })),
    materials: MATERIALS,
    accessors: arrays.map((array, bufferView) =>
      array instanceof Float32Array
        ? { bufferView, componentType: FLOAT, type: 'VEC3', count: array.length / 3, ...extremes(array) }
        : { bufferView, componentType: UNSIGNED_INT, type: 'SCALAR', count: array.length },
    ),
    bufferViews,
    buffers: [{ byteLength }],
  };

  // A 12-byte header, then two chunks with 8-byte headers. The JSON is padded with spaces to a multiple of 4.
  const json = new TextEncoder().encode(JSON.stringify(gltf));
  const jsonLength = 4 * Math.ceil(json.length / 4);
  const binaryAt = 28 + jsonLength;
  const file = new Uint8Array(binaryAt + byteLength);
  const words = new Uint32Array(file.buffer);
  words.set([MAGIC, 2, file.length, jsonLength, JSON_CHUNK]);
  file.fill(0x20, 20, 20 + jsonLength).set(json, 20);
  words.set([byteLength, BINARY_CHUNK], binaryAt / 4 - 2);
  for (const [i, array] of arrays.entries()) {
    file.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), binaryAt + bufferViews[i].byteOffset);
  }
  return file;
}

/** Writes named triangle meshes as binary glTF 2.0. With no normals, a viewer shades each facet flat. */
import type { Quat } from '../../core/math/quat.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Model, ModelMesh } from '../../models/model.js';

export interface GlbNode extends ModelMesh {
  readonly translation?: Vec3;
  readonly rotation?: Quat;
  /** Drawn as tinted glass, so that a viewer shows what is inside. */
  readonly seeThrough?: boolean;
  /** Of unit length. */
  readonly normals?: Float32Array;
  readonly uvs?: Float32Array;
  /** Nodes that hold the same object share one material in the file. */
  readonly material?: GlbMaterial;
}

/** Colours are linear. */
export interface GlbMaterial {
  readonly name: string;
  readonly color?: readonly [red: number, green: number, blue: number, alpha: number];
  /** A PNG, which repeats. */
  readonly texture?: Uint8Array;
  readonly glow?: Vec3;
  readonly doubleSided?: boolean;
}

const [MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];
const [FLOAT, UNSIGNED_INT] = [5126, 5125];
const [VERTEX_BUFFER, INDEX_BUFFER] = [34962, 34963];
const [LINEAR, LINEAR_MIPMAP_LINEAR] = [9729, 9987];
const PLAIN: GlbMaterial = { name: 'Model', color: [0.8, 0.8, 0.8, 1] };
const GLASS: GlbMaterial = { name: 'Collision', color: [0.1, 0.9, 0.6, 0.3] };

function extremes(positions: Float32Array): { min: number[]; max: number[] } {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < positions.length; i++) {
    min[i % 3] = Math.min(min[i % 3], positions[i]);
    max[i % 3] = Math.max(max[i % 3], positions[i]);
  }
  return { min, max };
}

/** The binary chunk as it fills, with the views and accessors that describe it. Each method returns an index. */
class Binary {
  readonly arrays: ArrayBufferView[] = [];
  readonly views: { buffer: 0; byteOffset: number; byteLength: number; target?: number }[] = [];
  readonly accessors: object[] = [];
  byteLength = 0;

  view(array: ArrayBufferView, target?: number): number {
    this.views.push({ buffer: 0, byteOffset: this.byteLength, byteLength: array.byteLength, target });
    this.byteLength += 4 * Math.ceil(array.byteLength / 4);
    return this.arrays.push(array) - 1;
  }

  attribute(array: Float32Array, size: 2 | 3, bounds?: object): number {
    const bufferView = this.view(array, VERTEX_BUFFER);
    const count = array.length / size;
    return this.accessors.push({ bufferView, componentType: FLOAT, type: `VEC${size}`, count, ...bounds }) - 1;
  }

  indices(array: Uint32Array): number {
    const bufferView = this.view(array, INDEX_BUFFER);
    return this.accessors.push({ bufferView, componentType: UNSIGNED_INT, type: 'SCALAR', count: array.length }) - 1;
  }
}

function materialOf({ material, seeThrough }: GlbNode): GlbMaterial {
  return material ?? (seeThrough ? GLASS : PLAIN);
}

function describeMaterials(materials: readonly GlbMaterial[], binary: Binary): object {
  const pictures = materials.flatMap(({ texture }) => (texture ? [texture] : []));
  return {
    materials: materials.map(({ name, color, texture, glow, doubleSided }) => ({
      name,
      alphaMode: color && color[3] < 1 ? 'BLEND' : undefined,
      doubleSided,
      emissiveFactor: glow,
      pbrMetallicRoughness: {
        baseColorFactor: color,
        baseColorTexture: texture && { index: pictures.indexOf(texture) },
        metallicFactor: 0,
      },
    })),
    // glTF forbids an empty list.
    ...(pictures.length > 0 && {
      samplers: [{ magFilter: LINEAR, minFilter: LINEAR_MIPMAP_LINEAR }],
      textures: pictures.map((_, source) => ({ sampler: 0, source })),
      images: pictures.map((png) => ({ bufferView: binary.view(png), mimeType: 'image/png' })),
    }),
  };
}

export function writeGlb(nodes: readonly GlbNode[], fallback?: Model['fallback']): Uint8Array<ArrayBuffer> {
  const binary = new Binary();
  const materials = [...new Set(nodes.map((node) => materialOf(node)))];
  const meshes = nodes.map((node) => {
    const positions = Float32Array.from(node.positions);
    const attributes = {
      POSITION: binary.attribute(positions, 3, extremes(positions)),
      NORMAL: node.normals && binary.attribute(node.normals, 3),
      TEXCOORD_0: node.uvs && binary.attribute(node.uvs, 2),
    };
    const material = materials.indexOf(materialOf(node));
    return { name: node.name, primitives: [{ attributes, indices: binary.indices(node.indices), material }] };
  });
  const looks = describeMaterials(materials, binary);
  const { arrays, accessors, views: bufferViews, byteLength } = binary;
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
    meshes,
    ...looks,
    accessors,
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

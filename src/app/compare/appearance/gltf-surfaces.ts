/** Adds to the triangles of a glTF, which are read already, what only drawing needs: normals, colours and materials. */
import type { GLTF } from '@gltf-transform/core';
import { decodeUnicode } from '../../../core/files/encoding.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Geometry } from '../../../models/geometry.js';
import { decodeAccessors } from '../../../models/gltf/accessors.js';
import type { SideFile } from '../../../models/gltf/buffers.js';
import { hasTriangles } from '../../../models/gltf/meshes.js';
import { checkGltf, DRACO } from '../../../models/gltf/schema.js';
import type { GltfPrimitive } from '../../../models/gltf/schema.js';
import type { NodeTree } from '../../../models/node-tree.js';
import { displayed, PLAIN } from './appearance.js';
import type { PaintedSurface, SurfaceReader } from './appearance.js';
import { readGltfMaterials } from './gltf-materials.js';
import type { UvTransform } from './gltf-materials.js';
import type { TextureImages } from './texture-images.js';

/** In bytes, in a GLB. */
const [JSON_LENGTH_AT, JSON_START, CHUNK_HEADER] = [12, 20, 8];

export interface GltfFile {
  readonly json: GLTF.IGLTF;
  readonly binary?: Uint8Array;
}

/** For a file that `readModel` has passed. */
export function splitGltf(bytes: Uint8Array, isGlb: boolean): GltfFile {
  if (!isGlb) return { json: JSON.parse(decodeUnicode(bytes)) as GLTF.IGLTF };
  const end = JSON_START + new DataView(bytes.buffer, bytes.byteOffset).getUint32(JSON_LENGTH_AT, true);
  const text = decodeUnicode(bytes.subarray(JSON_START, end)).replaceAll('\0', ' ');
  return { json: JSON.parse(text) as GLTF.IGLTF, binary: bytes.subarray(end + CHUNK_HEADER) };
}

export async function gltfSurfaces(
  { json, binary }: GltfFile,
  tree: NodeTree,
  sideFile: SideFile,
  images: TextureImages,
): Promise<SurfaceReader> {
  const gltf = checkGltf(json);
  const source = { gltf, binary, sideFile, byteLength: 0 };
  const drawn = new Set(tree.nodes.flatMap(({ index }) => gltf.nodes[index].mesh ?? []));
  const primitives = new Map(
    Array.from(drawn, (mesh) => {
      // The checked form has only the attributes that place a vertex.
      const whole = gltf.meshes[mesh].primitives.map((checked, i) => {
        const { attributes, material, extensions } = json.meshes![mesh].primitives[i];
        const draco = extensions?.[DRACO] as GltfPrimitive['extensions'][typeof DRACO];
        return { ...checked, attributes, extensions: draco ? { [DRACO]: draco } : {}, materialIndex: material ?? -1 };
      });
      const hasCorners = ({ indices, attributes }: GltfPrimitive): boolean =>
        gltf.accessors[indices ?? attributes.POSITION!].count >= 3;
      return [mesh, whole.filter((each) => hasTriangles(each) && hasCorners(each))] as const;
    }),
  );
  const accessors = await decodeAccessors(source, [...primitives.values()].flat(), []);
  const materials = await readGltfMaterials(json, source, images);

  const known = new Map<Geometry, PaintedSurface[]>();
  return (node, { geometry }, index) => {
    if (known.has(geometry)) return known.get(geometry)!;
    const { mesh, skin } = gltf.nodes[node.index];
    const { attributes, materialIndex } = primitives.get(mesh!)![index];
    const count = geometry.positions.length / 3;
    const read = (semantic: string): Float64Array | undefined => {
      const accessor = gltf.accessors[attributes[semantic]] as (typeof gltf.accessors)[number] | undefined;
      return accessor?.count === count ? accessors.numbers(attributes[semantic], accessor.type) : undefined;
    };
    const { material, color, uv } = materials[materialIndex] ?? { material: PLAIN };
    const [uvs, colors] = [uv && read(`TEXCOORD_${uv.texCoord ?? 0}`), read('COLOR_0')];
    const [joints, weights] = [read('JOINTS_0'), read('WEIGHTS_0')];
    const skinned = skin !== undefined && joints && weights && { joints, weights, nodes: gltf.skins[skin].joints };
    const data = {
      positions: new Float32Array(geometry.positions),
      indices: geometry.indices,
      // A skinned mesh comes in its pose, to which the stored normals do not belong.
      normals: skinned ? smoothNormals(geometry) : new Float32Array(read('NORMAL') ?? new Float32Array(3 * count)),
      ...(uv && uvs && { uvs: transformed(uvs, uv) }),
      ...(colors && { colors: withAlpha(colors, count) }),
    };
    const surface = { mesh: data, material };
    known.set(geometry, [{ surface, color: color ?? (colors && [1, 1, 1, 1]), ...(skinned && { skin: skinned }) }]);
    return known.get(geometry)!;
  };
}

function transformed(uvs: Float64Array, { offset = [0, 0], rotation = 0, scale = [1, 1] }: UvTransform): Float32Array {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return Float32Array.from(uvs, (_, i) => {
    const [u, v] = [uvs[i & ~1] * scale[0], uvs[i | 1] * scale[1]];
    return i % 2 ? offset[1] - sin * u + cos * v : offset[0] + cos * u + sin * v;
  });
}

function withAlpha(colors: Float64Array, count: number): Float32Array {
  const size = colors.length / count;
  return Float32Array.from({ length: 4 * count }, (_, i) => {
    const value = i % 4 < size ? colors[size * (i >> 2) + (i % 4)] : 1;
    return i % 4 < 3 ? displayed(value) : value;
  });
}

function smoothNormals({ positions, indices }: Geometry): Float32Array {
  const normals = new Float32Array(positions.length);
  for (let i = 0; i < indices.length; i += 3) {
    const corners = Array.from(indices.subarray(i, i + 3), (vertex) => 3 * vertex);
    const [a, b, c] = corners.map((at) => vec3.read(positions, at));
    const area = vec3.cross(vec3.sub(b, a), vec3.sub(c, a));
    for (const at of corners) vec3.write(normals, at, vec3.add(vec3.read(normals, at), area));
  }
  for (let at = 0; at < normals.length; at += 3) vec3.write(normals, at, vec3.normalize(vec3.read(normals, at)));
  return normals;
}

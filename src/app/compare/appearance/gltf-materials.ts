import { BufferUtils } from '@gltf-transform/core';
import type { GLTF } from '@gltf-transform/core';
import { loadBuffers } from '../../../models/gltf/buffers.js';
import type { GltfSource } from '../../../models/gltf/buffers.js';
import { displayed, PLAIN } from './appearance.js';
import type { Material, Rgba, TextureMap } from './appearance.js';
import type { TextureImages } from './texture-images.js';

const NEAREST = 9728;
/** Stands in for a texture that is missing, as white would hide all shading. */
const GREY = 0.4;

/** `KHR_texture_transform`. */
export interface UvTransform {
  readonly offset?: readonly number[];
  readonly rotation?: number;
  readonly scale?: readonly number[];
  readonly texCoord?: number;
}

export interface GltfMaterial {
  readonly material: Material;
  readonly color: Rgba;
  /** That of its first texture, which serves them all. Null if it has none. */
  readonly uv: UvTransform | null;
}

export async function readGltfMaterials(
  json: GLTF.IGLTF,
  source: GltfSource,
  images: TextureImages,
): Promise<GltfMaterial[]> {
  const buffers = new Map<number, Promise<Map<number, Uint8Array>>>();
  const blobOf = async ({ uri, bufferView }: GLTF.IImage): Promise<Blob | undefined> => {
    if (uri?.startsWith('data:')) return new Blob([BufferUtils.createBufferFromDataURI(uri)]);
    if (uri !== undefined) return images.find(uri) ?? images.find(decodeURIComponent(uri));
    const { buffer, byteOffset, byteLength } = source.gltf.bufferViews[bufferView!];
    if (!buffers.has(buffer)) buffers.set(buffer, loadBuffers(source, [buffer]));
    return new Blob([(await buffers.get(buffer)!).get(buffer)!.slice(byteOffset, byteOffset + byteLength)]);
  };

  const mapOf = async (info?: GLTF.ITextureInfo): Promise<TextureMap | undefined> => {
    const texture = info && json.textures?.[info.index];
    // WebP, AVIF and KTX2 images are named by extensions.
    const [other] = Object.values(texture?.extensions ?? {}) as ({ source?: number } | undefined)[];
    const index = texture?.source ?? other?.source ?? -1;
    const entry = json.images?.[index];
    if (!texture || !entry) return undefined;
    const name = entry.uri && !entry.uri.startsWith('data:') ? entry.uri : `image ${index}`;
    const image = await images.get(name, json.images!.length, () => blobOf(entry));
    const sampler = json.samplers?.[texture.sampler ?? -1];
    return image && { image, wrap: [sampler?.wrapS, sampler?.wrapT], nearest: sampler?.magFilter === NEAREST };
  };

  const materials: GltfMaterial[] = [];
  for (const each of json.materials ?? []) {
    const {
      baseColorFactor = [1, 1, 1, 1],
      metallicFactor = 1,
      roughnessFactor = 1,
      ...pbr
    } = each.pbrMetallicRoughness ?? {};
    const infos = [pbr.baseColorTexture, each.normalTexture, pbr.metallicRoughnessTexture, each.emissiveTexture];
    const [color, normal, roughness, emissive] = await Promise.all(infos.map(mapOf));
    const first = infos.find((info) => info);
    const [r, g, b] = baseColorFactor.map((value) => displayed(pbr.baseColorTexture && !color ? GREY * value : value));
    // These factors are there to scale a texture, and without it would make all of the surface glow or shine.
    const [x, y, z] = (each.emissiveTexture && !emissive ? undefined : each.emissiveFactor) ?? PLAIN.emissive;
    const finish =
      pbr.metallicRoughnessTexture && !roughness ? {} : { metallic: metallicFactor, roughness: roughnessFactor };
    materials.push({
      material: {
        ...PLAIN,
        ...finish,
        emissive: [displayed(x), displayed(y), displayed(z)],
        blended: each.alphaMode === 'BLEND',
        cutoff: each.alphaMode === 'MASK' ? (each.alphaCutoff ?? 0.5) : 0,
        maps: { color, normal, roughness, emissive },
      },
      color: [r, g, b, baseColorFactor[3]],
      uv: first ? { texCoord: first.texCoord, ...(first.extensions?.KHR_texture_transform as UvTransform) } : null,
    });
  }
  return materials;
}

/** Writes named triangle meshes as binary glTF 2.0. With no normals, a viewer shades each facet flat. */
import { Document, Extension, TextureInfo, WebIO } from '@gltf-transform/core';
import type { Accessor, GLTF, Material, Node, ReaderContext, TypedArray, WriterContext } from '@gltf-transform/core';
import type { Quat } from '../../core/math/quat.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Model, ModelMesh } from '../model.js';
import type { ImplicitShape } from './physics-schema.js';
import { IMPLICIT_SHAPES, RIGID_BODIES } from './schema.js';

export interface GlbNode extends Pick<ModelMesh, 'name' | 'positions' | 'indices' | 'generated'> {
  readonly translation?: Vec3;
  readonly rotation?: Quat;
  /** Of unit length. */
  readonly normals?: Float32Array;
  readonly uvs?: Float32Array;
  /** Nodes that hold the same object share one material in the file. */
  readonly material?: GlbMaterial;
  /** Makes the node a static collider: of a shape, or of its own mesh as a hull or as triangles. */
  readonly collider?: ImplicitShape | 'hull' | 'triangles';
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

const PLAIN: GlbMaterial = { name: 'Model', color: [0.8, 0.8, 0.8, 1] };

class ColliderExtension extends Extension {
  static override readonly EXTENSION_NAME = RIGID_BODIES;
  override readonly extensionName = RIGID_BODIES;
  readonly colliders = new Map<Node, NonNullable<GlbNode['collider']>>();

  read(_context: ReaderContext): this {
    return this;
  }

  write({ jsonDoc: { json }, nodeIndexMap }: WriterContext): this {
    const shapes: ImplicitShape[] = [];
    for (const [node, collider] of this.colliders) {
      const index = nodeIndexMap.get(node)!;
      const geometry =
        typeof collider === 'string'
          ? { node: index, convexHull: collider === 'hull' }
          : { shape: shapes.push(collider) - 1 };
      json.nodes![index].extensions = { [RIGID_BODIES]: { collider: { geometry } } };
    }
    if (shapes.length === 0) return this;
    json.extensions = { [IMPLICIT_SHAPES]: { shapes } };
    json.extensionsUsed?.push(IMPLICIT_SHAPES);
    return this;
  }
}

function addMaterial(file: Document, { name, color, texture, glow, doubleSided = false }: GlbMaterial): Material {
  const material = file.createMaterial(name).setMetallicFactor(0).setDoubleSided(doubleSided);
  if (color) material.setBaseColorFactor([...color]).setAlphaMode(color[3] < 1 ? 'BLEND' : 'OPAQUE');
  if (glow) material.setEmissiveFactor([...glow]);
  if (!texture) return material;
  material.setBaseColorTexture(file.createTexture().setImage(new Uint8Array(texture)).setMimeType('image/png'));
  const { MagFilter, MinFilter } = TextureInfo;
  material.getBaseColorTextureInfo()!.setMagFilter(MagFilter.LINEAR).setMinFilter(MinFilter.LINEAR_MIPMAP_LINEAR);
  return material;
}

export function writeGlb(nodes: readonly GlbNode[], fallback?: Model['fallback']): Promise<Uint8Array<ArrayBuffer>> {
  const file = new Document();
  const [buffer, scene] = [file.createBuffer(), file.createScene()];
  file
    .getRoot()
    .setDefaultScene(scene)
    .setExtras(fallback ? { skyroll: fallback } : {})
    .getAsset().generator = 'Skyroll';
  const accessor = (type: GLTF.AccessorType, array: TypedArray): Accessor =>
    file.createAccessor('', buffer).setType(type).setArray(array);
  const materials = new Map<GlbMaterial, Material>();

  for (const { name, positions, indices, normals, uvs, material = PLAIN, ...rest } of nodes) {
    if (!materials.has(material)) materials.set(material, addMaterial(file, material));
    const primitive = file
      .createPrimitive()
      .setAttribute('POSITION', accessor('VEC3', new Float32Array(positions)))
      .setIndices(accessor('SCALAR', new Uint32Array(indices)))
      .setMaterial(materials.get(material)!);
    if (normals) primitive.setAttribute('NORMAL', accessor('VEC3', new Float32Array(normals)));
    if (uvs) primitive.setAttribute('TEXCOORD_0', accessor('VEC2', new Float32Array(uvs)));
    const node = file.createNode(name).setMesh(file.createMesh(name).addPrimitive(primitive));
    if (rest.translation) node.setTranslation([...rest.translation]);
    if (rest.rotation) node.setRotation([...rest.rotation]);
    if (rest.generated) node.setExtras({ skyroll: 'generated' });
    if (rest.collider) file.createExtension(ColliderExtension).colliders.set(node, rest.collider);
    scene.addChild(node);
  }
  return new WebIO().registerExtensions([ColliderExtension]).writeBinary(file);
}

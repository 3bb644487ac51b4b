/**
 * The part of glTF 2.0 that bears on triangles and physics. glTF-Transform trusts its input, so it is given only what
 * has passed here: no material, texture or camera can stop a model from being read.
 */
import * as v from 'valibot';
import { InputError } from '../../core/input-error.js';
import { index, list, parse, quaternion, vector, whole } from './schema-parts.js';

export const DRACO = 'KHR_draco_mesh_compression';
export const MESHOPT = 'EXT_meshopt_compression';
export const RIGID_BODIES = 'KHR_physics_rigid_bodies';
export const IMPLICIT_SHAPES = 'KHR_implicit_shapes';
/** What a draft called the shapes, which it also wrote otherwise. */
export const DRAFT_SHAPES = 'KHR_collision_shapes';

const offset = v.optional(whole, 0);
const name = v.nullish(v.string(), '');
const weights = v.optional(v.array(v.number()));
const componentType = v.picklist([5120, 5121, 5122, 5123, 5125, 5126]);
const range = { buffer: whole, byteOffset: offset, byteLength: whole };

const meshopt = v.optional(
  v.object({ ...range, byteStride: whole, count: whole, mode: v.string(), filter: v.optional(v.string(), 'NONE') }),
);

const bufferView = v.object({
  ...range,
  byteStride: v.pipe(
    index,
    v.transform((stride) => stride || undefined),
  ),
  // The KHR extension is the EXT one with a newer encoding, which the same decoder reads.
  extensions: v.pipe(
    v.optional(v.object({ [MESHOPT]: meshopt, KHR_meshopt_compression: meshopt }), {}),
    v.transform((both) => ({ [MESHOPT]: both[MESHOPT] ?? both.KHR_meshopt_compression })),
  ),
});

const accessor = v.object({
  bufferView: index,
  byteOffset: offset,
  componentType,
  normalized: v.optional(v.boolean(), false),
  count: whole,
  type: v.picklist(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
  sparse: v.optional(
    v.object({
      count: whole,
      indices: v.object({ bufferView: whole, byteOffset: offset, componentType }),
      values: v.object({ bufferView: whole, byteOffset: offset }),
    }),
  ),
});

/** Those that say where a vertex is. */
const attributes = v.pipe(
  v.record(v.string(), whole),
  v.transform((all): Partial<Record<string, number>> =>
    Object.fromEntries(Object.entries(all).filter(([semantic]) => /^(POSITION|(JOINTS|WEIGHTS)_\d)$/.test(semantic))),
  ),
);

const primitive = v.object({
  attributes,
  indices: index,
  mode: v.optional(v.picklist([0, 1, 2, 3, 4, 5, 6]), 4),
  targets: list(attributes),
  extensions: v.optional(v.object({ [DRACO]: v.optional(v.object({ bufferView: whole, attributes })) }), {}),
});

const instancing = v.object({ attributes: v.object({ TRANSLATION: index, ROTATION: index, SCALE: index }) });

/** A note that our own export leaves. Other programs put anything in `extras`, which is passed over. */
const note = <const Word extends string>(...words: Word[]) =>
  v.fallback(v.optional(v.object({ skyroll: v.picklist(words) })), undefined);

/** Physics is checked where it is used, so that a refusal can name the node. */
const later = v.unknown();

const node = v.object({
  extras: note('generated'),
  name,
  children: list(whole),
  mesh: index,
  skin: index,
  weights,
  matrix: v.optional(v.pipe(v.array(v.number()), v.length(16))),
  translation: v.optional(vector, [0, 0, 0]),
  rotation: v.optional(quaternion, [0, 0, 0, 1]),
  scale: v.optional(vector, [1, 1, 1]),
  extensions: v.optional(
    v.object({ EXT_mesh_gpu_instancing: v.optional(instancing), [RIGID_BODIES]: v.optional(later) }),
    {},
  ),
});

const rigidBodies = v.object({
  physicsMaterials: list(later),
  collisionFilters: list(later),
  physicsJoints: list(later),
});
const sampler = v.object({ input: whole, output: whole, interpolation: v.optional(v.string()) });
const pointed = v.object({ KHR_animation_pointer: v.optional(v.object({ pointer: v.string() })) });
/** A pointer to a node's own transform or weights is one more way to write a plain target. */
const target = v.pipe(
  v.object({ node: index, path: v.string(), extensions: v.optional(pointed) }),
  v.transform(({ extensions, ...plain }): { node?: number; path: string; pointer?: string } => {
    const pointer = extensions?.KHR_animation_pointer?.pointer;
    const found = /^\/nodes\/(\d+)\/(\w+)$/.exec(pointer ?? '');
    return found ? { node: Number(found[1]), path: found[2] } : { ...plain, pointer };
  }),
);
const channel = v.object({ sampler: whole, target });

const gltf = v.object({
  extras: note('triangles', 'none'),
  extensionsUsed: list(v.string()),
  extensionsRequired: list(v.string()),
  extensions: v.optional(
    v.object({
      [IMPLICIT_SHAPES]: v.optional(v.object({ shapes: list(later) }), {}),
      [RIGID_BODIES]: v.optional(rigidBodies, {}),
      [DRAFT_SHAPES]: v.optional(later),
    }),
    {},
  ),
  scene: offset,
  scenes: list(v.object({ nodes: list(whole) })),
  nodes: list(node),
  meshes: list(v.object({ name, weights, primitives: list(primitive) })),
  skins: list(v.object({ joints: v.array(whole), inverseBindMatrices: index })),
  animations: v.fallback(list(v.object({ channels: list(channel), samplers: list(sampler) })), []),
  accessors: list(accessor),
  bufferViews: list(bufferView),
  buffers: list(v.object({ uri: v.optional(v.string()), byteLength: whole })),
});

const header = v.object({ asset: v.object({ version: v.union([v.string(), v.number()]) }) });

export type Gltf = v.InferOutput<typeof gltf>;
export type GltfNode = v.InferOutput<typeof node>;
export type GltfPrimitive = v.InferOutput<typeof primitive>;
export type GltfSampler = v.InferOutput<typeof sampler>;
export type GltfAccessor = v.InferOutput<typeof accessor>;

/** An extension that we do not know is passed over, unless its name says that it stores geometry in its own way. */
const STORES_GEOMETRY = /^(?!.*(texture|image|material|splat|animation|audio)).*(compress|quantiz|zip|pack|crypt)/i;
const UNDERSTOOD = new Set([DRACO, MESHOPT, 'KHR_meshopt_compression', 'KHR_mesh_quantization']);

export function checkGltf(json: unknown): Gltf {
  if (!v.is(header, json)) throw new InputError('this is JSON but not glTF: it has no asset.version');
  const { version } = json.asset;
  if (!/^2\b/.test(String(version))) throw new InputError(`this is glTF ${version}, and only glTF 2 can be read`);
  const checked = parse(gltf, json);
  const unknown = checked.extensionsRequired.find((each) => STORES_GEOMETRY.test(each) && !UNDERSTOOD.has(each));
  if (unknown) throw new InputError(`the file needs the extension ${unknown}, which is not supported`);
  return checked;
}

/** The part of glTF 2.0 that bears on triangles. Materials, textures, cameras and animations are never looked at. */
import * as v from 'valibot';
import { jsonSizeFault } from '../core/files/json-size.js';
import { describeIssue } from '../core/files/schema-issues.js';
import { InputError } from '../core/input-error.js';

const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const index = v.optional(whole);
const offset = v.optional(whole, 0);
const name = v.nullish(v.string(), '');
const list = <Item extends v.GenericSchema>(item: Item) => v.optional(v.array(item), []);
const triple = v.tuple([v.number(), v.number(), v.number()]);
const componentType = v.picklist([5120, 5121, 5122, 5123, 5124, 5125, 5126]);
const range = { buffer: whole, byteOffset: offset, byteLength: whole };

const meshopt = v.optional(
  v.object({ ...range, byteStride: whole, count: whole, mode: v.string(), filter: v.optional(v.string(), 'NONE') }),
);

const bufferView = v.object({
  ...range,
  byteStride: index,
  extensions: v.optional(v.object({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt }), {}),
});

const accessor = v.object({
  bufferView: index,
  byteOffset: offset,
  componentType,
  normalized: v.optional(v.boolean(), false),
  count: whole,
  type: v.string(),
  sparse: v.optional(
    v.object({
      count: whole,
      indices: v.object({ bufferView: whole, byteOffset: offset, componentType }),
      values: v.object({ bufferView: whole, byteOffset: offset }),
    }),
  ),
});

const primitive = v.object({
  attributes: v.object({ POSITION: index }),
  indices: index,
  mode: v.optional(v.picklist([0, 1, 2, 3, 4, 5, 6]), 4),
  extensions: v.optional(v.record(v.string(), v.unknown()), {}),
});

const instancing = v.object({ attributes: v.object({ TRANSLATION: index, ROTATION: index, SCALE: index }) });

/** A note that our own export leaves. Other programs put anything in `extras`, which is passed over. */
const note = <const Word extends string>(...words: Word[]) =>
  v.fallback(v.optional(v.object({ skyroll: v.picklist(words) })), undefined);

const node = v.object({
  extras: note('generated'),
  name,
  children: list(whole),
  mesh: index,
  skin: index,
  matrix: v.optional(v.pipe(v.array(v.number()), v.length(16))),
  translation: v.optional(triple, [0, 0, 0]),
  rotation: v.optional(v.tuple([v.number(), v.number(), v.number(), v.number()]), [0, 0, 0, 1]),
  scale: v.optional(triple, [1, 1, 1]),
  extensions: v.optional(v.object({ EXT_mesh_gpu_instancing: v.optional(instancing) }), {}),
});

const gltf = v.object({
  extras: note('triangles', 'none'),
  extensionsRequired: list(v.string()),
  scene: offset,
  scenes: list(v.object({ nodes: list(whole) })),
  nodes: list(node),
  meshes: list(v.object({ name, primitives: list(primitive) })),
  skins: list(v.object({ joints: v.array(whole), inverseBindMatrices: index })),
  accessors: list(accessor),
  bufferViews: list(bufferView),
  buffers: list(v.object({ uri: v.optional(v.string()), byteLength: whole })),
});

const header = v.object({ asset: v.object({ version: v.union([v.string(), v.number()]) }) });

export type Gltf = v.InferOutput<typeof gltf>;
export type GltfNode = v.InferOutput<typeof node>;
export type GltfPrimitive = v.InferOutput<typeof primitive>;

export function parseGltf(text: string): Gltf {
  const fault = jsonSizeFault(text);
  if (fault) throw new InputError(fault);
  const json: unknown = JSON.parse(text);
  if (!v.is(header, json)) throw new InputError('this is JSON but not glTF: it has no asset.version');
  const { version } = json.asset;
  if (!/^2\b/.test(String(version))) throw new InputError(`this is glTF ${version}, and only glTF 2 can be read`);
  const result = v.safeParse(gltf, json, { abortEarly: true });
  if (result.success) return result.output;
  throw new InputError(describeIssue(result.issues[0]));
}

/** Follows one of the file's references, which may lead nowhere. */
export function entry<Item>(items: readonly Item[], at: number, kind: string): Item {
  if (at < items.length) return items[at];
  throw new InputError(`the file refers to ${kind} ${at}, and has ${items.length}`);
}

import { decodeUnicode } from '../../core/files/encoding.js';
import { jsonSizeFault } from '../../core/files/json-size.js';
import { InputError } from '../../core/input-error.js';
import { placer } from '../hierarchy.js';
import type { Part } from '../geometry.js';
import type { ModelNode, NodeTree } from '../node-tree.js';
import { decodeAccessors } from './accessors.js';
import type { Accessors } from './accessors.js';
import { animator, channelsMoving } from './animation.js';
import type { GltfSource, SideFile } from './buffers.js';
import { GltfHierarchy } from './hierarchy.js';
import { GltfMeshes, hasTriangles } from './meshes.js';
import { GltfPhysics } from './physics.js';
import { entry } from './schema-parts.js';
import { checkGltf, RIGID_BODIES } from './schema.js';
import type { Gltf } from './schema.js';
import { unsimulated } from './unsimulated.js';

/** In bytes. A GLB's own header has 12. */
const [CHUNK_HEADER, JSON_START] = [8, 20];
/** Other ways to state physics, and the drafts that came before the one that is read. */
const OTHER_PHYSICS = /^(OMI_(physics|collider)|MSFT_(rigid|physics|collision)|KHR_(rigid_bodies|collision_shapes))/;

function parseJson(text: string): Gltf {
  const fault = jsonSizeFault(text);
  if (fault) throw new InputError(fault);
  return checkGltf(JSON.parse(text));
}

export function readGltf(bytes: Uint8Array, { sideFile }: { sideFile?: SideFile }): Promise<NodeTree> {
  return readScene({ gltf: parseJson(decodeUnicode(bytes)), byteLength: bytes.length, sideFile });
}

/** The two chunks are cut out here, as glTF-Transform refuses a GLB that is badly padded or whose textures lie beside it. */
export function readGlb(bytes: Uint8Array, { sideFile }: { sideFile?: SideFile }): Promise<NodeTree> {
  if (bytes.length < JSON_START) throw new InputError('the file is cut short: it ends inside its header');
  const [, version, length, jsonLength] = new Uint32Array(new Uint8Array(bytes.subarray(0, JSON_START)).buffer);
  if (version !== 2) throw new InputError(`this is GLB version ${version}, and only version 2 can be read`);
  if (length > bytes.length)
    throw new InputError(`the file is cut short: it has ${bytes.length} of its ${length} bytes`);
  const end = JSON_START + jsonLength;
  const gltf = parseJson(decodeUnicode(bytes.subarray(JSON_START, end)).replaceAll('\0', ' '));
  return readScene({ gltf, byteLength: bytes.length, binary: bytes.subarray(end + CHUNK_HEADER), sideFile });
}

async function readScene(source: GltfSource): Promise<NodeTree> {
  const { gltf } = source;
  const hierarchy = new GltfHierarchy(gltf);
  const physics = new GltfPhysics(gltf, hierarchy);
  const shown = [...gltf.nodes.keys()].filter((index) => hierarchy.isShown(index));
  const sources = physics.sources();
  const simulated = new Set(physics.nodes());
  const channels = channelsMoving(gltf, hierarchy, simulated);
  const keys = channels.flatMap(({ sampler }) => [sampler.input, sampler.output]);
  const accessors = await readAccessors(source, [...shown, ...sources.nodes], sources.meshes, keys);
  const meshes = new GltfMeshes(gltf, accessors, (index) => hierarchy.worldOf(index));
  const animationOf = animator(gltf, hierarchy, channels, accessors);

  const instances: Part[][][] = [];
  const instancesOf = (index: number): Part[][] =>
    (instances[index] ??= meshes.instancesOf(gltf.nodes[index], hierarchy.worldOf(index)));
  const nodeAt = placer<ModelNode>({
    parentOf: (index) => hierarchy.parentOf(index),
    nameOf: (index) => hierarchy.labelOf(index),
    place(index, parent) {
      const { name, mesh, extras } = gltf.nodes[index];
      const meshName = gltf.meshes[mesh ?? -1]?.name;
      return {
        index,
        name,
        aliases: name === '' && meshName ? [meshName] : undefined,
        parent,
        world: hierarchy.worldOf(index),
        instances: hierarchy.isShown(index) ? instancesOf(index) : [],
        generated: extras && true,
        physics: simulated.has(index)
          ? { ...physics.of(index, meshes, instancesOf), animation: animationOf(index) }
          : undefined,
      };
    },
  });
  const nodes = shown.map(nodeAt);
  const physicsWarnings = unsimulated(gltf, hierarchy, physics.stated);
  return { nodes, warnings: warningsOf(gltf), physicsWarnings, fallback: gltf.extras?.skyroll };
}

/** Those of these nodes' meshes and of the `others`, and the `keys` of animations. */
function readAccessors(
  source: GltfSource,
  nodes: readonly number[],
  others: readonly number[],
  keys: readonly number[],
): Promise<Accessors> {
  const { gltf } = source;
  const drawn = nodes.map((index) => gltf.nodes[index]).filter(({ mesh }) => mesh !== undefined);
  const meshes = new Set([...drawn.map(({ mesh }) => mesh!), ...others]);
  const primitives = [...meshes].flatMap((mesh) => entry(gltf.meshes, mesh, 'mesh').primitives.filter(hasTriangles));
  const placements = drawn.flatMap(({ skin, extensions }) => [
    skin === undefined ? undefined : entry(gltf.skins, skin, 'skin').inverseBindMatrices,
    ...Object.values(extensions.EXT_mesh_gpu_instancing?.attributes ?? {}),
  ]);
  return decodeAccessors(source, primitives, [...placements.filter((index) => index !== undefined), ...keys]);
}

function warningsOf({ scenes, extensionsUsed }: Gltf): string[] {
  const other = extensionsUsed.find((name) => OTHER_PHYSICS.test(name));
  return [
    ...(scenes.length > 1 ? [`Of the file's ${scenes.length} scenes, only the default was read.`] : []),
    ...(other ? [`Its ${other} was passed over: only ${RIGID_BODIES} is read.`] : []),
  ];
}

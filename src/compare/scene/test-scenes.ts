/** Small glTF files with physics, for tests. */
import { shapeTriangles } from '../../colliders/export/shape-triangles.js';
import type { PhysicsScene } from './physics-scene.js';
import { readScene } from './reading/read-scene.js';

/** A glTF node, with what `KHR_physics_rigid_bodies` says of it beside the rest. Shapes, materials, filters and joints stand in place of their indices. */
export interface TestNode {
  readonly [property: string]: unknown;
  readonly motion?: object;
  readonly shape?: object;
  readonly geometry?: object;
  readonly material?: object;
  readonly filter?: object;
  readonly trigger?: boolean;
  readonly joint?: {
    readonly connectedNode: number;
    readonly enableCollision?: boolean;
    readonly limits?: object[];
    readonly drives?: object[];
  };
}

export const box = (...size: number[]): object => ({ type: 'box', box: size.length > 0 ? { size } : {} });
export const sphere = (radius: number): object => ({ type: 'sphere', sphere: { radius } });
export const FLOOR: TestNode = { name: 'Floor', shape: box(40, 1, 40), translation: [0, -0.5, 0] };

/** Mesh 0 is a cube of 1 m. Each of `keys` is a node, a path, and its values at 0 and 1 s. */
export function physicsGltf(nodes: readonly TestNode[], keys: readonly [number, string, number[]][] = []): string {
  const lists = {
    shapes: [] as object[],
    physicsMaterials: [] as object[],
    collisionFilters: [] as object[],
    physicsJoints: [] as object[],
  };
  const add = (list: keyof typeof lists, item?: object): number | undefined =>
    item && (lists[list].includes(item) ? lists[list].indexOf(item) : lists[list].push(item) - 1);
  const written = nodes.map(({ motion, shape, geometry, material, filter, trigger, joint, ...node }) => {
    const solid = (shape ?? geometry) && {
      geometry: geometry ?? { shape: add('shapes', shape) },
      physicsMaterial: add('physicsMaterials', material),
      collisionFilter: add('collisionFilters', filter),
    };
    const physics = {
      motion,
      [trigger ? 'trigger' : 'collider']: solid,
      joint: joint && { ...joint, joint: add('physicsJoints', joint) },
    };
    return { ...node, extensions: (motion ?? solid ?? joint) && { KHR_physics_rigid_bodies: physics } };
  });
  const { positions, indices } = shapeTriangles({ shape: { type: 'box', halfExtents: [0.5, 0.5, 0.5] } });
  const arrays = [
    Float32Array.from(positions),
    indices,
    Float32Array.of(0, 1),
    ...keys.map(([, , values]) => Float32Array.from(values)),
  ];
  const widths = [3, 1, 1, ...keys.map(([, path]) => (path === 'rotation' ? 4 : 3))];
  const { shapes, ...rigidBodies } = lists;
  return JSON.stringify({
    asset: { version: '2.0' },
    extensionsRequired: ['KHR_implicit_shapes', 'KHR_physics_rigid_bodies'],
    extensions: { KHR_implicit_shapes: { shapes }, KHR_physics_rigid_bodies: rigidBodies },
    nodes: written,
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, material: 0 }] }],
    images: [{ uri: 'missing.png' }],
    animations: keys.map(([node, path], i) => ({
      channels: [{ sampler: 0, target: { node, path } }],
      samplers: [{ input: 2, output: 3 + i }],
    })),
    accessors: arrays.map(({ length }, i) => ({
      bufferView: i,
      componentType: i === 1 ? 5125 : 5126,
      count: length / widths[i],
      type: widths[i] === 1 ? 'SCALAR' : `VEC${widths[i]}`,
    })),
    bufferViews: arrays.map(({ byteLength }, buffer) => ({ buffer, byteLength })),
    buffers: arrays.map(({ buffer, byteLength }) => ({
      byteLength,
      uri: `data:;base64,${Buffer.from(buffer).toString('base64')}`,
    })),
  });
}

export function sceneFrom(...file: Parameters<typeof physicsGltf>): Promise<PhysicsScene> {
  return readScene(Buffer.from(physicsGltf(...file)), 'a.gltf');
}

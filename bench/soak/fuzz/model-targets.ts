/** The readers of models: OBJ, glTF, GLB and FBX, and of a glTF's physics. */
import { importColliders } from '../../../src/colliders/import-colliders.js';
import { readMeshes } from '../../../src/colliders/read-colliders.js';
import { compareScene } from '../../../src/compare/scene/comparison.js';
import { readScene } from '../../../src/compare/scene/reading/read-scene.js';
import { box, FLOOR, physicsGltf, sphere } from '../../../src/compare/scene/test-scenes.js';
import { MAX_MODEL_BYTES } from '../../../src/models/read-model.js';
import { fbxRecords, words, writeAsciiFbx, writeBinaryFbx } from '../../../src/models/test-fbx.js';
import type { FbxScene } from '../../../src/models/test-fbx.js';
import { allowRefusal } from './campaign.js';
import { mutateRecords } from './fbx-mutation.js';
import { mutateJson, mutateJsonText } from './json-mutation.js';
import { decode, encode, encodeJson, listOf } from './target.js';
import type { Target } from './target.js';
import { mutateWords } from './word-mutation.js';

const USUAL_TRIANGLES = 20_000;
const USUAL_BODIES = 500;
const GLB_JSON_START = 20;

const SMALL_OBJ = `o Crate\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0.5 0.5 1 1\nvt 0 0\nf 4/1 3/1 2/1 1/1\nf 1 2 5\nf 2 3 \\\n5
f -3 -2 -1\nf 4//1 1//1 5//1\no UCX_Crate_01\ng hull # a note\nf 1 3 2\nf 1 2 5\nf 2 3 5\nf 3 1 5\n`;

/** A rough square of ground. */
function ground(triangles: number): { positions: number[][]; faces: number[][] } {
  const cells = Math.round(Math.sqrt(triangles / 2));
  const side = cells + 1;
  const positions = listOf(side * side, (i) => [i % side, ((i * i) % 7) / 8, Math.floor(i / side)]);
  const corners = listOf(cells * cells, (i) => i + Math.floor(i / cells));
  return {
    positions,
    faces: corners.flatMap((a) => [
      [a, a + side, a + 1],
      [a + 1, a + side, a + side + 1],
    ]),
  };
}

/** Instances, a skin, a strip, a sparse accessor and one with no buffer come with the ground if `rich`. */
function gltfOf(triangles: number, rich: boolean): { json: object; binary: Buffer } {
  const { positions, faces } = ground(triangles);
  const identity = listOf(16, (i) => (i % 5 === 0 ? 1 : 0));
  const views = [Float32Array.from(positions.flat()), Uint32Array.from(faces.flat()), Float32Array.from(identity)];
  const binary = Buffer.concat(views.map(({ buffer }) => new Uint8Array(buffer)));
  let end = 0;
  const points = { componentType: 5126, type: 'VEC3' };
  const sparse = {
    count: 2,
    indices: { bufferView: 1, componentType: 5125 },
    values: { bufferView: 0, byteOffset: 12 },
  };
  const extras = [
    { name: 'UCX_Ground', mesh: 1, rotation: [0, 0, 0, 1], scale: [1, 2, 1], translation: [0, 1, 0], children: [2] },
    { mesh: 0, matrix: identity, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 2 } } } },
    { name: 'Skinned', mesh: 0, skin: 0 },
  ];
  const json = {
    asset: { version: '2.0' },
    extensionsRequired: ['EXT_mesh_gpu_instancing'],
    scene: 0,
    scenes: [{ nodes: rich ? [0, 1, 3] : [0] }],
    nodes: [{ name: 'Ground', mesh: 0 }, ...(rich ? extras : [])],
    meshes: [
      { primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] },
      {
        primitives: [
          { attributes: { POSITION: 0 }, mode: 5 },
          { attributes: { POSITION: 2 }, mode: 6 },
        ],
      },
    ],
    skins: [{ joints: [1], inverseBindMatrices: 3 }],
    accessors: [
      { ...points, bufferView: 0, byteOffset: 0, count: positions.length },
      { bufferView: 1, componentType: 5125, type: 'SCALAR', count: 3 * faces.length },
      { ...points, count: 4, sparse },
      { bufferView: 2, componentType: 5126, type: 'MAT4', count: 1 },
    ],
    bufferViews: views.map(({ byteLength }, i) => ({
      buffer: 0,
      byteOffset: (end += byteLength) - byteLength,
      byteLength,
      ...(i === 0 && { byteStride: 12 }),
    })),
    buffers: [{ byteLength: binary.length }],
  };
  return { json, binary };
}

function asGltf({ json, binary }: ReturnType<typeof gltfOf>): Uint8Array {
  const uri = `data:application/octet-stream;base64,${binary.toString('base64')}`;
  return encodeJson({ ...json, buffers: [{ byteLength: binary.length, uri }] });
}

function glbOf(json: Uint8Array, rest: Uint8Array): Uint8Array {
  const length = GLB_JSON_START + json.length + rest.length;
  return Buffer.concat([encode('glTF'), words(2, length, json.length), encode('JSON'), json, rest]);
}

function asGlb({ json, binary }: ReturnType<typeof gltfOf>): Uint8Array {
  return glbOf(encodeJson(json), Buffer.concat([words(binary.length), encode('BIN\0'), binary]));
}

function fbxOf(triangles: number, models: FbxScene['models']): FbxScene {
  const { positions, faces } = ground(triangles);
  const polygons = faces.flatMap(([a, b, c]) => [a, b, ~c]);
  return { points: positions.flat(), polygons, models, settings: { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 } };
}

const SMALL_FBX = fbxOf(8, [
  { name: 'Ground', properties: { 'Lcl Scaling': [1, 2, 1], RotationOrder: 4, RotationPivot: [0, 1, 0] } },
  { name: 'UCX_Ground', parent: 0, properties: { InheritType: 2, GeometricRotation: [0, 90, 0] } },
]);

function smallScene(): string {
  const material = { staticFriction: 1, dynamicFriction: 0.5, restitution: 0.2, frictionCombine: 'minimum' };
  const filter = { collisionSystems: ['a'], collideWithSystems: ['a'], notCollideWithSystems: ['b'] };
  const motion = {
    mass: 2,
    centerOfMass: [0, 0.1, 0],
    inertiaDiagonal: [1, 0, 2],
    inertiaOrientation: [0, 0, 0, 1],
    linearVelocity: [1, 0, 0],
    angularVelocity: [0, 1, 0],
    gravityFactor: 1,
  };
  const limits = [
    { linearAxes: [0, 1], max: 1 },
    { angularAxes: [2], min: -1, max: 1, stiffness: 5, damping: 1 },
  ];
  const drives = [
    {
      type: 'angular',
      mode: 'acceleration',
      axis: 2,
      velocityTarget: 1,
      damping: 1,
      positionTarget: 0,
      stiffness: 1,
      maxForce: 9,
    },
  ];
  const round = { height: 1, radiusBottom: 0.5, radiusTop: 0.5 };
  const nodes = [
    { shape: { type: 'plane', plane: { sizeX: 9 } }, material },
    {
      shape: box(1, 2, 3),
      motion,
      filter,
      children: [2, 3],
      translation: [0, 2, 0],
      scale: [1, -2, 1],
      rotation: [0, 0, 0, 1],
    },
    {
      shape: { type: 'cylinder', cylinder: round },
      joint: { connectedNode: 4, enableCollision: true, limits, drives },
    },
    { shape: sphere(1), trigger: true },
    { mesh: 0, geometry: { node: 4, convexHull: true }, motion: {}, translation: [3, 1, 0] },
    { shape: { type: 'capsule', capsule: round }, motion: { isKinematic: true } },
    { geometry: { mesh: 0 }, motion: {}, translation: [6, 1, 0] },
  ];
  return physicsGltf(nodes, [[5, 'translation', [9, 0, 0, 9, 1, 0]]]);
}

function reader(fileName: string): Pick<Target, 'read' | 'maxBytes'> {
  return {
    maxBytes: MAX_MODEL_BYTES,
    async read(bytes) {
      await readMeshes(bytes, fileName);
      return () => allowRefusal(importColliders(bytes, fileName));
    },
  };
}

export const MODEL_TARGETS: readonly Target[] = [
  {
    name: 'OBJ',
    ...reader('input.obj'),
    seeds: () => [encode(SMALL_OBJ)],
    mutate: mutateWords,
    sized(times) {
      const { positions, faces } = ground(USUAL_TRIANGLES * times);
      const lines = [positions.map((v) => `v ${v.join(' ')}`), faces.map((f) => `f ${f.map((i) => i + 1).join(' ')}`)];
      return encode(lines.flat().join('\n'));
    },
  },
  {
    name: 'glTF',
    ...reader('input.gltf'),
    seeds: () => [asGltf(gltfOf(8, true))],
    mutate: mutateJson,
    sized: (times) => asGltf(gltfOf(USUAL_TRIANGLES * times, false)),
  },
  {
    name: 'GLB',
    ...reader('input.glb'),
    seeds: () => [asGlb(gltfOf(8, true))],
    mutate(seed, random) {
      const end = GLB_JSON_START + Buffer.from(seed).readUInt32LE(12);
      return glbOf(encode(mutateJsonText(decode(seed.subarray(GLB_JSON_START, end)), random)), seed.subarray(end));
    },
    sized: (times) => asGlb(gltfOf(USUAL_TRIANGLES * times, false)),
  },
  {
    name: 'glTF physics',
    maxBytes: MAX_MODEL_BYTES,
    async read(bytes) {
      const scene = await readScene(bytes, 'input.gltf');
      return () =>
        allowRefusal(
          Promise.all([importColliders(bytes, 'input.gltf'), compareScene(scene, { seconds: 0.05, now: () => 0 })]),
        );
    },
    seeds: () => [encode(smallScene())],
    mutate: mutateJson,
    sized: (times) =>
      encode(
        physicsGltf([
          FLOOR,
          ...listOf(USUAL_BODIES * times, (i) => ({ shape: box(), motion: {}, translation: [0, 2 * i, 0] })),
        ]),
      ),
  },
  {
    name: 'FBX',
    ...reader('input.fbx'),
    seeds: () => [writeBinaryFbx(fbxRecords(SMALL_FBX, true)), encode(writeAsciiFbx(fbxRecords(SMALL_FBX, false)))],
    mutate: (seed, random) =>
      decode(seed).startsWith(';')
        ? mutateWords(seed, random)
        : writeBinaryFbx(mutateRecords(fbxRecords(SMALL_FBX, true), random)),
    sized: (times) => writeBinaryFbx(fbxRecords(fbxOf(USUAL_TRIANGLES * times, [{ name: 'Ground' }]), true)),
  },
];

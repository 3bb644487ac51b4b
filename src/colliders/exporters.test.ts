/** Models as optimisers, asset sites and exporters write them. */
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { LoadAssetContainerAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/EXT_mesh_gpu_instancing.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_mesh_quantization.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import { Document, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, EXTMeshGPUInstancing, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { describe, expect, test } from 'vitest';
import { modelTree } from '../babylon/model-nodes.js';
import { Random } from '../core/math/random.js';
import * as vec3 from '../core/math/vec3.js';
import { buildColliders } from './colliders.js';
import { flattenModel } from './naming/flatten.js';
import { readColliders } from './read-colliders.js';
import { box } from './samples/solids.js';

Logger.LogLevels = Logger.ErrorLogLevel;

const CUBE = box([1, 1, 1], [0, 0, 0]);
const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);

function builder() {
  const file = new Document();
  const [buffer, scene] = [file.createBuffer(), file.createScene()];
  const accessor = (type, array) => file.createAccessor('', buffer).setType(type).setArray(array);
  const primitive = ({ positions, indices } = CUBE, stored: any = Float32Array.from(positions)) =>
    file
      .createPrimitive()
      .setAttribute('POSITION', accessor('VEC3', stored))
      .setIndices(accessor('SCALAR', Uint16Array.from(indices)));
  const node = (name, part?, parent: any = scene, meshName = 'Cube') => {
    const made = file.createNode(name).setMesh(part ? file.createMesh(meshName).addPrimitive(part) : null);
    parent.addChild(made);
    return made;
  };
  return { file, accessor, primitive, node };
}

const summary = ({ colliders, warnings }) => [
  ...colliders.map(({ name, mesh, kind }) => `${name} ${mesh} ${kind}`),
  ...warnings.map(({ code }) => code),
];
const near = (values, digits = 5) => values.map((value) => expect.closeTo(value, digits));

/** Reads the file as the command does, and expects the same of it in a Babylon scene. */
async function read(file: Document) {
  const bytes = await io.writeBinary(file);
  const set = await readColliders(bytes, 'a.glb');
  const engine = new NullEngine();
  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  const loaded = await LoadAssetContainerAsync(bytes, scene, { pluginExtension: '.glb' });
  const { colliders } = buildColliders(flattenModel(modelTree(loaded.meshes[0])));
  engine.dispose();
  expect(colliders.map(({ kind, position }) => [kind, position])).toEqual(
    set.colliders.map(({ kind, position }) => [kind, near(position, 4)]),
  );
  return set;
}

describe('glTF', () => {
  test.each([
    ['nameless children', '', ''],
    ['numbered children', 'Object_4', 'Object_6'],
    ['children named for a material', 'Crate_Wood_0', 'UBX_Crate_00_Wood_0'],
  ])('names on the parents of %s count', async (_, drawn, solid) => {
    const { file, node, primitive } = builder();
    const root = node('Crate_with_UCX.fbx');
    node('Rock', primitive(), root);
    node(drawn, primitive(), node('Crate', null, root));
    node(solid, primitive(), node('UBX_Crate_00', null, root));
    expect(summary(await read(file))).toEqual([`UBX_Crate_00 ${drawn || 'Crate'} box`]);
  });

  test.each(['UBX_Crate_00_Wood_0 UBX_Crate_00_Iron_0', 'meshes[1]-0 meshes[1]-1'])(
    'a box that is split by material into %s is one box',
    async (names) => {
      const { file, node, primitive } = builder();
      node('Crate', primitive());
      const parent = node('UBX_Crate_00');
      const halves = [CUBE.indices.slice(0, 12), CUBE.indices.slice(12)];
      names.split(' ').forEach((name, i) => node(name, primitive({ ...CUBE, indices: halves[i] }), parent, name));
      expect(summary(await read(file))).toEqual(['UBX_Crate_00 Crate box']);
    },
  );

  test('a render mesh stays one under its own collision mesh', async () => {
    const { file, node, primitive } = builder();
    node('Crate', primitive(), node('UBX_Crate_00', primitive()));
    expect(summary(await read(file))).toEqual(['UBX_Crate_00 Crate box']);
  });

  test('each GPU instance is fitted by itself', async () => {
    const { file, node, primitive, accessor } = builder();
    const instancing = file.createExtension(EXTMeshGPUInstancing);
    const places = accessor('VEC3', Float32Array.of(0, 0, 0, 4, 0, 0, 8, 0, 0));
    node('', primitive(), undefined, 'Pillar').setExtension(
      instancing.extensionName,
      instancing.createInstancedMesh().setAttribute('TRANSLATION', places),
    );
    expect(summary(await read(file))).toEqual([0, 1, 2].map((i) => `UCX_Pillar_0${i} Pillar hull`));
  });

  const turned = () => {
    const random = new Random(3);
    return Array.from({ length: 12 }, () => box([1.1, 0.2, 0.7], [0, 0, 0], random.rotation()));
  };
  const BOXES = Array.from({ length: 12 }, () => 'UBX_Room Room box');

  test.each([
    ['normalised to 14 bits', (x) => Math.round((Math.round(x * 8191) * 32767) / 8191), Int16Array, true, 1],
    ['normalised to 10 bits', (x) => Math.round((Math.round(x * 511) * 32767) / 511), Int16Array, true, 1],
    ['whole numbers', (x) => Math.round(300 * (x + 1)), Uint16Array, false, 1 / 300],
    ['floats with a short mantissa', (x) => Math.round(4096 * x) / 4096, Float32Array, false, 1],
  ])('turned boxes stay boxes when %s', async (_, round, Stored, normalised, scale) => {
    const { file, node, primitive } = builder();
    node('Room', primitive());
    for (const each of turned()) {
      const part = primitive(each, Stored.from(each.positions, round));
      part.getAttribute('POSITION')!.setNormalized(normalised);
      node('UBX_Room', part).setScale([scale, scale, scale]);
    }
    expect(summary(await read(file))).toEqual(BOXES);
  });

  test('Draco is read, its boxes stay boxes, and a dented one is still found out', async () => {
    const { file, node, primitive } = builder();
    node('Room', primitive());
    const boxes = turned();
    boxes[11].positions[0] += 0.02;
    for (const each of boxes) node('UBX_Room', primitive(each));
    file
      .createExtension(KHRDracoMeshCompression)
      .setRequired(true)
      .setEncoderOptions({ quantizationBits: { POSITION: 11 } });
    io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
    const set = await readColliders(await io.writeBinary(file), 'a.glb');
    expect(summary(set)).toEqual([...BOXES.slice(1), 'UBX_Room Room hull', 'not-a-box']);
  });

  test('a skinned mesh follows the joints that it is bound to, and not its node', async () => {
    const { file, node, primitive, accessor } = builder();
    const armature = node('Armature');
    const skin = file.createSkin();
    for (const y of [5, 1, 3]) skin.addJoint(node('Bone', null, armature).setTranslation([0, y, 0]));
    const each = (...values) => Array.from({ length: 8 }, () => values).flat();
    const part = primitive()
      .setAttribute('JOINTS_0', accessor('VEC4', Uint8Array.from(each(1, 2, 0, 0))))
      .setAttribute('WEIGHTS_0', accessor('VEC4', Float32Array.from(each(0.75, 0.25, 0, 0))));
    node('UBX_Crate', part).setSkin(skin).setTranslation([9, 0, 0]);
    expect((await read(file)).colliders).toMatchObject([{ kind: 'box', position: near([0, 1.5, 0]) }]);
  });

  test.each([
    [[], 0.75],
    [[1], 1],
  ])("default morph weights apply, and the node's %j come first", async (weights, half) => {
    const { file, node, primitive, accessor } = builder();
    const target = file
      .createPrimitiveTarget()
      .setAttribute('POSITION', accessor('VEC3', Float32Array.from(CUBE.positions)));
    node('UBX_Crate', primitive().addTarget(target)).setWeights(weights).getMesh()!.setWeights([0.5]);
    expect((await read(file)).colliders[0].shape).toEqual({ type: 'box', halfExtents: near([half, half, half]) });
  });

  test('a strip is a box', async () => {
    const { file, node, primitive } = builder();
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [i & 1, (i >> 1) & 1, i >> 2]);
    const strip = {
      positions: Float64Array.from(corners),
      indices: Uint32Array.of(6, 7, 4, 5, 1, 7, 3, 6, 2, 4, 0, 1, 2, 3),
    };
    node('Crate', primitive());
    node('UBX_Crate', primitive(strip).setMode(5));
    expect(summary(await read(file))).toEqual(['UBX_Crate Crate box']);
  });

  test('SUSPENSION is a render mesh, with a note', async () => {
    const { file, node, primitive } = builder();
    node('SUSPENSION', primitive());
    const set = await read(file);
    expect(summary(set)).toEqual(['UCX_SUSPENSION_00 SUSPENSION hull', 'prefix-in-word']);
    expect(set.warnings[0].text).toMatch(/Unreal .* sphere/);
  });

  test('a required extension that leaves geometry alone, and a missing texture, stop nothing', async () => {
    const { file, node, primitive } = builder();
    node('Crate', primitive());
    const { json, resources } = await io.writeJSON(file);
    const text = JSON.stringify({
      ...json,
      extensionsRequired: ['KHR_interactivity', 'ACME_audio_compression', 'KHR_texture_basisu'],
      materials: [{ normalTexture: { index: 7 } }],
    });
    const set = await readColliders(Buffer.from(text), 'a.gltf', { sideFile: (path) => resources[path] });
    expect(summary(set)).toEqual(['UCX_Crate_00 Crate hull']);
  });
});

describe('OBJ', () => {
  /** Each line that names something is followed by a cube, or by the part of one that `|` gives. */
  function obj(...heads: string[]) {
    return heads
      .flatMap((head, i) => {
        const [lines, x = 3 * i, from = 0, to = 12] = head.split('|');
        const points = [0, 1, 2, 3, 4, 5, 6, 7].map(
          (k) => `v ${vec3.add(vec3.read(CUBE.positions, 3 * k), [+x, 0, 0]).join(' ')}`,
        );
        const faces = Array.from(
          { length: 12 },
          (_, k) => `f ${[0, 1, 2].map((c) => CUBE.indices[3 * k + c] - 8).join(' ')}`,
        );
        return [lines, ...points, ...faces.slice(+from, +to)];
      })
      .join('\n');
  }

  test.each([
    [
      'groups in objects',
      ['o A\ng Crate', 'g UBX_Crate', 'o B\ng Keg', 'g UBX_Keg'],
      ['UBX_Crate Crate box', 'UBX_Keg Keg box'],
    ],
    [
      "Blender 2's names",
      ['o Crate_Cube', 'o UBX_Crate_00_Cube.001', 'o Old_Keg_Cube.002', 'o UBX_Old_Keg_00_Keg_Mesh'],
      ['UBX_Crate_00_Cube.001 Crate_Cube box', 'UBX_Old_Keg_00_Keg_Mesh Old_Keg_Cube.002 box'],
    ],
    ['a group for each material', ['o Crate', 'o UBX_Crate\ng top|0|0|5', 'g sides|0|5'], ['UBX_Crate Crate box']],
    [
      "Blender's objects as groups",
      ['g Crate_Cube', 'g UBX_Crate_00_Cube.001'],
      ['UBX_Crate_00_Cube.001 Crate_Cube box'],
    ],
    [
      'those with a group for each material',
      ['g Crate_Cube\ng Crate_Wood', 'g UBX_Crate_Box\ng off\ng UBX_Crate_Wood|0|0|5', 'g UBX_Crate_Iron|0|5'],
      ['UBX_Crate_Box Crate_Cube box'],
    ],
    ['repeated objects', ['o Rock', 'o Rock'], ['UCX_Rock_00 Rock hull', 'UCX_Rock_01 Rock hull']],
    ['repeated groups', ['g Rock', 'g Rock'], ['UCX_Rock_00 Rock hull', 'UCX_Rock_01 Rock hull']],
    ['a group that is taken up again', ['g UBX_Crate|0|0|5', 'g Crate', 'g UBX_Crate|0|5'], ['UBX_Crate Crate box']],
    [
      'lists of groups',
      ['g Crate Props', 'g Props Keg', 'g UBX_Crate_00 Props', 'g Keg UBX_Keg Props'],
      ['UBX_Crate_00 Crate box', 'UBX_Keg Keg box'],
    ],
    ['names with spaces', ['g Old Keg', 'g Rock'], ['UCX_Old Keg_00 Old Keg hull', 'UCX_Rock_00 Rock hull']],
  ])('%s', async (_, heads, expected) => {
    expect(summary(await readColliders(Buffer.from(obj(...heads)), 'a.obj'))).toEqual(expected);
  });

  test('a name in Shift JIS that ends in a backslash takes no vertex with it', async () => {
    const { renderMeshes } = await readColliders(Buffer.from(obj('o \u0095\\', 'o \u0095\u00c7'), 'latin1'), 'a.obj');
    expect(renderMeshes.map(({ positions }) => positions.length)).toEqual([24, 24]);
  });
});

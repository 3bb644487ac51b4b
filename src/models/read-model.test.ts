import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { describe, expect, it } from 'vitest';
import { InputError } from '../core/input-error.js';
import { readMeshes } from '../colliders/read-colliders.js';
import { MAX_MODEL_BYTES } from './read-model.js';
import { fbxRecords, writeAsciiFbx, writeBinaryFbx } from './test-fbx.js';

/** A tetrahedron with a different length on each axis, and a volume of 1. */
const POINTS = [0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3];
const FACES = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];
const POLYGONS = FACES.map((vertex, i) => (i % 3 === 2 ? ~vertex : vertex));
const OBJ = 'o Kiste_ä_箱\nv 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n';
const BIN = Buffer.concat([
  new Uint8Array(new Float32Array(POINTS).buffer),
  new Uint8Array(new Uint16Array(FACES).buffer),
]);

const read = (data, name, options?) => readMeshes(Buffer.from(data), name, options);
const first = async (data, name, options?) => (await read(data, name, options)).meshes[0];
const mapped = (move) => [0, 3, 6, 9].flatMap((i) => move(...POINTS.slice(i, i + 3)));
const expectPoints = (mesh, expected) => expect([...mesh.positions]).toEqual(expected.map((x) => expect.closeTo(x, 9)));
const uint32 = (...values) => Buffer.from(new Uint32Array(values).buffer);
const dataUri = (bytes) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;

function volume({ positions, indices }) {
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => positions.subarray(3 * indices[i + k]));
    for (const k of [0, 1, 2]) sum += a[k] * (b[(k + 1) % 3] * c[(k + 2) % 3] - b[(k + 2) % 3] * c[(k + 1) % 3]);
  }
  return sum / 6;
}

const POSITION = { bufferView: 0, componentType: 5126, count: 4, type: 'VEC3' };
const INDICES = { bufferView: 0, byteOffset: 48, componentType: 5123, count: 12, type: 'SCALAR' };
const PRIMITIVE = { attributes: { POSITION: 0 }, indices: 1 };

function gltf(changes = {}) {
  return JSON.stringify(
    {
      asset: { version: '2.0' },
      nodes: [{ name: 'Kiste_ä_箱', mesh: 0 }],
      meshes: [{ primitives: [PRIMITIVE] }],
      accessors: [POSITION, INDICES],
      bufferViews: [{ buffer: 0, byteLength: BIN.length }],
      buffers: [{ uri: dataUri(BIN), byteLength: BIN.length }],
      images: [{ uri: 'missing.png' }],
      ...changes,
    },
    null,
    1,
  );
}

const sideGltf = (uri, byteLength = BIN.length) => gltf({ buffers: [{ uri, byteLength }] });

function glb() {
  const json = Buffer.from(gltf({ buffers: [{ byteLength: BIN.length }] }));
  const parts = [
    'glTF',
    uint32(2, 28 + json.length + BIN.length, json.length),
    'JSON',
    json,
    uint32(BIN.length),
    'BIN\0',
    BIN,
  ];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

/** Each model holds the tetrahedron. */
function fbxScene(list, settings?) {
  const models = list.map(({ name = 'Kiste_ä_箱', parent, ...properties }) => ({ name, parent, properties }));
  return { points: POINTS, polygons: POLYGONS, models, settings };
}

const asciiFbx = (models: object[] = [{}], settings?) => writeAsciiFbx(fbxRecords(fbxScene(models, settings), false));
const binaryFbx = () => writeBinaryFbx(fbxRecords(fbxScene([{}]), true));

const TEXT_FILES = { 'a.obj': OBJ, 'a.gltf': gltf(), 'ascii.fbx': asciiFbx() };
const FILES = { ...TEXT_FILES, 'a.glb': glb(), 'binary.fbx': binaryFbx() };
const PLAIN = {
  meshes: [{ name: 'Kiste_ä_箱', positions: Float64Array.from(POINTS), indices: Uint32Array.from(FACES) }],
  warnings: [],
};

describe('every format', () => {
  it.each(Object.keys(FILES))('reads %s, in any letter case and from a view into a larger buffer', async (name) => {
    const padded = Buffer.concat([Buffer.alloc(3), Buffer.from(FILES[name]), Buffer.alloc(3, 1)]);
    expect(await readMeshes(padded.subarray(3, -3), name.toUpperCase())).toMatchObject(PLAIN);
  });

  it.each(Object.keys(TEXT_FILES))('reads %s as Windows saves it', async (name) => {
    const saved = `\uFEFF${TEXT_FILES[name].replaceAll('\n', ' \r\n\r\n')}`;
    expect(await read(saved, name)).toMatchObject(PLAIN);
    expect(await read(Buffer.from(saved, 'utf16le'), name)).toMatchObject(PLAIN);
    expect((await first(Buffer.from(TEXT_FILES[name].replace('_箱', ''), 'latin1'), name)).positions).toEqual(
      PLAIN.meshes[0].positions,
    );
  });

  it.each(['a.gltf', 'a.glb', 'ascii.fbx', 'binary.fbx'])('refuses %s wherever it is cut', async (name) => {
    const bytes = Buffer.from(FILES[name]);
    for (let length = 0; length < bytes.length - 14; length += 11) {
      await expect(readMeshes(bytes.subarray(0, length), name)).rejects.toThrow(/: .*(cut|empty)/);
    }
  });
});

describe('FBX', () => {
  it('turns inches with Z up into metres with Y up', async () => {
    const settings = { UnitScaleFactor: 2.54, UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 };
    expectPoints(
      await first(asciiFbx([{}], settings), 'a.fbx'),
      mapped((x, y, z) => [0.0254 * x, 0.0254 * z, -0.0254 * y]),
    );
  });

  it('finds the axes and units of version 6100 among its objects', async () => {
    const settings = Object.entries({ UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1, UnitScaleFactor: 10 });
    const text = `; FBX 6.1.0 project file
      Objects: {
        Model: "Model::Old", "Mesh" {
          Vertices: ${POINTS.join()}
          PolygonVertexIndex: ${POLYGONS.join()}
        }
        GlobalSettings: { Properties60: {
          ${settings.map(([key, value]) => `Property: "${key}", "int", "",${value}`).join('\n')}
        } }
      }
      Connections: { Connect: "OO", "Model::Old", "Model::Scene" }`;
    const mesh = await first(text, 'a.fbx');
    expect(mesh.name).toBe('Old');
    expectPoints(
      mesh,
      mapped((x, y, z) => [x / 10, z / 10, -y / 10]),
    );
  });

  it.each([
    ['a rotation pivot', { 'Lcl Rotation': [0, 0, 90], RotationPivot: [5, 0, 0] }, (x, y, z) => [5 - y, x - 5, z]],
    ['a scaling pivot', { 'Lcl Scaling': [2, 1, 1], ScalingPivot: [5, 0, 0] }, (x, y, z) => [2 * x - 5, y, z]],
    [
      'offsets',
      { 'Lcl Rotation': [0, 0, 90], ScalingOffset: [1, 0, 0], RotationOffset: [7, 0, 0] },
      (x, y, z) => [7 - y, x + 1, z],
    ],
    ['the order XYZ', { 'Lcl Rotation': [90, 0, 90] }, (x, y, z) => [z, x, y]],
    ['the order ZYX', { 'Lcl Rotation': [90, 0, 90], RotationOrder: 5 }, (x, y, z) => [-y, -z, x]],
    ['pre- and post-rotation', { PreRotation: [0, 0, 90], PostRotation: [90, 0, 0] }, (x, y, z) => [-z, x, -y]],
    [
      'a far translation, in doubles',
      { 'Lcl Translation': [10000.000001, 0, 0] },
      (x, y, z) => [x + 10000.000001, y, z],
    ],
  ])('applies %s', async (_, model, move) => {
    expectPoints(await first(asciiFbx([model]), 'a.fbx'), mapped(move));
  });

  it.each([
    [0, (x, y, z) => [2 - y, 2 * x, z]],
    [1, (x, y, z) => [2 - 2 * y, x, z]],
    [2, (x, y, z) => [2 - y, x, z]],
  ])("hands a parent's scale down by InheritType %i, and never its geometric transform", async (InheritType, move) => {
    const parent = { 'Lcl Scaling': [2, 1, 1], GeometricTranslation: [4, 0, 0] };
    const child = { parent: 0, 'Lcl Translation': [1, 0, 0], 'Lcl Rotation': [0, 0, 90], InheritType };
    const { meshes } = await read(asciiFbx([parent, child]), 'a.fbx');
    expectPoints(
      meshes[0],
      mapped((x, y, z) => [2 * x + 8, y, z]),
    );
    expectPoints(meshes[1], mapped(move));
  });

  it('takes backslashes, braces and semicolons in a string as they are', async () => {
    const text = asciiFbx([{ name: 'NAME' }]).replace('NAME', '};C:\\art\\');
    expect((await first(text, 'a.fbx')).name).toBe('};C:\\art\\');
  });

  /** The tetrahedron, a bone 5 m up, and a deformer whose one sub-deformer has `fields` and is linked to object `link`. */
  function deformed(type, fields, link) {
    const [settings, objects, connections] = fbxRecords(fbxScene([{ GeometricTranslation: [1, 0, 0] }]), false) as any;
    objects[2].push(
      [
        'Model',
        [2, 'Model::Bone', 'LimbNode'],
        [['Properties70', [], [['P', ['Lcl Translation', '', '', '', 0, 5, 0]]]]],
      ],
      [
        'Geometry',
        [3, 'Geometry::Key', 'Shape'],
        [
          ['Indexes', [[3]]],
          ['Vertices', [[0, 0, 4]]],
        ],
      ],
      ['Deformer', [10, 'Deformer::A', type], []],
      ['Deformer', [11, 'SubDeformer::B', type === 'Skin' ? 'Cluster' : 'BlendShapeChannel'], fields],
    );
    connections[2].push(['C', ['OO', 10, 9999]], ['C', ['OO', 11, 10]], ['C', ['OO', link, 11]]);
    return first(writeAsciiFbx([settings, objects, connections]), 'a.fbx');
  }

  it("applies a blend shape's default weight", async () => {
    expectPoints(
      await deformed('BlendShape', [['DeformPercent', [25]]], 3),
      mapped((x, y, z) => [x + 1, y, z === 3 ? 4 : z]),
    );
  });

  it('moves skinned vertices as far as their bone has moved since it was bound', async () => {
    const boundAtTwo = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1];
    const cluster = [
      ['Indexes', [[2, 3]]],
      ['Weights', [[1, 0.5]]],
      ['Transform', [boundAtTwo]],
    ];
    expectPoints(
      await deformed('Skin', cluster, 2),
      mapped((x, y, z) => [x + 1, y + z > 0 ? y + 3 : y, z]),
    );
  });

  it('keeps faces outward under one mirror and under two', async () => {
    const mirror = { 'Lcl Scaling': [-1, 1, 1] };
    expect((await read(asciiFbx([mirror, { ...mirror, parent: 0 }]), 'a.fbx')).meshes.map(volume)).toEqual([1, 1]);
  });
});

describe('glTF', () => {
  it('applies a shearing matrix over a mirrored, turned child, and leaves out nodes of no scene', async () => {
    const nodes = [
      { name: 'Parent', children: [1], matrix: [1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 0, 0, 7, 1] },
      { mesh: 0, scale: [-1, 1, 1], rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2] },
      { mesh: 0 },
    ];
    const { meshes } = await read(gltf({ nodes, scenes: [{ nodes: [0] }] }), 'a.gltf');
    expect(meshes.map(({ name }) => name)).toEqual(['Parent']);
    expectPoints(
      meshes[0],
      mapped((x, y, z) => [-y - x / 2, -x, z + 7]),
    );
    expect(volume(meshes[0])).toBeCloseTo(1, 9);
  });

  it('merges and welds the primitives of one node, and skips lines', async () => {
    const accessors = [POSITION, { ...INDICES, count: 6 }, { ...INDICES, count: 6, byteOffset: 60 }];
    const meshes = [{ primitives: [PRIMITIVE, { ...PRIMITIVE, indices: 2 }, { ...PRIMITIVE, mode: 1 }] }];
    expect(await read(gltf({ accessors, meshes }), 'a.gltf')).toMatchObject(PLAIN);
  });

  it.each([
    [5, [0, 1, 2, 1, 3, 2]],
    [6, [0, 1, 2, 0, 2, 3]],
  ])('reads mode %i without indices', async (mode, indices) => {
    const meshes = [{ primitives: [{ attributes: { POSITION: 0 }, mode }] }];
    expect([...(await first(gltf({ meshes }), 'a.gltf')).indices]).toEqual(indices);
  });

  it('applies a sparse accessor', async () => {
    // The third index names vertex 1, which takes the three floats that start at byte 20.
    const sparse = { count: 1, indices: { ...INDICES, byteOffset: 52 }, values: { bufferView: 0, byteOffset: 20 } };
    const mesh = await first(gltf({ accessors: [{ ...POSITION, sparse }, INDICES] }), 'a.gltf');
    expectPoints(mesh, POINTS.toSpliced(3, 3, ...POINTS.slice(5, 8)));
  });

  it('places each GPU instance', async () => {
    const nodes = [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } } }];
    const { meshes } = await read(gltf({ nodes }), 'a.gltf');
    expect(meshes.flatMap(({ positions }) => [...positions.subarray(0, 3)])).toEqual(POINTS);
  });

  it('unpacks quantised positions that meshopt has compressed', async () => {
    await MeshoptEncoder.ready;
    const shorts = Int16Array.from(mapped((x, y, z) => [1000 * x, 1000 * y, 1000 * z, 0]));
    const packed = MeshoptEncoder.encodeGltfBuffer(new Uint8Array(shorts.buffer), 4, 8, 'ATTRIBUTES');
    const meshopt = { buffer: 1, byteLength: packed.length, byteStride: 8, count: 4, mode: 'ATTRIBUTES' };
    const text = gltf({
      extensionsRequired: ['EXT_meshopt_compression', 'KHR_mesh_quantization', 'KHR_texture_basisu'],
      accessors: [{ ...POSITION, bufferView: 1, componentType: 5122, normalized: true }, INDICES],
      bufferViews: [
        { buffer: 0, byteLength: 72 },
        { buffer: 2, byteLength: 32, byteStride: 8, extensions: { EXT_meshopt_compression: meshopt } },
      ],
      buffers: [
        ...[BIN, packed].map((bytes) => ({ uri: dataUri(bytes), byteLength: bytes.length })),
        { byteLength: 32 },
      ],
    });
    expectPoints(
      await first(text, 'a.gltf'),
      POINTS.map((x) => (1000 * x) / 32767),
    );
  });

  it('asks once for a side file by its plain path, and never for a texture', async () => {
    const asked: string[] = [];
    const sideFile = (path) => {
      asked.push(path);
      return BIN;
    };
    expect(await read(sideGltf('./data/f%C3%BCr%20a.bin'), 'a.gltf', { sideFile })).toMatchObject(PLAIN);
    expect(asked).toEqual(['data/für a.bin']);
  });
});

describe('OBJ', () => {
  const triangle = 'v 0 0 0\nv 1 0 0\nv 0 1 0 # top\nf -3/1/1 -2//1 \\\n -1/1\n';

  it.each([
    [`mtllib missing.mtl\n${triangle}`, ['default']],
    [`g A\n${triangle}g Box#2\n${triangle}g A\n${triangle}`, ['A', 'Box#2']],
    [`o A\ng A_red\n${triangle}g A_blue\n${triangle}o B C\n${triangle}`, ['A', 'B C']],
    [`o Scene\ng A\n${triangle}g B\n${triangle}`, ['A', 'B']],
  ])('names meshes by object or group (%#)', async (text, names) => {
    expect((await read(text, 'a.obj')).meshes.map(({ name }) => name)).toEqual(names);
  });

  it('splits a concave polygon without covering its notch', async () => {
    const text = `${['2 1', '1 1', '1 2', '0 2', '0 0', '2 0'].map((xy) => `v ${xy} 0\n`).join('')}f 1 2 3 4 5 6`;
    const { positions: p, indices } = await first(text, 'a.obj');
    let area = 0;
    for (let i = 0; i < indices.length; i += 3) {
      const [a, b, c] = indices.subarray(i).map((vertex) => 3 * vertex);
      area += Math.abs((p[b] - p[a]) * (p[c + 1] - p[a + 1]) - (p[c] - p[a]) * (p[b + 1] - p[a + 1])) / 2;
    }
    expect(area).toBe(3);
  });

  it('welds across rounding, and keeps a gap of 0.01 mm', async () => {
    const count = async (x) => (await first(`${OBJ}v ${x} 0 0\nf 5 3 2`, 'a.obj')).positions.length / 3;
    expect([await count(-1e-7), await count(1e-5)]).toEqual([4, 5]);
  });
});

describe('bad input', () => {
  const chain = (length) => Array.from({ length }, (_, i) => ({ mesh: 0, children: i < length - 1 ? [i + 1] : [] }));
  const crowd = {
    nodes: Array.from({ length: 300 }, () => ({ mesh: 0 })),
    accessors: [POSITION, { ...INDICES, bufferView: undefined, count: 30_000 }],
  };
  const blank = (count) => ({ ...POSITION, bufferView: undefined, count });
  const sparse = {
    count: 2,
    indices: { bufferView: 0, byteOffset: 48, componentType: 5123 },
    values: { bufferView: 0 },
  };
  const instanced = [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 2 } } } }];
  const lines = {
    nodes: Array.from({ length: 1000 }, () => ({ mesh: 0 })),
    meshes: [{ primitives: Array.from({ length: 501 }, () => ({ attributes: {}, mode: 1 })) }],
  };
  const inflating = binaryFbx();
  inflating.writeUInt32LE(100_000_000, inflating.indexOf('Verticesd') + 9);

  it.each(
    [
      ['a.fbx', '', 'the file is empty'],
      ['a.fbx', glb(), 'really a GLB file: rename it to end in .glb'],
      ['a.glb', gltf(), 'really a glTF file'],
      ['a.obj', binaryFbx(), 'really a binary FBX file'],
      ['a.txt', OBJ, 'really an OBJ file'],
      ['a.glb', Buffer.from('\u0089PNG\r\n', 'latin1'), 'really a PNG image'],
      ['a.fbx', 'version https://git-lfs.github.com/spec/v1\n', 'a Git LFS pointer'],
      ['a.stl', 'solid a\n facet normal 0 0 1', 'an STL file, and only .fbx, .gltf, .glb, .obj'],
      ['a.obj', 'Dear diary', 'not OBJ'],
      ['a.gltf', '{"a":1}', 'JSON but not glTF'],
      ['a.gltf', gltf({ asset: { version: '1.0' } }), 'only glTF 2'],
      ['a.gltf', sideGltf('gone.bin'), 'the side file "gone.bin" is missing'],
      ['a.gltf', sideGltf('short.bin'), 'the side file "short.bin" is cut short'],
      ['a.gltf', sideGltf('short.bin', MAX_MODEL_BYTES), 'bytes, with its side files'],
      ['a.gltf', sideGltf('/models/short.bin'), 'not a relative path'],
      ['a.gltf', sideGltf('file:short.bin'), 'not a relative path'],
      ['a.gltf', gltf({ extensionsRequired: ['ACME_zip'] }), 'extension ACME_zip'],
      ['a.gltf', gltf({ nodes: [{ mesh: 3 }] }), 'refers to mesh 3'],
      ['a.gltf', gltf({ nodes: [{ mesh: 0, scale: [1, null, 1] }] }), 'nodes[0].scale[1] must be a number, not null'],
      ['a.gltf', gltf({ nodes: [{ mesh: 0, scale: [0, 0, 0] }] }), 'scale of zero'],
      ['a.gltf', gltf({ accessors: [{ ...POSITION, count: 7 }, INDICES] }), 'accessor 0 runs past'],
      ['a.gltf', gltf({ accessors: [{ ...POSITION, count: 3 }, INDICES] }), 'uses vertex 3'],
      ['a.gltf', gltf({ accessors: [{ ...POSITION, count: 1e12 }, INDICES] }), 'over the limit'],
      ['a.gltf', sideGltf(dataUri(Buffer.from(BIN).fill(255, 0, 4))), 'not a finite number'],
      ['a.gltf', gltf({ nodes: [{ mesh: 0, children: [1] }, { children: [0] }] }), 'cycle'],
      ['a.gltf', gltf({ nodes: chain(300) }), '256 levels'],
      ['a.gltf', gltf(crowd), '2,000,000 triangles'],
      ['a.gltf', gltf({ accessors: [{ ...POSITION, count: 2, sparse }, INDICES] }), 'uses vertex 2, and there are 2'],
      ['a.gltf', gltf({ accessors: [blank(5_000_000), INDICES] }), '30,000 elements in accessors without data'],
      ['a.gltf', gltf({ nodes: instanced, accessors: [POSITION, INDICES, blank(0)] }), 'hold no instance'],
      ['a.gltf', gltf(lines), '500,000 primitives'],
      ['a.gltf', gltf({ skins: [{}] }), 'skins[0].joints is missing'],
      ['a.gltf', gltf({ extras: 'here' }).replace('"here"', '['.repeat(40) + ']'.repeat(40)), 'more than 32 deep'],
      ['a.gltf', gltf({ extensionsRequired: [`${'x'.repeat(9000)}_zip`] }), 'x…x'],
      ['a.fbx', inflating, 'bytes once unpacked'],
      ['a.fbx', `${asciiFbx()}${'A: {\n'.repeat(40)}${'}\n'.repeat(40)}`, '32 blocks within blocks'],
      ['a.gltf', gltf({ nodes: [{}] }), 'no triangles'],
      ['a.fbx', asciiFbx([{ parent: 1 }, { parent: 0 }]), 'cycle'],
      ['a.fbx', asciiFbx(chain(300).map((_, i) => ({ parent: i - 1 }))), '256 levels'],
      ['a.fbx', `${asciiFbx()}}`, 'closes nothing'],
      ['a.fbx', asciiFbx().replace('0,0,3', '0,0,1e999'), 'not a finite number'],
      ['a.fbx', asciiFbx([{}], { UnitScaleFactor: 0 }), 'UnitScaleFactor is 0'],
      ['a.fbx', asciiFbx([{}], { UpAxis: 2 }), 'must be 0, 1 and 2'],
      ['a.obj', `${OBJ}v 1 nan 0`, 'line 10: "nan" is not a finite number'],
      ['a.obj', `${OBJ}f 1 2`, 'line 10: the face is cut short'],
      ['a.obj', `${OBJ}f 1 2 9`, 'line 10: the face uses vertex 9'],
      ['a.obj', OBJ.replace('v 0 0 3', 'v 0 0 1e200'), 'm from the origin'],
      ['a.obj', 'v 0 0 0\nv 1 0 0\nl 1 2', 'no triangles'],
    ].map(([name, data, cause]) => ({ name, data, cause })),
  )('refuses $name: $cause', async ({ name, data, cause }) => {
    const sideFile = (path) => (path.endsWith('short.bin') ? BIN.subarray(1) : undefined);
    const error = await read(data, name, { sideFile }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message.split(': ')[0]).toBe(name);
    expect(error.message).toContain(cause);
  });

  it('refuses a file past the limit', async () => {
    await expect(readMeshes(new Uint8Array(MAX_MODEL_BYTES + 1), 'a.glb')).rejects.toThrow('a.glb: the file is over');
  });
});

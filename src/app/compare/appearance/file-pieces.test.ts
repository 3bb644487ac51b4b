import { expect, test } from 'vitest';
import { sceneOf } from '../../../compare/scene/reading/read-scene.js';
import { box, FLOOR, physicsGltf } from '../../../compare/scene/test-scenes.js';
import { readModel } from '../../../models/read-model.js';
import { filePieces } from './file-pieces.js';
import { gltfSurfaces, splitGltf } from './gltf-surfaces.js';
import { objSurfaces } from './obj-surfaces.js';
import { TextureImages } from './texture-images.js';

const bytesOf = (text: string) => new TextEncoder().encode(text);

test.each(['\n', '\r\n'])('an OBJ is drawn in the colours of its MTL, and a missing texture is named', async (end) => {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => `v ${i & 1} ${(i >> 1) & 1} ${i >> 2}`);
  const faces = ['usemtl Red lid', 'f 3 7 8 4', 'usemtl Green', 'f 1 2 6 5', 'f 1 3 4 2', 'f -4 -3 -1 -2'];
  const bytes = bytesOf(['mtllib my box.mtl', 'o Box', ...corners, ...faces].join(end));
  const mtl = ['\uFEFFnewmtl Red lid', 'Kd 1 0 0', 'map_Kd lid.png', 'newmtl Green', '\tKd 0 1 0 # grass'].join(end);
  const images = new TextureImages((path) => (path === 'my box.mtl' ? new Blob([mtl]) : undefined));
  const tree = await readModel(bytes, 'box.obj');
  const pieces = filePieces(tree, sceneOf(tree), await objSurfaces(bytes, tree, images));
  expect(pieces.map(({ body, color, surface }) => [body, color, surface.mesh.indices.length / 3])).toEqual([
    [0, [1, 0, 0, 1], 2],
    [0, [0, 1, 0, 1], 6],
  ]);
  expect([...images.lacking]).toEqual(['lid.png']);
});

test('copies of a mesh that a glTF stores separately share one surface, and keep their colours', async () => {
  const crates = [0, 1].map((i) => ({ mesh: i, shape: box(), motion: {}, translation: [2 * i, 1, 0] }));
  const gltf = JSON.parse(physicsGltf([FLOOR, ...crates]));
  const colors = [0, 1].map((i) => [i, 0, 1, 1]);
  gltf.meshes = [0, 1].map((material) => ({ primitives: [{ ...gltf.meshes[0].primitives[0], material }] }));
  gltf.materials = colors.map((baseColorFactor) => ({ pbrMetallicRoughness: { baseColorFactor } }));
  const [bytes, nothing] = [bytesOf(JSON.stringify(gltf)), () => undefined];
  const tree = await readModel(bytes, 'crates.gltf');
  const surfaces = await gltfSurfaces(splitGltf(bytes, false), tree, nothing, new TextureImages(nothing));
  const pieces = filePieces(tree, sceneOf(tree), surfaces);
  expect(pieces.map(({ color }) => color)).toEqual(colors);
  expect(pieces[0].surface).toBe(pieces[1].surface);
});

import { LoadAssetContainerAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import { expect, test } from 'vitest';
import * as vec3 from '../../core/math/vec3.js';
import { createHeadlessScene } from '../../physics/havok/headless-scene.js';
import { buildTrack } from '../../track/build-track.js';
import { builtInTrackFile } from '../../track/built-in.js';
import { checkTrackFile } from '../../track/track-file.js';
import { gateRings } from '../render/track-gates.js';
import { glbOf } from './glb-export.js';

const props = [
  { name: 'Crate', shape: { type: 'box', halfExtents: [1, 2, 3] }, position: [5, 6, 7], rotation: [0, 0.7, 0, 0.7] },
  { shape: { type: 'capsule', radius: 1, halfHeight: 2 }, position: [0, 9, 0], motion: 'static' },
  { shape: { type: 'sphere', radius: 2 }, position: [0, 0, 9] },
];

test.each(['mobius', 'room'])('Babylon reads the GLB of %s back, in place and facing outward', async (name) => {
  const marks = { boostPads: [{ at: 0.5 }], checkpoints: [{ at: 2 }] };
  const track = buildTrack(checkTrackFile({ ...builtInTrackFile(name), props, ...marks }, name));
  const scene = createHeadlessScene();
  const loaded = await LoadAssetContainerAsync(await glbOf(track.file), scene, { pluginExtension: '.glb' });
  const meshes = loaded.meshes.filter((mesh) => mesh.getTotalVertices() > 0);
  const extent = (wanted) => {
    const mesh = meshes.find((each) => each.name === wanted);
    mesh.computeWorldMatrix(true);
    const { minimumWorld, maximumWorld } = mesh.getBoundingInfo().boundingBox;
    return [...minimumWorld.asArray(), ...maximumWorld.asArray()];
  };
  const near = (values) => values.map((value) => expect.closeTo(value, 3));

  expect(meshes.map((mesh) => [mesh.name, mesh.material.name])).toEqual([
    ...track.surfaces.map((surface) => [surface.name, name === 'room' ? 'Ground' : 'Road']),
    ['Crate', 'Loose prop'],
    ['Prop 2', 'Obstacle'],
    ['Prop 3', 'Loose prop'],
    ['Boost pad 1', 'Boost pad'],
    ['Start', 'Start'],
    ['Checkpoint 1', 'Checkpoint'],
  ]);
  expect(extent(track.surfaces[0].name)).toEqual(near([...track.bounds.min, ...track.bounds.max]));
  expect(extent('Crate')).toEqual(near([2, 4, 6, 8, 8, 8]));
  expect(extent('Prop 2')).toEqual(near([-1, 6, -1, 1, 12, 1]));
  expect(meshes.at(-1).position.asArray()).toEqual(near(gateRings(track)[0].center));
  for (const mesh of meshes) {
    const [positions, normals, uvs] = ['position', 'normal', 'uv'].map((kind) => mesh.getVerticesData(kind));
    const indices = mesh.getIndices();
    let backward = 0;
    for (let i = 0; i < indices.length; i += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => vec3.read(positions, 3 * indices[i + corner]));
      if (vec3.dot(vec3.cross(vec3.sub(b, a), vec3.sub(c, a)), vec3.read(normals, 3 * indices[i])) < -1e-9) backward++;
    }
    expect([mesh.name, backward, uvs.length]).toEqual([mesh.name, 0, 2 * mesh.getTotalVertices()]);
  }
  scene.dispose();
});

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import * as vec3 from '../core/math/vec3.js';
import { buildColliders } from './colliders.js';
import { readMeshes } from './read-colliders.js';
import { shapeReach } from './recognition/test-shapes.js';

const corpus = process.env.SKYROLL_CORPUS;
const build = async (name, options) =>
  buildColliders(await readMeshes(await readFile(join(corpus, 'models', name)), name), options);
const warned = ({ warnings }, code) => warnings.filter((each) => each.code === code).map(({ node }) => node);
const widths = (collider) =>
  [vec3.X, vec3.Y, vec3.Z].map((axis) => shapeReach(collider, axis) + shapeReach(collider, vec3.negate(axis)));

describe.skipIf(!corpus)('the colliders of public models', () => {
  test('a roof is no box, and boxes are no capsules', async () => {
    const set = await build('TestColliderImport.fbx');
    expect(new Set(set.colliders.map(({ name }) => name)).size).toBe(6);
    expect(set.colliders.every(({ mesh }) => mesh === null)).toBe(true);
    expect(warned(set, 'no-render-mesh')).toHaveLength(6);
    expect(warned(set, 'not-a-box')).toEqual(['UBX_roof_collider']);
    expect(warned(set, 'not-a-capsule')).toHaveLength(2);
    expect((await build('TestColliderImport.fbx', { strict: true })).colliders).toHaveLength(set.colliders.length - 3);
  });

  test('a cube deep in a hierarchy', async () => {
    const box = (await build('TestCubeHierarchy.fbx')).colliders.find(({ name }) => name === 'UBX_Cube');
    expect(vec3.distance(box.shape.halfExtents, [1, 1, 1])).toBeLessThan(1e-5);
    expect(vec3.distance(box.position, [1.012, 1.523, -0.623])).toBeLessThan(1e-3);
  });

  test('one hull for two levels of detail', async () => {
    const { colliders } = await build('MetalBar.fbx');
    expect(colliders).toMatchObject([
      { name: 'UCX_MetalBar', kind: 'hull', meshes: ['MetalBar_LOD0', 'MetalBar_LOD1'] },
    ]);
    expect(colliders[0].shape.points).toHaveLength(24);
    expect(Math.floor(1000 * Math.max(...widths(colliders[0])))).toBe(411);
  });

  test('a box under an uneven node scale belongs to the only render mesh', async () => {
    const { colliders, renderMeshes } = await build('MoneyStack.FBX', { scale: [2, -3, 4] });
    expect(colliders).toMatchObject([{ name: 'UBX_box', kind: 'box', mesh: renderMeshes[0].name }]);
    expect(
      vec3.distance(vec3.scale(colliders[0].shape.halfExtents, 2), [2 * 0.1465, 3 * 0.0166, 4 * 0.0641]),
    ).toBeLessThan(3e-4);
  });

  test('nine hulls and nothing to draw', async () => {
    const { colliders, renderMeshes, warnings } = await build('BreakableCube.glb');
    expect(warned({ warnings }, 'concave')).toEqual([]);
    expect(colliders.map(({ kind, mesh }) => [kind, mesh])).toEqual(Array.from({ length: 9 }, () => ['hull', null]));
    expect(renderMeshes).toEqual([]);
  });

  test('one scene saved twice gets the same fit', async () => {
    const [a, b] = await Promise.all(
      ['6100_ascii', '7700_binary'].map((end) => build(`max_geometry_transform_${end}.fbx`, { fit: 'box' })),
    );
    expect(a.colliders.length).toBeGreaterThan(0);
    expect(b.colliders.map(({ name }) => name)).toEqual(a.colliders.map(({ name }) => name));
    a.colliders.forEach((box, i) => {
      expect(vec3.distance(box.position, b.colliders[i].position)).toBeLessThan(1e-5);
      expect(vec3.distance(widths(box), widths(b.colliders[i]))).toBeLessThan(1e-5);
    });
  });
});

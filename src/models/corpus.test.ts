/** Files from Blender, Maya and 3ds Max, read from `models/` in the folder that SKYROLL_CORPUS names. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import * as vec3 from '../core/math/vec3.js';
import { readMeshes } from '../colliders/read-colliders.js';

const corpus = process.env.SKYROLL_CORPUS;
const folder = join(corpus ?? '', 'models');

const read = async (name) => (await readMeshes(readFileSync(join(folder, name)), name)).meshes;
const byName = async (name) => Object.fromEntries((await read(name)).map((mesh) => [mesh.name, mesh]));
const points = ({ positions }) => Array.from({ length: positions.length / 3 }, (_, i) => vec3.read(positions, 3 * i));
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

function bounds(mesh) {
  const ranges = [0, 1, 2].map((axis) => points(mesh).map((point) => point[axis]));
  return {
    size: ranges.map((range) => Math.max(...range) - Math.min(...range)),
    centre: ranges.map((range) => (Math.max(...range) + Math.min(...range)) / 2),
  };
}

function volume({ positions, indices }) {
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => vec3.read(positions, 3 * indices[i + k]));
    sum += vec3.dot(a, vec3.cross(b, c)) / 6;
  }
  return sum;
}

describe.skipIf(!corpus)('models from other tools', () => {
  it('reads every file with its faces outward, and refuses the first half of each but OBJ', async () => {
    for (const name of readdirSync(folder)) {
      for (const mesh of await read(name)) expect(volume(mesh), `${name} ${mesh.name}`).toBeGreaterThan(0);
      if (name.endsWith('.obj')) continue;
      const bytes = readFileSync(join(folder, name));
      await expect(readMeshes(bytes.subarray(0, bytes.length >> 1), name)).rejects.toThrow('cut short');
    }
  });

  it('welds the collision nodes of TestColliderImport', async () => {
    const meshes = await byName('TestColliderImport.fbx');
    const names = Object.keys(meshes);
    expect([names.length, names.filter((name) => /^U(BX|CX|CP)_/.test(name)).length]).toEqual([9, 6]);
    expect(points(meshes.UBX_roof_collider)).toHaveLength(10);
    expect(names.filter((name) => name.startsWith('UCP_')).map((name) => points(meshes[name]).length)).toEqual([8, 8]);
  });

  it('places the cube deep in TestCubeHierarchy', async () => {
    const meshes = await byName('TestCubeHierarchy.fbx');
    expect(meshes).toHaveProperty('UCX_Cube');
    expect(bounds(meshes.UBX_Cube).size).toEqual(near([2, 2, 2], 5));
    expect(vec3.distance(vec3.read(bounds(meshes.UBX_Cube).centre, 0), [1.012, 1.523, -0.623])).toBeLessThan(1e-3);
  });

  it('reads the levels of detail of MetalBar', async () => {
    const meshes = await byName('MetalBar.fbx');
    expect(Object.keys(meshes).sort()).toEqual(['MetalBar_LOD0', 'MetalBar_LOD1', 'UCX_MetalBar']);
    expect(points(meshes.UCX_MetalBar)).toHaveLength(8);
    expect(Math.abs(Math.max(...bounds(meshes.UCX_MetalBar).size) - 0.411)).toBeLessThan(1e-3);
  });

  it('applies the uneven scale of MoneyStack', async () => {
    expect(bounds((await byName('MoneyStack.FBX')).UBX_box).size).toEqual(near([0.1465, 0.0166, 0.0641], 4));
  });

  it('reads the nine hulls of BreakableCube', async () => {
    const names = Array.from({ length: 9 }, (_, i) => `UCX_Bone.00${i}`);
    expect(Object.keys(await byName('BreakableCube.glb')).sort()).toEqual(names);
  });

  it('reads one scene alike from versions 6100 and 7700', async () => {
    const old = await read('max_geometry_transform_6100_ascii.fbx');
    const recent = await read('max_geometry_transform_7700_binary.fbx');
    expect(old.map(({ name, indices, positions }) => ({ name, indices, positions: [...positions] }))).toEqual(
      recent.map(({ name, indices, positions }) => ({ name, indices, positions: near([...positions], 9) })),
    );
  });

  it.each([
    ['max_geometry_transform', '6100_ascii', 0.0254, true],
    ['max_geometry_transform', '7700_binary', 0.0254, true],
    ['maya_pivots', '7500_binary', 0.01, false],
    ['blender_340_mirrored_normals', '7400_binary', 1, false],
  ])('puts each vertex of %s_%s where its OBJ twin has it', async (scene, version, unit, zUp) => {
    const meshes = await read(`${scene}_${version}.fbx`);
    const twins = await read(`${scene}.obj`);
    expect(meshes.map((mesh) => mesh.positions.length)).toEqual(twins.map((mesh) => mesh.positions.length));
    meshes.forEach((mesh, i) => {
      const ours = points(mesh);
      const gaps = points(twins[i]).map(([x, y, z]) => {
        const point = vec3.scale(zUp ? [x, z, -y] : [x, y, z], unit);
        return Math.min(...ours.map((other) => vec3.distance(point, other)));
      });
      // The OBJ files have six decimals.
      expect(Math.max(...gaps)).toBeLessThan(2e-6 * unit);
    });
  });
});

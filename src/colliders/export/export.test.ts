import { describe, expect, test } from 'vitest';
import * as quat from '../../core/math/quat.js';
import { Random } from '../../core/math/random.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Collider } from '../collider.js';
import { buildColliders } from '../colliders.js';
import type { ColliderOptions } from '../colliders.js';
import type { Model } from '../../models/model.js';
import { readColliders } from '../read-colliders.js';
import { garden } from '../samples/garden.js';
import { robot } from '../samples/robot.js';
import { SAMPLES } from '../samples/samples.js';
import { box, node, turn } from '../samples/solids.js';
import { table } from '../samples/table.js';
import { collidersToGlb } from './collider-glb.js';
import { collidersToJson } from './collider-json.js';

const random = new Random(6);
const DIRECTIONS = Array.from({ length: 30 }, () => random.direction());

/** How far a collider reaches along a direction. Convex shapes that agree in every direction are the same. */
function reach({ shape, position, rotation }: Collider, direction: Vec3): number {
  const local = quat.unrotate(rotation, direction);
  const center = vec3.dot(position, direction);
  if (shape.type === 'sphere') return center + shape.radius;
  if (shape.type === 'capsule') return center + shape.radius + shape.halfHeight * Math.abs(local[1]);
  if (shape.type === 'box') return shape.halfExtents.reduce((sum, half, i) => sum + half * Math.abs(local[i]), center);
  const points = shape.type === 'hull' ? shape.points : shape.positions;
  const along = Array.from({ length: points.length / 3 }, (_, i) => vec3.dot(vec3.read(points, 3 * i), local));
  return center + Math.max(...along);
}

async function expectRoundTrip(model: Model, options: ColliderOptions) {
  const before = buildColliders(model, options);
  const after = await readColliders(await collidersToGlb(before), 'again.glb');
  const labels = ({ mesh, kind }: Collider) => [mesh, kind];
  expect(before.colliders).not.toEqual([]);
  // A fit hides what is wrong with the file's own names, which the export may still have.
  const known = new Set((options.fit ? buildColliders(model) : before).warnings.map(({ code }) => code));
  expect(after.warnings.filter(({ code }) => !known.has(code))).toEqual([]);
  expect(after.colliders.map(labels)).toEqual(before.colliders.map(labels));
  expect(after.renderMeshes.map(({ name }) => name)).toEqual(before.renderMeshes.map(({ name }) => name));
  for (const [i, collider] of before.colliders.entries()) {
    const gaps = DIRECTIONS.map((along) => Math.abs(reach(collider, along) - reach(after.colliders[i], along)));
    expect(Math.max(...gaps), collider.name).toBeLessThan(1e-5);
  }
  return { before, after };
}

describe('a GLB imports again to the same colliders, within 0.01 mm', () => {
  const scales: [Vec3][] = [[[1, 1, 1]], [[-2, 2, 2]], [[3, 1, -0.5]]];
  describe.each([robot, table, garden].map((build) => [build.name, build] as const))('%s', (_, build) => {
    test.each(scales)('scaled by %j', async (scale) => {
      await expectRoundTrip(build(), { scale });
    });
  });

  const plank = { meshes: [node('Plank', box([2, 0.3, 0.6], [5, 1, 0], turn(vec3.Z, 20)))], warnings: [] };
  test.each<ColliderOptions>([
    { fit: 'obb' },
    { fit: 'sphere' },
    { fit: 'capsule' },
    { fit: 'kdop26' },
    { fit: 'hull' },
    { fallback: 'triangles' },
  ])('with %j', async (options) => {
    await expectRoundTrip(plank, options);
  });

  test('with no collider', async () => {
    const glb = await collidersToGlb(buildColliders(plank, { fit: 'none' }));
    expect((await readColliders(glb, 'a.glb')).colliders).toEqual([]);
    expect((await readColliders(glb, 'a.glb', { fallback: 'obb' })).colliders).toMatchObject([{ kind: 'box' }]);
  });

  test('a flat collision mesh is not said to be a box once it has its thickness', async () => {
    const sheet = {
      name: 'UCX_Plank',
      positions: Float64Array.of(0, 0, 0, 0, 0, 5, 5, 0, 5, 5, 0, 0),
      indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
    };
    await expectRoundTrip({ meshes: [...plank.meshes, sheet], warnings: [] }, {});
  });

  test('a second export is as quiet as the first', async () => {
    const { after } = await expectRoundTrip(plank, {});
    expect((await readColliders(await collidersToGlb(after), 'a.glb')).warnings).toEqual([]);
  });

  test('with a fit of a file that has only collision meshes', async () => {
    const model = { meshes: [node('UCX_Plank', box([2, 0.3, 0.6], [5, 1, 0]))], warnings: [] };
    await expectRoundTrip(model, { fit: 'capsule' });
    const again = await readColliders(await collidersToGlb(buildColliders(model, { fit: 'triangles' })), 'a.glb');
    expect(again.colliders).toMatchObject([{ name: 'Plank', kind: 'mesh' }]);
  });

  test('names stay, unless the shape is no longer what the prefix says', async () => {
    const { after } = await expectRoundTrip(table(), { scale: [2, 1, 1] });
    const names = after.colliders.map(({ name }) => name);
    expect(names).toContain('UBX_Table_00');
    expect(names.at(-1)).toBe('UCX_Crate_00');
  });
});

test('the JSON keeps the layout of version 1', () => {
  const meshes = ['Crate', 'UBX_Crate'].map((name) => node(name, box([2, 4, 6], [0, 2, 0])));
  const rounded = (_: string, value: unknown) => (typeof value === 'number' ? Number(value.toFixed(9)) + 0 : value);
  expect(JSON.parse(collidersToJson(buildColliders({ meshes, warnings: [] })), rounded)).toEqual({
    format: 'skyroll-colliders',
    version: 1,
    colliders: [
      {
        name: 'UBX_Crate',
        mesh: 'Crate',
        shape: { type: 'box', halfExtents: [1, 2, 3] },
        position: [0, 2, 0],
        rotation: [0, 0, 0, 1],
      },
    ],
    warnings: [],
  });
});

test('the samples show every prefix, and only the garden has warnings', () => {
  const sets = SAMPLES.map(({ build }) => buildColliders(build(), { fallback: 'none' }));
  const sources = new Set(sets[0].colliders.map(({ source, kind }) => `${source} ${kind}`));
  expect(sources).toEqual(new Set(['UBX box', 'USP sphere', 'UCP capsule', 'UCX hull', 'MCDCX hull']));
  const codes = sets.map(({ warnings }) => [...new Set(warnings.map(({ code }) => code))].toSorted());
  const mistakes = ['concave', 'could-be-box', 'no-render-mesh', 'not-a-box', 'not-a-sphere', 'overlap'];
  expect(codes).toEqual([[], [], [...mistakes, 'several-prefixes'], [], []]);
});

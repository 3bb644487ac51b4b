import { expect, test } from 'vitest';
import { buildColliders } from '../../colliders/colliders.js';
import { crater } from '../../colliders/samples/crater.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { buildModelTrack } from './model-track.js';
import { boxes } from './test-models.js';
import { packModel } from './track-model.js';

const FAR: Vec3 = [300, -40, 70];
const bare = { colliders: [], renderMeshes: crater().meshes, warnings: [] };

test.each<[string, [Vec3, Vec3][], number]>([
  ['a narrow strip', [[[8, 2, 200], FAR]], 2],
  [
    'two islands',
    [
      [[60, 2, 60], FAR],
      [[60, 2, 60], vec3.add(FAR, [100, 0, 0])],
    ],
    2,
  ],
  ['a block too small to ride', [[[2, 2, 2], FAR]], 0],
])('the start is on level ground with room ahead: %s', async (_, parts, height) => {
  const { start, route } = await buildModelTrack(packModel('ground', 'Block', boxes(...parts)));
  expect(start.position[1]).toBeCloseTo(10 + height, 6);
  for (let along = -3; along <= 12; along++) expect(route.at(along).gap).toBe(false);
});

test('a fit is what is ridden', () => {
  const set = buildColliders(crater(), { fit: 'box' });
  const { triangles, size } = packModel('ground', 'Crater', set);
  const heights = triangles.positions.filter((_, i) => i % 3 === 1);
  expect(new Set(heights)).toEqual(new Set([0, size[1]]));
});

test('a prop of triangles keeps them', async () => {
  const { renderMeshes } = boxes([[2, 3, 1], FAR]);
  const set = buildColliders({ meshes: renderMeshes, warnings: [] }, { fit: 'triangles' });
  const { props } = await buildModelTrack(packModel('prop', 'Block', set));
  expect(props).toMatchObject([{ shape: { children: [{ shape: { type: 'mesh' } }] } }]);
});

test('a model that does not suit its role is refused by name', () => {
  expect(() => packModel('prop', 'a.glb', bare)).toThrow('a.glb: to move, it needs a collider');
  expect(() => packModel('prop', 'a.glb', boxes([[1, 1, 250], FAR]))).toThrow('0.1 to 100 m long, but is 250 m');
});

import { expect, test } from 'vitest';
import { buildColliders } from './colliders.js';
import { boxSoup, capsuleSoup, modelOf } from './recognition/test-shapes.js';

const CUBE = boxSoup([1, 1, 1]);
const BARE = modelOf({ A_LOD1: CUBE, A_LOD0: CUBE });
const AUTHORED = modelOf({ A: CUBE, USP_A: capsuleSoup(1, 0) });

test.each([
  [{}, ['hull'], ['sphere']],
  [{ fit: 'box' }, ['box'], ['box']],
  [{ fit: 'triangles' }, ['mesh'], ['mesh']],
  [{ fit: 'none' }, [], ['sphere']],
  [{ fallback: 'box' }, ['box'], ['sphere']],
  [{ fallback: 'none' }, [], ['sphere']],
])('%j gives %j without collision meshes and %j with them', (options, bare, authored) => {
  expect(buildColliders(BARE, options).colliders.map(({ kind }) => kind)).toEqual(bare);
  const { colliders, warnings } = buildColliders(AUTHORED, options);
  expect(colliders.map(({ kind }) => kind)).toEqual(authored);
  expect(warnings.map(({ code }) => code)).toEqual(authored[0] === 'sphere' ? [] : ['replaced']);
});

test('a fit is made after the scale', () => {
  const { colliders } = buildColliders(BARE, { fit: 'sphere', scale: [1, -2, 2] });
  expect(colliders).toMatchObject([{ name: 'USP_A_00', mesh: 'A_LOD0', shape: { radius: expect.closeTo(3, 6) } }]);
});

test('with nothing to draw, the collision meshes are fitted', () => {
  expect(buildColliders(modelOf({ UCX_A: CUBE }), { fit: 'box' }).colliders).toMatchObject([
    { name: 'UCX_A', mesh: null, kind: 'box' },
  ]);
});

test('an unknown fit is refused', () => {
  expect(() => buildColliders(BARE, { fit: 'cone' })).toThrow(/fit must be one of/);
});

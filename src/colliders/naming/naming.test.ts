import { expect, test } from 'vitest';
import { buildColliders } from '../colliders.js';
import { boxSoup, modelOf } from '../recognition/test-shapes.js';
import { readPrefix } from './prefixes.js';

const build = (...names) =>
  buildColliders(modelOf(Object.fromEntries(names.map((name) => [name, boxSoup([1, 1, 1])]))));

test.each([
  ['UCX_Crate', 'UCX'],
  ['MCDCX_Crate', 'MCDCX'],
  ['UBXCrate', 'UBX'],
  ['Crate_USP', 'USP'],
  ['myUCPthing', 'UCP'],
  ['UBXCRATE', 'UBX'],
  ['USPBall', 'USP'],
  ['SUSPENSION', undefined],
  ['CUSP_L', undefined],
  ['USPS_Van', undefined],
  ['HUBX', undefined],
  ['UBX_UCX_Crate', 'UCX'],
  ['UCP_USP_Crate', 'USP'],
  ['ubx_Crate', 'UBX'],
  ['Crate.Ucx.001', 'UCX'],
  ['UBX_Suspension', 'UBX'],
  ['Suspension', undefined],
  ['cusp', undefined],
  ['ubxCrate', undefined],
  ['usp45', undefined],
  ['éusp', undefined],
  ['', undefined],
])('the prefix of "%s" is %s', (name, prefix) => {
  expect(readPrefix(name)?.prefix).toBe(prefix);
});

test.each([
  ['UBX_Crate', ['Crate'], 'Crate'],
  ['UBX_Crate_00', ['Crate'], 'Crate'],
  ['UBXCrate', ['Crate'], 'Crate'],
  ['Crate_UBX_01', ['Crate'], 'Crate'],
  ['Crate_UBX.001', ['Crate'], 'Crate'],
  ['SM_UBX_Crate', ['SM_Crate'], 'SM_Crate'],
  ['kit:UBX_Crate', ['kit:Crate'], 'kit:Crate'],
  ['ubx_crate', ['Crate'], 'Crate'],
  ['UBX_crate', ['Crate', 'crate'], 'crate'],
  ['UBX_Crate.001', ['Crate'], 'Crate'],
  ['UBX_Crate', ['Crate.001'], 'Crate.001'],
  ['UBX_Crate.001', ['Crate', 'Crate.001'], 'Crate.001'],
  ['UBX_Crate_00.001', ['Crate', 'Crate.001'], 'Crate.001'],
  ['UBX_Crate.001_00', ['Crate', 'Crate.001'], 'Crate.001'],
  ['UBX_Crate_00.002', ['Crate.001', 'Crate'], 'Crate'],
  ['UBX_Crate', ['Crate_LOD1', 'Crate_LOD0'], 'Crate_LOD0'],
  ['UBX_Crate_LOD0_01', ['Crate_LOD0'], 'Crate_LOD0'],
  ['UBX_Tree_01_02', ['Tree', 'Tree_01', 'Tree_02'], 'Tree_01'],
  ['UBX_Tree_01', ['Tree', 'Tree_01'], 'Tree_01'],
  ['UBX_Tree_02', ['Tree', 'Tree_01'], 'Tree'],
  ['UBX_Tree_01_00', ['Tree_01_LOD0'], 'Tree_01_LOD0'],
])('%s among %j belongs to %s', (name, renders, mesh) => {
  const { colliders, renderMeshes, warnings } = build('Rock', name, ...renders);
  expect(colliders).toMatchObject([{ name, mesh, kind: 'box' }]);
  expect(renderMeshes.map((each) => each.name)).toEqual(['Rock', ...renders]);
  expect(warnings).toEqual([]);
});

test('a collider that matches nothing is kept, and belongs to the only render mesh', () => {
  for (const [renders, meshes] of [
    [[], []],
    [['A', 'B'], []],
    [['A'], ['A']],
    [
      ['A_LOD1', 'A_LOD0'],
      ['A_LOD0', 'A_LOD1'],
    ],
  ]) {
    const { colliders, warnings } = build('UBX_box', ...renders);
    expect(colliders).toMatchObject([{ mesh: meshes[0] ?? null, meshes }]);
    expect(warnings).toMatchObject([{ code: 'no-render-mesh', node: 'UBX_box' }]);
  }
});

test('the first prefix of the table wins, with a warning', () => {
  const { colliders, warnings } = build('UBX_UCX_Crate', 'Crate', 'Rock');
  expect(colliders).toMatchObject([{ kind: 'hull', mesh: 'Crate' }]);
  expect(warnings.map(({ code }) => code)).toEqual(['several-prefixes', 'could-be-box']);
});

test('a warning is one line, whatever the name holds', () => {
  expect(build('UBX_a\nb').warnings[0].text).toMatch(/^UBX_a b: [^\n]+$/);
});

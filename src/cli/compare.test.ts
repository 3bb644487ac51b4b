import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { box, FLOOR, physicsGltf, sphere } from '../compare/scene/test-scenes.js';
import { runCommand } from './program.js';

const folder = mkdtempSync(join(tmpdir(), 'skyroll-compare-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function compare(nodes, ...flags: string[]) {
  const file = join(folder, 'scene.gltf');
  writeFileSync(file, physicsGltf(nodes));
  const said = { out: '', err: '' };
  const context = { out: (text) => (said.out += text), err: (text) => (said.err += text), pageFolder: folder };
  return { code: await runCommand(['compare', file, '--seconds', '1', ...flags], context), ...said };
}

test('--json gives each moving node on both solvers, under the gravity asked for', async () => {
  const { code, out } = await compare(
    [FLOOR, { name: 'Ball', shape: sphere(1), translation: [0, 9, 0], motion: {} }],
    '--json',
    '--check',
    '--gravity',
    '1.6',
  );
  const state = { velocity: [0, expect.closeTo(-1.6, 2), 0] };
  expect([code, JSON.parse(out)]).toMatchObject([
    0,
    { bodies: [{ node: 1, name: 'Ball', custom: state, havok: state }], firstDivergence: null, warnings: [] },
  ]);
});

test('a model with no physics is dropped, and the table ends in a verdict', async () => {
  const { out } = await compare([{ name: 'Crate', mesh: 0 }]);
  expect(out).toMatch(/^1 moving body, 1 s at 60 Hz\n\n +Custom +Havok\nTypical step/);
  expect(out).toMatch(/solvers agree for all 1 s.*\n$/);
});

test('a built-in scene goes by its name', async () => {
  let out = '';
  const context = { out: (text) => (out += text), err: () => {}, pageFolder: folder };
  await runCommand(['compare', 'Rope-Bridge', '--seconds', '0.02', '--json'], context);
  expect(JSON.parse(out).bodies.length).toBeGreaterThan(5);
});

test('--check fails when a press crushes a ball, which alone is no failure', async () => {
  const press = {
    shape: box(9, 9, 9),
    translation: [0, 5.6, 0],
    motion: { isKinematic: true, linearVelocity: [0, -6, 0] },
  };
  const nodes = [
    { ...FLOOR, shape: box(40, 0.1, 40), translation: [0, -0.05, 0] },
    { name: 'Ball', shape: sphere(0.5), translation: [0, 0.5, 0], motion: {} },
    press,
  ];
  expect((await compare(nodes)).code).toBe(0);
  expect(await compare(nodes, '--solver', 'havok')).toMatchObject({
    code: 1,
    err: expect.stringContaining('havok lets "Ball" pass through'),
  });
});

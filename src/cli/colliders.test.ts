import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { writeGlb } from '../models/gltf/write-glb.js';
import { box, node } from '../colliders/samples/solids.js';
import { importColliders, InputError } from '../index.js';
import { runCommand } from './program.js';

const folder = mkdtempSync(join(tmpdir(), 'skyroll-colliders-'));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name: string, content: string | Uint8Array): string {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

const glb = (...names: string[]) => writeGlb(names.map((name) => node(name, box([2, 4, 6], [1, 2, 0]))));
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 6));

async function colliders(...args: string[]) {
  const said = { out: '', err: '' };
  const code = await runCommand(['colliders', ...args], {
    out: (text) => (said.out += text),
    err: (text) => (said.err += text),
    pageFolder: folder,
  });
  return { code, ...said };
}

const NAME = 'Ball\x1b[2J\n\x9b!';
const crate = save('kit/Crate.GLB', await glb('Crate', 'UBX_Crate'));
const untidy = save('kit/deeper/ball.glb', await glb(NAME, `USP_${NAME}`));
const empty = save('kit/Empty.fbx', '');
save('kit/._Crate.GLB', 'left by macOS');
save('kit/notes.txt', 'no model');

test('a negative, uneven scale is baked in, and the library says the same', async () => {
  const { code, out, err } = await colliders(crate, '--scale', '-3,1,0.5', '--json', '--check');
  expect({ code, err }).toEqual({ code: 0, err: '' });
  const shape = { type: 'box', halfExtents: near([3, 2, 1.5]) };
  const expected = {
    colliders: [{ name: 'UBX_Crate', mesh: 'Crate', shape, position: near([-3, 2, 0]), rotation: near([0, 0, 0, 1]) }],
    warnings: [],
  };
  expect(JSON.parse(out)).toEqual(expected);
  expect(await importColliders(readFileSync(crate), 'crate.glb', { scale: [-3, 1, 0.5] })).toEqual(expected);
});

test.each([
  ['hull', '8 points'],
  ['triangles', '12 triangles'],
])('the table shows the scaled size of a fit of %s', async (fit, count) => {
  expect((await colliders(crate, '--fit', fit, '--scale', '-3,1,0.5')).out).toContain(`6 x 4 x 3, ${count}`);
});

test('a warning fails only --check, and names cannot drive the terminal', async () => {
  const { code, out, err } = await colliders(untidy);
  expect(code).toBe(0);
  expect(out).toContain('hull');
  expect(err).toMatch(/^Warning: .*USP_Ball/);
  expect((out + err).replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  const checked = await colliders(untidy, '--check', '--json');
  expect(checked.code).toBe(1);
  expect(checked.out.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  expect(JSON.parse(checked.out).colliders[0].mesh).toBe(NAME);
});

test('in a folder, a bad file hides no other', async () => {
  const { code, out, err } = await colliders(join(folder, 'kit'), '--json');
  expect(code).toBe(2);
  expect(JSON.parse(out).files).toMatchObject([
    { file: crate, colliders: [{ name: 'UBX_Crate' }] },
    { file: empty, error: `${empty}: the file is empty` },
    { file: untidy, warnings: [expect.stringContaining('USP_Ball')] },
  ]);
  expect(err).toContain(`skyroll: ${empty}: the file is empty\n`);
});

test('--out writes a fit as a GLB that reads back', async () => {
  const out = join(folder, 'fitted.glb');
  await colliders(save('bare.glb', await glb('Crate')), '--fit', 'Sphere', '--out', out);
  const [{ shape }] = JSON.parse((await colliders(out, '--json')).out).colliders;
  expect(shape).toEqual({ type: 'sphere', radius: expect.closeTo(Math.hypot(1, 2, 3), 5) });
});

test("a side file is read only from the model's folder", async () => {
  const bytes = Buffer.from(await glb('Crate', 'UBX_Crate'));
  const jsonEnd = 20 + bytes.readUInt32LE(12);
  const gltf = JSON.parse(bytes.toString('utf8', 20, jsonEnd));
  const run = (uri: string) =>
    colliders(save('split/crate.gltf', JSON.stringify({ ...gltf, buffers: [{ ...gltf.buffers[0], uri }] })));
  save('split/data/my crate.bin', bytes.subarray(jsonEnd + 8));
  symlinkSync(save('outside.bin', bytes.subarray(jsonEnd + 8)), join(folder, 'split/link.bin'));
  expect(await run('data/my%20crate.bin')).toMatchObject({ code: 0, out: expect.stringContaining('2 x 4 x 6') });
  expect(await run('gone.bin')).toMatchObject({ code: 2, err: expect.stringMatching(/gone\.bin.*missing/) });
  for (const uri of ['../outside.bin', 'link.bin']) {
    expect(await run(uri)).toMatchObject({ code: 2, err: expect.stringContaining("outside the model's folder") });
  }
});

test.each([
  [['--scale', '1,0,1'], 'Crate.GLB: --scale must be other than zero'],
  [['--scale', '1,,1'], '--scale must be one number, or three'],
  [['--scale', '1,2'], '--scale must be one number, or three'],
  [['--fit', 'blob'], '--fit must be one of'],
  [['--out', join(folder, 'crate.fbx')], '--out must be a file that ends in .json or .glb'],
  [['--out', crate], 'would overwrite the input'],
  [[untidy, '--out', join(folder, 'both.json')], 'one model'],
])('refusal %# is one line and exit code 2', async (args, message) => {
  const { code, out, err } = await colliders(crate, ...args);
  expect({ code, out }).toEqual({ code: 2, out: '' });
  expect(err.trimEnd().split('\n')).toEqual([expect.stringContaining(message)]);
});

test('the library refuses bad arguments with an InputError', async () => {
  const bytes = readFileSync(crate);
  await expect(importColliders(crate as any, 'crate.glb')).rejects.toThrow(InputError);
  await expect(importColliders(bytes, 'crate.glb', { size: 2 } as any)).rejects.toThrow('size');
  await expect(importColliders(bytes, 'crate.glb', { scale: [1, 0, 1] })).rejects.toThrow(/^crate\.glb: .*scale/);
});

test("a Maya OBJ passes --check, and a tiny fit's volume is not rounded away", async () => {
  const corners = ['v 0 0 0', 'v 0.002 0 0', 'v 0 0.003 0', 'v 0 0 0.004'];
  const lines = ['# This file uses centimeters as units for non-parametric coordinates.', 'g default', ...corners];
  const maya = save('maya.obj', [...lines, 'g Chip', 'f 1 3 2', 'f 1 2 4', 'f 1 4 3', 'f 2 3 4'].join('\n'));
  const { code, out, err } = await colliders(maya, '--fit', 'box', '--check');
  expect({ code, err }).toEqual({ code: 0, err: '' });
  expect(out).toContain('box: 2.4e-8 m³');
});

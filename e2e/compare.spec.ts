import { expect } from '@playwright/test';
import { box, FLOOR, physicsGltf } from '../src/compare/scene/test-scenes.js';
import { distance, test } from './sandbox.js';
import type { Sandbox } from './sandbox.js';

async function until(sandbox: Sandbox, done: (state: any) => unknown = ({ busy }) => !busy) {
  await expect.poll(async () => done(await sandbox.state()), { intervals: [100], timeout: 120_000 }).toBeTruthy();
  return sandbox.advance(0);
}

/** Spares the machine a report that the test does not read. It may be done already. */
const stopReport = ({ page }: Sandbox) =>
  page.getByRole('button', { name: 'Stop' }).evaluateAll((buttons: HTMLElement[]) => buttons.at(0)?.click());

async function open(sandbox: Sandbox, name: string, text: string) {
  const choosing = sandbox.page.waitForEvent('filechooser');
  await sandbox.page.getByRole('button', { name: 'Open…' }).click();
  await (await choosing).setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(text) });
  return until(sandbox);
}

/** A red crate, 3 m above a floor, whose texture is not among the files. */
function crateFile(): string {
  const crate = { name: '<b>Crate</b>', mesh: 0, shape: box(), motion: {}, translation: [0, 3, 0] };
  const gltf = JSON.parse(physicsGltf([FLOOR, crate]));
  gltf.meshes[0].primitives[0].material = 0;
  const pbrMetallicRoughness = { baseColorFactor: [1, 0, 0, 1], metallicFactor: 0, baseColorTexture: { index: 0 } };
  const looks = { materials: [{ pbrMetallicRoughness }], textures: [{ source: 0 }], images: [{ uri: 'wood.png' }] };
  return JSON.stringify({ ...gltf, ...looks });
}

test('a file runs in its own colours, gets its report, is dragged on both solvers, and survives', async ({
  sandbox,
  page,
}) => {
  await sandbox.open('?scene=compare&quality=minimal');
  await stopReport(sandbox);
  expect((await open(sandbox, 'crate.gltf', crateFile())).notes).toEqual([expect.stringContaining('wood.png')]);
  const { report } = await until(sandbox, (state) => state.report);
  await expect(page.locator('.verdict')).toContainText(report.verdict.text);
  expect(report.bodies[0].havok.position[1]).toBeCloseTo(0.5, 1);

  const pixels = await sandbox.picture();
  const red = [...pixels.keys()].filter((i) => i % 4 === 0 && pixels[i] > 130 && pixels[i + 1] + pixels[i + 2] < 80);
  const mean = (of: (pixel: number) => number) => red.reduce((sum, i) => sum + of(i / 4) + 0.5, 0) / red.length;
  const [x, y] = [10 * mean((pixel) => pixel % 64), (400 / 36) * mean((pixel) => Math.floor(pixel / 64))];
  expect(red.length).toBeGreaterThan(4);

  const [fallen] = (await sandbox.advance(0.5)).bodies;
  for (const solver of ['custom', 'havok']) expect(fallen[solver].position[1]).toBeCloseTo(3 - 4.9 / 4, 0);
  await page.getByRole('slider', { name: 'Time' }).fill('0');
  expect((await sandbox.advance(0)).bodies[0].havok.position).toEqual([0, 3, 0]);

  // Taking hold in the past sets time going, from there.
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 60, y, { steps: 2 });
  await until(sandbox);
  const { bodies, selected } = await sandbox.advance(2);
  await page.mouse.up();
  expect(selected).toBe('<b>Crate</b>');
  for (const solver of ['custom', 'havok']) {
    expect(bodies[0][solver].position[0]).toBeGreaterThan(0.5);
    expect(bodies[0][solver].position[1]).toBeGreaterThan(2);
  }

  expect((await open(sandbox, 'cut.glb', 'glTF')).title).toBe('crate.gltf');
  await expect(page.getByRole('alert')).toContainText(/cut\.glb: .*cut/);
  await sandbox.skipDrawing();
  await sandbox.reopen();
  expect((await sandbox.state()).title).toBe('crate.gltf');
});

test('keys jump to the first divergence, change the step rate and ride the board on both solvers', async ({
  sandbox,
  page,
}) => {
  await sandbox.skipDrawing();
  await sandbox.open('?scene=compare&sample=domino-spiral&view=split');
  await stopReport(sandbox);
  await sandbox.press('j');
  const parted = await until(sandbox, ({ selected }) => selected);
  expect(parted).toMatchObject({ split: true, selected: parted.divergence.body.name });
  expect(parted.time).toBeCloseTo(parted.divergence.time, 6);
  await expect(page.locator('.plot canvas')).toHaveCount(4);

  await sandbox.press('1');
  await sandbox.press('z');
  const finer = await until(sandbox);
  await stopReport(sandbox);
  expect(finer.rate).toBe(120);
  expect(finer.time).toBeCloseTo(parted.time, 6);

  await sandbox.press('b');
  const before = (await sandbox.advance(0.1)).board;
  const after = (await sandbox.hold(['w'], 0.6)).board;
  expect(distance(before.custom.position, after.custom.position)).toBeGreaterThan(1);
  expect(distance(after.custom.position, after.havok.position)).toBeLessThan(0.2);
});

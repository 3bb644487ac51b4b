import { readFile } from 'node:fs/promises';
import { Document, NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { expect } from '@playwright/test';
import draco from 'draco3dgltf';
import { test } from './sandbox.js';

const NAME = '<b>Crate';
const CUBE_FACES = [
  [1, 2, 4, 3],
  [5, 7, 8, 6],
  [1, 5, 6, 2],
  [3, 4, 8, 7],
  [1, 3, 7, 5],
  [2, 6, 8, 4],
];

const near = (values: number[]) => values.map((value) => expect.closeTo(value, 5));

/** An OBJ of boxes that each measure 1 by 2 by 3. */
function boxes(names: string[]): string {
  const corners = [0, 1].flatMap((x) => [0, 2].flatMap((y) => [0, 3].map((z) => `v ${x} ${y} ${z}`)));
  const faces = (box: number) => CUBE_FACES.map((face) => `f ${face.map((corner) => corner + 8 * box).join(' ')}`);
  return names.flatMap((name, box) => [`o ${name}`, ...corners, ...faces(box)]).join('\n');
}

async function dracoGlb(): Promise<Uint8Array> {
  const file = new Document();
  const buffer = file.createBuffer();
  const points = file
    .createAccessor('', buffer)
    .setType('VEC3')
    .setArray(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3));
  const faces = file.createAccessor('', buffer).setArray(Uint16Array.of(0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3));
  const mesh = file
    .createMesh()
    .addPrimitive(file.createPrimitive().setAttribute('POSITION', points).setIndices(faces));
  file.createScene().addChild(file.createNode('Wedge').setMesh(mesh));
  file.createExtension(KHRDracoMeshCompression).setRequired(true);
  const io = new NodeIO().registerExtensions([KHRDracoMeshCompression]);
  return io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() }).writeBinary(file);
}

test('a dropped model is scaled, tried and exported, and stays when a file is refused', async ({ sandbox, page }) => {
  const built = async () => {
    await page.waitForFunction(() => !window.skyroll.state().busy);
    return sandbox.advance(0);
  };
  const type = async (label: string, text: string) => {
    await page.getByLabel(label).fill(text);
    await page.getByLabel(label).blur();
    return built();
  };

  await sandbox.skipDrawing();
  await sandbox.open('?scene=colliders&sample=table&scale=1,1,2&fit=nothing&solver=both');
  expect(await sandbox.state()).toMatchObject({ model: 'Picnic table', scale: [1, 1, 2], fit: 'file', solver: 'both' });
  await expect(page.getByRole('alert')).toContainText('Unknown fit “nothing”');
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await sandbox.press('u');
  expect((await built()).gap).toBeGreaterThan(0.1);
  await sandbox.press('u');

  await test.step('a drop', async () => {
    await sandbox.drop('crate.obj', boxes([NAME, `UBX_${NAME}`]));
    const state = await built();
    expect(state).toMatchObject({ model: 'crate.obj', scale: [1, 1, 1], warnings: [] });
    expect(state.colliders).toMatchObject([{ name: `UBX_${NAME}`, mesh: NAME, shape: { type: 'box' } }]);
    await page.getByRole('button', { name: `UBX_${NAME}` }).click();
    expect((await sandbox.state()).selected).toBe(`UBX_${NAME}`);
  });

  const scaled = await test.step('an uneven scale, by handle and by field', async () => {
    const centre = async (name: string) => {
      const { x, y, width, height } = (await page.getByRole('slider', { name }).boundingBox())!;
      return [x + width / 2, y + height / 2];
    };
    const [[x, y], [midX, midY]] = [await centre('Stretch along Y'), await centre('Scale evenly')];
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move((x + midX) / 2, (y + midY) / 2);
    await page.mouse.up();
    expect((await built()).scale[1]).toBeCloseTo(0.5, 1);
    await type('Scale Y', '0.5');
    const state = await type('Scale X', '-4');
    expect(state.colliders).toMatchObject([
      { shape: { type: 'box', halfExtents: near([2, 0.5, 1.5]) }, position: near([-2, 0.5, 1.5]) },
    ]);
    expect((await sandbox.address()).searchParams.get('scale')).toBe('-4,0.5,1');
    return state.colliders;
  });

  await test.step('a fall, on both solvers', async () => {
    await sandbox.press('d');
    const { bodies } = await sandbox.advance(3);
    // The floor is where the model stood, so it comes to rest at its old height.
    for (const solver of ['custom', 'havok']) expect(bodies[solver][0][1]).toBeCloseTo(0, 1);
  });

  await test.step('an export', async () => {
    await sandbox.press('3');
    const [saved] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Export JSON' }).click(),
    ]);
    expect(saved.suggestedFilename()).toBe('crate-colliders.json');
    expect(JSON.parse(await readFile(await saved.path(), 'utf8')).colliders).toEqual(
      JSON.parse(JSON.stringify(scaled)),
    );
  });

  await test.step('refusals', async () => {
    await sandbox.drop('broken.glb', '');
    await expect(page.getByRole('alert')).toContainText('broken.glb: the file is empty');
    expect(await type('Scale Z', '0')).toMatchObject({ model: 'crate.obj', scale: [-4, 0.5, 1], colliders: scaled });
    await expect(page.getByRole('alert').last()).toContainText('crate.obj: scale Z must be a number other than zero');
  });

  await test.step('keys on a handle, and a GLB that opens again', async () => {
    await sandbox.press('c');
    await page.getByRole('slider', { name: 'Stretch along Z' }).press('ArrowRight');
    expect((await built()).scale).toEqual([-4, 0.5, 1.1]);
    const [saved] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Export GLB' }).press('Enter'),
    ]);
    await sandbox.drop(saved.suggestedFilename(), await readFile(await saved.path()));
    expect(await built()).toMatchObject({
      model: 'crate-colliders.glb',
      colliders: [{ name: `UBX_${NAME}`, shape: { type: 'box', halfExtents: near([2, 0.5, 1.65]) } }],
      warnings: [],
    });
  });

  await test.step('the strict option', async () => {
    await sandbox.drop('ball.obj', boxes(['Ball', 'USP_Ball']));
    expect((await built()).colliders).toMatchObject([{ shape: { type: 'hull' } }]);
    await sandbox.press('2');
    // The tab shows with the next picture, and a key press does not wait for that as a click does.
    await expect(page.getByLabel('Strict')).toBeVisible();
    await page.getByLabel('Strict').press('Space');
    expect(await built()).toMatchObject({ colliders: [], warnings: [expect.stringContaining('dropped')] });
  });

  await test.step('a Draco file, which survives a ride and Back, a reload, and the next sample', async () => {
    await sandbox.drop('packed.glb', await dracoGlb());
    await built();
    const before = await type('Scale X', '2');
    const kept = { model: 'packed.glb', scale: [2, 1, 1], strict: true, colliders: before.colliders };
    expect(before).toMatchObject({ ...kept, colliders: [{ shape: { type: 'hull' } }] });
    await sandbox.press('3');
    await page.getByRole('button', { name: 'As a prop' }).click();
    await sandbox.ready(/track=model/);
    await page.goBack();
    await sandbox.ready(/scene=colliders/);
    expect(await built()).toMatchObject(kept);
    await page.reload();
    await sandbox.ready(/scene=colliders/);
    expect(await built()).toMatchObject(kept);
    await sandbox.press('n');
    expect(await built()).toMatchObject({ model: 'Robot', scale: [1, 1, 1] });
    await sandbox.press('Control+z');
    await expect.poll(built).toMatchObject(kept);
  });
});

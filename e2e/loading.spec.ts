import { expect } from '@playwright/test';
import { gzipSync } from 'node:zlib';
import { KERNEL_BASE64 } from '../src/physics/custom/kernel-binary.js';
import { test } from './sandbox.js';

/** In bytes, gzipped. Our solver's WebAssembly is text inside a script, and is counted apart, as Havok's file is. */
const SCRIPT_BUDGET = 600_000;
const KERNEL_BUDGET = 150_000;

test.describe('on a first visit', () => {
  test.use({ cold: true });

  test('it opens into driving, within the script budget, with a picture and the controls', async ({
    page,
    sandbox,
  }) => {
    const scripts: Promise<Buffer>[] = [];
    page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.body()));
    await page.goto('/');
    await page.evaluate(() => window.skyroll.ready);

    // The one place where real time passes: the page must run by itself.
    await page.keyboard.down('ArrowUp');
    await page.waitForFunction(() => Number(window.skyroll.state().speed) > 1);
    expect(await sandbox.press('p')).toMatchObject({
      scene: 'drive',
      track: 'grand-tour',
      solver: 'custom',
      paused: true,
    });
    await expect(page.getByLabel('Main controls')).toContainText('Steer');

    const bytes = await sandbox.picture();
    const colours = new Set(
      Array.from({ length: bytes.length / 4 }, (_, at) => bytes.slice(4 * at, 4 * at + 3).join()),
    );
    expect(colours.size).toBeGreaterThan(200);

    const size = (await Promise.all(scripts)).reduce(
      (sum, script) => sum + gzipSync(script.toString().replace(KERNEL_BASE64, '')).length,
      0,
    );
    console.log(`Script before the Inspector: ${Math.round(size / 1000)} kB gzipped`);
    expect(size).toBeGreaterThan(SCRIPT_BUDGET / 10);
    expect(size).toBeLessThanOrEqual(SCRIPT_BUDGET);
    expect(gzipSync(KERNEL_BASE64).length).toBeLessThanOrEqual(KERNEL_BUDGET);
    expect(sandbox.requests.filter((url) => url.endsWith('.wasm'))).toHaveLength(1);
  });
});

test('an unknown scene, track or solver falls back and lists the valid ones', async ({ page, sandbox }) => {
  await sandbox.skipDrawing();
  await sandbox.open('?scene=moon&track=<b>x</b>&solver=bullet');
  expect(await sandbox.state()).toMatchObject({ scene: 'drive', track: 'grand-tour', solver: 'custom' });
  await expect(page.getByRole('alert')).toHaveText([
    /Unknown scene “moon”.*Valid: drive/,
    /Unknown track “<b>x<\/b>”.*Valid: loop, corkscrew, mobius, tube, grand-tour, room, park/,
    /Unknown solver “bullet”.*Valid: custom, havok, both/,
  ]);
  await expect(page).toHaveURL(/\?scene=drive&track=grand-tour&solver=custom$/);
  await page.getByRole('button', { name: 'Dismiss' }).first().click();
  await expect(page.getByRole('alert')).toHaveCount(2);
});

test('our solver drives under a progress bar until Havok arrives', async ({ page, sandbox }) => {
  await sandbox.skipDrawing();
  let release = (): void => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/*.wasm', (route) => released.then(() => route.continue()));
  await sandbox.stopTime();
  await page.goto('/?track=room');
  await expect(page.getByRole('progressbar', { name: 'Loading Havok' })).toBeVisible();
  await expect(page.getByLabel('Instruments')).toBeVisible();
  await expect(page.locator('#cover')).toBeHidden();
  expect((await sandbox.hold(['w'], 0.5)).speed).toBeGreaterThan(5);
  expect((await sandbox.press('x')).solver).toBe('custom');

  release();
  await page.evaluate(() => window.skyroll.ready);
  expect((await sandbox.state()).solver).toBe('havok');
  await expect(page.getByRole('progressbar')).toHaveCount(0);
});

for (const [fault, response] of [
  ['missing', { status: 404 }],
  ['damaged', { body: '<html>Sign in to the network</html>' }],
] as const) {
  test(`if Havok's file is ${fault} the page says so, and our solver still drives`, async ({ page, sandbox }) => {
    await sandbox.skipDrawing();
    await page.route('**/*.wasm', (route) => route.fulfill(response));
    await sandbox.open('?track=room&solver=havok');
    await expect(page.getByRole('alert')).toContainText('Havok failed to load');
    expect(await sandbox.press('x')).toMatchObject({ solver: 'custom', havok: 'failed' });
    expect((await sandbox.hold(['ArrowUp'], 0.5)).speed).toBeGreaterThan(5);
    // The browser logs the 404 by itself.
    expect(sandbox.errors.splice(0).filter((text) => !text.includes('404'))).toEqual([]);
  });
}

test('without WebGL the page says so', async ({ page, sandbox }) => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await expect(sandbox.open()).rejects.toThrow(/WebGL/);
  await expect(page.getByRole('alert')).toContainText('WebGL');
});

test('the Inspector loads on its key, shows Havok’s bodies, and closes again', async ({ page, sandbox }) => {
  await sandbox.skipDrawing();
  await page.setViewportSize({ width: 1000, height: 400 });
  await sandbox.open('?track=room&solver=havok');
  const before = sandbox.requests.length;
  await page.keyboard.press('i');
  await expect(page.getByText('Scene Explorer')).toBeVisible();
  expect(sandbox.requests.length).toBeGreaterThan(before);
  await page.getByPlaceholder('Filter').first().fill('board');
  await page.getByText('hover board').first().click();
  await expect(page.getByText('Physics', { exact: true }).first()).toBeVisible();

  await page.locator('#view').click();
  await page.keyboard.press('i');
  await expect(page.getByText('Scene Explorer')).toBeHidden();
  await expect.poll(() => page.locator('#view').boundingBox()).toEqual({ x: 0, y: 0, width: 1000, height: 400 });
  expect((await sandbox.hold(['ArrowUp'], 0.5)).speed).toBeGreaterThan(5);
});

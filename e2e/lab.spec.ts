import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { test } from './sandbox.js';
import type { Sandbox } from './sandbox.js';

/** How far a solid ball rolls down a slope in `time`: ½ · 5/7 g sin θ · t². */
const rolled = (degrees: number, time: number) => (5 / 14) * 9.8 * Math.sin((degrees * Math.PI) / 180) * time ** 2;

async function finished(sandbox: Sandbox, list?: string) {
  const running = (name?: string) => {
    const state: any = window.skyroll.state();
    return state.busy || (name !== undefined && state[name].running);
  };
  await expect.poll(() => sandbox.page.evaluate(running, list), { intervals: [100], timeout: 120_000 }).toBe(false);
  return sandbox.state();
}

async function download({ page }: Sandbox, group: string, format: string) {
  const arriving = page.waitForEvent('download');
  await page.getByRole('group', { name: group }).getByRole('button', { name: format }).click();
  return readFile(await (await arriving).path(), 'utf8');
}

test.beforeEach(({ sandbox }) => sandbox.skipDrawing());

test('a slider changes the result, and the address reproduces it', async ({ sandbox, page }) => {
  await sandbox.open('?scene=lab&experiment=incline&angle=20&rate=fast');
  await expect(page.getByRole('alert')).toContainText(/rate.*30 to 480.*Using 120/);
  expect((await sandbox.state()).result.exact).toBeCloseTo(rolled(20, 2), 6);
  await expect(page.locator('.formula')).toContainText('g = 9.8 m/s²');

  await page.getByRole('slider', { name: 'Slope' }).fill('30');
  await page.getByRole('slider', { name: 'Step rate' }).press('ArrowLeft');
  const { result } = await finished(sandbox);
  expect(result).toMatchObject({ rate: 110, values: { angle: 30 } });
  for (const solver of ['custom', 'havok']) expect(result[solver]).toBeCloseTo(rolled(30, 2), 1);
  await expect(page.locator('.headline')).toContainText(String(Number(result.havok.toPrecision(5))));
  expect((await sandbox.advance(1)).now.custom.observed).toBeCloseTo(rolled(30, 1), 2);
  expect(JSON.parse(await download(sandbox, 'Export every step', 'JSON')).samples.at(-1).havok).toBe(result.havok);

  await sandbox.reopen();
  expect((await sandbox.state()).result).toEqual(result);
});

test('the sweep and the scoreboard finish, and an export holds what is shown', async ({ sandbox, page }) => {
  await sandbox.open('?scene=lab&experiment=flight&rate=60&tab=sweep');
  const { results } = (await finished(sandbox, 'sweep')).sweep;
  expect([results[0].rate, results.at(-1).rate]).toEqual([30, 480]);
  expect(results.at(-1).havokError).toBeLessThan(results[0].havokError / 4);

  await sandbox.press('3');
  const scores = (await finished(sandbox, 'scoreboard')).scoreboard.results;
  expect(scores).toHaveLength(await page.getByRole('combobox', { name: 'Experiment' }).getByRole('option').count());
  const names = { custom: 'Custom', havok: 'Havok', tie: 'Tie' };
  await expect(page.locator('td:last-child:visible')).toHaveText(scores.map(({ closer }) => names[closer]));
  const rows = (await download(sandbox, 'Export the scoreboard', 'CSV')).trim().split('\r\n').slice(1);
  expect(rows).toEqual(scores.map(({ havok }) => expect.stringContaining(`,${havok},`)));
});

test('a figure that rests on an aid says so, and a jointed scene plays on both solvers', async ({ sandbox, page }) => {
  await sandbox.open('?scene=lab&experiment=bowl&rate=60');
  const { unaided } = (await sandbox.state()).result;
  await expect(page.locator('.results')).toContainText(`Without them it is ${Number(unaided.toPrecision(5))}`);
  await page.getByRole('button', { name: 'off', exact: true }).click();
  expect((await finished(sandbox)).result.custom).toBe(unaided);
  await expect(page.locator('.results .note')).toBeHidden();

  await page.getByRole('combobox', { name: 'Experiment' }).selectOption('cantilever');
  await finished(sandbox);
  const { now } = await sandbox.advance(1);
  expect(now.custom.positions.at(-1)[1]).toBeCloseTo(0, 3);
  expect(now.havok.positions.at(-1)[1]).toBeLessThan(-0.1);
});

test('without Havok the lab runs on our solver, at phone width', async ({ sandbox, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await page.route('**/*.wasm', (route) => route.fulfill({ body: 'damaged' }));
  await sandbox.open('?scene=lab&angle=25');
  const { havok, result, now } = await sandbox.advance(1);
  expect([havok, result.havok, now.havok]).toEqual(['failed', undefined, undefined]);
  expect(result.custom).toBeCloseTo(rolled(25, 2), 2);
  const { samples } = JSON.parse(await download(sandbox, 'Export every step', 'JSON'));
  expect(samples.at(-1)).toEqual({
    time: 2,
    exact: result.exact,
    custom: result.custom,
    customError: expect.any(Number),
  });
  await expect(page.getByRole('button', { name: 'Close-up' })).toBeInViewport({ ratio: 1 });

  await page.getByRole('combobox', { name: 'Scene' }).selectOption('drive');
  await expect(page).toHaveTitle(/Drive/);
});

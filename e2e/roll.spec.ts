import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { test } from './sandbox.js';

test.beforeEach(({ sandbox }) => sandbox.skipDrawing());

test('a pilot finishes a level across both solvers, and the next level is harder', async ({ page, sandbox }) => {
  await sandbox.open('?scene=roll&seed=7&beats=16&pilot=planner&solver=havok');
  const before = await sandbox.advance(3);
  expect(before).toMatchObject({ status: 'running', solver: 'havok', pilot: 'planner', level: { seed: 7, beats: 16 } });
  expect(before.candidates).toBeGreaterThanOrEqual(14);
  expect(await sandbox.press('x')).toMatchObject({ solver: 'custom', position: before.position });

  await sandbox.press('y');
  const twin = await sandbox.advance(0.5);
  expect(twin).toMatchObject({ solver: 'both', ghost: { solver: 'havok', status: 'running' } });
  expect(twin.ghost.position[2]).toBeCloseTo(before.position[2] + 0.5 * before.level.speed, 0);

  const won = await sandbox.advance(8);
  expect(won).toMatchObject({ status: 'finished', progress: 1, retries: 0, best: null });
  await page.getByRole('button', { name: 'Next level' }).click();
  const { level } = await sandbox.state();
  expect(level.seed).toBe(8);
  expect(level.difficulty).toBeGreaterThan(won.level.difficulty);
  await expect(page).toHaveURL(/seed=8/);
});

test('a person steers, jumps, falls and retries, and the best is remembered', async ({ page, sandbox }) => {
  await sandbox.open('?scene=roll');
  const start = await sandbox.advance(0.2);
  expect(start).toMatchObject({ status: 'ready', progress: 0, best: null });
  const [x, y] = start.position;

  // The press that starts a try is not also a jump.
  expect(await sandbox.hold(['Space'], 0.2)).toMatchObject({ status: 'running', grounded: true });
  // The course runs along +Z, so right is -X.
  const steered = await sandbox.hold(['ArrowRight'], 0.15);
  expect(steered.position[0]).toBeLessThan(x - 0.2);
  await sandbox.press('Space');
  expect((await sandbox.advance(0.15)).position[1]).toBeGreaterThan(y + 0.2);

  const fallen = await sandbox.hold(['ArrowLeft'], 2.5);
  expect(fallen.status).toBe('fell');
  await expect(page.getByRole('heading', { name: 'You fell' })).toBeVisible();
  expect(await sandbox.press('Space')).toMatchObject({ status: 'running', position: start.position });

  // A drag of a ninth of the view's height asks for a metre.
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(300 - 400 / 9, 300);
  expect((await sandbox.advance(0.7)).position[0]).toBeCloseTo(x + 1, 1);
  await page.mouse.up();

  expect(fallen.best.progress).toBeGreaterThan(0);
  expect(fallen.best.progress).toBe(fallen.progress);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await sandbox.open('?scene=roll');
  expect(await sandbox.state()).toMatchObject({ best: fallen.best, reducedMotion: true });

  // A gamepad's stick starts a try too, and its A button jumps.
  async function holdPad(stick: number, a: number): Promise<any> {
    const pad = { connected: true, axes: [stick], buttons: [{ value: a }] };
    await page.evaluate((held) => void (navigator.getGamepads = () => [held as any]), pad);
    return sandbox.advance(0.15);
  }
  expect((await holdPad(-1, 0)).position[0]).toBeGreaterThan(x + 0.2);
  expect((await holdPad(0, 1)).position[1]).toBeGreaterThan(y + 0.2);
});

test('a level saves and loads, and bad input leaves it as it is', async ({ page, sandbox }) => {
  await sandbox.open('?scene=roll&seed=99&bpm=100&beats=12&speed=warp');
  await expect(page.getByRole('alert')).toContainText('speed must be a number from 5 to 15, not “warp”');
  await page.getByRole('button', { name: 'Dismiss' }).click();
  const saved = await sandbox.press('l');
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save level' }).click();
  const text = await readFile(await (await downloading).path(), 'utf8');

  await page.getByLabel('Seed').fill('5');
  await page.getByLabel('Tempo', { exact: true }).first().fill('150');
  const other = await sandbox.state();
  expect(other.level).toMatchObject({ seed: 5, bpm: 150 });
  expect(other.level.key).not.toBe(saved.level.key);

  await sandbox.drop('mine.json', text.slice(0, 200));
  await expect(page.getByRole('alert')).toContainText('mine.json: not valid JSON');
  expect((await sandbox.state()).level).toEqual(other.level);

  await sandbox.drop('mine.json', text);
  await expect.poll(async () => (await sandbox.state()).level).toEqual({ ...saved.level, bpm: expect.closeTo(100) });
});

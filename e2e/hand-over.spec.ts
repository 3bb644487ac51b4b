import { expect } from '@playwright/test';
import { test } from './sandbox.js';

test('a model sent from the workshop is ridden, and a failure on the way is explained', async ({ sandbox, page }) => {
  await sandbox.skipDrawing();
  await sandbox.open('?scene=drive&track=model');
  await expect(page.getByRole('alert')).toContainText('none has been sent');
  expect((await sandbox.state()).track).toBe('grand-tour');

  await sandbox.open('?scene=colliders&sample=crater');
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  const send = page.getByRole('button', { name: 'As ground to ride' });
  await page.evaluate(() => {
    indexedDB.open = () => {
      Reflect.deleteProperty(indexedDB, 'open');
      throw new DOMException('denied', 'SecurityError');
    };
  });
  await send.click();
  await expect(page.getByRole('alert')).toContainText('could not store it');

  await send.click();
  await sandbox.ready(/track=model/);
  const state = await sandbox.hold(['KeyW'], 1);
  expect(state).toMatchObject({ track: 'model', airborne: false, respawns: 0 });
  expect(state.speed).toBeGreaterThan(5);
  await sandbox.press('Control+s');
  await expect(page.getByRole('alert')).toContainText('cannot hold a model');
});

test("a crowd's map is driven on both solvers, its squares are solid, and it is still there afterwards", async ({
  sandbox,
  page,
}) => {
  // A line of squares whose west faces are at x = 512, or 32 m. The start is 16 m from it, heading east.
  const units = Array.from({ length: 8 }, (_, i) => ({ kind: 'guard', x: 560, y: 48 + 64 * i }));
  const map = { format: 'skyroll-crowd-map', version: 1, terrain: Array(16).fill('.'.repeat(40)), units };

  await sandbox.skipDrawing();
  await sandbox.open('?scene=crowd');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.keyboard.press('Control+o')]);
  await chooser.setFiles({
    name: 'line.crowd.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify(map)),
  });
  await expect(page.locator('summary')).toHaveText('line.crowd.json');
  await sandbox.press('t');
  await page.getByRole('button', { name: 'Drive the ball' }).click();
  await sandbox.ready(/track=model/);

  for (const [solver, vehicle, key] of [
    ['custom', 'ball', 'KeyR'],
    ['custom', 'board', 'KeyB'],
    ['havok', 'board', 'KeyX'],
    ['havok', 'ball', 'KeyB'],
  ]) {
    await sandbox.press(key);
    await expect.poll(() => sandbox.state()).toMatchObject({ solver, vehicle });
    expect((await sandbox.press('KeyR')).position[0]).toBeLessThan(20);
    await page.keyboard.down('KeyW');
    const furthest = await page.evaluate(() => {
      const places = Array.from({ length: 20 }, () => {
        window.skyroll.advance(0.1);
        return (window.skyroll.state() as any).position[0];
      });
      return Math.max(...places);
    });
    await page.keyboard.up('KeyW');
    expect(furthest, `${vehicle} on ${solver}`).toBeGreaterThan(29);
    expect(furthest, `${vehicle} on ${solver}`).toBeLessThan(32);
  }

  await page.goBack();
  await sandbox.ready(/scene=crowd/);
  expect(await sandbox.state()).toMatchObject({ map: { name: 'line.crowd.json' }, units });
});

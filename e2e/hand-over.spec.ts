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
  await page.waitForURL(/track=model/);
  await page.evaluate(() => {
    window.skyroll.pause();
    return window.skyroll.ready;
  });
  const state = await sandbox.hold(['KeyW'], 1);
  expect(state).toMatchObject({ track: 'model', airborne: false, respawns: 0 });
  expect(state.speed).toBeGreaterThan(5);
  await sandbox.press('Digit9');
  await expect(page.getByRole('alert')).toContainText('cannot hold a model');
});

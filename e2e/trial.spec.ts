import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { distance, test } from './sandbox.js';
import type { Sandbox } from './sandbox.js';

// The room's lap runs over its walls and ceiling with no bend, so the throttle alone drives it.
const THROTTLE = ['ArrowUp'];
const FLAT_OUT = ['ArrowUp', 'ShiftLeft'];

async function until(sandbox: Sandbox, wanted: object): Promise<any> {
  await expect.poll(async () => (await sandbox.state()).trial).toMatchObject(wanted);
  return sandbox.state();
}

test('a timed lap sets a best, which is raced after a reload and by a friend', async ({ sandbox, page }) => {
  await sandbox.skipDrawing();
  await sandbox.open('?track=room');
  await page.getByRole('button', { name: 'Time trial' }).click();
  const start = await until(sandbox, { phase: 'countdown', countdown: 3, best: null });
  expect((await sandbox.address()).search).toContain('trial=1');
  expect(await sandbox.hold(THROTTLE, 2.5)).toMatchObject({ position: start.position, trial: { countdown: 1 } });

  const { trial: first } = await sandbox.hold(THROTTLE, 10);
  expect(first).toMatchObject({ phase: 'finished', aids: [], result: { counts: true, isBest: true } });
  expect(first.splits).toHaveLength(first.checkpoints);
  const result = page.getByRole('region', { name: 'Result' });
  await expect(result).toContainText(`0:0${first.time.toFixed(3)}`);

  await sandbox.open('?track=room&trial=1');
  await until(sandbox, { best: { time: first.time }, ghost: { kind: 'best' }, medalStatus: 'ready' });
  const alongside = await sandbox.hold(THROTTLE, 6);
  expect(distance(alongside.position, alongside.trial.ghost.position)).toBeLessThan(30);
  expect((await sandbox.press('KeyR')).trial).toMatchObject({ phase: 'countdown', time: 0, splits: [] });
  const { trial: second } = await sandbox.hold(FLAT_OUT, 8);
  expect(second.result).toMatchObject({ isBest: true, medal: 'gold' });
  await expect(result).toContainText(`−${(first.time - second.time).toFixed(3)}`);

  const download = page.waitForEvent('download');
  await result.getByRole('button', { name: 'Export best' }).click();
  const buffer = await readFile(await (await download).path());
  await sandbox.press('KeyN');
  await until(sandbox, { phase: 'countdown', best: null });
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Race a friend' }).click();
  await (await chooser).setFiles({ name: '<b>Ada.JSON', mimeType: 'application/json', buffer });
  const racing = await until(sandbox, { ghost: { kind: 'friend' } });
  expect(racing.track).toBe('room');
  expect(racing.trial.ghost.time).toBeCloseTo(second.time, 3);
  await expect(page.getByRole('region', { name: 'Rivals' })).toContainText('<b>Ada');
});

test('a gamepad starts a trial, a missed gate is shown, and a bad file changes nothing', async ({ sandbox, page }) => {
  await sandbox.skipDrawing();
  await page.addInitScript(() => {
    const buttons = Array.from({ length: 16 }, () => ({ value: 0 }));
    navigator.getGamepads = () => [{ id: 'pad', index: 0, connected: true, buttons, axes: [0, 0] } as any];
  });
  await sandbox.open('?track=park');
  await page.evaluate(() => {
    const LB = 4;
    Object.assign(navigator.getGamepads()[0]!.buttons[LB], { value: 1 });
    window.skyroll.advance(0);
    window.skyroll.pause();
  });
  await until(sandbox, { phase: 'countdown' });

  await sandbox.drop('new.json', '{"format":"skyroll-recording","version":9}');
  await expect(page.getByText('new.json: version 9 needs a newer Skyroll')).toBeVisible();

  await sandbox.hold(THROTTLE, 4);
  await sandbox.hold([...THROTTLE, 'ArrowLeft'], 0.6);
  expect((await sandbox.hold(THROTTLE, 3)).trial).toMatchObject({ phase: 'racing', missed: 0, splits: [] });
  await expect(page.getByText('Checkpoint 1 missed')).toBeVisible();
});

test('a helped lap says why it sets no best, and Havok has its own medals', async ({ sandbox, page }) => {
  await sandbox.skipDrawing();
  await sandbox.open('?track=room&trial=1&solver=havok');
  await until(sandbox, { medalStatus: 'ready', ghost: { kind: 'autopilot' } });
  await sandbox.press('KeyO');
  const { trial } = await sandbox.advance(17);
  expect(trial).toMatchObject({ aids: ['autopilot'], best: null, result: { counts: false, medal: null } });
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('Helped by the autopilot');

  await sandbox.press('KeyO');
  await sandbox.press('Enter');
  await sandbox.hold(THROTTLE, 2);
  await sandbox.hold(['KeyZ'], 0.2);
  await sandbox.press('KeyX');
  expect((await sandbox.hold(THROTTLE, 0.1)).trial.aids).toEqual(['rewind', 'solver']);
  expect((await sandbox.press('KeyL')).trial).toBeNull();
  expect((await sandbox.address()).search).not.toContain('trial');
});

test('standard settings ask before tuning is forgotten, and a lap on Havok is then raced by a friend', async ({
  sandbox,
  page,
}) => {
  await sandbox.skipDrawing();
  await page.addInitScript(() => {
    const settings = { format: 'skyroll-settings', version: 1, tuning: { rideHeight: 1.4 } };
    localStorage.setItem('skyroll.settings', JSON.stringify(settings));
  });
  const remembered = () => page.evaluate(() => JSON.parse(localStorage.getItem('skyroll.settings')!).tuning);
  await sandbox.open('?track=room&trial=1&solver=havok');
  await until(sandbox, { aids: ['tuning'] });
  const standard = page.getByRole('button', { name: 'Use standard settings' });
  page.once('dialog', (dialog) => void dialog.dismiss());
  await standard.click();
  expect([await remembered(), (await sandbox.state()).trial.aids]).toEqual([{ rideHeight: 1.4 }, ['tuning']]);
  page.once('dialog', (dialog) => void dialog.accept());
  await standard.click();
  expect(await remembered()).toEqual({});

  const { trial } = await sandbox.hold(FLAT_OUT, 8);
  expect(trial).toMatchObject({ aids: [], result: { isBest: true } });
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export best' }).click();
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Race a friend' }).click();
  await (await chooser).setFiles(await (await download).path());
  await until(sandbox, { ghost: { kind: 'friend', time: expect.closeTo(trial.time, 3) } });
});

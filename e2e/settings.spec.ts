import { expect } from '@playwright/test';
import { Sandbox, test } from './sandbox.js';

test.beforeEach(({ sandbox }) => sandbox.skipDrawing());

test('keys are rebound in the help, shown everywhere, remembered and reset', async ({ page, sandbox }) => {
  await sandbox.open('?track=room');
  const help = page.getByRole('dialog');
  const slot = (name: string) => help.getByRole('button', { name, exact: true });
  await sandbox.press('h');

  await slot('Change C, for Camera').click();
  await sandbox.press('Escape');
  await expect(slot('Change C, for Camera')).toBeFocused();

  // By keyboard alone, on to a key that is taken, which must not act meanwhile.
  await sandbox.press('Enter');
  expect((await sandbox.press('b')).vehicle).toBe('board');
  await expect(help.getByRole('status')).toContainText('B already runs “Board or ball”');
  await sandbox.press('Enter');
  await expect(slot('Change B, for Camera')).toBeFocused();
  await expect(slot('Change C, for Board or ball')).toBeVisible();

  for (const [name, key] of [
    ['Change ↑, for Throttle', 'Numpad8'],
    ['Change R, for Reset', 'Control+Shift+Backspace'],
    ['Change Y, for Both solvers', 'F2'],
  ]) {
    await slot(name).click();
    await sandbox.press(key);
  }
  await slot('Change Space, for Drift').click();
  await sandbox.press('Shift');
  await slot('Take it').click();
  await expect(help.getByRole('status')).toHaveText('“Drift”: Shift. “Boost”: no key.');
  await slot('Close help').click();
  await expect(page.locator('.hints')).toContainText('Num 8');
  await expect(page.locator('.hints')).not.toContainText('Boost');
  await expect(page.getByTitle('Camera (B)')).toContainText('B');

  await sandbox.open('?track=room');
  expect(await sandbox.press('b')).toMatchObject({ camera: 'cockpit', vehicle: 'board' });
  expect((await sandbox.hold(['ArrowUp'], 0.5)).speed).toBeLessThan(1);
  expect((await sandbox.hold(['Numpad8'], 0.5)).speed).toBeGreaterThan(5);
  expect((await sandbox.press('r')).time).toBeCloseTo(1);
  expect((await sandbox.press('Control+Shift+Backspace')).time).toBe(0);

  await sandbox.press('h');
  await slot('Reset keys').click();
  await sandbox.press('Escape');
  expect((await sandbox.hold(['ArrowUp'], 0.5)).speed).toBeGreaterThan(5);
});

test('settings last through a reload, yield to the address, and reach a second tab', async ({
  page,
  context,
  sandbox,
}) => {
  await sandbox.open('?track=room');
  for (const key of ['c', 'u', 'v', 'g', '0', 't']) await sandbox.press(key);
  await page.getByRole('button', { name: 'Undamped spring' }).click();
  const { settings } = await sandbox.state();
  expect(settings).toMatchObject({ camera: 'cockpit', upTracking: false, rays: true, muted: true });
  const linked = settings.quality === 'low' ? 'high' : 'low';

  const other = new Sandbox(await context.newPage());
  await other.skipDrawing();
  await other.open(`?track=room&quality=${linked}`);
  expect(await other.press('t')).toMatchObject({ camera: 'cockpit', upTracking: false, quality: linked, settings });
  await expect(other.page.getByRole('button', { name: 'Undamped spring' })).toHaveAttribute('aria-pressed', 'true');
  await other.page.getByRole('button', { name: 'Reset tuning' }).click();
  await other.press('c');
  await other.page.close();
  expect(other.errors).toEqual([]);

  await expect.poll(async () => (await sandbox.state()).camera).toBe('orbit');
  await expect(page.getByRole('button', { name: 'Undamped spring' })).toHaveAttribute('aria-pressed', 'false');
  await page.getByRole('textbox', { name: 'Ride height, m' }).fill('1.4');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Reset tuning' }).click();
  await sandbox.open('?scene=roll');
  const kept = await sandbox.state();
  expect(kept.settings).toEqual({ ...settings, camera: 'orbit', tuning: {} });
  await sandbox.press('Control+z');
  await expect.poll(async () => (await sandbox.state()).settings.tuning).toEqual({ rideHeight: expect.closeTo(1.4) });
  expect(kept.quality).toBe(settings.quality);
  expect((await sandbox.press('0')).settings.muted).toBe(false);
});

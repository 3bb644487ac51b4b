import { expect } from '@playwright/test';
import type { Locator, Page } from '@playwright/test';
import { test } from './sandbox.js';

test.use({ viewport: { width: 1280, height: 720 } });
test.beforeEach(({ sandbox }) => sandbox.skipDrawing());

async function tabTo(page: Page, control: Locator, key = 'Tab'): Promise<void> {
  await control.waitFor();
  const target = await control.elementHandle();
  for (let press = 0; press < 30; press++) {
    await page.keyboard.press(key);
    if (await target.evaluate((node) => node === document.activeElement)) return;
  }
  throw new Error(`${key} does not reach ${String(control)}.`);
}

test('keys alone open a drawer, work its folders and sliders, and come back out', async ({ page, sandbox }) => {
  await sandbox.open('?track=room&quality=minimal');
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const drawer = page.locator('.drawer[aria-label=Tuning]');

  // Opened by its key, it leaves the arrows to the game, and Tab goes straight in.
  await sandbox.press('t');
  expect((await sandbox.hold(['ArrowUp'], 0.2)).speed).toBeGreaterThan(1);
  await expect(drawer).toBeVisible();
  await sandbox.press('Tab');
  await expect(button('Close Tuning')).toBeFocused();

  const slider = page.getByRole('slider', { name: 'Ride height, m' });
  await tabTo(page, slider);
  const { rideHeight } = (await sandbox.press('ArrowRight')).settings.tuning;
  expect(rideHeight).toBeGreaterThan(1);
  await expect(slider).toHaveAttribute('aria-valuenow', String(rideHeight));
  await sandbox.press('Shift+Tab');
  await sandbox.press('Space');
  await expect(button('Suspension')).toHaveAttribute('aria-expanded', 'false');

  // Escape leaves the control, and only then closes the drawer.
  await sandbox.press('Escape');
  await expect(drawer).toBeVisible();
  await sandbox.press('Escape');
  await expect(drawer).toBeHidden();

  // A drawer and the help give the focus back to the button that opened them.
  await tabTo(page, button('Help'), 'Shift+Tab');
  await sandbox.press('Enter');
  await expect(button('Close help')).toBeFocused();
  await sandbox.press('Escape');
  await expect(button('Help')).toBeFocused();
  await tabTo(page, button('Tuning'), 'Shift+Tab');
  await sandbox.press('Enter');
  await expect(drawer).toBeVisible();
  for (const key of ['Tab', 'Space']) await sandbox.press(key);
  await expect(drawer).toBeHidden();
  await expect(button('Tuning')).toBeFocused();
});

test('a scene’s Escape, Enter and Space neither swallow nor double those of a control', async ({ page, sandbox }) => {
  await sandbox.open('?scene=crowd&quality=minimal');
  const { units } = await sandbox.press('4');
  await sandbox.press('h');
  expect((await sandbox.press('Escape')).tool).toBe('place');
  await expect(page.getByRole('dialog')).toBeHidden();

  await tabTo(page, page.getByLabel('How many'));
  expect((await sandbox.press('Escape')).tool).toBe('place');
  await tabTo(page, page.getByRole('button', { name: 'Erase' }), 'Shift+Tab');
  expect(await sandbox.press('Enter')).toMatchObject({ tool: 'erase', units });

  await tabTo(page, page.getByRole('link', { name: 'Lab' }), 'Shift+Tab');
  await page.route(/scene=lab/, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/scene=lab/);
});

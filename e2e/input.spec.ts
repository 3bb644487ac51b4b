import { expect } from '@playwright/test';
import { test } from './sandbox.js';

test.beforeEach(({ sandbox }) => sandbox.skipDrawing());

/** Positive if the nose has turned toward the right of where it pointed. The right is forward × up. */
function turn({ forward: [x, y, z], up: [u, v, w] }, { forward }): number {
  return forward[0] * (y * w - z * v) + forward[1] * (z * u - x * w) + forward[2] * (x * v - y * u);
}

test('arrows, WASD and a gamepad drive, and nothing stays held after a blur or an unplugging', async ({
  page,
  sandbox,
}) => {
  await sandbox.open('?track=room');
  for (const [keys, side] of [
    [['ArrowUp', 'ArrowRight'], 1],
    [['ArrowUp', 'ArrowLeft'], -1],
    [['w', 'd'], 1],
    [['w', 'a'], -1],
  ] as const) {
    const start = await sandbox.press('r');
    expect(side * turn(start, await sandbox.hold([...keys], 0.5)), keys.join()).toBeGreaterThan(0.2);
  }

  // The track list is opened and left as it was: the arrows must drive again, and not step through it.
  await sandbox.press('r');
  await page.getByRole('combobox', { name: 'Track' }).click();
  await page.keyboard.press('Enter');
  const resumed = await sandbox.hold(['ArrowUp'], 0.5);
  expect(resumed.track).toBe('room');
  expect(resumed.speed).toBeGreaterThan(5);

  await sandbox.press('r');
  await page.keyboard.down('ArrowUp');
  await page.evaluate(() => window.dispatchEvent(new Event('blur')));
  expect((await sandbox.advance(0.5)).speed).toBeLessThan(0.1);

  const plug = (pressed: number[] | null): Promise<void> =>
    page.evaluate((down) => {
      const buttons = Array.from({ length: 16 }, (_, index) => ({ value: Number(down?.includes(index)) }));
      navigator.getGamepads = () => [
        down && ({ connected: true, mapping: 'standard', axes: [0.8, 0], buttons } as any),
      ];
    }, pressed);
  const start = await sandbox.state();
  // In the standard layout, 7 is the right trigger and 2 is X.
  await plug([7, 2]);
  const driven = await sandbox.advance(0.5);
  expect(driven.speed).toBeGreaterThan(5);
  expect(turn(start, driven)).toBeGreaterThan(0.2);
  await plug(null);
  const coasting = await sandbox.advance(0.5);
  expect(coasting.speed).toBeLessThan(driven.speed);
  expect(coasting.solver).toBe('havok');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test('two thumbs drive, and every control fits on the screen', async ({ page, sandbox }) => {
    await sandbox.open('?track=room');
    for (const control of await page.locator('#overlay :is(button, select):visible').all()) {
      await expect(control).toBeInViewport({ ratio: 0.99 });
    }
    const go = (await page.getByRole('button', { name: 'Go', exact: true }).boundingBox())!;
    const strip = (await page.getByLabel('Steering', { exact: true }).boundingBox())!;
    const touchPoints = [
      { id: 1, x: go.x + go.width / 2, y: go.y + go.height / 2 },
      { id: 2, x: strip.x + 0.15 * strip.width, y: strip.y + strip.height / 2 },
    ];
    const screen = await page.context().newCDPSession(page);
    const start = await sandbox.state();
    await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    const driven = await sandbox.advance(0.5);
    expect(driven.speed).toBeGreaterThan(5);
    expect(turn(start, driven)).toBeLessThan(-0.2);
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    expect((await sandbox.advance(0.5)).speed).toBeLessThan(driven.speed);

    await page.getByRole('button', { name: 'Havok', exact: true }).tap();
    expect((await sandbox.state()).solver).toBe('havok');

    const tools = page.getByRole('group', { name: 'Tools' }).getByRole('button');
    for (const shown of ['Pause', 'Recordings', 'Pause']) {
      await expect(tools.and(page.getByLabel(shown))).toBeVisible();
      for (const tool of await tools.all()) expect((await tool.boundingBox())!.width).toBeGreaterThanOrEqual(40);
      await page.getByRole('button', { name: 'More tools' }).tap();
    }
  });
});

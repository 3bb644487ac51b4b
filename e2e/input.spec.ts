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

test('a gamepad steers by degrees and runs a command once a press, and one of unknown layout does nothing', async ({
  page,
  sandbox,
}) => {
  await sandbox.open('?track=room');
  const plug = (mapping: string, stick: number, values: Record<number, number>) =>
    page.evaluate((pad) => void (navigator.getGamepads = () => [null, pad as any]), {
      id: 'Pedals',
      connected: true,
      mapping,
      axes: [stick, 0],
      buttons: Array.from({ length: 16 }, (_, index) => ({ value: values[index] ?? 0, pressed: values[index] > 0 })),
    });
  const [RT, START] = [7, 9];
  const turnWith = async (mapping: string, stick: number) => {
    const start = await sandbox.press('r');
    await plug(mapping, stick, {});
    return turn(start, await sandbox.hold(['w'], 0.4));
  };
  const [full, half] = [await turnWith('standard', -1), await turnWith('standard', -0.5)];
  expect(full).toBeLessThan(-0.2);
  expect(half / full).toBeGreaterThan(0.2);
  expect(half / full).toBeLessThan(0.7);
  expect(await turnWith('', -1)).toBeCloseTo(0, 3);

  await sandbox.press('r');
  await plug('', -1, { [RT]: 1, [START]: 1 });
  expect(await sandbox.advance(0.4)).toMatchObject({ speed: expect.closeTo(0, 1), paused: true });
  await expect(page.getByRole('alert')).toContainText('does not know the layout of “Pedals”');

  await plug('standard', 0, { [START]: 1 });
  await sandbox.advance(0);
  expect((await sandbox.advance(0)).paused).toBe(false);
});

test('Help pauses and keeps the keys, Ctrl goes by the letter, and Esc drops what was typed', async ({
  page,
  sandbox,
}) => {
  await sandbox.open('?scene=crowd&scenario=plus-and-x');
  await page.evaluate(() => window.skyroll.resume());
  expect((await sandbox.press('h')).paused).toBe(true);
  for (const key of ['n', 'p', '4']) await page.keyboard.press(key);
  expect(await sandbox.state()).toMatchObject({ paused: true, scenario: 'plus-and-x', tool: 'select' });
  expect((await sandbox.press('Escape')).paused).toBe(false);
  for (const key of ['p', 'h']) await page.keyboard.press(key);
  expect((await sandbox.press('h')).paused).toBe(true);

  // A French keyboard's A lies where an American one's Q does.
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', code: 'KeyQ', key: 'a', modifiers: 2 });
  const { selection, units } = await sandbox.state();
  expect(selection.length).toBeGreaterThan(0);

  await sandbox.press('t');
  const size = page.getByLabel('Collision size');
  await sandbox.laidOut();
  await size.selectText();
  await page.keyboard.type('8');
  expect((await sandbox.press('Escape')).units).toMatchObject(units.map(({ collisionSize }) => ({ collisionSize })));
  await size.selectText();
  await page.keyboard.type('8');
  expect((await sandbox.press('Enter')).units.find(({ id }) => id === selection[0]).collisionSize).toBe(8);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test('taps select a unit and send it', async ({ page, sandbox }) => {
    await sandbox.open('?scene=crowd&scenario=plus-and-x');
    const unit = (await sandbox.laidOut()).units.toSorted((a, b) => a.y - b.y)[0];
    await page.touchscreen.tap(unit.screen[0], unit.screen[1]);
    expect((await sandbox.advance(0)).selection).toEqual([unit.id]);
    await page.touchscreen.tap(180, unit.screen[1] + 70);
    const after = (await sandbox.advance(2)).units.find(({ id }) => id === unit.id);
    expect(unit.y - after.y).toBeGreaterThan(64);
  });

  test('two thumbs drive, and every control fits on the screen', async ({ page, sandbox }) => {
    await sandbox.open('?track=room');
    await sandbox.laidOut();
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

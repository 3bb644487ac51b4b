import { expect } from '@playwright/test';
import { distance, test } from './sandbox.js';

const STEP = 1 / 120;

for (const solver of ['custom', 'havok']) {
  test(`on ${solver} the board and the camera go upside down, and the ball rolls`, async ({ page, sandbox }) => {
    await sandbox.skipDrawing();
    await sandbox.open(`?scene=drive&track=room&solver=${solver}`);
    await page.keyboard.down('ArrowUp');
    let state = await sandbox.state();
    while (state.time < 20 && state.cameraUp[1] > -0.9) state = await sandbox.advance(0.5);
    await page.keyboard.up('ArrowUp');
    expect(state).toMatchObject({ solver, airborne: false });
    expect(state.up[1]).toBeLessThan(-0.7);
    expect(state.cameraUp[1]).toBeLessThan(-0.9);

    await sandbox.press('u');
    expect((await sandbox.advance(1)).cameraUp[1]).toBeGreaterThan(0.99);

    await sandbox.press('r');
    const start = await sandbox.press('b');
    const ball = await sandbox.hold(['w'], 1.5);
    expect(ball).toMatchObject({ solver, vehicle: 'ball' });
    expect(distance(ball.position, start.position)).toBeGreaterThan(2);
    // Rolling without slip: speed = spin × radius, and a ball's ride height is its radius.
    expect((Math.hypot(...ball.angularVelocity) * ball.rideHeight) / ball.speed).toBeCloseTo(1, 0);
    expect((await sandbox.press('b')).vehicle).toBe('board');
  });
}

test('a lap of the room far off its route says why it does not count', async ({ page, sandbox }) => {
  await sandbox.skipDrawing();
  await sandbox.open('?track=room');
  await sandbox.hold(['a'], 0.5);
  await sandbox.hold(['w'], 2);
  await sandbox.hold(['s'], 0.8);
  expect((await sandbox.advance(0.3)).lapFault).toBe('off-route');
  await expect(page.getByLabel('Lap', { exact: true })).toContainText('Void: off route');
});

test('a key and a button switch solver in motion, and nothing jumps', async ({ page, sandbox }) => {
  await sandbox.skipDrawing();
  await sandbox.open('?track=loop');
  await page.keyboard.down('ArrowUp');
  const switches = {
    havok: () => page.keyboard.press('x'),
    custom: () => page.getByRole('button', { name: 'Custom', exact: true }).click(),
  };
  for (const [solver, change] of Object.entries(switches)) {
    const before = await sandbox.advance(1);
    expect(before.speed).toBeGreaterThan(10);
    await change();
    const after = await sandbox.advance(0);
    expect(after.solver).toBe(solver);
    for (const key of ['position', 'velocity', 'up', 'cameraPosition', 'cameraUp']) {
      expect(distance(after[key], before[key]), key).toBeLessThan(1e-3);
    }
    const next = await sandbox.advance(STEP);
    expect(distance(next.position, before.position) / (before.speed * STEP)).toBeCloseTo(1, 1);
    await expect(page).toHaveURL(new RegExp(`solver=${solver}`));
    await expect(page.getByLabel('Instruments')).toContainText(new RegExp(solver, 'i'));
  }
  // The button was clicked, so Space must drift and not click it again.
  expect((await sandbox.press('Space')).solver).toBe('custom');

  const inOneTick = await page.evaluate(() =>
    ['KeyX', 'KeyN', 'KeyX'].map((code) => {
      for (const type of ['keydown', 'keyup']) window.dispatchEvent(new KeyboardEvent(type, { code }));
      const { track, solver } = window.skyroll.state();
      return [track, solver];
    }),
  );
  expect(inOneTick).toEqual([
    ['loop', 'havok'],
    ['corkscrew', 'havok'],
    ['corkscrew', 'custom'],
  ]);
});

test('the track picker, the autopilot, the cameras, reduced motion and the time controls', async ({
  page,
  sandbox,
}) => {
  await sandbox.open('?track=room&solver=havok');
  await page.getByRole('combobox', { name: 'Track' }).selectOption({ label: 'Loop' });
  expect(await sandbox.state()).toMatchObject({ track: 'loop', solver: 'havok' });
  await expect(page).toHaveURL(/track=loop/);

  const start = await sandbox.press('o');
  const lapped = await sandbox.advance(30);
  expect(lapped).toMatchObject({ autopilot: true, respawns: 0 });
  expect(lapped.laps).toBeGreaterThan(0);
  await expect(page.getByLabel('Lap', { exact: true })).toContainText(/Best0:\d\d\.\d\d/);
  expect(lapped.cameraFov).toBeGreaterThan(start.cameraFov);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  expect((await sandbox.advance(0)).cameraFov).toBe(start.cameraFov);
  expect((await sandbox.press('.')).time).toBeCloseTo(30 + STEP, 9);
  expect((await sandbox.press('m')).slowMotion).toBe(true);
  const reset = await sandbox.press('r');
  expect(reset).toMatchObject({ time: 0, speed: 0, laps: 0 });
  expect(distance(reset.position, start.position)).toBeLessThan(1e-3);

  const plain = await sandbox.picture();
  await sandbox.press('v');
  expect(await sandbox.picture()).not.toEqual(plain);

  await sandbox.press('c');
  const cockpit = await sandbox.advance(0);
  expect(distance(cockpit.cameraPosition, cockpit.position)).toBeLessThan(1);
  await sandbox.press('c');
  const orbit = await sandbox.advance(0);
  await page.mouse.move(250, 200);
  await page.mouse.down();
  await page.mouse.move(400, 200);
  await page.mouse.up();
  expect(distance((await sandbox.advance(0)).cameraPosition, orbit.cameraPosition)).toBeGreaterThan(3);
});

test('the tuning panel changes the ride, and the help lists the keys and sets the quality', async ({
  page,
  sandbox,
}) => {
  await sandbox.skipDrawing();
  await sandbox.open('?track=room&quality=medium');
  expect((await sandbox.state()).quality).toBe('medium');
  expect((await sandbox.press('g')).quality).toBe('high');
  await sandbox.press('g');
  await expect(page).not.toHaveURL(/quality/);
  await sandbox.press('t');
  const swingAfterDrop = async (): Promise<number> => {
    await page.getByRole('button', { name: 'Drop from 0.5 m' }).click();
    const heights = [];
    for (const seconds of [1, 0.15]) heights.push((await sandbox.advance(seconds)).rideHeight);
    return Math.max(...heights.map((height) => Math.abs(height - 1)));
  };
  expect(await swingAfterDrop()).toBeLessThan(0.01);
  await page.getByRole('button', { name: 'Undamped spring' }).click();
  expect(await swingAfterDrop()).toBeGreaterThan(0.1);
  await expect(page.locator('.plot canvas')).toBeVisible();

  await page.getByRole('button', { name: 'Default' }).click();
  const height = page.getByRole('textbox', { name: 'Ride height, m' });
  await height.fill('2');
  await height.press('Enter');
  expect((await sandbox.advance(1)).rideHeight).toBeCloseTo(2, 2);
  // Keys typed into a field are not commands, until Escape leaves it.
  await height.focus();
  expect((await sandbox.press('x')).solver).toBe('custom');
  await sandbox.press('Escape');
  await sandbox.press('h');
  await expect(page.getByRole('dialog').getByRole('row', { name: /Switch solver/ })).toContainText('X');
  await page.getByRole('button', { name: /^Graphics/ }).click();
  expect((await sandbox.state()).quality).toBe('minimal');
  await expect(page).toHaveURL(/quality=minimal/);
});

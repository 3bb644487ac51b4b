/** What a browser does to a page unasked. With SKYROLL_SOAK=full, every scene goes through all of it. */
import { expect } from '@playwright/test';
import type { Page } from '@playwright/test';
import { test } from './sandbox.js';
import type { Sandbox } from './sandbox.js';

const FULL = process.env.SKYROLL_SOAK === 'full';

/** `keys` fill the picture, and `next` makes the scene build new meshes. */
const SCENES = [
  { name: 'drive', address: 'track=park', keys: ['v'], next: 'b' },
  { name: 'twin', address: 'track=loop&solver=both', keys: ['o'], next: 'n' },
  { name: 'editor', address: 'track=loop', keys: ['j'], next: 'f' },
  { name: 'roll', address: 'scene=roll&seed=7&pilot=planner', keys: [], next: 'n' },
  { name: 'lab', address: 'scene=lab', keys: [], next: ']' },
  { name: 'colliders', address: 'scene=colliders', keys: ['r'], next: 'd' },
  { name: 'crowd', address: 'scene=crowd', keys: ['l'], next: 'n' },
];

/** Returns the state afterwards. */
function frames(page: Page, count: number, seconds = 1 / 60): Promise<any> {
  return page.evaluate(
    ([total, each]) => {
      for (let i = 0; i < total; i++) (window as any).frame(each);
      return window.skyroll.state();
    },
    [count, seconds],
  );
}

const setHidden = (page: Page, hidden: boolean): Promise<unknown> =>
  page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    Object.defineProperty(document, 'visibilityState', { value: value ? 'hidden' : 'visible', configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);

/** A pad with its stick to the right and its right trigger down, or none. */
const plug = (page: Page, connected: boolean): Promise<unknown> =>
  page.evaluate((present) => {
    const buttons = Array.from({ length: 16 }, (_, index) => ({ value: Number(index === 7) }));
    navigator.getGamepads = () => [present ? ({ connected: true, axes: [1, 0], buttons } as any) : null];
  }, connected);

async function loseContext(page: Page): Promise<void> {
  await page.evaluate(async () => {
    const canvas = document.querySelector('canvas')!;
    const lost = new Promise((resolve) => canvas.addEventListener('webglcontextlost', resolve, { once: true }));
    ((window as any).loser = canvas.getContext('webgl2')!.getExtension('WEBGL_lose_context')!).loseContext();
    await lost;
  });
  await expect(page.getByRole('progressbar', { name: /graphics/ })).toBeVisible();
}

async function restoreContext(page: Page): Promise<void> {
  await page.evaluate(() => (window as any).loser.restoreContext());
  await expect(page.getByRole('progressbar', { name: /graphics/ })).toHaveCount(0);
  // Babylon readies the bloom's passes only after the frame that asks for them.
  await frames(page, 1);
}

/** The largest difference in any colour of any pixel, out of 255. */
const difference = (a: number[], b: number[]): number => Math.max(...a.map((value, i) => Math.abs(value - b[i])));

async function settle({ page }: Sandbox): Promise<void> {
  await page.waitForFunction(() => !window.skyroll.state().busy, null, { polling: 50 });
}

async function start(sandbox: Sandbox, address: string): Promise<void> {
  await sandbox.takeOverDisplay();
  await sandbox.open(`?${address}`);
  await settle(sandbox);
}

if (FULL) test.describe.configure({ timeout: 600_000 });

for (const { name, address } of SCENES.filter((scene) => scene.name === 'drive' || (FULL && scene.name !== 'editor'))) {
  test(`${name} plays on through a hidden tab, a stall, a resize, a lost context and an unplugging`, async ({
    page,
    sandbox,
  }) => {
    await sandbox.skipDrawing();
    await start(sandbox, address);
    // The workshop has no clock to read, so the height of a falling ball stands for one.
    const clock = (state: any): number => state.time ?? -state.bodies.custom[0][1];
    const playsOn = async (): Promise<void> => {
      if (name === 'colliders') for (const key of ['c', 'r']) await page.keyboard.press(key);
      const before = await frames(page, 3);
      expect(clock(await frames(page, 6))).toBeGreaterThan(clock(before));
      expect(await page.evaluate(() => window.skyroll.census().drawCalls)).toBeGreaterThan(5);
    };
    await page.evaluate(() => window.skyroll.resume());
    await playsOn();

    await test.step('a hidden tab', async () => {
      const before = await frames(page, 1);
      for (const hidden of [true, false]) await setHidden(page, hidden);
      expect(clock(await frames(page, 1, 600))).toBe(clock(before));
      await playsOn();
    });

    await test.step('a stall', async () => {
      const [before, after] = [await frames(page, 1), await frames(page, 1, 2)];
      if (name !== 'colliders') expect(after.time - before.time).toBeLessThan(0.15);
      expect(after.quality).toBe(before.quality);
      await playsOn();
    });

    await test.step('a resize', async () => {
      for (const [width, height] of [
        [2, 2],
        [300, 600],
      ]) {
        await page.setViewportSize({ width, height });
        const fit = (canvas: HTMLCanvasElement) => Math.abs(canvas.width - canvas.clientWidth * devicePixelRatio);
        await expect.poll(() => page.locator('#view').evaluate(fit)).toBeLessThanOrEqual(1);
        await playsOn();
      }
    });

    await test.step('a lost context', async () => {
      await loseContext(page);
      await frames(page, 2);
      await restoreContext(page);
      await playsOn();
    });

    await test.step('an unplugged gamepad', async () => {
      await plug(page, true);
      await frames(page, 2);
      await plug(page, false);
      await playsOn();
    });

    if (name !== 'drive') return;
    await test.step('nothing stays held', async () => {
      const speedFromRest = async (): Promise<number> => {
        await page.keyboard.press('r');
        return (await frames(page, 15)).speed;
      };
      const key = () => page.keyboard.down('ArrowUp');
      const finger = () => page.locator('.touch-button', { hasText: /^Go$/ }).dispatchEvent('pointerdown');
      const hide = async () => {
        for (const hidden of [true, false]) await setHidden(page, hidden);
      };
      const releaseWhileLost = async () => {
        await loseContext(page);
        await page.keyboard.up('ArrowUp');
        await restoreContext(page);
      };
      for (const [hold, interrupt] of [
        [key, hide],
        [finger, hide],
        [() => plug(page, true), () => plug(page, false)],
        ...(FULL ? [[key, releaseWhileLost]] : []),
      ]) {
        await hold();
        expect(await speedFromRest()).toBeGreaterThan(2);
        await interrupt();
        expect(await speedFromRest()).toBeLessThan(0.5);
      }
    });
  });
}

// The crowd has every kind of resource: raw textures, instances, a shadow map and bloom.
for (const { name, address, keys, next } of SCENES.filter((scene) => FULL || scene.name === 'crowd')) {
  test(`the picture of ${name} is whole again after a lost context`, async ({ page, sandbox }) => {
    const press = async (...pressed: string[]): Promise<void> => {
      for (const key of pressed) await page.keyboard.press(key);
      if (name === 'editor') await page.waitForFunction(() => window.skyroll.state().editor, null, { polling: 50 });
      await settle(sandbox);
      await sandbox.advance(0.2);
    };
    await start(sandbox, `${address}&quality=high`);
    await press(...keys);
    const before = await sandbox.picture();
    expect(new Set(before).size).toBeGreaterThan(50);
    await loseContext(page);
    await restoreContext(page);
    expect(difference(await sandbox.picture(), before)).toBeLessThanOrEqual(2);
    if (!FULL) return;

    await test.step('with what was built while it was lost', async () => {
      await loseContext(page);
      await press(next);
      await restoreContext(page);
      const restored = await sandbox.picture();

      await page.addInitScript(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
      await sandbox.open(`?${address}&quality=high`);
      await settle(sandbox);
      await press(...keys);
      await press(next);
      expect(difference(restored, await sandbox.picture())).toBeLessThanOrEqual(2);
    });
  });
}

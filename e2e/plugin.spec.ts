/** The example of docs/plugin.md, against the built package under its public name. */
import { expect } from '@playwright/test';
import type { Page } from '@playwright/test';
import { test } from './example-app.js';

/** Runs frames of 1/60 s and draws the last. Returns where things then are. */
function play(page: Page, frames: number) {
  return page.evaluate(async (count) => {
    const { scene } = window as any;
    scene.getEngine().getDeltaTime = () => 1000 / 60;
    await scene.whenReadyAsync();
    for (let i = 1; i <= count; i++) {
      scene.activeCamera.layerMask = i === count ? -1 : 0;
      scene.autoClear = scene.autoClearDepthAndStencil = i === count;
      scene.render();
    }
    const at = (name: string): number[] => scene.getLastMeshById(name).getAbsolutePosition().asArray();
    return { car: at('car'), character: at('character'), head: at('head'), topCrate: at('crate') };
  }, frames);
}

test('the example runs alike on both plugins, and ours fetches nothing of Havok', async ({ page, openExample }) => {
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await openExample('plugin');
  for (const name of ['SkyrollPlugin', 'HavokPlugin']) {
    if (name === 'HavokPlugin') await page.getByLabel(name).check();
    await page.waitForFunction(
      (wanted) => (window as any).scene?.getPhysicsEngine()?.getPhysicsPluginName() === wanted,
      name,
      { polling: 50 },
    );
    const settled = await play(page, 150);
    expect(settled.topCrate[1]).toBeCloseTo(6.65, 1);
    expect(settled.head[1]).toBeLessThan(2.2);
    for (const key of ['ArrowUp', 'KeyW']) await page.keyboard.down(key);
    const moved = await play(page, 125);
    for (const key of ['ArrowUp', 'KeyW']) await page.keyboard.up(key);
    expect(moved.car[2]).toBeGreaterThan(4);
    expect(moved.character[1]).toBeGreaterThan(2);
    expect(requests.some((url) => /havok/i.test(url))).toBe(name === 'HavokPlugin');
  }
});

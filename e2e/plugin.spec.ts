/** The example of docs/plugin.md, against the built package under its public name. */
import { expect, test } from '@playwright/test';
import type { Page } from '@playwright/test';
import { execSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { build, preview } from 'vite';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const APP = `${ROOT}examples/plugin`;

/** Runs frames of 1/60 s and draws the last. Returns where things then are. */
function play(page: Page, frames: number) {
  return page.evaluate(async (count) => {
    const { scene } = window as any;
    scene.getEngine().stopRenderLoop();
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

test('the example runs alike on both plugins, and ours fetches nothing of Havok', async ({ page }) => {
  execSync(`npx --no -- tsc --project "${APP}"`, { cwd: ROOT, stdio: 'inherit' });
  const config = {
    root: APP,
    logLevel: 'error',
    build: { outDir: test.info().outputPath('app'), reportCompressedSize: false },
  } as const;
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  try {
    const [errors, requests]: string[][] = [[], []];
    page.on('pageerror', ({ message }) => errors.push(message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(server.resolvedUrls!.local[0]);
    for (const name of ['SkyrollPlugin', 'HavokPlugin']) {
      if (name === 'HavokPlugin') await page.getByLabel(name).check();
      await page.waitForFunction(
        (wanted) => (window as any).scene?.getPhysicsEngine()?.getPhysicsPluginName() === wanted,
        name,
      );
      const settled = await play(page, 150);
      expect(settled.topCrate[1]).toBeCloseTo(6.65, 1);
      expect(settled.head[1]).toBeLessThan(2.2);
      for (const key of ['ArrowUp', 'KeyW']) await page.keyboard.down(key);
      const moved = await play(page, 125);
      await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
      for (const key of ['ArrowUp', 'KeyW']) await page.keyboard.up(key);
      expect(moved.car[2]).toBeGreaterThan(4);
      expect(moved.character[1]).toBeGreaterThan(2);
      expect(requests.some((url) => /havok/i.test(url))).toBe(name === 'HavokPlugin');
    }
    expect(errors).toEqual([]);
  } finally {
    await server.close();
  }
});

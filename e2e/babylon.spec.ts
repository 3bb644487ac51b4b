/** The example app of docs/babylon.md, against the built package under its public name. */
import { expect, test } from '@playwright/test';
import type { Page } from '@playwright/test';
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { rolldown } from 'rolldown';
import { build, preview } from 'vite';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const APP = `${ROOT}examples/babylon`;
const MAX_ADDED_BYTES = 30_000;

const read = (path: string): string => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');

/** Every chunk of an app, minified and gzipped. */
async function weigh(code: string): Promise<number> {
  const entry = `${APP}/weighed.js`;
  const bundle = await rolldown({
    input: entry,
    external: (id) => id.startsWith('@babylonjs/havok'),
    plugins: [
      { name: 'app', resolveId: (id) => (id === entry ? id : null), load: (id) => (id === entry ? code : null) },
    ],
  });
  const { output } = await bundle.generate({ minify: true });
  await bundle.close();
  return output.reduce((sum, file) => sum + gzipSync(file.type === 'chunk' ? file.code : file.source).length, 0);
}

/** Runs frames of 1/60 s and draws the last. The tunnel is a ring of 100 m, and 15 m in radius. */
function ride(page: Page, frames: number) {
  return page.evaluate((count) => {
    const { scene, board } = window as any;
    scene.getEngine().getDeltaTime = () => 1000 / 60;
    const seen = { heights: [] as number[], lowestUp: 1 };
    for (let i = 1; i <= count; i++) {
      for (const mesh of scene.meshes) mesh.isVisible = i === count;
      scene.autoClear = scene.autoClearDepthAndStencil = i === count;
      scene.render();
      const { x, y, z } = board.node.position;
      seen.heights.push(15 - Math.hypot(Math.hypot(x, z) - 100, y));
      seen.lowestUp = Math.min(seen.lowestUp, board.camera.upVector.y);
    }
    return { ...seen, x: board.node.position.x as number, respawns: board.respawns as number };
  }, frames);
}

test('the manual shows the example as it is, and it type-checks against the built types', () => {
  expect(read(`${ROOT}docs/babylon.md`)).toContain(read(`${APP}/main.ts`));
  execSync(`npx --no -- tsc --project "${APP}"`, { cwd: ROOT, stdio: 'inherit' });
});

test('the entry adds at most 30 kB gzipped, with all that it draws in', async () => {
  // The least that a host can have: Babylon's plainest camera and one kind of body, with no material or mesh builder.
  const host = `
    export { Engine } from '@babylonjs/core/Engines/engine.js';
    export { Scene } from '@babylonjs/core/scene.js';
    export { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
    export { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
    export { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
    import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';`;
  const [without, withEntry] = await Promise.all([weigh(host), weigh(`${host} export * from 'skyroll/babylon';`)]);
  if (process.env.SKYROLL_FIGURES) console.log(`${without} bytes without, and ${withEntry - without} more with`);
  expect(withEntry - without).toBeGreaterThan(5000);
  expect(withEntry - without).toBeLessThanOrEqual(MAX_ADDED_BYTES);
});

test('the example drives up the wall and over the ceiling by its keys', async ({ page }) => {
  const config = { root: APP, logLevel: 'error', build: { outDir: test.info().outputPath('app') } } as const;
  await build({ ...config, build: { ...config.build, reportCompressedSize: false } });
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  try {
    const errors: string[] = [];
    page.on('pageerror', ({ message }) => errors.push(message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.goto(server.resolvedUrls!.local[0]);
    await page.waitForFunction(() => 'board' in window);
    await page.evaluate(async () => {
      const { scene } = window as any;
      scene.getEngine().stopRenderLoop();
      await scene.whenReadyAsync();
    });

    await page.keyboard.down('ArrowUp');
    await page.keyboard.down('ArrowRight');
    const turn = await ride(page, 30);
    expect(turn.x).toBeGreaterThan(100.5);
    await page.keyboard.up('ArrowRight');
    const climb = await ride(page, 150);
    await page.screenshot({ path: test.info().outputPath('riding.png') });
    expect(climb.lowestUp).toBeLessThan(-0.8);
    expect(Math.max(...climb.heights.map((height) => Math.abs(height - 1)))).toBeLessThan(0.2);
    expect(climb.respawns).toBe(0);
    await expect(page.locator('output')).toHaveText('40 m/s');

    const left = await page.evaluate(() => {
      const { scene, board } = window as any;
      board.dispose();
      scene.render();
      return [scene.activeCamera.name, scene.rootNodes.map(({ name }: { name: string }) => name).sort()];
    });
    expect(left).toEqual(['camera', ['camera', 'light', 'tunnel']]);
    expect(errors).toEqual([]);
  } finally {
    await server.close();
  }
});

/** The example app of docs/babylon.md, against the built package under its public name. */
import { expect } from '@playwright/test';
import type { Page } from '@playwright/test';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { rolldown } from 'rolldown';
import { test } from './example-app.js';

const APP = fileURLToPath(new URL('../examples/babylon', import.meta.url));
const MAX_ADDED_BYTES = 30_000;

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

/** Runs frames of 1/60 s and draws the last. */
function race(page: Page, seconds: number) {
  return page.evaluate((count) => {
    const { scene, track, board } = window as any;
    scene.getEngine().getDeltaTime = () => 1000 / 60;
    for (let i = 1; i <= count; i++) {
      for (const mesh of scene.meshes) mesh.isVisible = i === count;
      scene.autoClear = scene.autoClearDepthAndStencil = i === count;
      scene.render();
    }
    const racers = track.standings.map((racer: any) => ({
      name: racer.name,
      laps: racer.laps,
      respawns: racer.board.respawns,
    }));
    return { speed: board.speed as number, racers };
  }, 60 * seconds);
}

test('the board adds at most 30 kB gzipped, with all that it draws in', async () => {
  // The least that a host can have: Babylon's plainest camera and one kind of body, with no material or mesh builder.
  const host = `
    export { Engine } from '@babylonjs/core/Engines/engine.js';
    export { Scene } from '@babylonjs/core/scene.js';
    export { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
    export { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
    export { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
    import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';`;
  const [without, withEntry] = await Promise.all([
    weigh(host),
    weigh(`${host} export { createHoverBoard } from 'skyroll/babylon';`),
  ]);
  if (process.env.SKYROLL_FIGURES) console.log(`${without} bytes without, and ${withEntry - without} more with`);
  expect(withEntry - without).toBeGreaterThan(5000);
  expect(withEntry - without).toBeLessThanOrEqual(MAX_ADDED_BYTES);
});

test('the example counts down, is driven by its keys, and its rivals lap', async ({ page, openExample }) => {
  await openExample('babylon');
  await page.waitForFunction(() => 'board' in window, null, { polling: 50 });
  await page.evaluate(() => (window as any).scene.whenReadyAsync());

  await page.keyboard.press('Enter');
  await page.keyboard.down('ArrowUp');
  expect((await race(page, 2)).speed).toBeLessThan(0.1);
  await expect(page.locator('output')).toContainText('Starting in');
  const start = await race(page, 1.2);
  expect((await race(page, 1)).speed).toBeGreaterThan(20);
  await page.keyboard.up('ArrowUp');
  const { racers } = await race(page, 25);
  const { respawns } = start.racers[0];
  expect(racers[0]).toEqual({ name: 'Kestrel', laps: 1, respawns });
  expect(racers.slice(1, 4).map((racer: { respawns: number }) => racer.respawns)).toEqual([
    respawns,
    respawns,
    respawns,
  ]);
  await expect(page.locator('output')).toContainText('5. You');

  const left = await page.evaluate(() => {
    const { scene, track } = window as any;
    for (const { board } of track.standings) board.dispose();
    track.dispose();
    scene.render();
    return [scene.activeCamera.name, scene.rootNodes.map(({ name }: { name: string }) => name).sort()];
  });
  expect(left).toEqual(['camera', ['camera', 'light', 'plain']]);
});

import { expect } from '@playwright/test';
import { distance, test } from './sandbox.js';

test('bodies are dropped, thrown with the mouse and sent up by gravity, on both solvers', async ({ sandbox, page }) => {
  await sandbox.skipDrawing();
  await sandbox.open('?track=loop');
  const { width, height } = page.viewportSize()!;
  const drawer = page.getByRole('complementary', { name: 'Sandbox' });
  const click = (name: string) => drawer.getByRole('button', { name, exact: true }).click();

  for (const solver of ['custom', 'havok']) {
    await sandbox.press('2');
    const rested = await sandbox.advance(3);
    expect(rested.solver).toBe(solver);
    const [box] = rested.sandbox.dropped;
    expect(box.shape).toBe('box');
    expect(Math.hypot(...box.velocity)).toBeLessThan(0.1);

    // In the orbit view the same drag would turn the camera, were it not on a body.
    await sandbox.press('c');
    await sandbox.press('c');
    const before = await sandbox.advance(0);
    const [left, top] = before.sandbox.dropped[0].screen;
    await page.mouse.move(left * width, top * height);
    await expect(page.locator('#view')).toHaveCSS('cursor', 'grab');
    await page.mouse.down();
    await page.mouse.move(left * width + 20, top * height - 80);
    const dragged = await sandbox.advance(0.1);
    expect(dragged.sandbox.held).toBe(box.id);
    await expect(page.locator('#view')).toHaveCSS('cursor', 'grabbing');
    await page.mouse.up();
    const thrown = await sandbox.advance(0.1);
    expect(thrown.sandbox.held).toBeNull();
    const [held, free] = [dragged, thrown].map((state) => state.sandbox.dropped[0]);
    expect(free.velocity[1]).toBeGreaterThan(2);
    expect(free.velocity[1] - held.velocity[1]).toBeCloseTo(0.1 * thrown.sandbox.gravity[1], 1);
    expect(distance(thrown.cameraPosition, before.cameraPosition)).toBeLessThan(0.05);
    await sandbox.press('c');

    await sandbox.press('k');
    await click('Clear');
    await click('Moon');
    await click('Up');
    await sandbox.press('1');
    await sandbox.press('3');
    const { dropped } = (await sandbox.advance(0.5)).sandbox;
    expect(dropped.map((body) => body.shape)).toEqual(['sphere', 'capsule']);
    for (const body of dropped) expect(distance(body.velocity, [0, 0.5 * 1.62, 0])).toBeLessThan(0.01);
    await expect(drawer.getByText('Havok has no rolling resistance')).toHaveCount(solver === 'havok' ? 1 : 0);

    for (const name of ['Clear', 'Earth', 'Down']) await click(name);
    await sandbox.press('k');
    await sandbox.press('x');
  }

  for (const key of ['4', '5', '6']) await sandbox.press(key);
  await sandbox.press('x');
  const { joints, dropped } = (await sandbox.advance(0.2)).sandbox;
  // A ragdoll, a wrecking ball and a cart are each a tree, with one joint fewer than it has bodies.
  expect([dropped.length, joints]).toEqual([11 + 12 + 5, 10 + 11 + 4]);
});

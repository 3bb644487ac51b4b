import { expect } from '@playwright/test';
import { distance, test } from './sandbox.js';

/** How many pixels of each plot have the colour of the divergence mark. */
function markedPixels(canvases: HTMLCanvasElement[]): number[] {
  return canvases.map((canvas) => {
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, at) => at % 4 === 0 && Math.abs(red - 200) < 12 && data[at + 1] > 245 && data[at + 2] < 90)
      .length;
  });
}

test('one input rolls two balls, which part, swap and rejoin', async ({ page, sandbox }) => {
  await sandbox.skipDrawing();
  await sandbox.open('?track=loop&solver=both&vehicle=ball');
  const start = await sandbox.press(',');
  expect(start).toMatchObject({ solver: 'both', leader: 'custom', ghost: { solver: 'havok' }, divergence: null });
  await expect(page.locator('.scene-labels span:visible')).toHaveText(['Custom', 'Havok twin']);
  const plots = page.getByLabel('Twin plots', { exact: true });
  await expect(plots.locator('figcaption b')).toHaveText([/Dist/, /Angle/, /Speed/, /Ride/, /Energy/, /Step time/]);
  await expect(plots.locator('canvas')).toHaveCount(6);
  expect(await plots.locator('canvas').evaluateAll(markedPixels)).toEqual([0, 0, 0, 0, 0, 0]);

  const parted = await sandbox.hold(['w'], 4);
  for (const side of [parted, parted.ghost]) expect(distance(side.position, start.position)).toBeGreaterThan(10);
  expect(parted.distance).toBeCloseTo(distance(parted.position, parted.ghost.position), 6);
  expect(parted.distance).toBeGreaterThan(0.01);
  expect(parted.divergence.time).toBeLessThan(4);
  await expect(plots).toContainText(`First diverged at ${parted.divergence.time.toFixed(2)} s`);
  await expect(plots).toContainText(`touching “${parted.divergence.touches.custom.name}”`);
  expect(Math.min(...(await plots.locator('canvas').evaluateAll(markedPixels)))).toBeGreaterThan(10);

  const swapped = await sandbox.press('x');
  expect(swapped).toMatchObject({ solver: 'both', leader: 'havok', position: parted.ghost.position });
  expect(swapped.ghost.position).toEqual(parted.position);
  await expect(page).toHaveURL(/solver=both.*leader=havok/);

  const rejoined = await sandbox.press('e');
  expect(rejoined).toMatchObject({ position: swapped.position, divergence: null });
  expect(rejoined.distance).toBeLessThan(1e-4);
});

test('the board gains and loses its twin in motion, and the view splits', async ({ page, sandbox }) => {
  await sandbox.open('?track=loop&quality=minimal');
  await page.keyboard.down('w');
  const alone = await sandbox.advance(1);
  await page.getByRole('button', { name: 'Both' }).click();
  expect(await sandbox.state()).toMatchObject({ solver: 'both', position: alone.position });
  await expect(page).toHaveURL(/solver=both/);
  const together = await sandbox.advance(0.5);
  expect(together.ghost.speed).toBeGreaterThan(alone.speed);
  expect(together.distance).toBeLessThan(0.01);

  const whole = await sandbox.picture();
  expect((await sandbox.press('q')).split).toBe(true);
  expect(await sandbox.picture()).not.toEqual(whole);
  await expect(page.locator('.scene-labels span:visible')).toHaveCount(4);

  const left = await sandbox.press('y');
  expect(left).toMatchObject({ solver: 'custom', position: together.position, velocity: together.velocity });
  expect(left.ghost).toBeUndefined();
  await sandbox.advance(0);
  await expect(page.getByLabel('Twin mode', { exact: true })).toBeHidden();
  await expect(page.locator('.scene-labels span:visible')).toHaveCount(0);
});

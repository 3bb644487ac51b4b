import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { distance, test } from './sandbox.js';

test('a run is saved, loaded, simulated again and taken over, and a bad file changes nothing', async ({
  sandbox,
  page,
}) => {
  const click = (name: string) => page.getByRole('button', { name, exact: true }).click();
  await sandbox.skipDrawing();
  await sandbox.open('?track=loop');
  const halfway = await sandbox.hold(['ArrowUp'], 0.5);
  await sandbox.press('x');
  const end = await sandbox.hold(['ArrowUp', 'ArrowLeft'], 0.5);
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')]);
  expect(download.suggestedFilename()).toBe('skyroll-loop-1s.json');
  const text = await readFile(await download.path(), 'utf8');

  await sandbox.press('x');

  await test.step('the next track sets the run aside, and an undo brings it back', async () => {
    await sandbox.press('n');
    await page.getByRole('button', { name: 'Undo' }).click();
    await expect.poll(() => sandbox.state()).toMatchObject({ track: 'loop', time: 1, recording: { steps: 120 } });
    expect(distance((await sandbox.state()).position, end.position)).toBeLessThan(1e-4);
  });

  await sandbox.press('n');
  // In so small a window the offer to undo that lies over the recording's buttons, for as long as it lasts.
  await page.locator('.notice.offer').evaluate((offer) => offer.remove());
  const { track, position, recording } = await sandbox.hold(['ArrowUp'], 0.25);
  const ownRun = { track, position, recording, watching: null };

  await test.step('a cut file is refused', async () => {
    await sandbox.drop('<b>cut.json', text.slice(0, -100));
    await expect(page.getByRole('alert')).toContainText('<b>cut.json: not valid JSON');
    expect(await sandbox.state()).toMatchObject(ownRun);
    await click('Dismiss');
  });

  await test.step('a dropped file plays, and the run waits', async () => {
    await sandbox.drop('run.json', text);
    await expect(page.getByRole('button', { name: 'Take over' })).toBeVisible();
    const { watching } = await sandbox.advance(2);
    expect(watching).toMatchObject({ track: 'loop', step: 120, steps: 120 });
    expect(distance(watching.position, end.position)).toBeLessThan(0.001);
    await expect(page.getByRole('region', { name: 'Instruments' })).toContainText('Step time–');
    const [again] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')]);
    expect(await readFile(await again.path(), 'utf8')).toBe(text);
    // Both in one task, so that the take-over is still at work.
    await page.evaluate(async () => {
      const buttons = [...document.querySelectorAll<HTMLElement>('.recording-card button')];
      buttons.find(({ textContent }) => textContent === 'Take over')!.click();
      while (window.skyroll.state().track !== 'loop') await Promise.resolve();
      buttons.find(({ textContent }) => textContent === 'Back to my run')!.click();
    });
    expect(await sandbox.state()).toMatchObject(ownRun);
  });

  await test.step('a picked file is simulated on each solver, and as it was driven', async () => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.keyboard.press('Control+o')]);
    await chooser.setFiles(await download.path());
    await click('Simulate on Custom');
    await expect(page.getByText('Custom first differs at step 61 ')).toBeVisible();
    await click('Simulate as driven');
    await expect(page.getByText('As driven, it repeats all 120 steps, bit for bit.')).toBeVisible();
    await click('Simulate on Havok');
    await expect(page.getByText('Havok first differs at step 1 ')).toBeVisible();
  });

  await test.step('taking over resumes from the step on show', async () => {
    await page.getByRole('slider', { name: 'Recording' }).fill('60');
    await click('Take over');
    await expect.poll(async () => (await sandbox.state()).watching).toBeNull();
    expect(await sandbox.state()).toMatchObject({
      track: 'loop',
      position: halfway.position,
      recording: { steps: 60 },
    });
    await sandbox.press('x');
    expect(distance((await sandbox.hold(['ArrowUp', 'ArrowLeft'], 0.5)).position, end.position)).toBeLessThan(1e-3);
  });

  await test.step('after a reload the run is driven again, and so is the one that the take-over replaced', async () => {
    await sandbox.open('?track=tube');
    await sandbox.press('Control+z');
    await expect.poll(() => sandbox.state()).toMatchObject({ track: 'loop', solver: 'havok', time: 1 });
    await expect(page.getByRole('progressbar')).toHaveCount(0);
    await sandbox.press('Control+z');
    await expect.poll(() => sandbox.state()).toMatchObject(ownRun);
  });
});

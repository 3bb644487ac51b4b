import { expect } from '@playwright/test';
import { distance, test } from './sandbox.js';

test('the timeline scrubs back, and play resumes there on the other solver', async ({ sandbox, page }) => {
  await sandbox.skipDrawing();
  await sandbox.open('?track=loop');
  const early = await sandbox.hold(['w'], 1);
  const present = await sandbox.hold(['w'], 1);
  const slider = page.getByRole('slider', { name: 'Timeline' });

  await slider.fill('120');
  const past = await sandbox.advance(0);
  expect(distance(past.position, early.position)).toBeLessThan(1e-3);
  expect(distance(past.cameraPosition, early.cameraPosition)).toBeLessThan(1);
  await expect(slider).toHaveAttribute('aria-valuetext', '1.00 seconds ago');
  expect((await sandbox.press('[')).timeline.at).toBe(108);
  expect((await sandbox.press(']')).timeline.at).toBe(120);
  await slider.press('End');
  expect((await sandbox.state()).position).toEqual(present.position);
  await slider.press('PageDown');

  await page.getByRole('button', { name: 'Resume from here on Havok' }).click();
  const resumed = await sandbox.hold(['w'], 1);
  expect(resumed.solver).toBe('havok');
  expect(resumed.timeline).toMatchObject({ last: 240, scrubbing: false, marks: [{ step: 121, kind: 'havok' }] });
  expect(distance(resumed.position, present.position)).toBeLessThan(0.1);

  const rewound = await sandbox.hold(['z'], 0.75);
  expect(rewound.timeline.at).toBe(60);
  expect(rewound.solver).toBe('custom');
  expect((await sandbox.advance(0.25)).timeline).toMatchObject({ last: 90, marks: [] });
});

import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { distance, test } from './sandbox.js';

const movingAi = (rows: string[]) => `type octile\nheight ${rows.length}\nwidth 40\nmap\n${rows.join('\n')}\n`;
/** A field of 40 by 20 cells, with a wall that reaches from the north to its middle. */
const ROWS = Array.from({ length: 20 }, (_, row) => '.'.repeat(20) + (row < 12 ? 'T' : '.') + '.'.repeat(19));

test('units are selected and arrive, on a dropped map that a refused file leaves alone', async ({ sandbox, page }) => {
  const opened = async (name: string) => {
    await page.waitForFunction((wanted) => (window.skyroll.state() as any).map.name === wanted, name);
    return sandbox.advance(0);
  };

  await sandbox.skipDrawing();
  await sandbox.open('?scene=crowd&scenario=nothing');
  await expect(page.getByRole('alert')).toContainText('Unknown scenario “nothing”');
  await page.getByRole('button', { name: 'Dismiss' }).click();
  expect((await sandbox.state()).scenario).toBe('two-fords');

  await sandbox.drop('field.map', movingAi(ROWS));
  expect(await opened('field.map')).toMatchObject({ map: { columns: 40, rows: 20 }, units: [] });

  // The last unit only marks the goal, beyond the wall, and is then removed.
  await sandbox.press('4');
  await sandbox.press('t');
  await sandbox.laidOut();
  for (const [x, y] of [
    [240, 170],
    [270, 170],
    [255, 200],
    [390, 180],
  ]) {
    await page.mouse.click(x, y);
  }
  const goal = (await sandbox.advance(0)).units[3];
  await sandbox.press('Delete');
  const { units } = await sandbox.press('1');
  expect(units).toHaveLength(3);

  await page.mouse.move(220, 145);
  await page.mouse.down();
  await page.mouse.move(295, 220);
  await page.mouse.up();
  expect((await sandbox.state()).selection).toEqual(units.map(({ id }) => id));

  await page.mouse.click(390, 180, { button: 'right' });
  const after = (await sandbox.advance(8)).units;
  for (const [i, { x, y, activity }] of after.entries()) {
    expect(units[i].x).toBeLessThan(20 * 32);
    expect(x).toBeGreaterThan(21 * 32);
    expect(distance([x, y], [goal.x, goal.y])).toBeLessThan(2 * 64);
    expect(activity).toBe('arrived');
  }

  const [saved] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')]);
  await sandbox.drop('ragged.map', movingAi(ROWS.with(2, '...')));
  await expect(page.getByRole('alert')).toContainText(/ragged\.map: line 7/);
  expect(await sandbox.state()).toMatchObject({ map: { name: 'field.map' }, units: after });
  await sandbox.drop(saved.suggestedFilename(), await readFile(await saved.path(), 'utf8'));
  expect((await opened('field.crowd.json')).units).toMatchObject(after.map(({ x, y }) => ({ x, y })));
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a stuck unit says what blocks it, a right-click harvests, and two fingers zoom', async ({ sandbox, page }) => {
  await sandbox.skipDrawing();
  await sandbox.open('?scene=crowd&scenario=plus-and-x');
  await sandbox.laidOut();
  const [prisoner] = (await sandbox.advance(3)).units;
  await expect(page.getByText('Guard · stuck')).toHaveCount(1);
  await page.mouse.move(prisoner.screen[0], prisoner.screen[1]);
  await expect(page.getByRole('tooltip')).toContainText(/Blocked by Guard \d+: its 64 square blocks ground/);

  await page.getByRole('combobox', { name: 'Scenario' }).selectOption('amphibious-harvest');
  const { units, structures } = await sandbox.laidOut();
  await page.mouse.click(units[0].screen[0], units[0].screen[1]);
  expect((await sandbox.press('s')).units[0].activity).toBe('idle');
  const mine = structures.find(({ kind }) => kind === 'gold-mine');
  await page.mouse.click(mine.screen[0], mine.screen[1], { button: 'right' });
  await sandbox.advance(20);
  const before = await sandbox.laidOut();
  await expect(page.getByText(/\d+ gold/)).toBeVisible();

  const touch = await page.context().newCDPSession(page);
  const fingers = (half: number) => [-half, half].map((dx, id) => ({ x: 320 + dx, y: 240, id }));
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(80) });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(40) });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  const after = await sandbox.advance(0);
  const apart = (state) => distance(state.structures[0].screen, state.structures[1].screen);
  expect(apart(after) / apart(before)).toBeCloseTo(0.5, 1);
  expect(after.units[0].activity).toBe(before.units[0].activity);
});

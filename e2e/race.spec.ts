import { expect } from '@playwright/test';
import { distance, test } from './sandbox.js';

test('a race is run from the grid to its result, as a round of a cup that is remembered', async ({ page, sandbox }) => {
  const click = (name: string | RegExp) => page.getByRole('button', { name }).click();
  const choose = (group: string, name: string) =>
    page.getByRole('group', { name: group }).getByRole('button', { name, exact: true }).click();
  await sandbox.skipDrawing();
  await sandbox.open('?track=loop');
  await sandbox.press('9');
  for (const [group, name] of Object.entries({ Boards: '2', Laps: '1', Rivals: 'Medium' })) await choose(group, name);
  await click('Start a new cup');
  await expect(page).toHaveURL(/race=cup.*boards=2.*laps=1/);

  const held = await sandbox.hold(['w'], 2.5);
  expect(held.race).toMatchObject({
    phase: 'countdown',
    cup: { round: 1 },
    standings: [{ name: 'Kestrel' }, { name: 'You' }],
  });
  expect(held.speed).toBeLessThan(0.1);
  await expect(page.locator('.race-call:visible')).toHaveText('1');
  await expect(page.locator('.minimap i')).toHaveCount(2);

  await sandbox.hold(['a'], 1.8);
  await expect(page.locator('.race-call:visible')).toHaveText('Wrong way');
  await sandbox.press('r');
  await sandbox.press('o');
  await sandbox.advance(6);
  await sandbox.press('x');
  const { race } = await sandbox.advance(15.5);
  expect(race).toMatchObject({ phase: 'finished', standings: [{ name: 'You', laps: 1, respawns: 0 }, {}] });
  await expect(page.getByLabel('Race result')).toContainText(/You win the race!.*You0:1\d\.\d\d.*10 \(1st\)/);

  await sandbox.open('?track=tube');
  await sandbox.press('9');
  await expect(page.locator('.drawer:visible')).toContainText('After 1 of 5: You 10, Kestrel 8.');
  await click('Go on with the cup');
  expect(await sandbox.state()).toMatchObject({ track: 'tube', race: { laps: 1, cup: { round: 2 } } });

  await test.step('the round still counts after a stray key, and the cup outlasts a new one and a reload', async () => {
    const round = (track: string, number: number) =>
      expect.poll(() => sandbox.state()).toMatchObject({ track, race: { cup: { round: number } } });
    await sandbox.hold(['w'], 3.2);
    for (const key of ['n', 'Control+z']) await sandbox.press(key);
    await round('tube', 2);
    await sandbox.press('9');
    await click('Start a new cup');
    await sandbox.reopen();
    await round('loop', 1);
    await sandbox.press('Control+z');
    await round('tube', 2);
  });
});

test('two people have a board each, and while they move only the race is shown', async ({ page, sandbox }) => {
  await sandbox.skipDrawing();
  await sandbox.takeOverDisplay();
  await sandbox.open('?track=tube&race=1&players=2&boards=2');
  const controls = page.locator('#overlay :is(a, button, select, input):visible');
  const showFrame = () => page.evaluate(() => (window as any).frame(0.01));
  // The controls go on the grid, before anyone moves.
  await sandbox.press('p');
  await showFrame();
  await expect(controls).toHaveText(['Custom', 'Havok', 'Both']);
  await sandbox.press('p');

  const speeds = ({ race }) => Object.fromEntries(race.standings.map(({ name, speed }) => [name, Math.round(speed)]));
  const first = await sandbox.hold(['w'], 3.5);
  expect([speeds(first)['Player 1'] > 10, speeds(first)['Player 2']]).toEqual([true, 0]);
  const second = await sandbox.hold(['ArrowUp'], 0.5);
  expect(speeds(second)['Player 2']).toBeGreaterThan(10);
  expect(second.speed).toBeLessThan(first.speed);
  const putBack = await sandbox.press('Backspace');
  expect([speeds(putBack)['Player 2'], distance(putBack.position, second.position)]).toEqual([0, 0]);

  await sandbox.press('p');
  await showFrame();
  await expect(controls).toHaveText(['Custom', 'Havok', 'Both']);
  await expect(page.locator('.race-card:visible')).toHaveText([/1st.*Lap 1 \/ 3.*m\/s/, /2nd.*m\/s/]);
  // The controls come back only for a while, so the frame is shown in the move's own task.
  await page.evaluate(() => addEventListener('pointermove', () => (window as any).frame(0.01)));
  await page.mouse.move(300, 200);
  expect(await controls.count()).toBeGreaterThan(10);
});

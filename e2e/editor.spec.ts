import { expect } from '@playwright/test';
import { distance, test } from './sandbox.js';
import type { Sandbox } from './sandbox.js';

test.use({ viewport: { width: 960, height: 600 } });

type Pixel = { x: number; y: number };

const editorOf = async (sandbox: Sandbox): Promise<any> => (await sandbox.laidOut()).editor;
const between = (a: Pixel, b: Pixel, t = 0.5): Pixel => ({ x: a.x + t * (b.x - a.x), y: a.y + t * (b.y - a.y) });

async function click(sandbox: Sandbox, { x, y }: Pixel): Promise<any> {
  await sandbox.page.mouse.click(x, y);
  return editorOf(sandbox);
}

async function drag(sandbox: Sandbox, from: Pixel, to: Pixel): Promise<any> {
  const { mouse } = sandbox.page;
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 2 });
  await mouse.up();
  return editorOf(sandbox);
}

async function press(sandbox: Sandbox, ...keys: string[]): Promise<any> {
  for (const key of keys) await sandbox.page.keyboard.press(key);
  return editorOf(sandbox);
}

test('a track is edited with the mouse, found again after a reload, and driven against the clock', async ({
  sandbox,
  page,
}) => {
  await sandbox.skipDrawing();
  await sandbox.open('?track=loop');
  expect(sandbox.requests.join()).not.toContain('track-editor');
  await page.getByRole('button', { name: 'Edit this track' }).click();
  await expect(page.getByRole('button', { name: 'Drive this track' })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Instruments' })).toBeHidden();
  const original = await editorOf(sandbox);
  expect((await click(sandbox, original.pointPixels[3])).selection).toEqual({ kind: 'point', index: 3 });

  const [foot, tip] = (await press(sandbox, 'KeyV')).handlePixels.y;
  const raised = await drag(sandbox, tip, between(foot, tip, 1.12));
  const [x, y, z] = raised.file.course.points[3].position;
  expect([x, z]).toEqual([0, 60]);
  expect(y).toBeGreaterThan(20.3);
  expect(await press(sandbox, 'Control+KeyZ')).toMatchObject({ file: original.file, undo: null });
  expect((await press(sandbox, 'Control+Shift+KeyZ')).file).toEqual(raised.file);

  const [inner, knob] = raised.handlePixels['right-edge'];
  const widened = await drag(sandbox, knob, between(inner, knob, 1.4));
  expect(widened.file.course.points[3].width).toBeGreaterThan(14);
  expect(widened.file.course.points[4].width).toBe(13);
  const { roll: ring, ...others }: Record<string, Pixel[]> = widened.handlePixels;
  const isClear = (a: Pixel) =>
    Object.values(others)
      .flat()
      .every((b) => Math.hypot(a.x - b.x, a.y - b.y) > 40);
  const grip = ring.findIndex(isClear);
  const rolled = await drag(sandbox, ring[grip], ring[(grip + 3) % ring.length]);
  expect(Math.abs(rolled.file.course.points[3].roll)).toBeGreaterThan(5);
  await page.getByRole('button', { name: 'Undo' }).click();
  await page.getByRole('button', { name: '+ Pad' }).click();
  const { file } = await click(sandbox, between(widened.pointPixels[1], widened.pointPixels[2]));
  expect(file.boostPads.at(-1).at).toBeCloseTo(1.5, 0);

  await sandbox.reopen();
  expect((await editorOf(sandbox)).file).toMatchObject({ course: file.course, boostPads: file.boostPads });
  expect((await press(sandbox, 'Control+KeyZ')).file.boostPads).toEqual(original.file.boostPads);
  expect((await press(sandbox, 'Control+KeyY')).file.boostPads).toEqual(file.boostPads);
  expect(await press(sandbox, 'KeyJ')).toBeNull();
  expect((await sandbox.address()).search).not.toContain('edit=1');
  await page.keyboard.press('KeyO');
  await page.keyboard.press('KeyL');
  await expect.poll(async () => (await sandbox.state()).trial?.phase).toBe('countdown');
  let [trial, respawns] = [null, 0];
  for (let waited = 0; waited < 34 && !trial?.splits.length; waited += 4)
    ({ trial, respawns } = await sandbox.advance(4));
  expect(trial.splits).not.toEqual([]);
  expect(respawns).toBe(0);
});

test('keys alone build and check a track, and a bad edit is refused with its cause', async ({ sandbox, page }) => {
  await sandbox.skipDrawing();
  await sandbox.open('?track=room&edit=1');
  await page.getByRole('button', { name: 'Track', exact: true }).press('Enter');
  await page.getByRole('button', { name: 'New track' }).press('Enter');
  await page.getByRole('button', { name: 'Shape', exact: true }).press('Enter');
  const blank = await press(sandbox, 'Escape', 'BracketRight');
  expect((await sandbox.press('KeyO')).autopilot).toBe(false);

  await page.getByLabel('Width (m)').first().fill('1');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('course.points[0].width must be at least 2, not 1');
  expect((await press(sandbox, 'Escape')).file).toEqual(blank.file);

  const added = await press(sandbox, 'KeyN', 'PageUp', 'KeyE');
  expect(added.file.course.points[1]).toMatchObject({
    position: [expect.any(Number), 21, expect.any(Number)],
    roll: expect.closeTo(5, 0),
  });
  expect((await press(sandbox, 'Delete')).file).toEqual(blank.file);
  await page.getByRole('button', { name: 'Loop', exact: true }).press('Enter');
  expect((await editorOf(sandbox)).undo).toBe('Insert loop');

  await press(sandbox, 'KeyL');
  await expect(page.getByRole('group', { name: 'Laps' }).getByText(/Lapped in/)).toHaveCount(2);
  await press(sandbox, 'Control+KeyZ', 'BracketRight');
  await page.getByRole('button', { name: 'Shape', exact: true }).press('Enter');
  await page.getByLabel('X', { exact: true }).first().fill('-200');
  const crossed = await press(sandbox, 'Enter', 'Escape', 'KeyB');
  expect(crossed.laps).toEqual({});
  const crossing = crossed.problems.find(({ kind }) => kind === 'crossing');
  await expect(page.getByRole('group', { name: 'Problems' })).toContainText(crossing.message);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test('a finger selects a point of the park, drags it and adds a prop', async ({ sandbox, page }) => {
    await sandbox.skipDrawing();
    await sandbox.open('?track=park');
    await page.getByRole('button', { name: 'Edit this track' }).tap();
    await expect(page.getByRole('button', { name: 'Drive this track' })).toBeVisible();
    const before = await editorOf(sandbox);
    const from = before.pointPixels[3];
    await page.touchscreen.tap(from.x, from.y);
    const to = { x: from.x + 14, y: from.y };
    const session = await page.context().newCDPSession(page);
    for (const [type, touchPoints] of [
      ['touchStart', [from]],
      ['touchMove', [to]],
      ['touchEnd', []],
    ] as const) {
      await session.send('Input.dispatchTouchEvent', { type, touchPoints: touchPoints.map(({ x, y }) => ({ x, y })) });
    }
    const moved = await editorOf(sandbox);
    expect(distance(moved.file.course.route[3], before.file.course.route[3])).toBeGreaterThan(5);
    expect(moved.pointPixels[3].x).toBeCloseTo(to.x, -1);
    await page.getByRole('button', { name: '+ Prop' }).tap();
    await page.touchscreen.tap(moved.pointPixels[10].x, moved.pointPixels[10].y);
    expect((await editorOf(sandbox)).file.props).toHaveLength(before.file.props.length + 1);
  });

  test('two fingers pan without zooming, and a pinch zooms by as much as they part', async ({ sandbox, page }) => {
    await sandbox.skipDrawing();
    await sandbox.open('?track=loop&edit=1');
    const session = await page.context().newCDPSession(page);
    const pairAt = ({ x, y }: Pixel, gap: number) => [-0.5, 0.5].map((side, id) => ({ x: x + side * gap, y, id }));
    const gesture = async (from: Pixel, to: Pixel, firstGap: number, lastGap: number): Promise<any> => {
      await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: pairAt(from, firstGap) });
      for (const t of [0.25, 0.5, 0.75, 1]) {
        const touchPoints = pairAt(between(from, to, t), firstGap + t * (lastGap - firstGap));
        await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints });
      }
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      return (await editorOf(sandbox)).pointPixels[3];
    };
    const before = (await editorOf(sandbox)).pointPixels[3];
    const start = { x: 170, y: 300 };
    const panned = await gesture(start, { x: 210, y: 340 }, 100, 100);
    expect(panned.scale / before.scale).toBeCloseTo(1, 1);
    expect(panned.y - before.y).toBeGreaterThan(25);
    const middle = { x: 195, y: panned.y };
    const pinched = await gesture(middle, middle, 100, 200);
    // The point is not quite at the depth of what lies between the fingers.
    expect(pinched.scale / panned.scale).toBeCloseTo(2, 0);
  });
});

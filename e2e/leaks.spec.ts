/** Switching back and forth leaves nothing behind. Only the soak runs this, with SKYROLL_SOAK as `short` or `full`. */
import { expect } from '@playwright/test';
import type { Page } from '@playwright/test';

import { heapSize } from './heap-size.js';
import { test } from './sandbox.js';

const FULL = process.env.SKYROLL_SOAK === 'full';
/** In bytes. The heap never returns to the byte, as the engine's own tables and the room of a recording move it. */
const HEAP_SLACK = 1_000_000;
/** The fewest switches before the first count. Listeners settle only after the first rounds. */
const WARM_UP = FULL ? 20 : 4;

test.use({ cold: true });
test.beforeEach(async ({ sandbox }) => {
  await sandbox.skipDrawing();
  await sandbox.takeOverDisplay();
});
test.setTimeout(FULL ? 900_000 : 180_000);

/** A new track sets a timer that prepares the idle solver. Timers fire in order, so this longer one comes after it. */
function outlastPreparation(page: Page): Promise<void> {
  return page.evaluate(() => new Promise<void>((resolve) => setTimeout(resolve, 150)));
}

async function measure(page: Page) {
  const { scene, track } = await page.evaluate(() => window.skyroll.state() as any);
  if (scene === 'drive') {
    // What the idle world holds depends on whether it was last prepared or last driven, so both happen, in that order.
    await outlastPreparation(page);
    await play(page, 'KeyX', 'KeyX');
  }
  const { babylon, havok } = await page.evaluate(() => window.skyroll.census());
  // A drive keeps its last minute for rewinding, with a copy of the world at each switch. A new run drops that.
  if (scene === 'drive') await play(page, { list: 'Track', value: track }).then(() => outlastPreparation(page));
  const devTools = await page.context().newCDPSession(page);
  const heap = await heapSize(devTools);
  const { documents, jsEventListeners: listeners } = await devTools.send('Memory.getDOMCounters');
  await devTools.detach();
  return {
    heap,
    counts: { babylon, havok },
    tab: { documents, listeners, workers: page.workers().length },
  };
}

/**
 * `change` is given the number of the switch, and `period` switches come back to the start. Some are made first,
 * so that code and shaders that are loaded on demand are not taken for a leak.
 */
async function expectNoLeak(
  page: Page,
  what: string,
  { period, switches }: { period: number; switches: number },
  change: (count: number) => Promise<unknown>,
): Promise<void> {
  const total = FULL ? period * Math.ceil(switches / period) : period;
  const measureAfter = async (changes: number) => {
    for (let count = 1; count <= changes; count++) await change(count);
    return measure(page);
  };
  const before = await measureAfter(period * Math.ceil(WARM_UP / period));
  const after = await measureAfter(total);
  const description = `${Math.round((after.heap - before.heap) / 1000)} kB in ${total}`;
  test.info().annotations.push({ type: 'heap growth', description });
  expect(before.counts.babylon.meshes).toBeGreaterThan(0);
  expect.soft(after.counts, what).toEqual(before.counts);
  // Work that was still going on at the first count may have ended.
  for (const [kind, count] of Object.entries(after.tab)) {
    expect.soft(count, `${what}: ${kind}`).toBeLessThanOrEqual(before.tab[kind]);
  }
  expect.soft(after.heap - before.heap, what).toBeLessThan(HEAP_SLACK);
}

/**
 * Makes each move, a key's code or a choice from a list, lets the scene finish its work, and plays a few steps. It is
 * all done inside the page, as hundreds of round trips would be most of the test's time.
 */
function play(page: Page, ...moves: (string | { list: string; value: string })[]): Promise<any> {
  return page.evaluate(async (all) => {
    for (const move of all) {
      if (typeof move === 'string') {
        for (const type of ['keydown', 'keyup'])
          document.body.dispatchEvent(new KeyboardEvent(type, { code: move, bubbles: true }));
      } else {
        const list = document.querySelector<HTMLSelectElement>(`select[aria-label="${move.list}"]`)!;
        list.value = move.value;
        list.dispatchEvent(new Event('change', { bubbles: true }));
      }
      do await new Promise((resolve) => setTimeout(resolve, 5));
      while (window.skyroll.state().busy);
    }
    window.skyroll.advance(0.05);
    return window.skyroll.state();
  }, moves);
}

/** In a short soak, only the first two choices of the list. */
async function choices(page: Page, name: string): Promise<string[]> {
  const options = page.getByRole('combobox', { name }).locator('option:not([hidden], [disabled])');
  const values = await options.evaluateAll((all: HTMLOptionElement[]) => all.map(({ value }) => value));
  return values.filter(Boolean).slice(0, FULL ? undefined : 2);
}

test('switches of solver and track leave nothing behind', async ({ page, sandbox }) => {
  await sandbox.open('?track=park');
  await expectNoLeak(page, 'solver', { period: 2, switches: 200 }, async (count) => {
    expect((await play(page, 'KeyX')).solver).toBe(count % 2 ? 'havok' : 'custom');
  });

  const tracks = await choices(page, 'Track');
  await expectNoLeak(page, 'track', { period: tracks.length, switches: 50 }, async (count) => {
    const track = tracks[count % tracks.length];
    // To the other solver and back, so that both have built the track.
    expect((await play(page, { list: 'Track', value: track }, 'KeyX', 'KeyX')).track).toBe(track);
  });
});

test('switches of twin mode and quality leave nothing behind', async ({ page, sandbox }) => {
  await sandbox.open('?track=loop');
  await expectNoLeak(page, 'twin mode', { period: 2, switches: 50 }, async (count) => {
    expect((await play(page, 'KeyY')).solver).toBe(count % 2 ? 'both' : 'custom');
  });
  await expectNoLeak(page, 'quality', { period: 5, switches: 50 }, () => play(page, 'KeyG'));
});

test('opening and closing the editor leaves nothing behind', async ({ page, sandbox }) => {
  await sandbox.open('?track=loop');
  await expectNoLeak(page, 'editor', { period: 2, switches: 100 }, async (count) => {
    await play(page, 'KeyJ');
    const isOpen = (wanted: boolean) => Boolean(window.skyroll.state().editor) === wanted;
    await page.waitForFunction(isOpen, count % 2 === 1, { polling: 50 });
  });
});

test('switches of model leave nothing behind', async ({ page, sandbox }) => {
  await sandbox.open('?scene=colliders&solver=both');
  const samples = await choices(page, 'Sample');
  await expectNoLeak(page, 'model', { period: samples.length, switches: 50 }, async (count) => {
    await play(page, { list: 'Sample', value: samples[count % samples.length] }, 'KeyC');
    await play(page, 'KeyR');
    // The bench makes its worlds in its own time.
    await expect.poll(async () => (await play(page)).bodies.havok?.length ?? 0).toBeGreaterThan(0);
  });
});

test.describe('in the soak', () => {
  for (const [what, address, period, switches, keys] of [
    ['the runner’s solver', 'scene=roll', 2, 200, ['KeyX']],
    ['the runner’s twin mode', 'scene=roll', 2, 50, ['KeyY']],
    ['experiment', 'scene=lab', 2, 50, ['BracketRight', 'BracketLeft']],
  ] as const) {
    test(`switches of ${what} leave nothing behind`, async ({ page, sandbox }) => {
      await sandbox.open(`?${address}`);
      await expectNoLeak(page, what, { period, switches }, (count) => play(page, keys[(count - 1) % keys.length]));
    });
  }

  // A link to a scene loads the page anew, so what could pile up is the old pages and their workers.
  test('switches of scene leave nothing behind in the tab', async ({ page, sandbox }) => {
    await sandbox.open();
    const scenes = ['drive', 'roll', 'lab', 'colliders', 'crowd'];
    await expectNoLeak(page, 'scene', { period: scenes.length, switches: 50 }, async (count) => {
      const scene = scenes[count % scenes.length];
      await page.locator(`nav a[href*="scene=${scene}"]`).dispatchEvent('click');
      await page.waitForURL(new RegExp(`scene=${scene}`));
      await page.evaluate(() => window.skyroll.ready);
      expect((await play(page)).scene).toBe(scene);
    });
  });
});

import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import type { Page } from '@playwright/test';
import { Sandbox, test } from './sandbox.js';
import { inertPage } from './warm-context.js';

test.beforeEach(({ sandbox }) => sandbox.skipDrawing());

const click = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const FIELD = `type octile\nheight 20\nwidth 30\nmap\n${`${'.'.repeat(30)}\n`.repeat(20)}`;

/** Keeps the drafts' database busy from another tab, so that every write of `page` is queued. Close the tab to end it. */
async function occupyDatabase(page: Page): Promise<Page> {
  const tab = await page.context().newPage();
  await tab.goto(inertPage());
  await tab.evaluate(async () => {
    const opening = indexedDB.open('skyroll-drafts');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const store = opening.result.transaction('version-1', 'readwrite').objectStore('version-1');
    const spin = () => store.count().addEventListener('success', spin);
    await new Promise((resolve) => store.count().addEventListener('success', () => resolve(spin())));
  });
  return tab;
}

test('a farm on an opened map outlasts R, N and a reload, and travels in a backup', async ({
  sandbox,
  page,
  browser,
  baseURL,
}) => {
  const shows = (box: Sandbox, name: string, farms: number) =>
    expect
      .poll(async () => {
        const { map, structures } = await box.state();
        return [map.name, name === 'field.map' ? structures.length : 0];
      })
      .toEqual([name, farms]);
  await page.addInitScript(() => {
    navigator.storage.persist = async () => ((window as any).askedToPersist = true);
  });
  await sandbox.open('?scene=crowd&scenario=plus-and-x');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.keyboard.press('Control+o')]);
  await chooser.setFiles({ name: 'field.map', mimeType: 'text/plain', buffer: Buffer.from(FIELD) });
  await shows(sandbox, 'field.map', 0);
  await sandbox.advance(0);
  await sandbox.press('5');
  await expect.poll(() => page.evaluate(() => (window as any).askedToPersist)).toBe(true);

  // The page is left within the edit's own task, before any timer can save it, and with its write still queued.
  const busy = await occupyDatabase(page);
  await Promise.all([
    page.waitForEvent('load'),
    page.evaluate(() => {
      window.dispatchEvent(new KeyboardEvent('keydown', { code: 'Enter' }));
      location.reload();
    }),
  ]);
  await busy.close();
  await sandbox.ready();
  await shows(sandbox, 'field.map', 1);

  await sandbox.advance(0);
  for (const key of ['7', 'Enter']) await sandbox.press(key);
  await shows(sandbox, 'field.map', 0);
  await sandbox.press('Control+z');
  await shows(sandbox, 'field.map', 1);

  await sandbox.press('r');
  await shows(sandbox, 'field.map', 0);
  await click(page, 'Undo');
  await shows(sandbox, 'field.map', 1);

  const { map } = await sandbox.press('n');
  await sandbox.reopen();
  await shows(sandbox, map.name, 0);
  await sandbox.press('Control+z');
  await shows(sandbox, 'field.map', 1);

  await sandbox.press('h');
  const [backup] = await Promise.all([page.waitForEvent('download'), click(page, 'Export everything')]);
  const other = new Sandbox(await browser.newPage({ baseURL, viewport: { width: 320, height: 240 } }));
  await other.skipDrawing();
  await other.open('?scene=crowd&scenario=plus-and-x');
  await other.press('h');
  const [picker] = await Promise.all([other.page.waitForEvent('filechooser'), click(other.page, 'Import…')]);
  await picker.setFiles({ name: 'a.zip', mimeType: 'application/zip', buffer: await readFile(await backup.path()) });
  await expect(other.page.getByText('Imported a.zip')).toBeVisible();
  await other.press('Control+z');
  await shows(other, 'field.map', 1);
  await other.press('r');
  await shows(other, 'field.map', 0);
  expect(other.errors).toEqual([]);
  await other.page.close();
});

test('a double click deletes one track, which comes back after a reload', async ({ sandbox, page }) => {
  const titles = () => expect.poll(async () => (await sandbox.state()).library.tracks);
  await sandbox.open('?track=room&edit=1');
  await click(page, 'Track');
  for (let copy = 0; copy < 2; copy++) await click(page, 'Duplicate');
  const { tracks } = (await sandbox.state()).library;
  await page.getByRole('button', { name: 'Delete track' }).dblclick();
  await sandbox.open('?track=room&edit=1');
  await titles().toEqual([tracks[0]]);
  await sandbox.press('Control+z');
  await titles().toEqual(tracks);
});

test('what version 0.1 stored for a drive over a map still opens', async ({ sandbox, page }) => {
  await page.goto(inertPage());
  await page.evaluate(async () => {
    const terrain = Array(12).fill('.'.repeat(12));
    const text = JSON.stringify({ format: 'skyroll-crowd-map', version: 1, terrain, items: [{ x: 5, y: 5 }] });
    sessionStorage.setItem('skyroll-crowd-map-id', 'old');
    sessionStorage.setItem('skyroll-crowd-map', text);
    const cells = {
      terrainKinds: new Uint8Array(144),
      terrainFlags: new Uint8Array(144),
      heights: new Int16Array(144),
    };
    const map = { columns: 12, rows: 12, ...cells, units: [], structures: [], items: [] };
    const request = indexedDB.open('skyroll-hand-over', 1);
    request.addEventListener('upgradeneeded', () =>
      request.result.createObjectStore('models').put({ role: 'map', name: 'Old map', map }, 'version-1'),
    );
    await new Promise((resolve) => request.addEventListener('success', resolve));
  });
  await sandbox.open('?scene=drive&track=model');
  const { track, position } = await sandbox.state();
  expect([track, position[0], position[2]]).toEqual(['model', expect.closeTo(12, 0), expect.closeTo(-3, 0)]);
  await sandbox.open('?scene=crowd');
  expect((await sandbox.state()).map).toEqual({ name: 'old.crowd.json', columns: 12, rows: 12 });
});

import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import type { Page } from '@playwright/test';
import { Sandbox, test } from './sandbox.js';

const click = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

async function openPanel(sandbox: Sandbox, query: string): Promise<void> {
  await sandbox.open(query);
  await click(sandbox.page, 'Track');
}

async function rename(page: Page, title: string): Promise<void> {
  await page.getByLabel('Track title').fill(title);
  await page.keyboard.press('Enter');
}

async function downloadBy(page: Page, button: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), click(page, button)]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

test('a track outlasts a reload, a second tab, a deletion and a full storage', async ({ sandbox, page, context }) => {
  const title = '<b>Loop</b>/..';
  await sandbox.skipDrawing();
  await openPanel(sandbox, '?track=loop&edit=1');
  const firstHeight = async () =>
    JSON.parse((await downloadBy(page, 'Export file')).bytes.toString()).course.points[0].position[1];
  const before = await firstHeight();
  await rename(page, title);
  const { search } = await sandbox.address();
  for (const key of ['Control+a', 'PageUp']) await page.keyboard.press(key);
  await openPanel(sandbox, search);
  expect(await firstHeight()).toBeGreaterThan(before);
  expect((await sandbox.state()).library).toMatchObject({ title, status: 'saved', tracks: [title] });
  await expect(page.getByRole('combobox', { name: 'Track', exact: true }).locator(':checked')).toHaveText(title);

  await test.step('a second tab follows, and is followed', async () => {
    const other = new Sandbox(await context.newPage());
    await other.skipDrawing();
    await openPanel(other, search);
    await rename(other.page, 'Theirs');
    await expect(page.getByLabel('Track title')).toHaveValue('Theirs');
    await click(page, 'Delete track');
    await expect(other.page.getByText('Deleted in another tab')).toBeVisible();
    await click(page, 'Restore “Theirs”');
    await expect(other.page.getByText('Saved in this browser')).toBeVisible();
    expect(other.errors).toEqual([]);
    await other.page.close();
  });

  await test.step('a full storage keeps the last save, and offers a download', async () => {
    await page.evaluate(() => {
      for (let size = 1 << 22, key = 0; size >= 1;) {
        try {
          localStorage.setItem(`filler${key++}`, 'x'.repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await rename(page, title);
    await expect(page.locator('.notice.warning')).toContainText(`storage is full, so “${title}” is not saved`);
    const { name, bytes } = await downloadBy(page, 'Download');
    expect([name, JSON.parse(bytes.toString()).title]).toEqual(['b-Loop-b-...track.json', title]);
    await sandbox.open(search);
    expect((await sandbox.state()).library.tracks).toEqual(['Theirs']);
  });
});

test('a track travels as a file, a link and a GLB, and a broken one changes nothing', async ({
  sandbox,
  page,
  context,
}) => {
  const pick = async (name: string, text: string) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), click(page, 'Open file…')]);
    await chooser.setFiles({ name, mimeType: 'application/json', buffer: Buffer.from(text) });
  };
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await sandbox.skipDrawing();
  await openPanel(sandbox, '?track=mobius&edit=1');
  const text = (await downloadBy(page, 'Export file')).bytes.toString();
  expect((await downloadBy(page, 'Export GLB')).bytes.toString('latin1', 0, 4)).toBe('glTF');

  await pick('bad.json', text.replace('"mobius": true', '"mobius": "yes"'));
  await expect(page.locator('.notice.warning')).toContainText('bad.json: course.mobius must be');
  expect((await sandbox.state()).library).toMatchObject({ id: 'mobius', tracks: [] });
  await click(page, 'Dismiss');

  await pick('MINE.JSON', `\uFEFF${text.replace(/"title": ".*"/, '"title": "Mine"').replaceAll('\n', '\r\n')}`);
  await expect(page).toHaveURL(/track=my-/);
  await click(page, 'Copy link');
  await expect(page.getByText('Link copied')).toBeVisible();
  const link = new URL(await page.evaluate(() => navigator.clipboard.readText()));

  await page.evaluate(() => localStorage.clear());
  await sandbox.open(link.search + link.hash);
  expect((await sandbox.press('b')).library).toEqual({ id: 'link', title: 'Mine', status: 'original', tracks: [] });
  expect((await sandbox.address()).hash).toBe(link.hash);

  await page.evaluate(() => (location.hash = location.hash.slice(0, -20)));
  await expect(page.locator('.notice.warning')).toContainText('the link is cut off');
  expect((await sandbox.state()).library.title).toBe('Mine');

  await test.step('Back leaves a pasted link, and Forward returns to it', async () => {
    await page.getByRole('combobox', { name: 'Track', exact: true }).selectOption('loop');
    const shown = () => expect.poll(async () => (await sandbox.state()).library.id);
    await page.evaluate((hash) => (location.hash = hash), link.hash);
    await shown().toBe('link');
    await page.goBack();
    await shown().toBe('loop');
    await expect(page).toHaveURL(/track=loop[^#]*$/);
    await page.goForward();
    await shown().toBe('link');
  });

  await sandbox.drop('dropped.json', text);
  await expect(page).toHaveURL(/track=my-[^#]*$/);
});

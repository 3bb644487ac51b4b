import { mkdtempSync, openAsBlob, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as v from 'valibot';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { MemoryStorage } from '../shell/test-memory-storage.js';
import { withBytes } from './blob-bytes.js';
import type { DraftStore } from './draft-store.js';
import { MAX_EARLIER } from './draft.js';
import { Drafts } from './drafts.js';
import { copyOf, startCopying } from './file-copies.js';
import { JournaledStore } from './journaled-store.js';
import { MemoryDraftStore } from './test-draft-store.js';

const WORK = v.object({ text: v.string(), file: v.optional(v.file()) });
// The clock stands still, so that no order can rest on it.
beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => void vi.useRealTimers());

async function openTab(store: DraftStore, session = new MemoryStorage(), schema: any = WORK) {
  const notices = { warn: vi.fn(), flash: vi.fn(), offer: vi.fn(), withdrawOffer() {} };
  const drafts = new Drafts({ store, session: () => session }, notices);
  let work: any = null;
  const draft = await drafts.open<any>({
    name: 'test',
    schema,
    capture: () => work,
    describe: ({ text }) => text,
    restore(restored) {
      if (restored.text === 'bad') throw new Error('no such track');
      draft.discard();
      work = restored;
      draft.changed();
    },
  });
  work = draft.kept;
  return {
    drafts,
    notices,
    work: () => work,
    edit(text: string, file?: File) {
      work = { text, file };
      draft.changed();
    },
    discard() {
      draft.discard();
      work = null;
    },
    async undo() {
      await drafts.undo();
      return work?.text;
    },
    reload: () => drafts.flush().then(() => openTab(store, session)),
  };
}

test('a draft comes back with its file, which is stored once however often the rest changes', async () => {
  const store = new MemoryDraftStore();
  let tab = await openTab(store);
  tab.edit('first', new File(['notes'], 'song.mp3', { type: 'audio/mpeg', lastModified: 5 }));
  tab = await tab.reload();
  tab.edit('second', tab.work().file);
  const { text, file } = (await tab.reload()).work();
  expect([text, file.name, file.type, file.lastModified]).toEqual(['second', 'song.mp3', 'audio/mpeg', 5]);
  expect(await file.text()).toBe('notes');
  expect([store.blobsWritten, store.headers.size, store.parts.size]).toEqual([1, 1, 2]);
});

test('an opened file comes back after it has gone from the disk', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'skyroll-drafts-'));
  writeFileSync(join(folder, 'crate.obj'), 'v 0 0 0');
  const file = new File([await openAsBlob(join(folder, 'crate.obj'))], 'crate.obj');
  startCopying(file);
  while (copyOf(file) === file) await new Promise(setImmediate);
  rmSync(folder, { recursive: true });
  const tab = await openTab(new MemoryDraftStore());
  tab.edit('scaled', file);
  expect(await (await tab.reload()).work().file.text()).toBe('v 0 0 0');
});

test('undo goes back through what was discarded, after a reload too, and loses nothing that it displaces', async () => {
  let tab = await openTab(new MemoryDraftStore());
  for (const text of ['a', 'b']) {
    tab.edit(text);
    tab.discard();
  }
  tab = await tab.reload();
  expect(tab.work()).toBe(null);
  tab.edit('c');
  expect([await tab.undo(), await tab.undo()]).toEqual(['b', 'a']);
  tab = await tab.reload();
  expect(tab.work().text).toBe('a');
  expect(tab.drafts.discarded.map(({ label }) => label)).toEqual(['b', 'c']);
});

test('two tabs that edit one draft each keep their own', async () => {
  const store = new MemoryDraftStore();
  const first = await openTab(store);
  first.edit('shared');
  await first.drafts.flush();
  const second = await openTab(store);
  expect(second.work().text).toBe('shared');
  first.edit('left');
  second.edit('right');
  await second.drafts.flush();
  expect([(await first.reload()).work().text, (await second.reload()).work().text]).toEqual(['left', 'right']);
});

test('a tab can still discard and undo a draft that another tab has replaced', async () => {
  const store = new MemoryDraftStore();
  const first = await openTab(store);
  first.edit('shared', new File(['notes'], 'song.mp3'));
  await first.drafts.flush();
  const second = await openTab(store);
  second.edit('theirs');
  await second.drafts.flush();
  first.discard();
  const reloaded = await first.reload();
  expect(await reloaded.undo()).toBe('shared');
  expect(await reloaded.work().file.text()).toBe('notes');
});

test('a full store is told of once, undo still works, and all is stored when there is room', async () => {
  const store = new MemoryDraftStore();
  const tab = await openTab(store);
  store.full = true;
  tab.edit('a');
  tab.discard();
  tab.edit('b');
  expect(await tab.undo()).toBe('a');
  await tab.drafts.flush();
  expect([tab.drafts.atRisk, tab.notices.warn.mock.calls.length]).toEqual([true, 1]);
  store.full = false;
  tab.edit('a2');
  expect(await (await tab.reload()).undo()).toBe('b');
  expect(tab.drafts.atRisk).toBe(false);
});

test('a draft that cannot be read or restored stays stored, and the present work stays', async () => {
  const store = new MemoryDraftStore();
  const tab = await openTab(store);
  tab.edit('bad');
  await tab.drafts.flush();
  const strict = await openTab(store, undefined, v.object({ text: v.number() }));
  expect(strict.work()).toBe(null);
  expect(strict.notices.warn.mock.calls[0][0]).toMatch(/bad cannot be read.*text/);
  tab.discard();
  tab.edit('good');
  expect(await tab.undo()).toBe('good');
  expect((await tab.reload()).drafts.discarded.map(({ label }) => label)).toEqual(['bad']);
});

test('only the oldest discarded drafts make room', async () => {
  const tab = await openTab(new MemoryDraftStore());
  for (let i = 0; i <= MAX_EARLIER; i++) {
    tab.edit(String(i));
    tab.discard();
  }
  const labels = (await tab.reload()).drafts.discarded.map(({ label }) => Number(label));
  expect(labels).toEqual(Array.from({ length: MAX_EARLIER }, (_, i) => MAX_EARLIER - i));
});

test('deleted things outlast a reload, and each comes back once', async () => {
  const [store, restored] = [new MemoryDraftStore(), []];
  async function page() {
    const { drafts } = await openTab(store);
    const options = {
      name: 'trash',
      schema: v.string(),
      describe: String,
      restore: (text) => void restored.push(text),
    };
    const setAside = drafts.openTrash(options);
    return { drafts, setAside };
  }
  const first = await page();
  for (const text of ['a', 'b']) {
    await first.setAside(text);
  }
  const { drafts } = await page();
  for (let i = 0; i < 3; i++) await drafts.undo();
  expect([restored, store.headers.size]).toEqual([['b', 'a'], 0]);
});

test('what a replaced thing displaces when it comes back is set aside in turn', async () => {
  const store = new MemoryDraftStore();
  let stored = 'new';
  async function page() {
    const { drafts } = await openTab(store);
    const restore = (text: string) => ([stored, text] = [text, stored])[1];
    return { drafts, setAside: drafts.openTrash({ name: 'trash', schema: v.string(), describe: String, restore }) };
  }
  await (await page()).setAside('old');
  for (const expected of ['old', 'new']) {
    const { drafts } = await page();
    await drafts.undo();
    await drafts.flush();
    expect([stored, store.headers.size]).toEqual([expected, 1]);
  }
});

test('what is discarded now comes back first, though the clock has been set back', async () => {
  const store = new MemoryDraftStore();
  const [savedAt, parts] = [Date.now() + 1e9, ['text']];
  store.headers.set('old', { id: 'old', name: 'test', label: 'old', savedAt, discarded: true, parts });
  store.parts.set('text', '{"text":"old"}');
  const tab = await openTab(store);
  tab.edit('new');
  tab.discard();
  expect(await (await tab.reload()).undo()).toBe('new');
});

/** A tab whose writes after `stall` never happen, as when its page goes while they are queued. */
async function doomedTab() {
  const [database, journal, session] = [new MemoryDraftStore(), new MemoryStorage(), new MemoryStorage()];
  const queue = { list: () => database.list(), read: (ids) => database.read(ids), write: (it) => database.write(it) };
  const store = new JournaledStore(queue, () => journal);
  const tab = await openTab(store, session);
  return {
    ...tab,
    journal,
    async stall() {
      await tab.drafts.flush();
      queue.write = () => new Promise(() => {});
    },
    leave() {
      void tab.drafts.flush();
      return store.leave();
    },
    reopen: () => openTab(new JournaledStore(database, () => journal), session),
  };
}

test('what is still queued when the page goes is there on the next visit, with its file', async () => {
  const tab = await doomedTab();
  tab.edit('stored');
  await tab.stall();
  tab.edit('a');
  tab.discard();
  tab.edit('b', withBytes(new File(['nötes'], 'song.mp3'), 'nötes'));
  expect(tab.leave()).toBe(true);
  // A scene may save once more as the page goes.
  tab.edit('c', tab.work().file);
  void tab.drafts.flush();
  const next = await tab.reopen();
  expect([next.work().text, await next.work().file.text(), tab.journal.length]).toEqual(['c', 'nötes', 0]);
  expect(next.drafts.discarded.map(({ label }) => label)).toEqual(['a']);
});

test.each(['a file that is not at hand', 'a full journal'])(
  '%s holds the page back, and harms no draft',
  async (why) => {
    const tab = await doomedTab();
    tab.edit('stored');
    await tab.stall();
    if (why === 'a full journal') tab.journal.quota = 0;
    tab.edit('next', why === 'a full journal' ? undefined : new File(['notes'], 'song.mp3'));
    expect(tab.leave()).toBe(false);
    expect((await tab.reopen()).work().text).toBe('stored');
  },
);

test('a page that is hidden and lives on leaves nothing in the journal', async () => {
  const tab = await doomedTab();
  tab.edit('a');
  expect([tab.leave(), tab.journal.length]).toEqual([true, 1]);
  await tab.drafts.flush();
  expect(tab.journal.length).toBe(0);
});

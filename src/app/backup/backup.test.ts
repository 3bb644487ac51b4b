import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readStoredFile } from '../../core/files/stored-file.js';
import { NO_RACES, RACES_FORMAT } from '../../drive/race/cup.js';
import { builtInTrackFile } from '../../track/built-in.js';
import { decodeDraft, encodeDraft } from '../drafts/draft-codec.js';
import { MemoryDraftStore } from '../drafts/test-draft-store.js';
import { LapBook } from '../drive/trial/lap-book.js';
import { BestScores } from '../roll/best-scores.js';
import { TrackLibrary } from '../saved-tracks/track-library.js';
import { Settings } from '../settings/settings.js';
import { MemoryStorage } from '../shell/test-memory-storage.js';
import { readBackup, writeBackup } from './backup-file.js';
import { collectBackup, mergeBackup } from './backup.js';

const warn = (text) => expect.fail(text);
const lapOn = (track) => ({ track: track.repeat(16), solver: 'custom', vehicle: 'board' }) as const;

async function browser(title, draftId, volume, laps, score) {
  const memory = new MemoryStorage();
  const stores = { storage: () => memory, drafts: new MemoryDraftStore() };
  memory.setItem('another-program', title);
  new TrackLibrary(stores.storage, warn).create({ ...builtInTrackFile('loop'), title });
  new Settings(warn, stores.storage).change({ volume });
  new BestScores(stores.storage, warn).record('level', score);
  for (const [track, time] of Object.entries(laps))
    new LapBook(warn, stores.storage).add({ ...lapOn(track), time, splits: [], drive: null } as any);
  const parts = encodeDraft({ title, song: new File([Uint8Array.of(0, 255, 128)], 'é.mp3') });
  const header = {
    id: draftId.repeat(12),
    name: 'a',
    label: title,
    savedAt: 1,
    discarded: false,
    parts: [...parts.keys()],
  };
  await stores.drafts.write({ put: [header], parts });
  return { ...stores, memory };
}

const exported = async () =>
  writeBackup(await collectBackup(await browser('Theirs ✓', 'a', 0.1, { a: 10, b: 30 }, { score: 5, progress: 0.9 })));
const ours = () => browser('Ours', 'b', 0.7, { b: 20, c: 40 }, { score: 9, progress: 0.2 });

test('an import adds tracks and drafts, keeps the better of each record, and changes nothing a second time', async () => {
  const [bytes, stores] = [await exported(), await ours()];
  for (let time = 0; time < 2; time++) expect(await mergeBackup(readBackup(bytes, 'a.zip'), stores)).toEqual([]);
  const { storage, drafts } = stores;
  expect(new TrackLibrary(storage, warn).own.all.map(({ file }) => file.title)).toEqual(['Ours', 'Theirs ✓']);
  expect(['a', 'b', 'c'].map((track) => new LapBook(warn, storage).best(lapOn(track)).time)).toEqual([10, 20, 40]);
  expect(new BestScores(storage, warn).of('level')).toEqual({ score: 9, progress: 0.9 });
  expect([new Settings(warn, storage).values.volume, storage().getItem('another-program')]).toEqual([0.1, 'Ours']);
  expect(drafts.headers.size).toBe(2);
  const { parts } = drafts.headers.get('a'.repeat(12));
  const { title, song } = decodeDraft(new Map(parts.map((id) => [id, drafts.parts.get(id)]))) as any;
  expect([title, song.name, [...new Uint8Array(await song.arrayBuffer())]]).toEqual([
    'Theirs ✓',
    'é.mp3',
    [0, 255, 128],
  ]);
});

test('an import keeps the better place in a cup, and brings its cup only where there is none', async () => {
  const cupOf = (laps) => ({ options: { ...NO_RACES.options, laps }, places: [] });
  const entry = (races) => JSON.stringify({ ...NO_RACES, ...races, format: 'skyroll-races', version: 1 });
  const storage = { 'skyroll.races': entry({ cup: cupOf(2), best: { easy: 1, medium: 5, hard: 4 } }) };
  for (const cup of [null, cupOf(5)]) {
    const stores = await ours();
    stores.memory.setItem('skyroll.races', entry({ cup, best: { medium: 2, hard: 7, mixed: 3 } }));
    expect(await mergeBackup({ storage, drafts: [], parts: new Map() }, stores)).toEqual([]);
    const merged = readStoredFile(stores.memory.getItem('skyroll.races'), 'Races', RACES_FORMAT);
    expect(merged.best).toEqual({ easy: 1, medium: 2, hard: 4, mixed: 3 });
    expect(merged.cup).toEqual(cup ?? cupOf(2));
  }
});

test('a full storage is told of, and loses nothing', async () => {
  const stores = await ours();
  stores.memory.quota = 0;
  const before = new Map(stores.memory.items);
  expect(await mergeBackup(readBackup(await exported(), 'a.zip'), stores)).toContain('The browser’s storage is full.');
  expect(stores.memory.items).toEqual(before);
});

test('a backup that was packed again in a folder reads the same, and a broken one names its fault', async () => {
  const bytes = await exported();
  const files = unzipSync(bytes);
  const inFolder = Object.fromEntries(Object.entries(files).map(([name, content]) => [`backup/${name}`, content]));
  expect(readBackup(zipSync(inFolder), 'a.zip')).toEqual(readBackup(bytes, 'a.zip'));
  expect(() => readBackup(bytes.slice(0, -40), 'a.zip')).toThrow('a.zip: this is not a zip file');
  expect(() => readBackup(zipSync({ 'a.txt': strToU8('a') }), 'a.zip')).toThrow('skyroll.json is missing');
  expect(() => readBackup(zipSync({ 'skyroll.json': files['skyroll.json'] }), 'a.zip')).toThrow(/\w{12} is missing/);
});

import { expect, test, vi } from 'vitest';
import { writeLevelFile } from '../../runner/levels/level-file.js';
import { Draft } from '../drafts/draft.js';
import { MemoryDraftStore } from '../drafts/test-draft-store.js';
import { Address } from '../shell/address.js';
import { LevelSource } from './level-source.js';
import { asFound, halved } from './music/own-song.js';

// The real selection, without its panel and its workers. A song's file holds its length, and is at 120 BPM.
vi.mock('./music/sound-loading.js', () => ({
  renderSound: () => new Promise(() => {}),
  async analyseFile(source: File) {
    const seconds = Number(await source.text());
    const beats = Array.from({ length: 2 * seconds - 1 }, (_, i) => 0.25 + i / 2);
    const power = new Float32Array(50 * seconds).fill(1);
    const analysis = { bpm: 120, beats, loudness: beats.map(() => 1), confidence: 1, duration: seconds, power };
    return { source, name: source.name, fingerprint: await source.text(), seconds, analysis };
  },
}));
vi.mock('./music/music-player.js', async () => {
  const { SongSelection } = await import('./music/song-selection.js');
  return {
    createMusicPlayer(context, first) {
      const selection = new SongSelection(context, first);
      return { selection, open: (file, forLevel) => selection.open(file, forLevel, () => {}), showDrawer() {} };
    },
  };
});

async function visit(search = '', store = new MemoryDraftStore()) {
  const [warnings, discards] = [[] as string[], [] as any[]];
  const warn = (text: string) => void warnings.push(text);
  const session = () => ({ getItem: () => null, setItem() {} });
  let draft;
  const open = async (options) =>
    (draft = await Draft.open(options, { store, session, warn, discarded: (it) => discards.push(it) }));
  const address = new Address(search, warn, (written) => (search = written));
  const source = await LevelSource.start({
    address,
    drafts: { open },
    notices: { warn, flash() {} },
    redraw() {},
  } as any);
  const { selection } = source.music;
  const settled = () => vi.waitFor(() => expect(selection.reading).toBeNull(), { interval: 1, timeout: 60_000 });
  await settled();
  return {
    source,
    selection,
    warnings,
    discards,
    saved: () => new File([writeLevelFile(source.level)], 'saved.level.json'),
    reload: (query = search) => draft.flush().then(() => visit(query, store)),
    undo: () => draft.bringBack(discards.at(-1)).then(settled),
  };
}

const SONG = new File(['20'], 'song.mp3');

async function withCorrectedSong() {
  const page = await visit('?seed=5');
  await page.source.open([SONG]);
  page.selection.correct((own) => ({ ...halved(own), offset: 0.06 }));
  expect(page.source.level.beats.slice(0, 2)).toEqual([0.31, 1.31]);
  return page;
}

function expectCorrectedSong({ source, selection }, key: string) {
  expect([source.key, source.song.beats]).toEqual([key, source.level.beats]);
  expect(source.song).toMatchObject({ piece: null, missing: false, bpm: 60, corrected: true });
  expect(selection.own.offset).toBe(0.06);
  expect(selection.sound).not.toBeNull();
}

test('a level opened with its song keeps its corrections, which go on from there', async () => {
  const [first, page] = [await withCorrectedSong(), await visit()];
  await page.source.open([first.saved(), SONG]);
  expectCorrectedSong(page, first.source.key);
  expect(page.warnings).toEqual([]);
  page.selection.correct((own) => ({ ...own, offset: 0 }));
  expect(page.source.level.beats.slice(0, 2)).toEqual([0.25, 1.25].map((time) => expect.closeTo(time, 9)));
});

test.each([
  ['under another name', new File(['20'], 'track 01.mp3')],
  ['in another format', new File(['20.0'], 'Song.flac')],
])('a level asks for its song, and stays when that comes %s', async (_, song) => {
  const [first, page] = [await withCorrectedSong(), await visit()];
  await page.source.open([first.saved()]);
  expect(page.warnings).toEqual([expect.stringContaining('needs its song, song.mp3')]);
  expect(page.source.song).toMatchObject({ title: 'song.mp3', piece: null, missing: true });
  await page.source.open([song]);
  expectCorrectedSong(page, first.source.key);
});

test('another song of the same name is not taken for the missing one', async () => {
  const [first, page] = [await withCorrectedSong(), await visit()];
  await page.source.open([first.saved()]);
  await page.source.open([new File(['30'], 'song.mp3')]);
  expect([page.source.level.beats.length, page.discards.length]).toEqual([59, 1]);
});

test('a level of a built-in piece opens with that piece and its count-in', async () => {
  const [first, page] = [await visit('?song=night-ferry&bpm=97.5&beats=12'), await visit()];
  await page.source.open([first.saved()]);
  expect(page.source.song).toEqual(first.source.song);
  expect((await page.reload()).source.song.title).toBe('Night Ferry');
});

test('a song and its corrections outlast a reload, and are set aside for a level that the address names', async () => {
  const first = await withCorrectedSong();
  const second = await first.reload();
  expectCorrectedSong(second, first.source.key);
  const third = await second.reload('?seed=9');
  expect(third.source.level).toMatchObject({ seed: 9, music: { piece: 'updraft' } });
  await third.undo();
  expectCorrectedSong(third, first.source.key);
});

test.each<[string, (page: any) => unknown]>([
  ['Reset', ({ selection }) => selection.correct(asFound)],
  ['a built-in piece', ({ source }) => source.changeSong({ bpm: 90 })],
  ['another song', ({ source }) => source.open([new File(['30'], 'other.ogg')])],
  ['another level', async ({ source }) => source.open([(await visit()).saved()])],
])('%s can be undone', async (_, replace) => {
  const page = await withCorrectedSong();
  const { key } = page.source;
  expect(page.discards).toEqual([]);
  await replace(page);
  expect(page.source.key).not.toBe(key);
  await page.undo();
  expectCorrectedSong(page, key);
});

test('a song of which no level can be made is refused, so song and level still agree', async () => {
  const { source, warnings } = await visit();
  const { level, song } = source;
  const recipe = (source.recipe = { ...source.recipe, speed: 99 });
  source.changeSong({ bpm: 90 });
  source.next(false);
  expect(warnings).toEqual([expect.stringContaining('speed'), expect.stringContaining('speed')]);
  expect(source.song).toBe(song);
  expect(source.level).toBe(level);
  expect(source.recipe).toBe(recipe);
});

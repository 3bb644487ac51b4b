import { expect, test } from 'vitest';
import { Random } from '../../core/math/random.js';
import { builtInTrackFile } from '../../track/built-in.js';
import { writeTrackFile } from '../../track/track-file.js';
import { MemoryStorage } from '../shell/test-memory-storage.js';
import { recognise } from './open-track.js';
import { TrackLibrary } from './track-library.js';
import { freeTitle } from './titles.js';
import { importTracks, looksLikeTrack } from './track-transfer.js';

const SAVED_V1 =
  '{"format":"skyroll-saved-track","version":1,"savedAt":1798200000000,"replaces":null,"track":{"format":"skyroll-track","version":1,"name":"loop","title":"Loop","course":{"type":"road","points":[{"position":[0,0,0]},{"position":[0,0,90]},{"position":[90,0,0]}]}}}';
const LOOP = builtInTrackFile('loop');

function tab(storage, id = 'loop') {
  const heard = [];
  const library = new TrackLibrary(
    () => storage,
    (text) => heard.push(text),
  );
  library.open(id);
  library.onReplace((cause) => heard.push(cause));
  const edit = (mark) => library.save({ ...library.current.file, description: mark });
  return { library, heard, edit };
}

const marks = (storage) =>
  tab(storage)
    .library.own.all.map(({ file }) => file.description)
    .toSorted();

function twoTabs() {
  const storage = new MemoryStorage();
  const a = tab(storage);
  a.edit('first');
  return { storage, a, b: tab(storage, a.library.current.id) };
}

test('the first edit makes a copy, which later edits replace and a new page finds', () => {
  const { storage, a } = twoTabs();
  a.library.save({ ...LOOP, description: 'second' });
  expect(tab(storage, a.library.current.id).library.current).toMatchObject({
    origin: 'own',
    file: { title: 'My Loop', name: 'my-loop', description: 'second' },
  });
  expect([storage.length, a.library.status, a.heard]).toEqual([1, 'saved', []]);
  expect(tab(storage).library.current.file).toEqual(LOOP);
});

test('an edit that is not valid is refused and changes nothing', () => {
  const { storage, a } = twoTabs();
  expect(() => a.edit('x'.repeat(501))).toThrow('description');
  expect([a.library.current.file.description, marks(storage)]).toEqual(['first', ['first']]);
});

test('a version 1 entry reads, and is not taken for the built-in track of its name', () => {
  const storage = new MemoryStorage();
  storage.setItem('skyroll.track.my-0123456789ab.my-000000000001', SAVED_V1);
  const { file } = tab(storage, 'my-0123456789ab').library.current;
  expect(file.course).toMatchObject({ points: [{}, { position: [0, 0, 90] }, {}] });
  expect([recognise(file).origin, recognise(LOOP).origin]).toEqual(['recording', 'built-in']);
  expect(tab(storage, 'loop').library.current.file).toEqual(LOOP);
});

test('another tab follows an edit, and keeps a deleted track open', () => {
  const { storage, a, b } = twoTabs();
  a.edit('second');
  b.library.sync();
  expect([b.library.current, b.heard]).toEqual([a.library.current, ['other-tab']]);
  const { id, file } = a.library.current;
  a.library.delete();
  b.library.sync();
  expect([b.library.status, marks(storage)]).toEqual(['deleted', []]);
  b.edit('third');
  a.library.restore(id, file);
  expect(marks(storage)).toEqual(['second', 'third']);
});

test('two tabs that edit before hearing of each other both keep their work, even if both then close', () => {
  const { storage, a, b } = twoTabs();
  a.edit('a');
  b.edit('b');
  expect(marks(storage)).toEqual(['a', 'b']);
  for (const { library } of [a, b, a, b]) library.sync();
  expect([a, b].map(({ library }) => library.current.file.description)).toEqual(['a', 'b']);
  expect([...a.heard, ...b.heard]).toEqual([expect.stringContaining('kept as “My Loop 2”')]);
  expect(storage.length).toBe(2);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  'three tabs lose no edit in any order, with storage at times full (seed %i)',
  (seed) => {
    const random = new Random(seed);
    const { storage, a, b } = twoTabs();
    const tabs = [a, b, tab(storage, a.library.current.id)];
    const made = [];
    for (let turn = 0; turn < 60; turn++) {
      const { library, edit } = tabs[Math.floor(3 * random.next())];
      storage.quota = random.next() < 0.2 ? 0 : Infinity;
      if (random.next() < 0.6) library.sync();
      if (random.next() < 0.6) {
        made.push(`<${turn}>`);
        edit(library.current.file.description + made.at(-1));
      }
    }
    storage.quota = Infinity;
    for (const { library } of tabs) library.sync();
    const kept = marks(storage).join();
    expect(made.filter((mark) => !kept.includes(mark))).toEqual([]);
  },
);

test('what a full storage refuses outlasts a change of track, and is saved once a deletion makes room', () => {
  const { storage, a } = twoTabs();
  const { id } = a.library.current;
  a.library.create({ ...LOOP, description: 'a spare track' });
  const spare = a.library.current.id;
  const before = new Map(storage.items);
  storage.quota = [...before.values()].join('').length + 100;
  a.library.open(id);
  a.edit('second');
  expect([a.library.status, storage.items]).toEqual(['full', before]);
  a.library.open(spare);
  a.library.delete();
  a.library.open(id);
  expect([a.library.status, marks(storage)]).toEqual(['saved', ['second']]);
});

test('with no storage at all, tracks last as long as the page', () => {
  const { library, edit } = tab(null);
  edit('mine');
  const { id } = library.current;
  library.open('park');
  library.open(id);
  expect([library.status, library.current.file.description]).toEqual(['blocked', 'mine']);
});

test('damaged and newer entries are reported and kept, and hide no other', () => {
  const storage = new MemoryStorage();
  storage.setItem('skyroll.track.my-a.1', SAVED_V1.slice(0, 90));
  storage.setItem('skyroll.track.my-b.1', SAVED_V1.replace('track","version":1,"name', 'track","version":9,"name'));
  const { library, edit } = tab(storage);
  edit('mine');
  expect(library.own.damaged.map(({ problem }) => problem)).toEqual([
    expect.stringContaining('Saved track my-a: not valid JSON'),
    expect.stringContaining('Saved track my-b: version 9 needs a newer Skyroll'),
  ]);
  expect([marks(storage), storage.length]).toEqual([['mine'], 3]);
});

test('deleting twice in a row deletes one track, and hands it on', () => {
  const { library } = tab(new MemoryStorage());
  const deleted = [];
  library.onDelete(({ file }) => deleted.push(file.title));
  for (const title of ['One', 'Two']) library.create({ ...LOOP, title });
  library.delete();
  library.delete();
  expect([library.own.all.map(({ file }) => file.title), deleted]).toEqual([['One'], ['Two']]);
});

test('a file that is opened three times is one track, though its title was taken', () => {
  const { library } = tab(new MemoryStorage());
  library.create({ ...LOOP, description: 'another' });
  for (let time = 0; time < 3; time++) library.add(LOOP);
  expect(library.own.all.map(({ file }) => file.title)).toEqual(['Loop', 'Loop 2']);
});

test('a free title fits a track file', () => {
  const long = '🛹'.repeat(40);
  expect(freeTitle(long, [long])).toBe(`${'🛹'.repeat(39)} 2`);
  expect(freeTitle('Oval 2', ['Oval', 'Oval 2'])).toBe('Oval 3');
});

test('files with a BOM, CRLF or UTF-16 are the same track, and a broken one changes nothing', async () => {
  const { library } = tab(new MemoryStorage());
  const text = writeTrackFile(LOOP);
  const files = [
    new File([text], 'a.json'),
    new File([`\uFEFF${text.replaceAll('\n', '\r\n')}`], 'B.JSON'),
    new File([Buffer.from(`\uFEFF${text}`, 'utf16le')], 'c.json'),
    new File([text.replace('"road"', '"river"')], 'broken.json'),
  ];
  const warnings = [];
  await importTracks(files, library, { flash() {}, warn: (warning) => warnings.push(warning) } as any);
  expect(library.own.all.map(({ file }) => file)).toEqual([LOOP]);
  expect(warnings).toEqual([expect.stringMatching(/^broken.json: course.type .*"river"/)]);
  const recording = new File([JSON.stringify({ track: LOOP, format: 'skyroll-recording' })], 'run.json');
  const sorted = await Promise.all([...files, recording].map((file) => looksLikeTrack(file)));
  expect(sorted).toEqual([true, true, true, true, false]);
});

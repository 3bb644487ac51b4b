/** Stored data keeps opening. A sample is never edited: a new version of a format adds one. */
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readManifest } from '../../src/app/backup/backup-file.js';
import { TrackStore } from '../../src/app/saved-tracks/track-store.js';
import { LapBook } from '../../src/app/drive/trial/lap-book.js';
import { BestScores } from '../../src/app/roll/best-scores.js';
import { Settings } from '../../src/app/settings/settings.js';
import { readRecording } from '../../src/drive/recording/recording-file.js';
import { readStoredFile } from '../../src/core/files/stored-file.js';
import { RACES_FORMAT } from '../../src/drive/race/cup.js';
import { readCrowdMap, writeCrowdMap } from '../../src/crowd/map-file.js';
import { createWorld, importColliders } from '../../src/index.js';
import { readLevelFile } from '../../src/runner/levels/level-file.js';
import { readCheckpoint } from '../../src/runner/pilots/neural/checkpoint-file.js';
import { readWeights } from '../../src/runner/pilots/neural/weights-file.js';
import { packTrack, unpackTrack } from '../../src/track/export/track-link.js';
import { readTrackFile } from '../../src/track/track-file.js';

const bytesOf = (path) => readFileSync(new URL(`samples/${path}`, import.meta.url));
const textOf = (path) => String(path.endsWith('.gz') ? gunzipSync(bytesOf(path)) : bytesOf(path));

/** Opens an entry as the page does, so that its key is held too. A warning is thrown. */
const inBrowser = (key, open) => (text) => {
  const storage = { length: 1, key: () => key, getItem: (asked) => (asked === key ? text : null), setItem() {} };
  const warnings: string[] = [];
  const content = open(
    () => storage,
    (warning) => warnings.push(warning),
  );
  if (warnings.length > 0) throw new Error(warnings[0]);
  return content;
};
const openSettings = (storage, warn) => new Settings(warn, storage).values;

/** By format: its reader, a sample of each version from 1, and what every one of those holds. */
const FORMATS = {
  'skyroll-track': {
    open: readTrackFile,
    samples: ['track-1.json', 'track-2.json'],
    holds: { course: { points: [{ width: 12 }, { roll: -30 }, { gap: true }, {}, {}] }, props: [{ mass: 5 }] },
  },
  'skyroll-level': {
    open: readLevelFile,
    samples: ['../../../src/runner/levels/level-v1.json', '../../../src/runner/levels/level-v2.json'],
    holds: { title: 'One of each', jumpSpeed: 3.5, finish: { time: 3.25 } },
  },
  'skyroll-recording': {
    open: readRecording,
    samples: [
      '../../../src/drive/recording/samples/version-1.json',
      '../../../src/drive/recording/samples/version-2.json',
    ],
    holds: { steps: expect.toBeOneOf([120, 400]), track: { name: 'sample' }, setup: { twin: true } },
  },
  'skyroll-crowd-map': {
    open: (text, name) => JSON.parse(writeCrowdMap(readCrowdMap(text, name))),
    samples: ['crowd-map-1.json'],
    holds: { structures: [{ kind: 'tower', x: 128 }], units: [{ kind: 'trap', x: 40.5 }] },
  },
  'skyroll-pilot': {
    open: readWeights,
    samples: ['pilot-1.json.gz'],
    holds: { roundsDone: 120, weights: expect.toSatisfy((weights) => weights[1] === 0.2734) },
  },
  'skyroll-training': {
    open: readCheckpoint,
    samples: ['training-1.json.gz'],
    holds: {
      curve: [{ beats: 20, losses: 3 }],
      drills: [{ level: { seed: 7 }, endTime: 4 }],
      critic: { mean: expect.toSatisfy((means) => means[0] === -0.5) },
    },
  },
  'skyroll-settings': {
    open: inBrowser('skyroll.settings', openSettings),
    samples: ['settings-1.json'],
    holds: { keys: { drive: { boost: [] } }, volume: 0.5, camera: 'orbit', tuning: { topSpeed: 80 } },
  },
  'skyroll-best-scores': {
    open: inBrowser('skyroll.best-scores', (storage, warn) => new BestScores(storage, warn).of('a')),
    samples: ['best-scores-1.json'],
    holds: { score: 1200, progress: 0.5 },
  },
  'skyroll-best-laps': {
    open: inBrowser('skyroll.best-laps', (storage, warn) =>
      new LapBook(warn, storage).best({ track: '0123456789abcdef', solver: 'havok', vehicle: 'ball' }),
    ),
    samples: ['../../../src/drive/trial/samples/version-1.json', '../../../src/drive/trial/samples/version-2.json'],
    holds: { time: 31.5 },
  },
  'skyroll-backup': {
    open: readManifest,
    samples: ['backup-1.json'],
    holds: { storage: { 'skyroll.settings': expect.any(String) }, drafts: [{ name: 'crowd', discarded: true }] },
  },
  'skyroll-races': {
    open: (text, name) => readStoredFile(text, name, RACES_FORMAT),
    samples: ['races-1.json'],
    holds: { options: { players: 2 }, cup: { places: [[2, 1, 3]] }, best: { hard: 2 } },
  },
  'skyroll-saved-track': {
    open: inBrowser('skyroll.track.my-0123456789ab.my-000000000001', (storage, warn) => {
      const { tracks, damaged } = new TrackStore(storage).list();
      for (const { problem } of damaged) warn(problem);
      return tracks[0];
    }),
    samples: ['saved-track-1.json'],
    holds: { id: 'my-0123456789ab', savedAt: 1798200000000, file: { title: 'Loop' } },
  },
};

test('every format that the manual lists has a sample of each version', () => {
  const manual = readFileSync(new URL('../../docs/compatibility.md', import.meta.url), 'utf8');
  const listed = Array.from(manual.matchAll(/^\| `(skyroll-[a-z-]+)` +\| (\d+)/gm), ([, format, version]) => [
    format,
    Number(version),
  ]);
  const sampled = Object.entries(FORMATS).map(([format, { samples }]) => [format, samples.length]);
  expect(Object.fromEntries(listed)).toEqual({ ...Object.fromEntries(sampled), 'skyroll-colliders': 1 });
});

describe.each(Object.entries(FORMATS))('%s', (format, { open, samples, holds }) => {
  test.each(samples)('%s opens', (path) => {
    expect(JSON.parse(textOf(path))).toMatchObject({ format, version: samples.indexOf(path) + 1 });
    expect(open(textOf(path), path)).toMatchObject(holds);
  });

  test('has no version without a sample', () => {
    const next = JSON.stringify({ ...JSON.parse(textOf(samples.at(-1))), version: samples.length + 1 });
    expect(() => open(next, 'next.json')).toThrow('needs a newer Skyroll');
  });
});

test('a track link opens, and is of the version that is written', () => {
  const track = unpackTrack(textOf('track-link-1.txt').trim());
  expect(track.title).toBe('Tri ✓');
  expect(packTrack(track)).toMatch(/^1\./);
});

test('stored colliders still make a body', async () => {
  const children = JSON.parse(textOf('colliders-1.json')).colliders;
  const world = await createWorld();
  world.addBody({ shape: { type: 'compound', children }, motion: 'static' });
  // The box is 4 m tall, and stands on the origin.
  expect(world.raycast([0, 10, 0], [0, -1, 0], 20)?.distance).toBeCloseTo(6);
  world.dispose();
});

// Without its note, the first would draw a warning that its hull is a box, and the others would each get a hull.
test.each([
  ['glb-notes-1.glb', ['hull']],
  ['glb-notes-1-triangles.glb', ['mesh']],
  ['glb-notes-1-none.glb', []],
])('extras.skyroll is heeded in %s', async (path, types) => {
  const { colliders, warnings } = await importColliders(bytesOf(path), path);
  expect([colliders.map(({ shape }) => shape.type), warnings]).toEqual([types, []]);

  const unmarked = Buffer.from(bytesOf(path).toString('latin1').replaceAll('"skyroll"', '"someone"'), 'latin1');
  expect(await importColliders(unmarked, path)).not.toEqual({ colliders, warnings });
});

import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readStoredFile } from '../../core/files/stored-file.js';
import * as vec3 from '../../core/math/vec3.js';
import { builtInTrack } from '../../track/built-in.js';
import { BEST_LAPS_FORMAT, GHOST_BUDGET, loadLap, MAX_LAPS, withLap } from './best-laps.js';
import type { StoredLap } from './best-laps.js';
import { ghostAt } from './lap.js';
import { trackKey } from './track-key.js';

const sample = readFileSync(new URL('./samples/version-1.json', import.meta.url), 'utf8');
const [lap, bare] = readStoredFile(sample, 'sample', BEST_LAPS_FORMAT).laps;
const room = builtInTrack('room');

describe('best laps', () => {
  it('reads the frozen sample of version 1', () => {
    const loaded = loadLap(lap)!;
    expect(loaded.time).toBeCloseTo(6.37, 2);
    for (const step of [0, loaded.steps]) {
      expect(vec3.distance(ghostAt(loaded, step)!.position, room.start.position)).toBeLessThan(2);
    }
    expect(bare).toMatchObject({ solver: 'havok', vehicle: 'ball', time: 31.5 });
    expect(loadLap(bare)).toBeNull();
  });

  it('refuses a damaged ghost', () => {
    expect(() => loadLap({ ...lap, drive: { ...lap.drive!, ghost: 'AAAA' } })).toThrow('ghost is damaged');
  });

  it('keeps the fastest for each track, solver and vehicle', () => {
    expect(withLap([lap], { ...lap, time: 7 })).toEqual([lap]);
    expect(withLap([lap], { ...lap, time: 6 })).toEqual([{ ...lap, time: 6 }]);
    for (const other of [{ track: 'a' }, { solver: 'havok' }, { vehicle: 'ball' }] as const) {
      expect(withLap([lap], { ...lap, time: 7, ...other })).toHaveLength(2);
    }
  });

  it('drops the oldest ghosts before any time, and stays readable when full', () => {
    const drive = { ...lap.drive!, ghost: 'A'.repeat(GHOST_BUDGET / 2.5) };
    const splits = Array.from({ length: 100 }, (_, i) => i + 1 / 3);
    const many = Array.from({ length: MAX_LAPS }, (_, i): StoredLap => ({ ...bare, splits, track: `${i}` }));
    const laps = ['a', 'b', 'c'].reduce(
      (all: readonly StoredLap[], track) => withLap(all, { ...lap, track, drive }),
      many,
    );
    expect(laps.slice(0, 3).map((each) => each.drive !== null)).toEqual([true, true, false]);
    const text = JSON.stringify({ format: 'skyroll-best-laps', version: 1, laps });
    expect(readStoredFile(text, 'full', BEST_LAPS_FORMAT).laps).toHaveLength(MAX_LAPS);
  });
});

describe('a track’s key', () => {
  const { checkpoints: _, ...file } = room.file!;

  it('outlasts a new name, another order of fields and an empty list', () => {
    const reversed = Object.fromEntries(Object.entries(file).reverse()) as typeof file;
    expect(trackKey({ ...reversed, name: 'a', title: 'b', description: 'c', checkpoints: [] })).toBe(trackKey(file));
  });

  it('changes with any edit', () => {
    const edits = [{}, { checkpoints: [{ at: 1 }] }, { checkpoints: [{ at: 1.001 }] }, { boostPads: [{ at: 1 }] }];
    expect(new Set(edits.map((edit) => trackKey({ ...file, ...edit }))).size).toBe(edits.length);
  });

  it('is the same in every release, or stored laps would be lost', () => {
    // FNV-1a of {"course":{"a":1,"b":[2]}}.
    expect(trackKey({ name: 'x', course: { b: [2], a: 1 } } as any)).toBe('6951f3044aa8a45c');
  });
});

it('keeps the key under which laps of the park were stored before it had joints', () => {
  expect(trackKey(builtInTrack('park').file)).toBe('5b3d63622eeae146');
});

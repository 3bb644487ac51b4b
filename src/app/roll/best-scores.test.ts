import { expect, test } from 'vitest';
import { BestScores } from './best-scores.js';

const KEY = 'skyroll.best-scores';
const VERSION_1 = '{"format":"skyroll-best-scores","version":1,"levels":[{"level":"a","score":1200,"progress":0.5}]}';

function browser(text?: string) {
  const items = new Map(text === undefined ? [] : [[KEY, text]]);
  const storage = {
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: string) => void items.set(key, value),
  };
  const warnings: string[] = [];
  const open = (): BestScores =>
    new BestScores(
      () => storage,
      (warning) => warnings.push(warning),
    );
  return { items, storage, warnings, open };
}

test('version 1 is read, and score and progress each keep their best', () => {
  const { open, warnings } = browser(VERSION_1);
  open().record('a', { score: 900, progress: 0.75 });
  expect(open().of('a')).toEqual({ score: 1200, progress: 0.75 });
  expect(open().of('b')).toBeNull();
  expect(warnings).toEqual([]);
});

test('two tabs keep each other’s scores', () => {
  const { open } = browser();
  const [one, two] = [open(), open()];
  one.record('a', { score: 1, progress: 1 });
  two.record('b', { score: 2, progress: 1 });
  expect(['a', 'b'].map((level) => open().of(level)?.score)).toEqual([1, 2]);
});

test.each(['{"format":', VERSION_1.replace('"version":1', '"version":2'), VERSION_1.replace('1200', '"x"')])(
  'the unreadable record %s is set aside with one warning',
  (text) => {
    const { open, items, warnings } = browser(text);
    open().record('b', { score: 5, progress: 0.1 });
    expect(items.get(`${KEY}.unreadable`)).toBe(text);
    expect(open().of('b')?.score).toBe(5);
    expect(warnings).toHaveLength(1);
  },
);

test('full storage warns once, and scores last in memory', () => {
  const { open, storage, warnings } = browser();
  storage.setItem = () => {
    throw new DOMException('quota', 'QuotaExceededError');
  };
  const scores = open();
  for (const score of [1, 2]) scores.record('a', { score, progress: 0.1 });
  expect(scores.of('a')?.score).toBe(2);
  expect(warnings).toEqual([expect.stringContaining('storage is full, so best scores last')]);
});

test('only the 500 levels last improved on are stored', () => {
  const levels = Array.from({ length: 500 }, (_, i) => ({ level: `${i}`, score: 1, progress: 1 }));
  const { open } = browser(JSON.stringify({ ...JSON.parse(VERSION_1), levels }));
  const scores = open();
  for (const level of ['0', 'new']) scores.record(level, { score: 2, progress: 1 });
  expect(['0', '1', 'new'].map((level) => open().of(level)?.score)).toEqual([2, undefined, 2]);
});

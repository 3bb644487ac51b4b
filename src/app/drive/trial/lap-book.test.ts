import { describe, expect, it, vi } from 'vitest';
import { MemoryStorage } from '../../shell/test-memory-storage.js';
import { BEST_LAPS_KEY, LapBook } from './lap-book.js';

const lap = (track: string, time: number) =>
  ({ track, solver: 'custom', vehicle: 'board', time, splits: [] as number[], drive: null }) as const;

function tabs() {
  const [storage, warn] = [new MemoryStorage(), vi.fn()];
  const open = () => new LapBook(warn, () => storage);
  return { storage, warn, one: open(), two: open(), open };
}

describe('the book of best laps', () => {
  it('keeps the faster lap of two tabs, and each one’s other tracks', () => {
    const { one, two, open } = tabs();
    one.add(lap('a', 10));
    two.add(lap('a', 11));
    two.add(lap('b', 20));
    one.add(lap('c', 30));
    expect(['a', 'b', 'c'].map((track) => open().best(lap(track, 0))?.time)).toEqual([10, 20, 30]);
  });

  it('holds a lap that full storage refuses, says so once, and stores it when there is room', () => {
    const { storage, warn, one, two } = tabs();
    storage.quota = 0;
    one.add(lap('a', 10));
    one.add(lap('a', 9));
    expect(warn.mock.calls).toEqual([[expect.stringContaining('storage is full')]]);
    expect(one.best(lap('a', 0))?.time).toBe(9);
    storage.quota = Infinity;
    two.add(lap('b', 20));
    one.add(lap('c', 30));
    expect(['a', 'b', 'c'].map((track) => two.best(lap(track, 0))?.time)).toEqual([9, 20, 30]);
  });

  it('sets aside what it cannot read', () => {
    const { storage, warn, one } = tabs();
    storage.setItem(BEST_LAPS_KEY, '{"format":');
    one.add(lap('a', 10));
    expect(warn).toHaveBeenCalledOnce();
    expect([...storage.items.values()]).toContain('{"format":');
    expect(one.best(lap('a', 0))?.time).toBe(10);
  });
});

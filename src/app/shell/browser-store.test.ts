import * as v from 'valibot';
import { expect, test } from 'vitest';
import { KeptFile } from './browser-store.js';
import { MemoryStorage } from './test-memory-storage.js';

const format = { format: 'laps', version: 1, maxBytes: 100, schema: v.object({ laps: v.array(v.number()) }) };
const adding = (lap) => (stored) => ({ laps: [...(stored?.laps ?? []), lap] });

function tab(storage) {
  const warnings = [];
  const warn = (text) => warnings.push(text);
  return { warnings, file: new KeptFile({ key: 'laps', label: 'Best laps', format, warn, storage }) };
}

test('an update builds on what another tab has stored', () => {
  const storage = new MemoryStorage();
  const [a, b] = [tab(() => storage), tab(() => storage)];
  a.file.update(adding(1));
  b.file.update(adding(2));
  a.file.update(adding(3));
  expect(b.file.read()).toEqual({ laps: [1, 2, 3] });
});

test('a full storage keeps what it had, warns once, and takes everything when there is room', () => {
  const storage = new MemoryStorage();
  const { file, warnings } = tab(() => storage);
  file.update(adding(1));
  storage.quota = storage.getItem('laps').length;
  expect([file.update(adding(2)), file.update(adding(3))]).toEqual([false, false]);
  expect(warnings).toEqual(['The browser’s storage is full, so best laps last until the page closes.']);
  expect(tab(() => storage).file.read()).toEqual({ laps: [1] });
  storage.quota = Infinity;
  file.update(adding(4));
  expect(tab(() => storage).file.read()).toEqual({ laps: [1, 2, 3, 4] });
});

test('a blocked storage is reported on a write, and the page remembers', () => {
  const { file, warnings } = tab(() => {
    throw new DOMException('Denied', 'SecurityError');
  });
  expect([file.read(), warnings]).toEqual([null, []]);
  file.write({ laps: [1] });
  expect([file.read(), warnings]).toEqual([{ laps: [1] }, [expect.stringContaining('is blocked')]]);
});

test.each(['{"format":"la', '{"format":"laps","version":2}'])('%s is reported and set aside', (text) => {
  const storage = new MemoryStorage();
  storage.setItem('laps', text);
  const { file, warnings } = tab(() => storage);
  file.update(adding(1));
  expect([file.read(), storage.getItem('laps.unreadable'), warnings.length]).toEqual([{ laps: [1] }, text, 1]);
});

test('what could not be read back is not stored', () => {
  const storage = new MemoryStorage();
  const { file, warnings } = tab(() => storage);
  expect(file.write({ laps: Array.from({ length: 100 }, () => 1) })).toBe(false);
  expect([storage.length, warnings]).toEqual([0, [expect.stringContaining('limit of 100 bytes')]]);
});

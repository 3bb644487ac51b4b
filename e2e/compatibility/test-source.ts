/** The product's source as text, for the tests that find in it what has been promised. */
import { readdirSync, readFileSync } from 'node:fs';

export const SOURCE = new URL('../../src/', import.meta.url);

/** What the first group of `pattern` matches anywhere but in tests, the benchmarks and the soak: sorted, each once. */
export function findInSource(pattern: RegExp): string[] {
  const found = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts') && !/\.test\.ts$|\btest-|^(bench|soak)\b/.test(path))
    .flatMap((path) => [...readFileSync(new URL(path, SOURCE), 'utf8').matchAll(pattern)]);
  return [...new Set(found.map((match) => match[1]))].toSorted();
}

import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { safeFileName } from './download.js';

function filesMatching(pattern: RegExp) {
  return readdirSync('src', { recursive: true, encoding: 'utf8' })
    .map((file) => `src/${file.replaceAll('\\', '/')}`)
    .filter((file) => /(?<!\.test)\.ts$/.test(file) && pattern.test(readFileSync(file, 'utf8')));
}

test('no source turns text into markup or code', () => {
  const sinks = /innerHTML|outerHTML|insertAdjacentHTML|setHTML|parseHTML|ContextualFragment|DOMParser|srcdoc/;
  expect(filesMatching(sinks)).toEqual([]);
  expect(filesMatching(/document\.write|\beval\(|new Function\(/)).toEqual([]);
});

test('one place names every download', () => {
  expect(filesMatching(/\.download =|'download'|[{,] download:/)).toEqual(['src/app/shell/download.ts']);
});

test.each([
  ['Grand tour.track.json', 'Grand-tour.track.json'],
  ['../../a\\b:c\n<d>.json', 'a-b-c-d-.json'],
  ['a\u202Egpj.json', 'a-gpj.json'],
  ['!!!.glb', 'skyroll.glb'],
  ['हिन्दी.glb', 'हिन्दी.glb'],
  [`a${'𠮷'.repeat(200)}.json`, `a${'𠮷'.repeat(59)}.json`],
])('the download %j keeps its extension and loses what is unsafe', (name, offered) => {
  expect(safeFileName(name)).toBe(offered);
});

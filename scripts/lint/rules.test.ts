import { expect, test } from 'vitest';
import { importCircles } from './circles.js';
import { faultsOf } from './rules.js';
import { readSourceFile } from './source-file.js';

const lint = (path, text) => faultsOf(readSourceFile(`src/${path}`, text), ['skyroll-track']);

test.each([
  ['track/a.ts', "\nimport type { A } from '../drive/a.js';", 'src/track/a.ts:2: src/drive/a.ts: track imports only'],
  ['track/b/a.ts', "await import('../../drive/a.js');", 'track imports only'],
  ['core/a.ts', "export * from '../physics/a.js';", 'core imports only'],
  ['crowd/a.ts', "type A = import('../runner/a.js').A;", 'crowd imports only'],
  ['index.ts', "export { a } from './babylon/a.js';", 'index imports only'],
  ['app/a.ts', "import '../cli/a.js';", 'app imports only'],
  ['core/a.test.ts', "import '../../bench/a.js';", 'no tooling'],
  ['app/a.ts', "import 'node:fs';", 'browser'],
  ['physics/custom/a.ts', "import '@babylonjs/havok';", 'Babylon belongs'],
  ['drive/a.ts', 'a **= 2;', 'must repeat'],
  ['crowd/a.ts', 'list.map(Math.sin);', 'must repeat'],
  ['core/a.ts', 'new Date();', 'must repeat'],
  ['app/a.ts', "const a = { format: 'skyroll-cup' };", 'list it'],
  ['app/a.ts', 'a().innerHTML = b;', 'stay text'],
  ['app/a.ts', 'link.download = b;', 'download.ts'],
  ['misc/a.ts', '', 'no place'],
])('%s may not hold %s', (path, text, fault) => {
  expect(lint(path, text)).toEqual([expect.stringContaining(fault)]);
});

test.each([
  ['drive/a.ts', "import '../track/a.js'; import './b/a.js'; Math.sqrt(2); const FORMAT = 'skyroll-track';"],
  ['babylon.ts', "export * from './babylon/a.js'; import '@babylonjs/core/scene.js';"],
  ['cli/a.ts', "import 'node:fs'; performance.now();"],
  ['track/a.test.ts', "import '../drive/a.js'; Math.sin(2 ** 3);"],
])('%s may hold %s', (path, text) => {
  expect(lint(path, text)).toEqual([]);
});

test('a circle of types is found, and two ways to one file are no circle', () => {
  const circlesOf = (imports: Record<string, string>) =>
    importCircles(
      Object.entries(imports).map(([name, others]) =>
        readSourceFile(`${name}.ts`, others.replaceAll(/\w/g, "import type { $& } from './$&.js';")),
      ),
    );
  expect(circlesOf({ a: 'bc', b: 'd', c: 'd', d: '' })).toEqual([]);
  expect(circlesOf({ a: 'b', b: 'c', c: 'b' })).toEqual([['b.ts', 'c.ts', 'b.ts']]);
});

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { runCommand } from './program.js';

const folder = mkdtempSync(join(tmpdir(), 'skyroll-path-'));
afterAll(() => rmSync(folder, { recursive: true }));
const [mapFile, scenFile] = [join(folder, 'river.map'), join(folder, 'river.scen')];

const MAP = 'type octile\nheight 2\nwidth 5\nmap\n...W.\n...W.\n';
const SCENARIO = 'version 1\n0 river.map 5 2 0 0 2 1 2.41\n0 river.map 5 2 0 0 4 0 4\n0 river.map 5 2 4 1 4 1 0\n';

async function path(map, scenario, ...flags) {
  writeFileSync(mapFile, map);
  writeFileSync(scenFile, scenario);
  const said = { out: '', err: '' };
  const code = await runCommand(['path', mapFile, ...flags], {
    out: (text) => (said.out += text),
    err: (text) => (said.err += text),
    pageFolder: folder,
  });
  return { code, ...said };
}

test('--json gives each length, and null across water', async () => {
  const { code, out } = await path(MAP, SCENARIO, '--scen', scenFile, '--json');
  expect(code).toBe(0);
  expect(JSON.parse(out).queries).toEqual([{ length: 1 + Math.SQRT2 }, { length: null }, { length: 0 }]);
  expect(JSON.parse(out).microsPerQuery).toBeGreaterThan(0);
});

test('the table names the queries that differ from the file', async () => {
  const { out } = await path(MAP, SCENARIO, '--scen', scenFile);
  expect(out).toMatch(/Length as stated +2\nNo path +1\n/);
  expect(out).toMatch(/Query 2 +\(0, 0\) to \(4, 0\): no path, stated as 4/);
  expect(out).not.toContain('another map');
});

test('the table suspects another map when most lengths differ', async () => {
  const { out } = await path(MAP.replaceAll('...W', '.T.W'), SCENARIO, '--scen', scenFile);
  expect(out).toContain('may be for another map');
});

test.each([
  [MAP.replace('W', '?'), SCENARIO, ['--scen', scenFile], 'river.map: line 5: unknown character'],
  [MAP, SCENARIO.replace('2 1 2.41', '2 2 2.41'), ['--scen', scenFile], 'river.scen: line 2: the goal'],
  [MAP, SCENARIO, [], '--scen is needed'],
])('bad input %# is refused with its cause', async (map, scenario, flags, cause) => {
  expect(await path(map, scenario, ...flags)).toEqual({ code: 2, out: '', err: expect.stringContaining(cause) });
});

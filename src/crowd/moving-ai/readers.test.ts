import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../core/input-error.js';
import { landGrid, MAX_MOVING_AI_BYTES, readMovingAiMap, TERRAIN } from './map-reader.js';
import { querySolver } from './query-solver.js';
import { readMovingAiScenario } from './scenario-reader.js';

const MAP = 'type octile\nheight 2\nwidth 4\nmap\n.GSW\nT@O.\n';
const SCENARIO = 'version 1\n0\tmy field.map\t4\t2\t0\t0\t2\t1\t2.5\n';
const SIZE = { width: 4, height: 2 };

test('a map keeps its terrain, and only ground and swamp are land', () => {
  const { ground, swamp, water, trees, outOfBounds } = TERRAIN;
  const map = readMovingAiMap(MAP);
  expect(map).toMatchObject(SIZE);
  expect([...map.terrain]).toEqual([ground, ground, swamp, water, trees, outOfBounds, outOfBounds, ground]);
  expect([...landGrid(map).cells]).toEqual([1, 1, 1, 0, 0, 0, 0, 1]);
});

test('water is crossed, round an island and with no corner cut, but is not entered from land', () => {
  const solve = querySolver(readMovingAiMap('type octile\nheight 3\nwidth 6\nmap\n.WWWW.\nSW.WW.\n.WWWW.\n'));
  const length = (startX, startY, goalX, goalY) => solve({ startX, startY, goalX, goalY });
  expect([length(1, 0, 3, 0), length(1, 1, 3, 1), length(3, 0, 4, 1)]).toEqual([2, 4, Math.SQRT2]);
  expect([length(0, 0, 0, 2), length(0, 0, 1, 0), length(0, 0, 5, 0)]).toEqual([2, null, null]);
});

test.each([
  ['a byte order mark', (text) => `\ufeff${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['CR', (text) => text.replaceAll('\n', '\r')],
  ['blank lines and trailing spaces', (text) => `\n${text.replaceAll('\n', ' \n\n')}`],
  ['capitals', (text) => text.toUpperCase()],
  ['no last newline', (text) => text.trimEnd()],
  ['spaces for tabs', (text) => text.replaceAll('\t', '  ')],
  ['another header', (text) => text.replace('height 2\nwidth 4', 'width 4\nheight 2').replace('n 1', 'n 1.0')],
])('files with %s read like clean ones', (_, change) => {
  expect(readMovingAiMap(change(MAP))).toEqual(readMovingAiMap(MAP));
  expect(readMovingAiScenario(change(SCENARIO), SIZE)).toEqual([
    { startX: 0, startY: 0, goalX: 2, goalY: 1, statedLength: 2.5 },
  ]);
});

test.each([
  ['T@O.', '\nT@O', 'line 7: the row has 3 cells, but the width is 4'],
  ['.GSW', '.GSW.', 'line 5: the row has 5 cells'],
  ['T@O.', 'T@x.', 'line 6: unknown character "x" in column 3'],
  ['width 4', 'width 100000', 'line 3: a width of 100000 is over the limit of 2048'],
  ['width 4', 'width -4', 'line 3: the width must be a whole number'],
  ['width 4', 'height 2', 'line 3: the height is given twice'],
  ['width 4\n', '', 'line 3: the header gives no width'],
  ['height 2', 'height 3', 'line 6: the map ends after 2 rows'],
  ['height 2', 'height 1', 'line 6: there are more rows'],
  ['octile', 'hex', 'line 1: the type must be octile'],
  [MAP, SCENARIO, 'line 1: "version 1" opens a .scen file'],
  ['type octile', 'P6', 'line 1: a Moving AI map opens with'],
  [MAP, '', 'ends before'],
])('a map with %j as %j is refused', (from, to, cause) => {
  expect(() => readMovingAiMap(MAP.replace(from, to))).toThrow(cause);
  expect(() => readMovingAiMap(MAP.replace(from, to))).toThrow(InputError);
});

test.each([
  ['\t2\t1\t', '\t4\t1\t', 'line 2: the goal (4, 1) is outside the 4 x 2 map'],
  ['\t0\t0\t', '\t0\t-1\t', 'line 2: the start (0, -1) is outside'],
  ['\t0\t0\t', '\t0.5\t0\t', 'line 2: the start x must be a whole number'],
  ['\t4\t2\t', '\t8\t2\t', 'line 2: the query is for a map of 8 x 2'],
  ['my field.map\t4\t', '', 'line 2: a query has 9 columns'],
  ['version 1', 'version 2', 'line 1: only version 1'],
  [SCENARIO, 'version 1', 'no query'],
  [SCENARIO, MAP, 'line 1: "type octile" opens a .map file'],
])('a scenario with %j as %j is refused', (from, to, cause) => {
  expect(() => readMovingAiScenario(SCENARIO.replace(from, to), SIZE)).toThrow(cause);
});

test('a file over the limit is refused unread', () => {
  const text = ' '.repeat(MAX_MOVING_AI_BYTES + 1);
  expect(() => readMovingAiMap(text)).toThrow('over the limit');
  expect(() => readMovingAiScenario(text, SIZE)).toThrow('over the limit');
});

describe.skipIf(!process.env.SKYROLL_CORPUS)('a public benchmark', () => {
  test('every path is as long as stated', () => {
    const file = join(process.env.SKYROLL_CORPUS, 'maps', 'battleground.map');
    const map = readMovingAiMap(readFileSync(file, 'utf8'));
    const queries = readMovingAiScenario(readFileSync(`${file}.scen`, 'utf8'), map);
    const solve = querySolver(map);
    expect(queries).toHaveLength(1330);
    for (const query of queries) {
      expect(solve(query)).toBeCloseTo(query.statedLength, 5);
    }
  });
});

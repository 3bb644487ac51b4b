/** Reads the `.scen` files of the Moving AI path-finding benchmarks. */
import { parseDecimal } from '../../core/files/decimal.js';
import { show } from '../../core/files/schema-issues.js';
import { InputError } from '../../core/input-error.js';
import { checkLength, readLines, refuseLine } from './lines.js';
import type { Line } from './lines.js';
import { MAX_MOVING_AI_BYTES } from './map-reader.js';

export interface PathQuery {
  readonly startX: number;
  readonly startY: number;
  readonly goalX: number;
  readonly goalY: number;
}

export interface ScenarioQuery extends PathQuery {
  /** The optimal length, as the file states it. */
  readonly statedLength: number;
}

interface Size {
  readonly width: number;
  readonly height: number;
}

const COLUMNS = ['bucket', 'map', 'width', 'height', 'start x', 'start y', 'goal x', 'goal y', 'length'];
/** The map's name may hold spaces, so the columns after it are counted from the end. */
const COLUMNS_AFTER_NAME = 7;

function readQuery(line: Line, map: Size): ScenarioQuery {
  if (/^type\s/i.test(line.text)) {
    refuseLine(line, `${show(line.text)} opens a .map file, but a .scen file of queries is needed here`);
  }
  const fields = line.text.split(/\s+/);
  if (fields.length < COLUMNS.length) {
    refuseLine(line, `a query has ${COLUMNS.length} columns (${COLUMNS.join(', ')}), but this has ${fields.length}`);
  }
  const [width, height, startX, startY, goalX, goalY, statedLength] = fields
    .slice(-COLUMNS_AFTER_NAME)
    .map((field, i) => {
      const name = COLUMNS[COLUMNS.length - COLUMNS_AFTER_NAME + i];
      const whole = name !== 'length';
      const value = parseDecimal(field);
      if (whole ? Number.isInteger(value) : !Number.isNaN(value)) return value;
      return refuseLine(line, `the ${name} must be a ${whole ? 'whole ' : ''}number, but is ${show(field)}`);
    });
  const size = `${map.width} x ${map.height}`;
  if (width !== map.width || height !== map.height) {
    refuseLine(line, `the query is for a map of ${width} x ${height}, but the map is ${size}`);
  }
  const checkInside = (name: string, x: number, y: number): void => {
    if (x < 0 || y < 0 || x >= width || y >= height)
      refuseLine(line, `the ${name} (${x}, ${y}) is outside the ${size} map`);
  };
  checkInside('start', startX, startY);
  checkInside('goal', goalX, goalY);
  return { startX, startY, goalX, goalY, statedLength };
}

export function readMovingAiScenario(text: string, map: Size): ScenarioQuery[] {
  checkLength(text, MAX_MOVING_AI_BYTES);
  const queries: ScenarioQuery[] = [];
  for (const line of readLines(text)) {
    if (!/^version\b/i.test(line.text)) queries.push(readQuery(line, map));
    else if (!/^version\s+1(\.0+)?$/i.test(line.text))
      refuseLine(line, `only version 1 is read, not ${show(line.text)}`);
  }
  if (queries.length === 0) throw new InputError('the file holds no query');
  return queries;
}

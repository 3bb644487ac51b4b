import type { Command } from 'commander';
import { MAX_MOVING_AI_BYTES, readMovingAiMap } from '../crowd/moving-ai/map-reader.js';
import { querySolver } from '../crowd/moving-ai/query-solver.js';
import type { QuerySolver } from '../crowd/moving-ai/query-solver.js';
import { readMovingAiScenario } from '../crowd/moving-ai/scenario-reader.js';
import type { ScenarioQuery } from '../crowd/moving-ai/scenario-reader.js';
import { MAX_GRID_SIDE } from '../crowd/paths/walkable-grid.js';
import { inFile, InputError } from '../core/input-error.js';
import type { Context } from './context.js';
import { fileFlag, jsonFlag } from './flags.js';
import { readTextFile } from './input-file.js';
import { formatExamples, formatJson, formatTable } from './report.js';

interface PathFlags {
  readonly scen?: string;
  readonly json?: boolean;
}

/** The queries are run again until this many milliseconds have passed, and the quickest pass is the one timed. */
const WARM_UP_MS = 250;
/** In cells. Older scenario files round their lengths to two decimals. */
const STATED_LENGTH_TOLERANCE = 0.01;
const MOST_DIFFERENCES_SHOWN = 10;
/** Whole sets of maps share one size, so the reader cannot catch this. */
const OTHER_MAP_HINT = 'most lengths differ, so the queries may be for another map of this size';

async function readFile<T>(file: string, read: (text: string) => T): Promise<T> {
  const text = await readTextFile(file, MAX_MOVING_AI_BYTES);
  try {
    return read(text);
  } catch (error) {
    throw inFile(file, error);
  }
}

function answer(solve: QuerySolver, queries: readonly ScenarioQuery[]): { lengths: (number | null)[]; ms: number } {
  const began = performance.now();
  let ms = Infinity;
  for (;;) {
    const before = performance.now();
    const lengths = queries.map(solve);
    const after = performance.now();
    ms = Math.min(ms, after - before);
    if (after - began >= WARM_UP_MS) return { lengths, ms };
  }
}

function describeDifferences(queries: readonly ScenarioQuery[], lengths: readonly (number | null)[]): string[][] {
  return queries.flatMap(({ startX, startY, goalX, goalY, statedLength }, i) => {
    const length = lengths[i];
    if (length !== null && Math.abs(length - statedLength) <= STATED_LENGTH_TOLERANCE) return [];
    const found = length?.toFixed(3) ?? 'no path';
    return [[`Query ${i + 1}`, `(${startX}, ${startY}) to (${goalX}, ${goalY}): ${found}, stated as ${statedLength}`]];
  });
}

async function path(file: string, { scen, json }: PathFlags, context: Context): Promise<void> {
  if (scen === undefined) throw new InputError('--scen is needed: it names the .scen file that holds the queries');
  const map = await readFile(file, readMovingAiMap);
  const queries = await readFile(scen, (text) => readMovingAiScenario(text, map));

  const before = performance.now();
  const solve = querySolver(map);
  const preparationMs = Number((performance.now() - before).toFixed(1));
  const { lengths, ms } = answer(solve, queries);
  const microsPerQuery = Number(((1000 * ms) / queries.length).toFixed(3));

  if (json) {
    context.out(formatJson({ microsPerQuery, preparationMs, queries: lengths.map((length) => ({ length })) }));
    return;
  }
  const differences = describeDifferences(queries, lengths);
  const unshown = differences.length - MOST_DIFFERENCES_SHOWN;
  context.out(
    formatTable([
      ['Map', `${map.width} x ${map.height}`],
      ['Queries', `${queries.length}`],
      ['Length as stated', `${queries.length - differences.length}`],
      ['No path', `${lengths.filter((length) => length === null).length}`],
      ['Preparation', `${preparationMs} ms`],
      ['Time per query', `${microsPerQuery.toFixed(1)} µs`],
      ...differences.slice(0, MOST_DIFFERENCES_SHOWN),
      ...(unshown > 0 ? [['', `and ${unshown} more; --json lists every length`]] : []),
      ...(2 * differences.length > queries.length ? [['Note', OTHER_MAP_HINT]] : []),
    ]),
  );
}

export function addPath(program: Command, context: Context): void {
  program
    .command('path')
    .description('find the shortest paths of a Moving AI benchmark')
    .argument('<map>', `a Moving AI .map file of up to ${MAX_GRID_SIDE} cells a side`)
    .addOption(fileFlag('--scen', 'the .scen file that holds the queries (required)'))
    .addOption(jsonFlag())
    .addHelpText(
      'after',
      formatExamples([
        ['skyroll path arena.map --scen arena.map.scen', 'check the lengths against the file, and time the search'],
        ['skyroll path arena.map --scen arena.map.scen --json', 'list the length of every path'],
      ]),
    )
    .action((file: string, flags: PathFlags) => path(file, flags, context));
}

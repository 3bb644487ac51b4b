/** The maps and queries that path finders and crowds are measured on. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { landGrid, readMovingAiMap, TERRAIN } from '../../src/crowd/moving-ai/map-reader.js';
import type { MovingAiMap } from '../../src/crowd/moving-ai/map-reader.js';
import { readMovingAiScenario } from '../../src/crowd/moving-ai/scenario-reader.js';
import type { ScenarioQuery } from '../../src/crowd/moving-ai/scenario-reader.js';
import { PathFinder } from '../../src/crowd/paths/path-finder.js';
import { costsFrom } from '../../src/crowd/paths/test-dijkstra.js';
import { woods } from '../../src/crowd/paths/test-maps.js';
import type { GridMaker } from '../../src/crowd/paths/test-maps.js';
import { Random } from '../../src/core/math/random.js';

export interface BenchMap {
  readonly name: string;
  readonly map: MovingAiMap;
  /** Each has a path. */
  readonly queries: readonly ScenarioQuery[];
}

const CORPUS_MAP = 'battleground.map';
const SIDE = 512;
const STARTS = 10;
const GOALS_PER_START = 10;

/** Queries join random cells of a large region, and their lengths come from Dijkstra's search. */
export function generateBenchMap(name: string, make: GridMaker): BenchMap {
  const random = new Random(1);
  const grid = make(SIDE, SIDE, random);
  const map = { width: SIDE, height: SIDE, terrain: grid.cells.map((open) => (open ? TERRAIN.ground : TERRAIN.trees)) };
  const finder = new PathFinder(landGrid(map));
  const queries: ScenarioQuery[] = [];
  while (queries.length < STARTS * GOALS_PER_START) {
    const [startX, startY] = [random.below(SIDE), random.below(SIDE)];
    if (!finder.connected(startX, startY, random.below(SIDE), random.below(SIDE))) continue;
    const costs = costsFrom(grid, startX, startY);
    for (let goals = 0; goals < GOALS_PER_START;) {
      const [goalX, goalY] = [random.below(SIDE), random.below(SIDE)];
      const statedLength = costs[goalY * SIDE + goalX];
      if (statedLength === Infinity) continue;
      queries.push({ startX, startY, goalX, goalY, statedLength });
      goals++;
    }
  }
  return { name, map, queries };
}

/** `battleground.map` from the folder that `SKYROLL_CORPUS` names, or else generated woods of the same size. */
export function loadBenchMap(): BenchMap {
  const corpus = process.env.SKYROLL_CORPUS;
  if (!corpus) return generateBenchMap('generated woods', woods);
  const file = join(corpus, 'maps', CORPUS_MAP);
  const map = readMovingAiMap(readFileSync(file, 'utf8'));
  return { name: CORPUS_MAP, map, queries: readMovingAiScenario(readFileSync(`${file}.scen`, 'utf8'), map) };
}

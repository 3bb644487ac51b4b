/** Our path search beside the jump point search of `pathfinding`, and beside `l1-path-finder`. */
import { landGrid } from '../../src/crowd/moving-ai/map-reader.js';
import type { ScenarioQuery } from '../../src/crowd/moving-ai/scenario-reader.js';
import { maze, noise, rooms } from '../../src/crowd/paths/test-maps.js';
import { PATH_FINDERS } from '../engines/path-finders.js';
import type { PathSearch } from '../engines/path-finders.js';
import type { Group, Row, Verdict } from '../group.js';
import { generateBenchMap, loadBenchMap } from '../scenes/path-map.js';
import type { BenchMap } from '../scenes/path-map.js';
import { median, ratiosTo, timeInTurn } from '../timing.js';

const BASELINE = 'pathfinding';
const FOUR_DIRECTIONS = 'l1-path-finder';
/** In cells. Scenario files were written with √2 cut to a few digits. */
const LENGTH_TOLERANCE = 1e-4;
const PERCENT = 100;

/** A path in four directions replaces each diagonal step by two straight ones, so it is at most √2 times as long. */
function checkLengths(name: string, queries: readonly ScenarioQuery[], lengths: readonly number[]): Verdict {
  const stretch = name === FOUR_DIRECTIONS ? Math.SQRT2 : 1;
  const right = queries.filter(
    ({ statedLength }, i) =>
      lengths[i] >= statedLength - LENGTH_TOLERANCE && lengths[i] <= stretch * statedLength + LENGTH_TOLERANCE,
  ).length;
  const finding = `${right} of ${queries.length} ${stretch === 1 ? 'optimal' : 'within √2 of optimal'}`;
  return right === queries.length ? { note: finding } : { fault: finding };
}

function queryRow(name: string, place: string, load: () => BenchMap): Row {
  return {
    name,
    label: `Query time beside ${BASELINE}'s, ${place}`,
    unit: '%',
    target: 2,
    async measure({ contenders, repeats }) {
      const { name: mapName, map, queries } = load();
      const names = [...new Set([...contenders, BASELINE])];
      const searches = Object.fromEntries(names.map((each) => [each, PATH_FINDERS[each](landGrid(map))]));
      const timings = await timeInTurn(names, repeats, (each) => {
        let lengths: number[] = [];
        return {
          run: () => void (lengths = queries.map(searches[each])),
          finish: () => checkLengths(each, queries, lengths),
        };
      });
      const figures = Object.entries(ratiosTo(BASELINE, timings)).map(([each, figure]) => {
        const micros = (1e6 * median(timings[each].samples)) / queries.length;
        const note = `${micros.toFixed(1)} µs a query on ${mapName}, ${figure.note ?? figure.fault}`;
        return [each, { ...figure, value: PERCENT * figure.value, note }] as const;
      });
      return Object.fromEntries(figures);
    },
  };
}

const preparationRow: Row = {
  name: 'path-preparation',
  label: 'Preparation and first query, on the game map',
  unit: ' s',
  target: 1,
  async measure({ contenders, repeats }) {
    const { map, queries } = loadBenchMap();
    const grid = landGrid(map);
    const timings = await timeInTurn(contenders, repeats, (name) => {
      let search: PathSearch;
      return {
        run() {
          search = PATH_FINDERS[name](grid);
          search(queries[0]);
        },
        finish: () => checkLengths(name, queries.slice(-1), queries.slice(-1).map(search)),
      };
    });
    return Object.fromEntries(
      Object.entries(timings).map(([name, { samples, fault }]) => [name, { value: median(samples), fault }]),
    );
  },
};

export const paths: Group = {
  name: 'paths',
  title: 'Path search',
  contenders: Object.keys(PATH_FINDERS),
  rows: [
    queryRow('path-game', 'on the game map', loadBenchMap),
    queryRow('path-rooms', 'in rooms', () => generateBenchMap('rooms', rooms(15))),
    queryRow('path-maze', 'in a maze', () => generateBenchMap('a maze', maze(1))),
    queryRow('path-noise', 'in 25% noise', () => generateBenchMap('noise', noise(0.25))),
    queryRow('path-scatter', 'in 10% noise', () => generateBenchMap('sparse noise', noise(0.1))),
    preparationRow,
  ],
};

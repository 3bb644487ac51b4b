/** The readers of maps: the crowd's own, and Moving AI's maps and scenarios. */
import { createCrowd } from '../../../src/crowd/crowd.js';
import { MAX_CROWD_MAP_BYTES, readCrowdMap, writeCrowdMap } from '../../../src/crowd/map-file.js';
import { landGrid, MAX_MOVING_AI_BYTES, readMovingAiMap } from '../../../src/crowd/moving-ai/map-reader.js';
import { readMovingAiScenario } from '../../../src/crowd/moving-ai/scenario-reader.js';
import { PathFinder } from '../../../src/crowd/paths/path-finder.js';
import { STRUCTURE_KIND_NAMES, UNIT_KIND_NAMES } from '../../../src/crowd/rules/catalogue.js';
import { CELL_SIZE } from '../../../src/crowd/rules/flags.js';
import { worldFromMovingAi } from '../../../src/crowd/world/moving-ai-world.js';
import { mutateJson } from './json-mutation.js';
import { decode, encode, encodeJson, FILE_NAME, listOf } from './target.js';
import type { Target } from './target.js';
import { mutateWords } from './word-mutation.js';

/** In cells: the side of the map that scenarios are read for. */
const SCENARIO_SIDE = 16;

/** Open ground with a short wall every eight cells. */
function rows(side: number, wall: string): string[] {
  return listOf(side, (y) => listOf(side, (x) => (y % 8 === 7 && x % 8 < 4 ? wall : '.')).join(''));
}

function crowdMap(side: number, units: number): object {
  const centre = (cell: number): number => (cell + 0.5) * CELL_SIZE;
  const perRow = Math.floor(side / 4);
  return {
    format: 'skyroll-crowd-map',
    version: 1,
    terrain: rows(side, '#'),
    units: listOf(units, (i) => ({
      kind: UNIT_KIND_NAMES[i % UNIT_KIND_NAMES.length],
      x: centre(4 * (i % perRow) + 1),
      y: centre(4 * Math.floor(i / perRow) + 2),
    })),
  };
}

function movingAiMap(side: number): string {
  return `type octile\nheight ${side}\nwidth ${side}\nmap\n${rows(side, 'T').join('\n')}\n`;
}

function scenario(queries: number): Uint8Array {
  const side = SCENARIO_SIDE;
  const lines = listOf(queries, (i) => [0, 'a.map', side, side, i % side, 0, 5, i % 7, 4.24264069].join('\t'));
  return encode(`version 1\n${lines.join('\n')}\n`);
}

const crowd: Target = {
  name: 'crowd map',
  maxBytes: MAX_CROWD_MAP_BYTES,
  seeds() {
    const unit = { kind: UNIT_KIND_NAMES[0], x: 40, y: 50, owner: 1, collisionSize: 20, speed: 200, baseHeight: 5 };
    const things = {
      cells: [{ x: 32, y: 0, count: 2, closed: ['sea', 'blight'], height: 8 }],
      structures: [
        { kind: 'tower', x: 128, y: 16, owner: 1, collisionSize: 30, health: 20, texture: ['Xb'] },
        { kind: STRUCTURE_KIND_NAMES[0], x: 256, y: 256 },
      ],
      items: [{ x: 5, y: 40 }],
      units: [unit, { ...unit, x: 100, health: 10, windWalk: true, baseCollision: null }],
    };
    return [crowdMap(16, 8), { ...crowdMap(16, 0), ...things }].map(encodeJson);
  },
  mutate: mutateJson,
  sized: (times) => encodeJson(crowdMap(Math.round(256 * Math.sqrt(times)), 500 * times)),
  read(bytes) {
    const world = readCrowdMap(decode(bytes), FILE_NAME);
    return () => {
      readCrowdMap(writeCrowdMap(world), FILE_NAME);
      const started = createCrowd({ world });
      for (let tick = 0; tick < 5; tick++) started.tick();
    };
  },
};

const movingAi: Target = {
  name: 'Moving AI map',
  maxBytes: MAX_MOVING_AI_BYTES,
  seeds: () =>
    [movingAiMap(SCENARIO_SIDE), 'type octile\r\nwidth 4\r\nheight 2\r\nmap\r\n.GSW\r\nT@O.\r\n'].map(encode),
  mutate: mutateWords,
  sized: (times) => encode(movingAiMap(Math.round(512 * Math.sqrt(times)))),
  read(bytes) {
    const map = readMovingAiMap(decode(bytes));
    return () => {
      worldFromMovingAi(map);
      new PathFinder(landGrid(map)).distance(0, 0, map.width - 1, map.height - 1);
    };
  },
};

const queries: Target = {
  name: 'scenario',
  maxBytes: MAX_MOVING_AI_BYTES,
  seeds: () => [scenario(3)],
  mutate: mutateWords,
  sized: (times) => scenario(2000 * times),
  read(bytes) {
    const read = readMovingAiScenario(decode(bytes), { width: SCENARIO_SIDE, height: SCENARIO_SIDE });
    return () => {
      const finder = new PathFinder(landGrid(readMovingAiMap(movingAiMap(SCENARIO_SIDE))));
      for (const { startX, startY, goalX, goalY, statedLength } of read) {
        if (!Number.isFinite(statedLength)) throw new Error(`a query states a length of ${statedLength}`);
        finder.distance(startX, startY, goalX, goalY);
      }
    };
  },
};

export const MAP_TARGETS: readonly Target[] = [crowd, movingAi, queries];

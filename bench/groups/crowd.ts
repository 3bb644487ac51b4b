/** What moving a crowd costs. */
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Figure, Group } from '../group.js';
import { march, MARCH_TICKS } from '../scenes/march.js';
import { loadBenchMap } from '../scenes/path-map.js';
import { median, ratiosTo, timeInTurn } from '../timing.js';

const UNITS = 2000;
/** A run of 20,000 units is long, so it needs few repeats. */
const MAX_LARGE_REPEATS = 2;
/** The bundle puts every file in one folder. */
const CROWD_MEMORY = fileURLToPath(new URL('crowd-memory.js', import.meta.url));

export const crowd: Group = {
  name: 'crowd',
  title: 'Colliding ground units in 20 groups',
  contenders: ['ours'],
  rows: [
    {
      name: 'crowd-tick',
      label: 'A tick of 2,000 guards, orders included',
      unit: ' ms',
      target: 4,
      async measure({ repeats }) {
        const { name, map } = loadBenchMap();
        const { ours } = await timeInTurn(['ours'], repeats, () => march(map, 'guard', UNITS));
        const value = (1000 * median(ours.samples)) / MARCH_TICKS;
        return { ours: { value, note: `on ${name}, ${ours.note}`, fault: ours.fault } };
      },
    },
    {
      name: 'crowd-memory',
      label: 'Peak memory of that process',
      unit: ' MB',
      target: 200,
      async measure() {
        return { ours: JSON.parse(execFileSync(process.execPath, [CROWD_MEMORY]).toString()) as Figure };
      },
    },
    {
      // 20,000 guards would cover nearly all the open ground.
      name: 'more-units',
      label: 'Time of 20,000 scouts over that of 2,000',
      unit: ' x',
      target: 15,
      async measure({ repeats }) {
        const { map } = loadBenchMap();
        const timings = await timeInTurn(['small', 'large'], Math.min(repeats, MAX_LARGE_REPEATS), (size) =>
          march(map, 'scout', size === 'small' ? UNITS : 10 * UNITS),
        );
        return { ours: ratiosTo('small', timings).large };
      },
    },
  ],
};

/** How our solver's cost grows with the scene. */
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { ENGINES } from '../engines/engines.js';
import type { Figure, Group, Row } from '../group.js';
import { level } from '../scenes/level.js';
import { CUBE, pile, SPHERE } from '../scenes/pile.js';
import type { PlainShape } from '../scenes/scene.js';
import { ratiosTo, timeInTurn } from '../timing.js';
import { piling, rolling } from '../trials.js';
import type { Workload } from '../trials.js';

/** A run of 10,000 bodies is long, so it needs few repeats. */
const MAX_PILE_REPEATS = 2;
/** The bundle puts every file in one folder. */
const PILE_MEMORY = fileURLToPath(new URL('pile-memory.js', import.meta.url));

function tenfold(
  name: string,
  label: string,
  target: number,
  maxRepeats: number,
  define: (factor: number) => Workload,
): Row {
  return {
    name,
    label,
    unit: ' x',
    target,
    async measure({ repeats }) {
      const sizes: Record<string, Workload> = { small: define(1), large: define(10) };
      const timings = await timeInTurn(['small', 'large'], Math.min(repeats, maxRepeats), (size) =>
        sizes[size](ENGINES.ours),
      );
      return { ours: ratiosTo('small', timings).large };
    },
  };
}

/** Measured once the pile has formed, when it has the most contacts. */
function memory(name: string, label: string, shape: PlainShape): Row {
  return {
    name,
    label,
    unit: ' MB',
    target: 100,
    async measure() {
      const output = execFileSync(process.execPath, ['--expose-gc', PILE_MEMORY, shape.type, '10000']);
      return { ours: JSON.parse(output.toString()) as Figure };
    },
  };
}

export const scaling: Group = {
  name: 'scaling',
  title: 'Growth of cost',
  contenders: ['ours'],
  rows: [
    tenfold('more-bodies', 'Time of 10,000 spheres over that of 1,000', 15, MAX_PILE_REPEATS, (factor) =>
      piling(pile(SPHERE, 1000 * factor)),
    ),
    tenfold('more-level', 'Time of one ball among 50,000 static boxes over 5,000', 1.5, Infinity, (factor) =>
      rolling(level(5000 * factor)),
    ),
    memory('sphere-memory', 'Memory of a pile of 10,000 spheres', SPHERE),
    memory('box-memory', 'Memory of a pile of 10,000 boxes', CUBE),
  ],
};

/** How our solver's cost grows with the scene. */
import { advance } from '../engines/engine.js';
import { ENGINES } from '../engines/engines.js';
import type { Group, Row } from '../group.js';
import { liveBytes } from '../heap.js';
import { level } from '../scenes/level.js';
import { checkPile, CUBE, pile, PILE_STEPS, SPHERE } from '../scenes/pile.js';
import type { PlainShape } from '../scenes/scene.js';
import { ratiosTo, timeInTurn } from '../timing.js';
import { piling, rolling } from '../trials.js';
import type { Workload } from '../trials.js';

/** A run of 10,000 bodies is long, so it needs few repeats. */
const MAX_PILE_REPEATS = 2;
const MEGABYTE = 1e6;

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
      const scene = pile(shape, 10_000);
      const before = await liveBytes();
      const simulation = await ENGINES.ours(scene);
      advance(simulation, PILE_STEPS);
      const value = ((await liveBytes()) - before) / MEGABYTE;
      const verdict = checkPile(scene, simulation.states());
      simulation.dispose();
      return { ours: { value, ...verdict } };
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

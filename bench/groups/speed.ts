/** Every engine's time as a multiple of Havok's. */
import { ENGINE_NAMES, ENGINES } from '../engines/engines.js';
import type { EngineName } from '../engines/engines.js';
import type { Group, Row } from '../group.js';
import { groundProbes, level, sightLines } from '../scenes/level.js';
import type { Level, Ray } from '../scenes/level.js';
import { CUBE, pile, SPHERE } from '../scenes/pile.js';
import { ratiosTo, timeInTurn } from '../timing.js';
import { casting, piling, rolling } from '../trials.js';
import type { Workload } from '../trials.js';

const BASELINE: EngineName = 'havok';
const RAYS = 5000;

function row(name: string, label: string, target: number, define: () => Workload): Row {
  return {
    name,
    label,
    unit: '',
    target,
    async measure({ contenders, repeats }) {
      const workload = define();
      const names = [...new Set([...contenders, BASELINE])];
      return ratiosTo(BASELINE, await timeInTurn(names, repeats, (engine) => workload(ENGINES[engine as EngineName])));
    },
  };
}

function rayRow(name: string, label: string, aim: (scene: Level, count: number) => Ray[]): Row {
  return row(name, label, 0.3, () => {
    const scene = level(5000);
    return casting(scene, aim(scene, RAYS));
  });
}

export const speed: Group = {
  name: 'speed',
  title: "Time as a multiple of Havok's",
  contenders: ENGINE_NAMES,
  rows: [
    row('spheres', '1,000 spheres falling into a bin, 240 steps', 1, () => piling(pile(SPHERE, 1000))),
    row('boxes', '1,000 boxes, likewise', 3, () => piling(pile(CUBE, 1000))),
    row('ball', 'One ball rolling among 5,000 static boxes', 0.15, () => rolling(level(5000))),
    rayRow('ray', 'One ray down among 5,000 static boxes', groundProbes),
    rayRow('long-ray', 'One ray of up to 50 m across them', sightLines),
  ],
};

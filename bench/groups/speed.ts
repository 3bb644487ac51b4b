/** Every engine's time as a multiple of Havok's, and for joints their stretch too. */
import { crash } from '../../src/compare/stress-scenes/impacts.js';
import { level } from '../../src/compare/stress-scenes/level.js';
import type { Level } from '../../src/compare/stress-scenes/level.js';
import { chains, net, ragdolls } from '../../src/compare/stress-scenes/linkages.js';
import { greatest, jointGaps } from '../../src/compare/stress-scenes/measures.js';
import { ballPile, cratesOnMesh, drumPile, hullsOnTerrain } from '../../src/compare/stress-scenes/piles.js';
import type { Scene } from '../../src/compare/stress-scenes/scene.js';
import { pyramids } from '../../src/compare/stress-scenes/structures.js';
import { ENGINE_NAMES, ENGINES } from '../engines/engines.js';
import type { EngineName } from '../engines/engines.js';
import type { Figures, Group, Row } from '../group.js';
import { groundProbes, sightLines } from '../scenes/level-checks.js';
import type { Ray } from '../scenes/level-checks.js';
import { boxPileRun, pileRun, RUN_STEPS, runOf, stacksRun } from '../scenes/runs.js';
import { checkCrash, checkJoined, checkPile, checkStanding } from '../scenes/soundness.js';
import { ratiosTo, timeInTurn } from '../timing.js';
import { casting, rolling, stepping, worstStep } from '../trials.js';
import type { Workload } from '../trials.js';

const BASELINE: EngineName = 'havok';
const RAYS = 5000;
/** Four crates take little time in a step. */
const CRATE_STEPS = 600;
/** The boxes meet in the first ten, and must have come out of one another by the last. */
const CRASH_STEPS = 180;

/** Those that were asked for and can build the scene, and always the baseline. */
function enginesFor(contenders: readonly string[], able: readonly EngineName[]): EngineName[] {
  return able.filter((name) => name === BASELINE || contenders.includes(name));
}

function row(name: string, label: string, target: number, define: () => Workload, able = ENGINE_NAMES): Row {
  return {
    name,
    label,
    unit: '',
    target,
    async measure({ contenders, repeats }) {
      const workload = define();
      const prepare = (engine: string): ReturnType<Workload> => workload(ENGINES[engine as EngineName]);
      const timings = await timeInTurn(enginesFor(contenders, able), repeats, prepare);
      // Some of these scenes are beyond Havok. Its time is the yardstick all the same, and its fault is reported.
      const { fault, ...yardstick } = timings[BASELINE];
      const figures = ratiosTo(BASELINE, { ...timings, [BASELINE]: yardstick });
      return { ...figures, [BASELINE]: { ...figures[BASELINE], fault } };
    },
  };
}

function rayRow(name: string, label: string, target: number, aim: (scene: Level, count: number) => Ray[]): Row {
  return row(name, label, target, () => {
    const scene = level(5000);
    return casting(scene, aim(scene, RAYS));
  });
}

const standing = (scene: Scene): Workload => stepping(runOf(scene, RUN_STEPS, checkStanding));

export const speed: Group = {
  name: 'speed',
  title: "Time as a multiple of Havok's",
  contenders: ENGINE_NAMES,
  rows: [
    row('spheres', '1,000 balls poured in a bin', 0.6, () => stepping(pileRun(ballPile(1000)))),
    row('boxes', '1,000 boxes poured in a bin', 0.9, () => stepping(boxPileRun(1000))),
    row('pyramid', 'One pyramid of 30 rows', 0.9, () => standing(pyramids(30, 1))),
    row('pyramids', '20 pyramids of 10 rows', 0.9, () => standing(pyramids(10, 1, 20))),
    row('stacks', '10,000 boxes in stacks of four', 1, () => stepping(stacksRun(10_000))),
    row('terrain', '500 hulls of 14 points on a mesh terrain', 1, () => stepping(pileRun(hullsOnTerrain(500)))),
    row('crates', 'Four 2 m crates on a mesh of 10 cm cells', 1, () =>
      stepping(runOf(cratesOnMesh(), CRATE_STEPS, checkPile)),
    ),
    row('drums', '60 hulls of 64 sides in a bin', 1.5, () => stepping(pileRun(drumPile(60)))),
    row('crash', 'Worst step, 500 boxes thrown together at 100 m/s', 1.5, () =>
      worstStep(runOf(crash(500), CRASH_STEPS, checkCrash)),
    ),
    row('ball', 'One ball rolling among 5,000 static boxes', 0.1, () => rolling(level(5000))),
    rayRow('ray', 'One ray down among 5,000 static boxes', 0.25, groundProbes),
    rayRow('long-ray', 'One ray of up to 50 m across them', 0.25, sightLines),
  ],
};

/** In metres: the furthest that any joint comes apart, in a run that is not timed. */
async function stretchOf(engine: EngineName, scene: Scene): Promise<number> {
  const simulation = await ENGINES[engine](scene);
  const gaps = Array.from({ length: RUN_STEPS }, () => {
    simulation.step();
    return greatest(jointGaps(scene, simulation.states()));
  });
  simulation.dispose();
  return greatest(gaps);
}

function linkageRows(name: string, label: string, able: EngineName[], define: () => Scene): Row[] {
  const stretch: Row = {
    name: `${name}-stretch`,
    label: `${label}: worst stretch`,
    unit: '',
    target: 1,
    async measure({ contenders }) {
      const [scene, figures]: [Scene, Figures] = [define(), {}];
      const base = await stretchOf(BASELINE, scene);
      for (const engine of enginesFor(contenders, able)) {
        const gap = engine === BASELINE ? base : await stretchOf(engine, scene);
        figures[engine] = { value: gap / base, note: `${(1000 * gap).toPrecision(3)} mm` };
      }
      return figures;
    },
  };
  return [row(name, `${label}: time`, 1, () => stepping(runOf(define(), RUN_STEPS, checkJoined)), able), stretch];
}

export const linkages: Group = {
  name: 'linkages',
  title: "As a multiple of Havok's",
  contenders: ['ours', 'havok', 'rapier'],
  rows: [
    ...linkageRows('ragdolls', '100 ragdolls in a heap', ['ours', 'havok'], () => ragdolls(100)),
    ...linkageRows('net', 'Net of 32 by 32, held along an edge', ['ours', 'havok', 'rapier'], () => net(32, 'edge')),
    ...linkageRows('corners', 'The same, held at two corners', ['ours', 'havok', 'rapier'], () => net(32, 'corners')),
    ...linkageRows('chains', '50 swinging chains', ['ours', 'havok'], () => chains(50)),
  ],
};

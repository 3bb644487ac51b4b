/** What a steady step of our solver leaves for the garbage collector, or adds to its WebAssembly memory. */
import { ragdolls } from '../../src/compare/stress-scenes/linkages.js';
import { ballPile, boxPile } from '../../src/compare/stress-scenes/piles.js';
import type { Pile } from '../../src/compare/stress-scenes/piles.js';
import { advance } from '../engines/engine.js';
import { simulate } from '../engines/ours.js';
import type { Group, Row } from '../group.js';
import { allocatedBytes } from '../heap.js';
import { mixedPile, onTerrain } from '../scenes/mixed.js';
import { runOf } from '../scenes/runs.js';
import type { Run } from '../scenes/runs.js';
import { checkContained, checkJoined } from '../scenes/soundness.js';
import { median } from '../timing.js';

const BODIES = 160;
/** For the pile to form, its buffers to stop growing and its code to be optimised. */
const SETTLING_STEPS = 900;
/** What runs once in a step is optimised only after many steps, which one body takes quickly. */
const LONE_STEPS = 20_000;
const WINDOW_STEPS = 100;
const WINDOWS = 5;

function row(name: string, label: string, define: () => Run): Row {
  return {
    name,
    label,
    unit: ' B',
    target: 0,
    async measure() {
      const { scene, steps, check } = define();
      const lone = await simulate({ ...scene, dynamics: scene.dynamics.slice(0, 1), joints: [] });
      advance(lone, LONE_STEPS);
      const simulation = await simulate(scene);
      advance(simulation, steps);
      const bytesOver = (count: number): number =>
        median(Array.from({ length: WINDOWS }, () => allocatedBytes(() => advance(simulation, count))));
      const outside = process.memoryUsage().external;
      // A window of no steps gives the cost of measuring.
      const onHeap = Math.max(0, bytesOver(WINDOW_STEPS) - bytesOver(0));
      const grown = Math.max(0, process.memoryUsage().external - outside);
      const value = Math.round((onHeap + grown / WINDOWS) / WINDOW_STEPS);
      const verdict = check(simulation.states());
      lone.dispose();
      simulation.dispose();
      return { ours: { value, ...verdict } };
    },
  };
}

const settled = (pile: Pile): Run => runOf(pile, SETTLING_STEPS, checkContained);

export const allocation: Group = {
  name: 'allocation',
  title: 'Bytes allocated by a steady step',
  contenders: ['ours'],
  rows: [
    row('sphere-bytes', `${BODIES} spheres`, () => settled(ballPile(BODIES))),
    row('box-bytes', `${BODIES} boxes`, () => settled(boxPile(BODIES))),
    row('mixed-bytes', `${BODIES} spheres, boxes, capsules, cylinders, hulls and compounds`, () =>
      settled(mixedPile(BODIES)),
    ),
    row('mesh-bytes', `${BODIES} of every kind of shape, on a triangle mesh`, () =>
      settled(onTerrain(mixedPile(BODIES))),
    ),
    row('joint-bytes', '12 ragdolls', () => runOf(ragdolls(12), SETTLING_STEPS, checkJoined)),
  ],
};

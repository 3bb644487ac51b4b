/** What a steady step of our solver leaves for the garbage collector. */
import type { Shape } from '../../src/physics/shape.js';
import { advance } from '../engines/engine.js';
import { simulate } from '../engines/ours.js';
import type { Group, Row } from '../group.js';
import { allocatedBytes } from '../heap.js';
import { mixedPile, onTerrain } from '../scenes/mixed.js';
import { checkInBin, CUBE, pile, SPHERE } from '../scenes/pile.js';
import type { Pile } from '../scenes/pile.js';
import { median } from '../timing.js';

const BODIES = 160;
/** For the pile to form, its buffers to stop growing and its code to be optimised. */
const SETTLING_STEPS = 900;
/** What runs once in a step is optimised only after many steps, which one body takes quickly. */
const LONE_STEPS = 20_000;
const WINDOW_STEPS = 100;
const WINDOWS = 5;

function row(name: string, label: string, define: () => Pile<Shape>): Row {
  return {
    name,
    label,
    unit: ' B',
    target: 0,
    async measure() {
      const scene = define();
      advance(await simulate({ ...scene, dynamics: scene.dynamics.slice(0, 1) }), LONE_STEPS);
      const simulation = await simulate(scene);
      advance(simulation, SETTLING_STEPS);
      const bytesOver = (steps: number): number =>
        median(Array.from({ length: WINDOWS }, () => allocatedBytes(() => advance(simulation, steps))));
      // A window of no steps gives the cost of measuring.
      const value = Math.max(0, Math.round((bytesOver(WINDOW_STEPS) - bytesOver(0)) / WINDOW_STEPS));
      const verdict = checkInBin(scene, simulation.states());
      simulation.dispose();
      return { ours: { value, ...verdict } };
    },
  };
}

export const allocation: Group = {
  name: 'allocation',
  title: 'Bytes allocated by a steady step',
  contenders: ['ours'],
  rows: [
    row('sphere-bytes', `${BODIES} spheres`, () => pile(SPHERE, BODIES)),
    row('box-bytes', `${BODIES} boxes`, () => pile(CUBE, BODIES)),
    row('mixed-bytes', `${BODIES} spheres, boxes, capsules, hulls and compounds`, () => mixedPile(BODIES)),
    row('mesh-bytes', 'The same mixture on a triangle mesh', () => onTerrain(mixedPile(BODIES))),
  ],
};

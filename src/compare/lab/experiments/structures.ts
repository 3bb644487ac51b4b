/** Structures in balance, whose exact answer is to stay where they were built. */
import { drift, greatest } from '../../stress-scenes/measures.js';
import { addScene } from '../../stress-scenes/scene.js';
import type { Scene } from '../../stress-scenes/scene.js';
import * as scenes from '../../stress-scenes/structures.js';
import { defineExperiment } from '../experiment.js';
import type { Setup } from '../experiment.js';
import { markersAt, MILLIMETRES, sceneSetup, sideBySide, worstSample } from '../scene-setup.js';

/** Of a larger structure, only the last body is outlined. */
const MOST_MARKERS = 30;

const STANDS = {
  formula: 'Σ F = 0 and Σ τ = 0 for every body, so x(t) = x(0)',
  quantity: { label: 'Drift of the furthest body', unit: 'mm' },
  headline: { label: 'Greatest drift of any body', unit: 'mm', tolerance: 0.1 },
};
const TIME = { label: 'Time', unit: 's', min: 1, max: 60, step: 1, default: 4 } as const;
const CROWD = { label: 'Boxes awake far away', unit: '', min: 0, max: 1000, step: 100, default: 0, whole: true };

/** `size` is about that of one body. */
function standing(scene: Scene, size: number, duration: number, crowd = 0): Setup {
  const extent = (axis: number): number =>
    greatest(scene.dynamics.map(({ position }) => Math.abs(position[axis]))) + size;
  const [floor] = scene.statics;
  const outlined = markersAt(scene).slice(scene.dynamics.length > MOST_MARKERS ? -1 : 0);
  const setup = sceneSetup(scene, {
    duration,
    ...sideBySide(
      [0, extent(1) / 2, 0],
      [extent(0), extent(1) / 2, extent(2)],
      floor.shape.type === 'box' ? floor.shape.halfExtents[0] : 0,
    ),
    watch: (bodies) => ({ observe: () => MILLIMETRES * drift(scene, bodies), headline: worstSample }),
    markers: () => outlined,
  });
  return {
    ...setup,
    build(world) {
      const rig = setup.build(world);
      if (crowd > 0) addScene(world, scenes.bystanders(crowd));
      return rig;
    },
  };
}

export const pyramid = defineExperiment({
  name: 'pyramid',
  title: 'A pyramid',
  description:
    'Cubes of 1 kg stand in a pyramid one cube deep. The weight must find its way down every row in each step, which ' +
    'is harder the more rows there are and the smaller the cubes. None may fall asleep.',
  ...STANDS,
  parameters: {
    rows: { label: 'Rows', unit: '', min: 2, max: 40, step: 1, default: 15, whole: true },
    size: { label: 'Size of a cube', unit: 'm', min: 0.01, max: 1, step: 0.01, default: 0.2 },
    time: TIME,
  },
  setup: ({ rows, size, time }) => standing(scenes.pyramids(rows, size), size, time),
});

export const columns = defineExperiment({
  name: 'columns',
  title: 'Columns of cubes',
  description:
    'Columns of 0.5 m cubes, each cube set off by up to 1 cm. No column meets another, so each should stand as well ' +
    'among two hundred as it does alone.',
  ...STANDS,
  parameters: {
    count: { label: 'Columns', unit: '', min: 1, max: 200, step: 1, default: 4, whole: true },
    boxes: { label: 'Cubes in a column', unit: '', min: 2, max: 20, step: 1, default: 20, whole: true },
    time: TIME,
  },
  setup: ({ count, boxes, time }) => standing(scenes.columns(count, boxes), 0.5, time),
});

export const jenga = defineExperiment({
  name: 'jenga',
  title: 'A Jenga tower',
  description:
    'Blocks of 1.5 m lie in layers of three, crosswise. Each rests on three others, so many sets of forces would hold ' +
    'it, and a solver that keeps changing its mind makes the tower walk.',
  ...STANDS,
  parameters: { layers: { label: 'Layers', unit: '', min: 2, max: 30, step: 1, default: 18, whole: true }, time: TIME },
  setup: ({ layers, time }) => standing(scenes.jenga(layers), 0.5, time),
});

export const cards = defineExperiment({
  name: 'cards',
  title: 'A house of cards',
  description:
    'Cards 1 cm thick lean edge on edge at 25°, and only friction keeps their feet in. Havok rounds the edges of ' +
    'boxes, which counts against it here.',
  ...STANDS,
  parameters: {
    storeys: { label: 'Storeys', unit: '', min: 1, max: 8, step: 1, default: 4, whole: true },
    crowd: CROWD,
    time: TIME,
  },
  setup: ({ storeys, crowd, time }) => standing(scenes.cardHouse(storeys), 0.3, time, crowd),
});

export const arch = defineExperiment({
  name: 'arch',
  title: 'A stone arch',
  description:
    'Wedges with no mortar make half a circle of 2.5 m radius. It stands as long as a line of thrust fits inside the ' +
    'stones, for which they must be thicker than 0.11 of the radius.',
  ...STANDS,
  parameters: {
    stones: { label: 'Stones', unit: '', min: 5, max: 41, step: 2, default: 15, whole: true },
    thickness: { label: 'Thickness', unit: 'm', min: 0.3, max: 1, step: 0.05, default: 0.5 },
    crowd: CROWD,
    time: TIME,
  },
  setup: ({ stones, thickness, crowd, time }) => standing(scenes.arch(stones, 2.5, thickness), 0.5, time, crowd),
});

export const heavy = defineExperiment({
  name: 'heavy',
  title: 'A heavy box on a light one',
  description:
    'A box of 1 kg bears a far heavier one. A solver that mends one contact at a time passes the weight down so ' +
    'slowly that the light box is crushed.',
  ...STANDS,
  parameters: {
    load: { label: 'Mass of the top box', unit: 'kg', min: 1, max: 10_000, step: 1, default: 10_000 },
    crowd: CROWD,
    time: TIME,
  },
  setup: ({ load, crowd, time }) => standing(scenes.heavyOnLight(load), 0.7, time, crowd),
});

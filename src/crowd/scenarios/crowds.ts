/** Routes, and many units at once. */
import { staged } from './stage.js';

export const CROWD_SCENARIOS = [
  staged({
    id: 'unreachable',
    title: 'An unreachable goal',
    text: 'The guard is sent to the island, and walks round the lake to the shore nearest to it. A goal that cannot be reached leads to the nearest point that can.',
    overlays: ['paths'],
    build(stage) {
      stage.fill(10, 3, 22, 18, 'water');
      stage.fill(25, 10, 4, 4, 'grass');
      stage.send(stage.unit('guard', 4, 12), 27.5, 12.5);
    },
  }),
  staged({
    id: 'gap',
    title: '500 through a gap',
    text: 'Five hundred guards all get through a gap three squares wide. They share one route, and no square ever enters another.',
    overlays: [],
    size: [160, 84],
    build(stage) {
      stage.fill(72, 0, 4, 84, 'cliff');
      stage.fill(72, 39, 4, 6, 'dirt');
      stage.send(stage.block('guard', 500, 25, 6, 6), 124, 42);
    },
  }),
  staged({
    id: 'head-on',
    title: 'Head-on',
    text: 'Two groups of sixty are sent to each other’s ground, and pass. Units that meet step aside, and never overlap.',
    overlays: [],
    size: [110, 48],
    build(stage) {
      stage.send(stage.block('guard', 60, 6, 5, 16), 92, 24);
      stage.send(stage.block('husk', 60, 6, 78, 16, 1), 18, 24);
    },
  }),
  staged({
    id: 'two-thousand',
    title: '2,000 units',
    text: 'Two armies of ten groups march through each other over a field of lakes and crags, each group to a goal of its own. A group shares one route, so the cost of a tick grows only with the number of units.',
    overlays: [],
    size: [256, 200],
    build(stage) {
      for (let i = 0; i < 5; i++) {
        stage.fill(100, 12 + 40 * i, 12, 14, i % 2 ? 'cliff' : 'water');
        if (i < 4) stage.fill(144, 32 + 40 * i, 12, 14, i % 2 ? 'water' : 'cliff');
      }
      for (let group = 0; group < 20; group++) {
        const [file, rank] = [Math.floor(group / 5), group % 5];
        const owner = file < 2 ? 0 : 1;
        const units = stage.block(owner ? 'husk' : 'guard', 100, 10, [6, 46, 183, 223][file], 6 + 40 * rank, owner);
        stage.send(units, [196, 236, 20, 60][file], 20 + 40 * rank);
      }
    },
  }),
];

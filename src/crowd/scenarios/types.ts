/** Movement, pathing and collision types, and the flags of a cell. */
import { MOVEMENT_TYPES } from '../rules/types.js';
import { staged } from './stage.js';

export const TYPE_SCENARIOS = [
  staged({
    id: 'movement-types',
    title: 'Eleven movement types',
    text: 'From south to north, foot, horse, hover, fly, float, amphibious, none, wind walk, mine, immobile and unknown are sent across a channel. Fly, float and amphibious plan a way over deep water, and none and unknown find no route but pass through anything; the rest stop at the bank.',
    overlays: ['squares', 'paths'],
    size: [40, 48],
    build(stage) {
      stage.fill(0, 0, 40, 48, 'dirt');
      stage.fill(17, 0, 6, 48, 'water');
      stage.fill(0, 18, 17, 4, 'shallows');
      stage.fill(23, 18, 17, 4, 'shallows');
      const units = MOVEMENT_TYPES.map((baseMovement, i) => stage.unit('guard', 4.5, 4.5 + 4 * i, { baseMovement }));
      stage.sendEast(units, 35.5);
    },
  }),
  staged({
    id: 'pathing-types',
    title: 'Four ways to plan',
    text: 'The guard walks round the lake, the boat sails round the island, the newt goes round only the cliff, and the glider goes straight. Each plans on its own flag: ground, sea, amphibious or air.',
    overlays: ['paths'],
    size: [56, 40],
    build(stage) {
      stage.fill(3, 8, 50, 26, 'shallows');
      stage.fill(12, 8, 32, 26, 'water');
      stage.fill(24, 14, 8, 14, 'grass');
      stage.fill(26, 21, 4, 6, 'cliff');
      const units = [
        stage.unit('guard', 7, 12),
        stage.unit('boat', 7, 18),
        stage.unit('newt', 7, 23),
        stage.unit('glider', 7, 25),
      ];
      stage.sendEast(units, 49);
    },
  }),
  staged({
    id: 'separate-flags',
    title: 'Each flag stands alone',
    text: 'The guard and the boat cross the painted strip, and the newt cannot. Closing the amphibious flag leaves ground and sea open.',
    overlays: ['flags', 'paths'],
    build(stage) {
      stage.fill(0, 0, 40, 24, 'shallows');
      stage.paint(19, 0, 2, 24, 'amphibious', true);
      stage.sendEast([stage.unit('guard', 5, 5), stage.unit('boat', 5, 12), stage.unit('newt', 5, 19)], 35);
    },
  }),
  staged({
    id: 'terrain-edits',
    title: 'Edits never override',
    text: 'Every flag has been opened across both walls, and only the southern guard gets through. An edit changes the terrain, so the cliff lets it pass, but never what a tree, building, item or unit blocks.',
    overlays: ['flags', 'paths'],
    build(stage) {
      stage.fill(0, 11, 40, 1, 'cliff', 32);
      stage.fill(19, 0, 2, 11, 'cliff', 32);
      for (let row = 13; row < 24; row += 2) stage.structure('tree', 20, row);
      for (const row of [3, 16]) stage.paint(19, row, 2, 4, 'any', false);
      stage.sendEast([stage.unit('guard', 5, 5), stage.unit('guard', 5, 18)], 35);
    },
  }),
  staged({
    id: 'submerge',
    title: 'Swimming follows the sea flag',
    text: 'Both newts start submerged, and the northern one must surface though it never leaves the water. The sea flag is closed there, and the flag, not the look of a cell, decides who swims.',
    overlays: ['flags'],
    build(stage) {
      stage.fill(2, 2, 36, 20, 'water');
      stage.paint(20, 12, 18, 10, 'sea', true);
      stage.sendEast(
        [7, 17].map((row) => stage.unit('newt', 6, row, { submerged: true })),
        32,
      );
    },
  }),
  staged({
    id: 'blight',
    title: 'Blight',
    text: 'Of two wounded husks only the one on blight heals, while the guard heals anywhere. The same flag decides where a barrow may be built: try one on each side.',
    overlays: ['flags'],
    build(stage) {
      stage.paint(2, 2, 18, 20, 'blight', true);
      stage.unit('husk', 15, 8, { health: 50 });
      stage.unit('husk', 25, 8, { health: 50 });
      stage.unit('guard', 30, 8, { health: 50 });
      stage.structure('barrow', 7, 16);
    },
  }),
  staged({
    id: 'turning',
    title: 'Turning into another unit',
    text: 'Two guards were changed: the southern one was given flight, the northern one was turned into a glider, and only that one crosses the wall. No ability changes the pathing type; becoming another unit does.',
    overlays: ['paths'],
    build(stage) {
      stage.fill(19, 0, 2, 24, 'cliff');
      const units = [stage.unit('guard', 5, 7), stage.unit('guard', 5, 17)];
      stage.crowd.change(units[0].id, { tornadoWander: true });
      stage.crowd.change(units[1].id, { kind: 'glider' });
      stage.sendEast(units, 35);
    },
  }),
];

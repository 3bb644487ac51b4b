/** Abilities and states that pull a unit's three types apart. */
import { CELL_SIZE } from '../rules/flags.js';
import { type Stage, staged } from './stage.js';

/** A corridor from west to east, of `rows` cells from `row` up, between columns `from` and `to`. */
function corridor(stage: Stage, from: number, to: number, row: number, rows: number): void {
  stage.fill(from, 0, to - from, stage.crowd.world.rows, 'cliff', 32);
  stage.fill(from, row, to - from, rows, 'dirt');
}

export const SPECIAL_SCENARIOS = [
  staged({
    id: 'collision-off',
    title: 'Collision off',
    text: 'The first guard walks through the sentry in the pass, yet takes the pass instead of crossing the cliff. Its movement is none, so nothing stops it, but it still plans ground routes, and still blocks others.',
    overlays: ['squares', 'paths'],
    build(stage) {
      corridor(stage, 17, 23, 16, 3);
      const units = [stage.unit('guard', 8, 6, { collisionOff: true }), stage.unit('guard', 4, 10)];
      stage.sentry('guard', 20.5, 18);
      stage.sendEast(units, 34);
    },
  }),
  staged({
    id: 'wind-walk',
    title: 'Wind walk',
    text: 'The glider heads straight for the wall, hits it, and only then finds the pass, where the guard has already slipped through the sentry. Wind walk gives harvest collision, which terrain stops and ordinary units do not, but a flyer still plans through the air.',
    overlays: ['squares', 'paths'],
    build(stage) {
      corridor(stage, 18, 22, 18, 3);
      const units = [stage.unit('glider', 4, 5, { windWalk: true }), stage.unit('guard', 12, 19, { windWalk: true })];
      stage.sentry('guard', 20.5, 20);
      stage.sendEast(units, 35);
    },
  }),
  staged({
    id: 'tornado-wander',
    title: 'Tornado wander',
    text: 'The guard passes over the sentry in the pass, but will not cross the cliff beside it. It has fly movement and air collision, and still plans round ground obstacles.',
    overlays: ['squares', 'paths'],
    build(stage) {
      corridor(stage, 18, 22, 18, 3);
      const guard = stage.unit('guard', 5, 6, { tornadoWander: true });
      stage.sentry('guard', 20.5, 20);
      stage.sendEast([guard], 35);
    },
  }),
  staged({
    id: 'mines',
    title: 'Hover sets off no mines',
    text: 'A drifter and a guard each cross a mine, and only the guard sets one off. Hover differs from foot in just this and in having a height.',
    overlays: ['circles', 'paths'],
    build(stage) {
      const units = [stage.unit('drifter', 4, 6), stage.unit('guard', 4, 18)];
      for (const row of [6, 18]) stage.sentry('trap', 20, row);
      stage.sendEast(units, 36);
    },
  }),
  staged({
    id: 'mine-ability',
    title: 'Once a mine',
    text: 'Three guards are sent over rock: a mine, a former mine and a plain one, and only the plain one crosses. A mine has buildable collision, and removing the ability undoes only its invisibility.',
    overlays: ['flags', 'paths'],
    build(stage) {
      stage.fill(18, 0, 4, 24, 'rock');
      const units = [
        stage.unit('guard', 5, 5, { mine: true }),
        stage.unit('guard', 5, 12, { mine: true }),
        stage.unit('guard', 5, 19),
      ];
      stage.crowd.change(units[1].id, { mine: false });
      stage.sendEast(units, 35);
    },
  }),
  staged({
    id: 'harvesting',
    title: 'Harvest collision',
    text: 'The workers walk round the line of guards on their first way out, and straight through it and each other ever after. A worker takes harvest collision on its first return, and any order ends that.',
    overlays: ['squares', 'paths'],
    size: [48, 28],
    build(stage) {
      stage.structure('hall', 7, 14);
      const mine = stage.structure('gold-mine', 41, 14);
      const workers = stage.block('worker', 4, 4, 15, 10);
      for (let row = 8.5; row < 21; row += 2) stage.sentry('guard', 25.5, row);
      stage.crowd.harvest(
        workers.map(({ id }) => id),
        mine.id,
      );
    },
  }),
  staged({
    id: 'amphibious-harvest',
    title: 'A swimmer that harvests',
    text: 'The newt swims to the mine, and carries its gold home by land. Harvest collision is stopped by whatever terrain stops ground units, even on an amphibious worker.',
    overlays: ['paths'],
    size: [48, 28],
    build(stage) {
      stage.fill(20, 7, 8, 21, 'water');
      stage.structure('hall', 7, 16);
      stage.crowd.harvest([stage.unit('newt', 15, 16).id], stage.structure('gold-mine', 41, 16).id);
    },
  }),
  staged({
    id: 'items',
    title: 'A wall of items',
    text: 'The worker walks out over the items, stalls at them on its way back, and then crosses with ground collision; the wind-walker never does. Items block harvest collision and nothing else.',
    overlays: ['flags', 'squares', 'paths'],
    size: [48, 24],
    build(stage) {
      stage.structure('hall', 7, 14);
      for (let row = 0.5; row < 24; row++) stage.crowd.world.addItem({ x: 24.5 * CELL_SIZE, y: row * CELL_SIZE });
      stage.crowd.harvest([stage.unit('worker', 16, 14).id], stage.structure('gold-mine', 41, 14).id);
      stage.sendEast([stage.unit('guard', 10, 4, { windWalk: true })], 40);
    },
  }),
  staged({
    id: 'chopping',
    title: 'A worker at work blocks both',
    text: 'The wind-walker would pass through any ordinary unit, but waits in the lane until the worker has finished chopping. A worker that chops, or waits at a mine, blocks both ground and harvest.',
    overlays: ['squares', 'paths'],
    build(stage) {
      corridor(stage, 16, 26, 10, 3);
      stage.fill(19, 13, 2, 2, 'grass');
      stage.structure('hall', 34, 6);
      stage.crowd.harvest([stage.unit('worker', 20.5, 12).id], stage.structure('tree', 20, 14).id);
      stage.send(stage.unit('guard', 10, 12, { windWalk: true }), 34, 18);
    },
  }),
  staged({
    id: 'group-separation',
    title: 'Group separation',
    text: 'Both flocks start in a heap, and only the western one spreads out. Flyers block nobody, so what parts them is a flag, which is off for the eastern flock.',
    overlays: ['circles'],
    build(stage) {
      for (const [column, groupSeparation] of [
        [12, true],
        [28, false],
      ] as const) {
        for (let i = 0; i < 9; i++)
          stage.unit('glider', column + (i % 3) / 8, 10 + Math.floor(i / 3) / 8, {
            groupSeparation,
            collisionSize: 32,
          });
      }
    },
  }),
];

/** Two collisions from one size, and what buildings have instead. */
import { CELL_SIZE } from '../rules/flags.js';
import { placeUnit } from '../world/placement.js';
import { type Stage, staged } from './stage.js';

const PLUS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;
const CROSS = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
] as const;

/** A guard sent north from between four others, which stand `spacing` cells along each direction. */
function surround(stage: Stage, column: number, directions: typeof PLUS | typeof CROSS, spacing: number): void {
  const prisoner = stage.unit('guard', column, 8.5);
  for (const [east, north] of directions) stage.sentry('guard', column + east * spacing, 8.5 + north * spacing);
  stage.send(prisoner, column, 19.5);
}

export const SIZE_SCENARIOS = [
  staged({
    id: 'four-squares',
    title: 'Four sizes of square',
    text: 'Each lane has gaps of 128, 96, 64 and 32, and each unit stops at the first that is too narrow. Sizes 15, 31, 32 and 48 give squares of 32, 64, 96 and 128, so one point of size can cost a whole cell.',
    overlays: ['circles', 'squares'],
    size: [48, 35],
    build(stage) {
      [15, 31, 32, 48].forEach((collisionSize, lane) => {
        const row = 9 * lane;
        if (lane > 0) stage.fill(0, row - 1, 48, 1, 'cliff', 32);
        [4, 3, 2, 1].forEach((gap, i) => {
          stage.fill(10 + 9 * i, row, 1, 2, 'cliff', 32);
          stage.fill(10 + 9 * i, row + 2 + gap, 1, 6 - gap, 'cliff', 32);
        });
        const kind = (['scout', 'guard', 'archer', 'catapult'] as const)[lane];
        stage.send(stage.unit(kind, 4, row + 4, { collisionSize }), 44, row + 3);
      });
    },
  }),
  staged({
    id: 'shift',
    title: 'The shifted centre',
    text: 'A blast falls midway between two guards, as they are drawn, and hurts only the western one. Squares of 64 and 128 are drawn 16 south-west of the true circle, on flyers too, but never on buildings.',
    overlays: ['circles', 'squares'],
    size: [28, 18],
    build(stage) {
      stage.unit('guard', 10.5, 6.5);
      stage.unit('guard', 18.5, 6.5);
      stage.unit('glider', 8.5, 12.5, { collisionSize: 48 });
      stage.structure('farm', 19, 13);
      stage.crowd.areaEffect({ x: 14 * CELL_SIZE, y: 6 * CELL_SIZE, radius: 97, damage: 300 });
    },
  }),
  staged({
    id: 'plus-and-x',
    title: 'A + traps, an X does not',
    text: 'Both guards are sent north, and only the one in the X gets out. Squares in a + cover its four sides, while squares in an X touch only its corners and leave a lane exactly as wide as it is.',
    overlays: ['circles', 'squares', 'paths'],
    build(stage) {
      surround(stage, 12.5, PLUS, 2);
      surround(stage, 28.5, CROSS, 2);
    },
  }),
  staged({
    id: 'circles',
    title: 'Circles, to compare',
    text: 'Here units move by their true circles, as in later games, and four that touch a fifth trap it either way. A circle is the same from every side, so an X is only a + turned.',
    overlays: ['circles', 'paths'],
    build(stage) {
      stage.crowd.shape = 'circles';
      surround(stage, 12.5, PLUS, 2);
      surround(stage, 28.5, CROSS, Math.SQRT2);
    },
  }),
  staged({
    id: 'placement',
    title: 'The editor places circles',
    text: 'These workers stand 32 apart, though their squares are 64 wide. Placing uses the true circles with no shift, so it can pack units more tightly than they could ever walk.',
    overlays: ['circles', 'squares'],
    size: [24, 16],
    build({ crowd }) {
      for (let i = 0; i < 6; i++)
        placeUnit(crowd.world, { kind: 'worker', x: (9.5 + i) * CELL_SIZE, y: 8.5 * CELL_SIZE });
    },
  }),
  staged({
    id: 'attack-circle',
    title: 'The circle has no limit',
    text: 'The guard strikes the catapult from far away, while the scout walks through its circle. A size of 256 gives an attack circle of that radius, but a square never grows past 128.',
    overlays: ['circles', 'squares'],
    build(stage) {
      const giant = stage.sentry('catapult', 24, 12, { collisionSize: 256 });
      stage.crowd.attack([stage.unit('guard', 3, 12).id], giant.id);
      stage.send(stage.unit('scout', 3, 17), 37, 17);
    },
  }),
  staged({
    id: 'building-reach',
    title: 'Reaching a building',
    text: 'Both halls have a tiny circle: the guard still strikes the western one at its wall, but a blast on the corner of the eastern one does nothing. Attacks reach the circle or the texture, and area effects the circle alone.',
    overlays: ['circles', 'flags'],
    size: [48, 24],
    build(stage) {
      const [west] = [18, 36].map((column) => stage.structure('hall', column, 12, { owner: 1, collisionSize: 32 }));
      stage.crowd.attack([stage.unit('guard', 3, 12).id], west.id);
      stage.crowd.areaEffect({ x: 32 * CELL_SIZE, y: 8 * CELL_SIZE, radius: 100 });
    },
  }),
  staged({
    id: 'textures',
    title: 'Pathing textures',
    text: 'The northern glider turns aside for the spires, the other crosses the boulders, and the guard walks round those but close by the totem. A texture closes ground, air and buildable separately, and on a unit it is only the stencil for placing it.',
    overlays: ['flags', 'squares', 'paths'],
    size: [40, 32],
    build(stage) {
      const units = [stage.unit('glider', 4, 25), stage.unit('glider', 4, 12), stage.unit('guard', 4, 14)];
      for (const row of [23, 25, 27]) stage.structure('spire', 20, row);
      for (const row of [11, 13, 15]) stage.structure('boulder', 20, row);
      stage.unit('totem', 28.5, 16.5);
      stage.sendEast(units, 36);
    },
  }),
];

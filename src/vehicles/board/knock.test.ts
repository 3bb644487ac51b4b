import { afterEach, describe, expect, it } from 'vitest';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import { SOLVERS } from '../../physics/world.js';
import { createHoverBoard } from './hover-board.js';
import { disposeRigs, FLOOR, Rig, slab } from './test-rig.js';

const DT = 1 / 60;
const headingOf = ({ body }) => 2 * Math.atan2(body.rotation[1], body.rotation[3]);

function moving(position, heading, speed) {
  const rotation = quat.fromAxisAngle(vec3.Y, heading);
  return { position, rotation, velocity: quat.rotate(rotation, [0, 0, speed]), topSpeed: speed };
}

afterEach(disposeRigs);

describe.each(SOLVERS)('on %s', (solver) => {
  it.each([
    ['a shunt from behind and off centre', [0.9, 1, -5], 0, 60],
    ['a swipe at the tail', [-3, 1, -1.5], 0.25, 42],
  ])('%s leaves both boards heading between the ways that they came', async (_, position, heading, speed) => {
    const rig = await Rig.create(solver, [FLOOR], moving([0, 1, 0], 0, 40));
    const other = createHoverBoard(rig.world, moving(position, heading, speed));
    const samples = Array.from({ length: 60 }, () => {
      other.update({ throttle: 1 }, DT);
      return rig.step({ throttle: 1 }, DT);
    });
    expect([samples.some(({ touching }) => touching), samples.every(({ attached }) => attached)]).toEqual([true, true]);
    for (const board of [rig.board, other]) {
      expect(Math.abs(headingOf(board) - heading / 2)).toBeLessThan(heading / 2 + 0.15);
    }
  });

  it('steering in a slot too narrow to turn in stores up no spin', async () => {
    const rig = await Rig.create(solver, [FLOOR, slab([1.8, 2, 0], [1, 2, 5]), slab([-1.8, 2, 0], [1, 2, 5])]);
    rig.run(1, { steer: 1, throttle: 0.01 }, DT);
    rig.board.update({ steer: 1 }, DT);
    expect(vec3.length(rig.board.body.angularVelocity)).toBeLessThan(rig.board.tuning.turnRate);
  });

  it('an angular impulse turns the board', async () => {
    const rig = await Rig.create(solver, [FLOOR]);
    rig.run(0.1, {}, DT);
    rig.board.body.setAngularVelocity([0, 20, 0]);
    rig.run(0.5, {}, DT);
    expect(headingOf(rig.board)).toBeGreaterThan(0.4);
  });
});

import { expect, onTestFinished, test } from 'vitest';
import { autopilot } from '../../../drive/autopilot/autopilot.js';
import { DriveSession } from '../../../drive/drive-session.js';
import { SOLVERS } from '../../../physics/world.js';
import { builtInTrack } from '../../../track/built-in.js';
import { ImpactFinder } from './impacts.js';

async function start(track, options) {
  const session = await DriveSession.create({ track: builtInTrack(track), ...options });
  onTestFinished(() => session.dispose());
  const finder = new ImpactFinder();
  const listen = (seconds, input = () => ({})) => {
    const heard = [];
    for (let step = 0; step < 120 * seconds; step++) {
      session.step(input());
      finder.listen(session, (impact, strength) => heard.push({ impact, strength }));
    }
    return heard;
  };
  return { session, listen };
}

test.each(SOLVERS)('on %s a dropped ball is heard by its speed, and rolling is no impact', async (solver) => {
  const { session, listen } = await start('loop', { solver, vehicle: 'ball' });
  expect(listen(0.5)).toEqual([]);
  session.lift(2);
  const [first] = listen(2);
  // It loses all of the 6.3 m/s of its fall, and at most as much again in the bounce.
  const fall = Math.sqrt(2 * 9.81 * 2);
  expect(first.impact).toBe('landing');
  expect(20 * first.strength ** 2).toBeGreaterThan(0.9 * fall);
  expect(20 * first.strength ** 2).toBeLessThan(2 * fall);
  expect(listen(3, () => autopilot(session))).toEqual([]);
});

test('the board is quiet round a loop, and is heard to land and to strike a crate', async () => {
  const { session, listen } = await start('loop', {});
  expect(listen(8, () => autopilot(session)).filter(({ impact }) => impact !== 'pad')).toEqual([]);
  session.reset();
  listen(0.1);
  session.lift(6);
  expect(listen(3).map(({ impact }) => impact)).toContain('landing');
  const { position, forward } = session.frame;
  const ahead = position.map((value, axis) => value + 12 * forward[axis]);
  session.world.addBody({ shape: { type: 'box', halfExtents: [1, 1, 1] }, mass: 20, position: ahead });
  expect(listen(2, () => ({ throttle: 1 })).map(({ impact }) => impact)).toContain('prop');
});

import { describe, expect, it, onTestFinished } from 'vitest';
import { SOLVERS } from '../physics/world.js';
import { builtInTrack } from '../track/built-in.js';
import { autopilot } from './autopilot/autopilot.js';
import { DriveSession } from './drive-session.js';

const track = builtInTrack('loop');

describe.each(SOLVERS)('the ball on %s', (solver) => {
  async function tryLoop(speed: number) {
    const session = await DriveSession.create({ track, solver, vehicle: 'ball' });
    onTestFinished(() => session.dispose());
    const falling = () => session.airborne && session.frame.velocity[1] < -12 && session.rideHeight > 1;
    const past = () => session.invertedSeconds > 0 && session.frame.up[1] > 0.95;
    while (session.time < 25 && !falling() && !past()) session.step(autopilot(session, speed));
    return past() && !falling() && session.respawns === 0;
  }

  it('gets round the loop with a run-up, and not when slow', async () => {
    expect(await tryLoop(45)).toBe(true);
    expect(await tryLoop(10)).toBe(false);
  });
});

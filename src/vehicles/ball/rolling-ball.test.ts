import { describe, expect, it, onTestFinished } from 'vitest';
import * as vec3 from '../../core/math/vec3.js';
import { createWorld } from '../../physics/create-world.js';
import { SOLVERS } from '../../physics/world.js';
import type { SolverName } from '../../physics/world.js';
import type { BoardInput } from '../board-input.js';
import { addBallBody, BALL_RADIUS, newBallMemory, RollingBall } from './rolling-ball.js';

const DT = 1 / 120;

async function ballOnFloor(solver: SolverName, friction: number) {
  const world = await createWorld({ solver });
  onTestFinished(() => world.dispose());
  world.addBody({
    shape: { type: 'box', halfExtents: [300, 1, 300] },
    motion: 'static',
    position: [0, -1, 0],
    friction,
  });
  const body = addBallBody(world, { position: [0, BALL_RADIUS, 0], forward: vec3.Z, up: vec3.Y, velocity: vec3.ZERO });
  const ball = new RollingBall(world, body, newBallMemory(vec3.Z, vec3.Y));
  const drive = (seconds: number, input: BoardInput) => {
    for (let i = 0; i < seconds / DT; i++) {
      ball.update(input, DT);
      world.step(DT);
    }
  };
  return { ball, body, drive };
}

describe.each(SOLVERS)('the ball on %s', (solver) => {
  it('goes nowhere without friction, and does not spin up without limit', async () => {
    const { body, drive } = await ballOnFloor(solver, 0);
    drive(3, { throttle: 1 });
    expect(vec3.length(body.velocity)).toBeLessThan(1e-3);
    expect(body.angularVelocity[0]).toBeGreaterThan(1);
    expect(body.angularVelocity[0]).toBeLessThan(10);
  });

  it('gains speed at μg when the motor asks for more than friction gives', async () => {
    const { body, drive } = await ballOnFloor(solver, 0.4);
    drive(2, { throttle: 1 });
    expect(body.velocity[2] / (0.4 * 9.8 * 2)).toBeCloseTo(1, 1);
  });

  it('gains speed at the motor’s 14 m/s² where it grips, whatever slip the solver leaves', async () => {
    const { body, drive } = await ballOnFloor(solver, 1.6);
    drive(2, { throttle: 1 });
    expect(Math.abs(body.velocity[2] / 28 - 1)).toBeLessThan(0.005);
  });

  it('rolls without slipping, steers to the right, brakes and reverses', async () => {
    const { ball, body, drive } = await ballOnFloor(solver, 1);
    drive(3, { throttle: 0.2 });
    expect(body.angularVelocity[0] * BALL_RADIUS).toBeCloseTo(body.velocity[2], 1);
    drive(1, { throttle: 0.2, steer: 1 });
    expect(body.velocity[0]).toBeLessThan(-4);
    drive(3, { brake: true });
    expect(vec3.length(body.velocity)).toBeLessThan(0.1);
    drive(1, { throttle: -1 });
    expect(vec3.dot(body.velocity, ball.memory.heading)).toBeLessThan(-5);
  });
});

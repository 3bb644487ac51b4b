import { afterAll, describe, expect, it } from 'vitest';
import { distance } from '../../../core/math/vec3.js';
import { createWorld } from '../../../physics/create-world.js';
import { SOLVERS } from '../../../physics/world.js';
import { RunnerGame } from '../../game.js';
import type { Level, Piece, Platform } from '../../level.js';
import { PredictedBall } from './predicted-ball.js';
import { emptyPlan, MOVE_STEPS } from './plan.js';
import { Predictor } from './predictor.js';

const worlds = { custom: await createWorld(), havok: await createWorld({ solver: 'havok' }) };
afterAll(() => Object.values(worlds).forEach((world) => world.dispose()));

function slab(from: number, to: number, top = 0, extras: Partial<Platform> = {}): Platform {
  const halfExtents = [5, 0.2, (to - from) / 2] as const;
  return { kind: 'platform', position: [0, top - 0.2, (from + to) / 2], halfExtents, ...extras };
}

/** 8 m long, starting at the end of a slab at z = 2. */
function ramp(pitch: number): Platform {
  const [sin, cos] = [Math.sin(pitch), Math.cos(pitch)];
  return slab(0, 8, 0, { pitch, position: [0, 4 * sin - 0.2 * cos, 2 + 4 * cos + 0.2 * sin] });
}

function levelOf(pieces: Piece[]): Level {
  const place = (time: number) => ({ time, position: [0, 0.3, 8 * time] as const });
  const base = { title: 'Test', seed: 0, difficulty: 0, speed: 8, jumpSpeed: 3, beats: [0], loudness: [0.5] };
  return { ...base, pieces, checkpoints: [place(0)], finish: place(5) };
}

/** Plays 1.2 s of weaving, in the game and in the prediction. */
function compare(solver: keyof typeof worlds, pieces: Piece[], jumpMove = -1) {
  const plan = emptyPlan();
  plan.steer.fill(1, 0, 4).fill(-0.6, 8, 18);
  plan.jump[jumpMove] = 1;
  const game = new RunnerGame(worlds[solver], levelOf(pieces));
  const predictor = new Predictor();
  predictor.observe(game);
  const ball = new PredictedBall();
  ball.copy(predictor.start);
  let error = 0;
  for (let move = 0; move < 24; move++) {
    predictor.follow(ball, plan, move);
    for (let i = 0; i < MOVE_STEPS; i++) game.step({ steer: plan.steer[move], jump: i === 0 && move === jumpMove });
    error = Math.max(error, distance(game.position, [ball.x, ball.y, ball.z]));
  }
  game.dispose();
  return { error, status: game.status, outcome: ball.outcome };
}

const pad: Piece = {
  kind: 'pad',
  position: [0, 0.02, 2],
  halfExtents: [3, 0.02, 0.5],
  landing: { time: 0.95, height: 0.8 },
};
const bar: Piece = { kind: 'obstacle', position: [0, 0.1, 4], halfExtents: [5, 0.1, 0.1] };
const start = slab(-2, 2);

describe.each(SOLVERS)('on %s', (solver) => {
  it.each<[string, Piece[], number?]>([
    ['flush tiles', [start, slab(2, 5), slab(5, 20)]],
    ['a jump and its bounces', [slab(-2, 20)], 2],
    ['a jump over a bar', [slab(-2, 20), bar], 4],
    ['a step down', [start, slab(3, 20, -0.3)]],
    ['a ramp up', [start, ramp(0.26)]],
    ['a jump off a ramp', [start, ramp(0.26)], 14],
    ['a ramp down', [start, ramp(-0.26)]],
    ['a turned platform', [start, slab(1, 20, -0.1, { yaw: 0.2 })]],
    ['a sliding platform', [slab(-2, 20, 0, { sway: { reach: 2, period: 2, time: 0.5 } })]],
    ['a turning platform', [slab(-4, 14, 0, { spin: { rate: 0.8, time: 0.6 } })]],
    ['a pad', [slab(-2, 3), pad, slab(6, 20, 0.5)]],
  ])('the prediction is within half a radius of the ball over %s', (_, pieces, jumpMove) => {
    const { error, status, outcome } = compare(solver, pieces, jumpMove);
    expect([status, outcome]).toEqual(['running', 'running']);
    expect(error).toBeLessThan(0.15);
  });

  it.each<[string, Piece[], string]>([
    ['a gap', [start, slab(9, 20)], 'fell'],
    ['a bar', [slab(-2, 20), bar], 'crashed'],
    ['a wall', [start, slab(2, 20, 0, { halfExtents: [5, 1, 9] })], 'crashed'],
  ])('it foresees the end at %s', (_, pieces, status) => {
    expect(compare(solver, pieces)).toMatchObject({ status, outcome: 'lost' });
  });
});

import { afterAll, describe, expect, it } from 'vitest';
import { createWorld } from '../physics/create-world.js';
import { InputError } from '../core/input-error.js';
import { SOLVERS } from '../physics/world.js';
import { NO_INPUT, RunnerGame } from './game.js';
import type { RunnerEvent, RunnerInput } from './game.js';
import type { Level, Piece } from './level.js';
import { designLevel } from './levels/generate.js';
import { followPath } from './levels/test-pilot.js';
import { STEP } from './motion.js';
import { piecePosition, pieceRotation } from './piece-pose.js';
import { playToEnd } from './pilot.js';

const worlds = { custom: await createWorld(), havok: await createWorld({ solver: 'havok' }) };
afterAll(() => Object.values(worlds).forEach((world) => world.dispose()));

const JUMP = { steer: 0, jump: true };
const floor = (from: number, to: number, top = 0): Piece => ({
  kind: 'platform',
  position: [0, top - 2, (from + to) / 2],
  halfExtents: [20, 2, (to - from) / 2],
});
const gem = (z: number): Piece => ({ kind: 'gem', position: [0, 0.4, z], halfExtents: [0.2, 0.2, 0.2] });

/** 10 m/s, so z is ten times the time. A jump lasts 0.8 s. */
function levelOf(pieces: Piece[]): Level {
  const place = (time: number) => ({ time, position: [0, 0.3, 10 * time] as const });
  const base = { title: 'Test', seed: 0, difficulty: 0, speed: 10, jumpSpeed: 3.92 };
  return {
    ...base,
    beats: [1, 2, 3],
    loudness: [0, 0, 0],
    pieces,
    checkpoints: [place(0), place(2.5)],
    finish: place(4),
  };
}

function runUntil(game: RunnerGame, time: number, input: RunnerInput = NO_INPUT) {
  const events: (RunnerEvent & { time: number })[] = [];
  while (game.status === 'running' && game.time < time - STEP / 2) {
    game.step(input);
    events.push(...game.events.map((event) => ({ ...event, time: game.time })));
  }
  return events;
}
const jumpsIn = (events: RunnerEvent[]) => events.filter(({ type }) => type === 'jump').length;

describe.each(SOLVERS)('the runner on %s', (solver) => {
  const world = worlds[solver];

  it('forks with a jump that waits for the landing, and the fork plays on alike', async () => {
    const [own, other] = await Promise.all([createWorld({ solver }), createWorld({ solver })]);
    const game = new RunnerGame(own, levelOf([floor(-5, 60), gem(3)]));
    runUntil(game, 2.6);
    game.step(JUMP);
    runUntil(game, 3.33);
    game.step(JUMP);
    const fork = game.fork(other);
    expect(fork).toMatchObject({ grounded: false, checkpoint: 1, gems: 1, score: game.score });
    for (const each of [game, fork]) expect(jumpsIn(runUntil(each, 3.6))).toBe(1);
    fork.position.forEach((value, axis) => expect(value).toBeCloseTo(game.position[axis], 2));
    for (const each of [own, other]) each.dispose();
  });
  function gameOn(level: Level) {
    for (const body of world.bodies.slice()) world.removeBody(body);
    return new RunnerGame(world, level);
  }
  const start = (...pieces: Piece[]) => gameOn(levelOf(pieces));

  it('rolls to the finish, reports each mark once, and stops on the run-out', () => {
    const game = start(floor(-5, 50), gem(15));
    const types = runUntil(game, 9).map(({ type }) => type);
    expect(types).toEqual(['beat', 'gem', 'beat', 'checkpoint', 'beat', 'finished']);
    expect([game.progress, game.score]).toEqual([1, 3 * 10 + 50 + 500]);
    const { time } = game;
    for (let i = 0; i < 600; i++) game.step(JUMP);
    expect([game.status, game.time]).toEqual(['finished', time]);
    expect(game.position[1]).toBeCloseTo(0.3, 1);
    expect(game.velocity[2]).toBeLessThan(0.01);
  });

  it('steers right toward -X, and friction turns the spin to match', () => {
    const game = start(floor(-5, 50));
    runUntil(game, 1, { steer: 5, jump: false });
    expect(game.velocity[0]).toBeCloseTo(-6, 1);
    expect(game.ball.angularVelocity[0] * 0.3).toBeCloseTo(10, 1);
    expect(game.ball.angularVelocity[2] * 0.3).toBeCloseTo(6, 1);
  });

  it('jumps to v² / 2g, not again in the air, and bounces with restitution 0.3', () => {
    const game = start(floor(-5, 50));
    expect(jumpsIn(runUntil(game, 0.4, JUMP))).toBe(1);
    expect(game.position[1] - 0.3).toBeCloseTo((3.92 * 3.92) / 19.6, 1);
    expect(game.grounded).toBe(false);
    expect(runUntil(game, 0.92).map(({ type }) => type)).toEqual(['land']);
    expect(Math.abs(game.position[1] - 0.3 - 0.09 * 0.784)).toBeLessThan(0.02);
  });

  it('keeps a press made just before landing', () => {
    const game = start(floor(-5, 50));
    runUntil(game, 0.72, JUMP);
    expect(jumpsIn(runUntil(game, 1))).toBe(1);
  });

  it.each([
    [0.05, 'finished'],
    [0.1, 'fell'],
  ])('ends a jump pressed %f s past an edge as %s', (late, status) => {
    const game = start(floor(-5, 10), { ...floor(16, 50), position: [0, -0.1, 33], halfExtents: [2, 0.1, 17] });
    runUntil(game, 1 + late);
    game.step(JUMP);
    runUntil(game, 9);
    expect(game.status).toBe(status);
  });

  it('crashes on an obstacle and on the side of a platform', () => {
    const piece: Piece = { kind: 'obstacle', position: [0, 0.5, 15], halfExtents: [1, 0.5, 0.05] };
    expect(runUntil(start(floor(-5, 50), piece), 9).at(-1)).toMatchObject({ type: 'crashed', piece });
    expect(runUntil(start(floor(-5, 50), floor(15, 50, 1)), 9).at(-1)).toMatchObject({ type: 'crashed', piece: null });
  });

  it('is thrown by a pad to its landing, even with jump held', () => {
    const landing = { time: 2, height: 1.3 };
    const pad: Piece = { kind: 'pad', position: [0, 0, 10], halfExtents: [1, 0.02, 0.5], landing };
    const game = start(floor(-5, 11), pad, floor(21, 50));
    expect(runUntil(game, 0.95).map(({ type }) => type)).toEqual(['pad']);
    expect(jumpsIn(runUntil(game, 2, JUMP))).toBe(0);
    expect(game.position[1]).toBeCloseTo(1.3, 1);
  });

  it('leaves a 15° ramp at its slope', () => {
    const [sin, cos] = [Math.sin(Math.PI / 12), Math.cos(Math.PI / 12)];
    const position = [0, 5 * sin - 0.2 * cos, 10 + 5 * cos + 0.2 * sin] as const;
    const game = start(floor(-5, 10), { kind: 'platform', position, halfExtents: [2, 0.2, 5], pitch: Math.PI / 12 });
    runUntil(game, 1.9);
    expect(game.velocity[1] / game.velocity[2]).toBeCloseTo(sin / cos, 2);
  });

  it('keeps a moving platform where the level says it is', () => {
    const piece = { ...floor(-5, 50), sway: { reach: 2, period: 2, time: 0.3 }, spin: { rate: 0.1, time: 1 } };
    const game = start(piece);
    runUntil(game, 1.7);
    const body = world.bodies.find(({ name }) => name === 'platform')!;
    expect(body.position[0]).toBeCloseTo(2 * Math.sin(Math.PI * 1.4), 3);
    expect(body.position[0]).toBeCloseTo(piecePosition(piece, game.time)[0], 3);
    expect(body.rotation[1]).toBeCloseTo(Math.sin(0.035), 3);
    expect(body.rotation[1]).toBeCloseTo(pieceRotation(piece, game.time)[1], 3);
  });

  it('takes the time, the beats and the later gems back on a retry', () => {
    const game = start(floor(-5, 33), gem(15), gem(28));
    runUntil(game, 9);
    expect([game.status, game.gems, game.beatErrors.length]).toEqual(['fell', 2, 3]);
    game.retry();
    expect([game.status, game.time, game.gems, game.beatErrors.length]).toEqual(['running', 2.5, 1, 2]);
    expect([game.ball.position[2], game.retries, game.grounded]).toEqual([25, 1, true]);
    game.retry(0);
    expect([game.time, game.progress, game.score, game.retries]).toEqual([0, 0, 0, 0]);
  });

  it('gives no checkpoint to a ball that falls past it', () => {
    const game = start(floor(-5, 23), floor(35, 50));
    runUntil(game, 9);
    expect(game.position[2]).toBeGreaterThan(25);
    expect([game.status, game.checkpoint]).toEqual(['fell', 0]);
  });

  it('finishes from every checkpoint, with few bodies at a time, and leaves none behind', () => {
    const { level, path } = designLevel();
    const game = gameOn(level);
    const pilot = followPath(path);
    expect(level.checkpoints.length).toBeGreaterThan(2);
    let most = 0;
    for (const checkpoint of level.checkpoints.keys()) {
      game.retry(checkpoint);
      playToEnd(game, { decide: () => ((most = Math.max(most, world.bodies.length)), pilot.decide(game)) });
      expect(game.status).toBe('finished');
    }
    expect(most).toBeLessThan(8);
    game.dispose();
    expect(world.bodies).toEqual([]);
  });

  it('refuses bad input and is unchanged', () => {
    const game = start(floor(-5, 50));
    expect(() => game.step({ steer: NaN, jump: false })).toThrow(/steer/);
    expect(() => game.retry(2)).toThrow(InputError);
    expect([game.time, game.ball.removed]).toEqual([0, false]);
  });
});

it('finishes while the solver is switched three times a second', () => {
  const { level, path } = designLevel({ seed: 3 });
  for (const body of worlds.custom.bodies.slice()) worlds.custom.removeBody(body);
  const game = new RunnerGame(worlds.custom, level);
  const pilot = followPath(path);
  for (let step = 0; game.status === 'running'; step++) {
    game.switchWorld(worlds[SOLVERS[Math.floor(step / 40) % 2]]);
    game.step(pilot.decide(game));
  }
  expect(game.status).toBe('finished');
  expect(game.worstBeatError).toBeLessThan(0.03);
});

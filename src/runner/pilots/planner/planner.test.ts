import { afterAll, expect, it } from 'vitest';
import { createWorld } from '../../../physics/create-world.js';
import { NO_INPUT, RunnerGame } from '../../game.js';
import type { Level, Piece } from '../../level.js';
import { designLevel, generateLevel } from '../../levels/generate.js';
import { followPath } from '../../levels/test-pilot.js';
import { playToEnd } from '../../pilot.js';
import { Planner } from './planner.js';

const worlds = { custom: await createWorld(), havok: await createWorld({ solver: 'havok' }) };
afterAll(() => Object.values(worlds).forEach((world) => world.dispose()));

function play(level: Level, solver: keyof typeof worlds = 'custom'): RunnerGame {
  const game = new RunnerGame(worlds[solver], level);
  playToEnd(game, new Planner());
  game.dispose();
  return game;
}

function slab(from: number, to: number, x = 0, width = 4): Piece {
  return { kind: 'platform', position: [x, -0.2, (from + to) / 2], halfExtents: [width / 2, 0.2, (to - from) / 2] };
}

/** 8 m/s for 40 m. A jump covers 4.9 m. */
function levelOf(pieces: Piece[]): Level {
  const place = (time: number) => ({ time, position: [0, 0.3, 8 * time] as const });
  const base = { title: 'Test', seed: 0, difficulty: 0, speed: 8, jumpSpeed: 3, beats: [0], loudness: [0.5] };
  return { ...base, pieces, checkpoints: [place(0)], finish: place(5) };
}

it.each([
  ['custom', { seed: 1 }],
  ['havok', { seed: 2 }],
  ['custom', { seed: 3, bpm: 200, speed: 15, difficulty: 1 }],
  ['havok', { seed: 4, bpm: 200, speed: 5, difficulty: 1 }],
  ['custom', { seed: 5, bpm: 60, speed: 5, difficulty: 1, count: 12 }],
  ['havok', { seed: 6, bpm: 60, speed: 15, difficulty: 1, count: 12 }],
] as const)('finishes on the beat on %s with %j', (solver, options) => {
  const game = play(generateLevel({ count: 24, ...options }), solver);
  expect(game.status).toBe('finished');
  expect(game.worstBeatError).toBeLessThan(0.03);
});

const wall = (x: number): Piece => ({ kind: 'obstacle', position: [x, 1, 20], halfExtents: [2, 1, 0.2] });

it.each([
  ['a platform 7 m to the side', [slab(-2, 16, 0, 18), slab(16, 50, 7, 2)]],
  ['a beam 0.4 m wide', [slab(-2, 12), slab(12, 50, 1.3, 0.4)]],
  ['a door 0.9 m wide', [slab(-2, 50, 0, 6), wall(-1.45), wall(3.45)]],
  ['stepping stones', [slab(-2, 12), slab(15.5, 17, 2, 1.5), slab(20.4, 21.9, 0, 1.5), slab(25.3, 50, -2)]],
  ['a fork with a dead end straight ahead', [slab(-2, 12, 0, 8), slab(12, 18, 0, 2), slab(12, 50, -3, 1)]],
])('finds a way that the generator never makes: %s', (_, pieces) => {
  expect(play(levelOf(pieces)).status).toBe('finished');
});

it('takes a gem that is safe to take, and leaves one that is not', () => {
  const gem = (x: number, z: number): Piece => ({ kind: 'gem', position: [x, 0.4, z], halfExtents: [0.2, 0.2, 0.2] });
  const game = play(levelOf([slab(-2, 50, 0, 6), gem(1.4, 16), gem(-4.5, 30)]));
  expect([game.status, [...game.collected].map(({ position }) => position[2])]).toEqual(['finished', [16]]);
});

it('takes over at any step, in the air too, and after a retry', () => {
  const { level, path } = designLevel({ seed: 7, count: 16, difficulty: 0.8 });
  const game = new RunnerGame(worlds.custom, level);
  const planner = new Planner();
  let airborne = 0;
  for (let attempt = 0; attempt < 4; attempt++) {
    game.retry(0);
    const player = followPath(path);
    const handOver = path.jumps[0] - 0.2 + 0.21 * attempt;
    while (game.time < handOver && game.status === 'running') game.step(player.decide(game));
    if (!game.grounded) airborne++;
    playToEnd(game, planner);
    expect(game.status).toBe('finished');
  }
  expect(airborne).toBeGreaterThan(0);
  game.dispose();
});

it('saves a ball that is handed over just past the edge', () => {
  const game = new RunnerGame(worlds.custom, levelOf([slab(-2, 4), slab(8, 50)]));
  while (game.position[2] < 4.1) game.step(NO_INPUT);
  playToEnd(game, new Planner());
  expect(game.status).toBe('finished');
  game.dispose();
});

it('shows seven ways with a jump and seven without, a second ahead, with the lost ones scored low', () => {
  const game = new RunnerGame(worlds.custom, levelOf([slab(-2, 50, 0, 3.6)]));
  const planner = new Planner();
  expect(planner.candidates).toEqual([]);
  planner.decide(game);
  const { candidates } = planner;
  for (const jumps of [false, true]) {
    const lanes = candidates.filter((candidate) => candidate.jumps === jumps).map(({ path }) => path[8][0].toFixed(1));
    expect(new Set(lanes).size).toBeGreaterThanOrEqual(7);
  }
  for (const { path, score } of candidates) {
    const [x, , z] = path.at(-1)!;
    expect(score > 0.5).toBe(Math.abs(x) < 1.8);
    if (score > 0.5) expect(z).toBeGreaterThan(8);
  }
  expect(candidates.filter(({ chosen }) => chosen)).toMatchObject([{ score: 1, jumps: false }]);
  game.dispose();
});

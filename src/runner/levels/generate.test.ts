import { afterAll, describe, expect, it } from 'vitest';
import { Random } from '../../core/math/random.js';
import { createWorld } from '../../physics/create-world.js';
import { InputError } from '../../core/input-error.js';
import { SOLVERS } from '../../physics/world.js';
import type { World } from '../../physics/world.js';
import { NO_INPUT, RunnerGame } from '../game.js';
import type { Level, Piece } from '../level.js';
import type { Pilot } from '../pilot.js';
import { designLevel, generateLevel } from './generate.js';
import type { LevelOptions } from './level-options.js';
import { followPath } from './test-pilot.js';

const worlds = { custom: await createWorld(), havok: await createWorld({ solver: 'havok' }) };
afterAll(() => Object.values(worlds).forEach((world) => world.dispose()));

const seeds = (count: number) => Array.from({ length: count }, (_, i) => i + 1);
const ofKind = (level: Level, kind: Piece['kind']) => level.pieces.filter((piece) => piece.kind === kind);

function playOn(game: RunnerGame, pilot: Pilot, until = Infinity) {
  while (game.status === 'running' && game.time < until) game.step(pilot.decide(game));
  return game;
}

function play(world: World, level: Level, pilot: Pilot) {
  const game = playOn(new RunnerGame(world, level), pilot);
  game.dispose();
  return game;
}

describe.each(SOLVERS)('the path of a level, driven on %s', (solver) => {
  function expectFinish(options: LevelOptions) {
    const { level, path } = designLevel(options);
    const game = play(worlds[solver], level, followPath(path));
    expect(game.status, JSON.stringify(options)).toBe('finished');
    expect(game.beatErrors).toHaveLength(level.beats.length);
    expect(game.worstBeatError).toBeLessThan(0.03);
  }

  it.each([60, 100, 160, 200])('finishes on the beat at %i BPM, at each speed and difficulty', (bpm) => {
    for (const speed of [5, 15]) {
      for (const difficulty of [0, 1])
        expectFinish({ seed: bpm + speed + difficulty, bpm, speed, difficulty, count: bpm / 5 });
    }
  });

  it('finishes a five-minute song at top speed', () => expectFinish({ bpm: 200, count: 1000, speed: 15 }));

  it.each(seeds(3))('finishes uneven beats with rests and flams, seed %i', (seed) => {
    const random = new Random(seed);
    let time = 10 * (seed - 1);
    const beats = seeds(48).map(
      () => (time += random.next() < 0.15 ? random.range(0.05, 3) : random.range(0.35, 0.55)),
    );
    expectFinish({ seed, beats, loudness: beats.map(() => random.next()) });
  });

  it('finishes the shortest levels', () => {
    for (const count of seeds(9)) expectFinish({ count });
  });

  it.each(seeds(6))('forgives 0.35 m of steering and 120 ms of timing, seed %i', (seed) => {
    const { level, path } = designLevel({ seed });
    const random = new Random(seed);
    const xs = path.xs.map((x) => x + random.range(-0.35, 0.35));
    const jumps = path.jumps.map((time) => time + random.pick([-0.12, 0.12]));
    expect(play(worlds[solver], level, followPath({ ...path, xs, jumps })).status).toBe('finished');
  });
});

describe('the challenge of default levels', () => {
  it.each(['never', 'as the path does', 'always'])('stops 19 in 20 pilots that never steer, and jump %s', (when) => {
    const finished = seeds(40).filter((seed) => {
      const { level, path } = designLevel({ seed });
      const guide = followPath(path);
      const jumps = (game: RunnerGame) => when === 'always' || (when !== 'never' && guide.decide(game).jump);
      return play(worlds.custom, level, { decide: (game) => ({ steer: 0, jump: jumps(game) }) }).status === 'finished';
    });
    expect(finished.length).toBeLessThan(2);
  });

  it('leaves no straight line open, however well a pilot jumps', () => {
    let open = 0;
    for (const seed of seeds(200)) {
      // A stretch of more than the longest jump with no platform at x = 0, not even at the end of its slide.
      const level = generateLevel({ seed });
      const under = ofKind(level, 'platform').filter(({ position, halfExtents: [x, , z], sway, spin, yaw }) => {
        const reach = spin || yaw ? Math.hypot(x, z) : x;
        return Math.abs(position[0]) < reach + Math.abs(sway?.reach ?? 0) + 0.3;
      });
      const ends = under.map(({ position, halfExtents }) => position[2] + halfExtents[2]);
      const starts = [
        ...under.map(({ position, halfExtents }) => position[2] - halfExtents[2]),
        level.finish.position[2],
      ];
      open += Number(ends.every((end, i) => starts[i + 1] - end < 1.2 * level.speed));
    }
    expect(open).toBeLessThan(10);
  });

  it('needs input on a third of the beats, from a pilot that lets go on every beat that it can', async () => {
    const { level, path } = designLevel();
    const guide = followPath(path);
    const interval = level.beats[1];
    const idle = new Set<number>();
    const pilot = {
      decide: (game: RunnerGame) => (idle.has(Math.floor(game.time / interval + 0.05)) ? NO_INPUT : guide.decide(game)),
    };
    const [settled, spare] = [new RunnerGame(worlds.custom, level), await createWorld()];
    for (const [beat, time] of level.beats.entries()) {
      playOn(settled, pilot, time - 0.1 * interval);
      idle.add(beat);
      const trial = playOn(settled.fork(spare), pilot, time + 3);
      if (['fell', 'crashed'].includes(trial.status)) idle.delete(beat);
      trial.dispose();
    }
    expect(settled.status).toBe('running');
    settled.dispose();
    spare.dispose();
    expect(level.beats.length - idle.size).toBeGreaterThanOrEqual(level.beats.length / 3);
  });
});

describe('generateLevel', () => {
  it('defaults to seed 12345, 128 BPM and 60 beats, and depends on nothing else', () => {
    const level = generateLevel();
    expect(level).toEqual(generateLevel({ seed: 12345, beats: seeds(60).map((i) => ((i - 1) * 60) / 128) }));
    expect(level.pieces).not.toEqual(generateLevel({ seed: 12346 }).pieces);
  });

  it('opens with the base pattern: 4 m wide, four fifths solid, shifted up to 2 m', () => {
    for (const seed of seeds(50)) {
      const platforms = ofKind(generateLevel({ seed }), 'platform');
      for (const beat of [1, 2, 3]) {
        const { position, halfExtents } = platforms[beat];
        expect(2 * halfExtents[0]).toBe(4);
        expect(2 * halfExtents[2]).toBeCloseTo(0.8 * 3.75);
        expect(position[2]).toBeCloseTo(beat * 3.75);
        expect(Math.abs(position[0] - platforms[beat - 1].position[0])).toBeLessThanOrEqual(2 + 1e-9);
      }
    }
  });

  it('has an obstacle on about 15% of beats after a clear start', () => {
    const obstacles = seeds(100).flatMap((seed) => ofKind(generateLevel({ seed }), 'obstacle'));
    expect(Math.min(...obstacles.map(({ position }) => position[2]))).toBeGreaterThan(5.5 * 3.75);
    expect(obstacles.length / (100 * 54)).toBeCloseTo(0.15, 1.5);
  });

  it('uses every kind of piece in a song', () => {
    const { pieces } = generateLevel({ count: 400 });
    const traits = pieces.flatMap((piece) => Object.keys(piece).map((key) => `${piece.kind} ${key}`));
    const moving = ['platform sway', 'platform spin', 'obstacle sway'];
    expect(traits).toEqual(expect.arrayContaining([...moving, 'platform yaw', 'pad landing', 'gem position']));
    expect(new Set(pieces.map(({ pitch = 0 }) => Math.round((pitch * 180) / Math.PI)))).toEqual(new Set([-15, 0, 15]));
  });

  it('makes a loud passage harder than a quiet one', () => {
    const level = generateLevel({ count: 800, loudness: seeds(800).map((i) => (i <= 400 ? 0.1 : 0.9)) });
    const loud = ({ position }: Piece) => position[2] > 400 * 3.75;
    const obstacles = ofKind(level, 'obstacle');
    expect(obstacles.filter(loud).length).toBeGreaterThan(0.6 * obstacles.length);
  });

  it.each<[string, any]>([
    ['seed', { seed: 1.5 }],
    ['bpm', { bpm: 0 }],
    ['count', { count: 1e9 }],
    ['speed', { speed: 16 }],
    ['difficulty', { difficulty: NaN }],
    ['number of beats', { beats: [] }],
    ['beats[1]', { beats: [1, 1] }],
    ['not both', { beats: [1], bpm: 100 }],
    ['loudness', { loudness: [0.5] }],
    ['tempo', { tempo: 100 }],
  ])('refuses a bad option: %s', (cause, options) => {
    expect(() => generateLevel(options)).toThrow(InputError);
    expect(() => generateLevel(options)).toThrow(cause);
  });
});

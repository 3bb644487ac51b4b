import { describe, expect, test } from 'vitest';
import { createWorld } from '../../physics/create-world.js';
import { builtInTrack, TRACK_NAMES } from '../../track/built-in.js';
import { circle, oval, pointsOn, roadTrack } from '../../track/test-roads.js';
import { analyseTrack } from './analyse-track.js';
import { runsOf } from './runs.js';
import { tryLap } from './try-lap.js';

const kinds = (track, speed = 10) => analyseTrack(track, speed).problems.map(({ kind }) => kind);
const worst = ({ difficulty: { levels, causes } }) => {
  const level = Math.max(...levels);
  return { level, cause: causes[levels.indexOf(level)] };
};

test.each(TRACK_NAMES)('%s has no problem at 40 m/s', (name) => expect(kinds(builtInTrack(name), 40)).toEqual([]));

test('a bad speed is refused', () => expect(() => analyseTrack(roadTrack(circle(30)), NaN)).toThrow('speed'));

test('a run may span the end of its list', () => {
  expect(runsOf(7, (i) => '1101011'[i] === '1')).toEqual([
    { first: 3, last: 3 },
    { first: 5, last: 8 },
  ]);
});

describe('difficulty', () => {
  test.each([
    [30, 20, 20 / 30 / 2.2],
    [30, 60, (60 * 60) / 30 / 105],
    [80, 60, (60 * 60) / 80 / 105],
  ])('a level circle of %d m at %d m/s takes its share of full steering', (radius, speed, share) => {
    const analysis = analyseTrack(roadTrack(circle(radius)), speed);
    for (const level of analysis.difficulty.levels) expect(level / share).toBeCloseTo(1, 1);
    expect(analysis.problems.map(({ kind }) => kind)).toEqual(share > 1 ? ['bend'] : []);
  });

  test.each([
    [-90, 'dip'],
    [90, 'crest'],
  ])('the same circle at a roll of %d is a %s, with a load of v²/r', (roll, cause) => {
    const found = worst(analyseTrack(roadTrack(circle(30, { roll })), 80));
    expect(found.cause).toBe(cause);
    expect(found.level).toBeCloseTo((80 * 80) / 30 / 800, 2);
  });

  test('a tight bend names the speed that holds it', () => {
    expect(analyseTrack(roadTrack(circle(15)), 40).problems[0].message).toMatch(/15 m radius.* up to 3[23] m\/s/);
  });

  test.each([
    [8, true],
    [6, false],
  ])('a roll of 90° in each %d m is judged as the autopilot finds it', async (step, rideable) => {
    const track = roadTrack(oval([0, 1, 2, 3, 4].map((i) => ({ position: [0, 0, 125 + step * i], roll: 90 * i }))));
    const found = worst(analyseTrack(track, 40));
    expect([found.cause, found.level < 1]).toEqual(['twist', rideable]);
    expect((await tryLap(track, 'custom', 40)).finished).toBe(rideable);
  });
});

describe('jumps', () => {
  const jump = (gap, drop = 0) =>
    roadTrack(
      oval([{ position: [0, 0, 125], gap: true }, { position: [0, -drop, 125 + gap] }, { position: [0, -drop, 200] }]),
    );
  const needed = (track) => Number(/needs (\d+)/.exec(analyseTrack(track, 5).problems[0].message)[1]);

  test('a level gap needs the speed at which the hull falls 0.85 m under the pull of 6 m/s²', () => {
    expect(Math.abs(needed(jump(18)) - (18 - 2) / Math.sqrt((2 * 0.85) / 6))).toBeLessThan(1.5);
  });

  test.each([
    ['custom', 18, 0],
    ['havok', 45, 4],
  ])('on %s the autopilot clears %d m just over that speed, and falls just under it', async (solver, gap, drop) => {
    const track = jump(gap, drop);
    const [slow, fast] = [0.88 * needed(track), 1.05 * needed(track)];
    expect([kinds(track, slow), kinds(track, fast)]).toEqual([['jump'], []]);
    const failed = await tryLap(track, solver, slow);
    expect(failed).toMatchObject({ finished: false, failure: 'fell' });
    expect(Math.abs(failed.distance - 125)).toBeLessThan(5);
    expect(await tryLap(track, solver, fast)).toMatchObject({ finished: true, hullContacts: 0 });
  });

  test('a ramp that throws the board past the straight is a problem', () => {
    const track = roadTrack(oval([{ position: [0, 9, 125], gap: true }, { position: [0, 9, 145] }]));
    expect(kinds(track, 25)).toEqual([]);
    expect(analyseTrack(track, 60).problems.map(({ message }) => message)).toEqual([
      expect.stringContaining('off the road'),
    ]);
  });
});

describe('surfaces', () => {
  /** A figure of eight whose two passes of the origin are `apart` metres above each other. */
  const eight = (apart, roll = 0) =>
    roadTrack(
      pointsOn(24, (a) => ({
        position: [120 * Math.cos(a), (apart / 2) * Math.sin(a), 60 * Math.sin(2 * a)],
        roll: roll * Math.max(0, Math.sin(a)),
      })),
    );

  test.each([
    [0, 0, ['crossing', 'crossing']],
    [1.3, 0, ['clearance']],
    [2, 0, []],
    [5, 90, ['crossing', 'crossing']],
    [9, 90, []],
  ])('passes %d m apart, with the upper rolled by %d°', (apart, roll, expected) => {
    const { problems } = analyseTrack(eight(apart, roll), 10);
    expect(problems.map(({ kind }) => kind)).toEqual(expected);
    for (const { position } of problems) expect(Math.hypot(...position)).toBeLessThan(11);
  });

  test('tangled roads: wherever a ray finds a roof within the hull, there is a problem, and nowhere else', async () => {
    const world = await createWorld();
    let roofed = 0;
    for (const twist of [0.3, 1.1, 2.6]) {
      const track = roadTrack(
        pointsOn(40, (a) => ({
          position: [150 * Math.cos(3 * a), 2.5 * Math.sin(5 * a + twist), 150 * Math.sin(2 * a)],
          roll: 0,
        })),
      );
      const { positions, normals, indices, uvs } = track.surfaces[0];
      const body = world.addBody({ shape: { type: 'mesh', positions, indices }, motion: 'static' });
      const problems = analyseTrack(track, 5).problems.filter(
        ({ kind }) => kind === 'crossing' || kind === 'clearance',
      );
      const covers = ({ from, to }, v) => v > from - 3 && v < to + 3;
      const roofs = [];
      for (let i = 0; i < positions.length; i += 3) {
        const up = [...normals.subarray(i, i + 3)];
        const cast = (side, reach) =>
          world.raycast(
            up.map((n, axis) => positions[i + axis] + 0.01 * side * n),
            up.map((n) => side * n),
            reach,
          );
        // A surface that lies just under this one touches it, and is no roof.
        const [roof, floor] = [cast(1, 1.9), cast(-1, 0.1)];
        if (roof || floor) roofs.push({ v: uvs[(2 * i) / 3 + 1], height: roof?.distance ?? Infinity });
      }
      const low = roofs.filter(({ height }) => height < 1.4);
      expect(low.filter(({ v }) => !problems.some((problem) => covers(problem, v)))).toEqual([]);
      expect(problems.filter((problem) => !roofs.some(({ v }) => covers(problem, v)))).toEqual([]);
      roofed += low.length;
      world.removeBody(body);
    }
    world.dispose();
    expect(roofed).toBeGreaterThan(100);
  });

  test('a road folds when half its width passes the radius', () => {
    expect(kinds(roadTrack(circle(20, { width: 38 })))).toEqual([]);
    expect(kinds(roadTrack(circle(20, { width: 42 })))).toContain('fold');
  });

  test('a tube must be wider than the board is high', () => {
    const tube = (width) => kinds(roadTrack(circle(60, { section: 'tube-inside', width })));
    expect([tube(4), tube(12)]).toEqual([['clearance'], []]);
  });
});

import { describe, expect, test } from 'vitest';
import { measureDrive } from '../autopilot/drive-report.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { InputError } from '../../core/input-error.js';
import { analyseTrack } from './analyse-track.js';
import { buildTrack } from '../../track/build-track.js';
import { builtInTrack } from '../../track/built-in.js';
import { checkTrackFile } from '../../track/track-file.js';
import type { RoadCourse } from '../../track/track-file.js';
import { insertPiece } from './insert-piece.js';
import { PIECE_KINDS } from '../../track/pieces/piece-kinds.js';
import { stretchBy } from '../../track/pieces/stretch.js';

function road(points, rest = {}) {
  const course = { type: 'road', points };
  return checkTrackFile({ format: 'skyroll-track', version: 1, name: 'a', title: 'A', course, ...rest }, 'a.json');
}

const pointsOf = (file) => (file.course as RoadCourse).points;
const builtIn = (name) => builtInTrack(name).file!;
const RING_POINTS = [
  { position: [0, 20, 0], width: 12 },
  { position: [60, 30, 60], roll: -30 },
  { position: [120, 40, 0], roll: -60 },
  { position: [60, 30, -60], roll: -30 },
];

function metresWhere({ route }, holds) {
  return Array.from({ length: Math.floor(route.length) }, (_, i) => route.at(i)).filter(holds).length;
}

async function expectRideable(track, solver) {
  expect(analyseTrack(track).problems).toEqual([]);
  expect(await measureDrive({ track, solver })).toMatchObject({ finished: true, respawns: 0, hullContacts: 0 });
}

describe('on a small, banked, climbing ring', () => {
  const ring = road(RING_POINTS);
  const SIGNS = {
    loop: ({ forward }) => forward[1] > 0.8,
    corkscrew: ({ up }) => up[1] < -0.7,
    'wall-ride': ({ up }) => Math.abs(up[1]) < 0.3,
    jump: ({ gap }) => gap,
  };

  test.each(PIECE_KINDS.map((kind, i) => [kind, i] as const))('a %s after point %d rides', async (kind, point) => {
    const track = buildTrack(insertPiece(ring, point, kind));
    expect(metresWhere(buildTrack(ring), SIGNS[kind])).toBe(0);
    expect(metresWhere(track, SIGNS[kind])).toBeGreaterThan(8);
    expect(track.start.position).toEqual([0, 20, 0]);
    await expectRideable(track, point % 2 ? 'havok' : 'custom');
  });
});

test.each([
  ['loop', 'mobius', 10],
  ['jump', 'loop', 16],
  ['wall-ride', 'tube', 19],
] as const)('a %s in %s after point %d rides', (kind, name, point) =>
  expectRideable(buildTrack(insertPiece(builtIn(name), point, kind)), 'custom'),
);

test('a piece after the lip of a jump leaves the jump its landing', () => {
  const jumped = insertPiece(road(RING_POINTS), 0, 'jump');
  const lip = pointsOf(jumped).findIndex(({ gap }) => gap);
  return expectRideable(buildTrack(insertPiece(jumped, lip, 'loop')), 'custom');
});

test('a piece that fits on a straight moves no other point', () => {
  const before = { ...builtIn('loop'), boostPads: [], checkpoints: [] };
  const after = pointsOf(insertPiece(before, 41, 'corkscrew')).map(({ position }) => position);
  const kept = pointsOf(before).filter((_, i) => i <= 41 || i > 50);
  for (const { position } of kept) expect(after).toContainEqual(position);
});

test('left and right are the sides that the rider sees', () => {
  const plain = { ...builtIn('loop'), boostPads: [], checkpoints: [] };
  // This straight runs along -Z at x = 101, so the left is -X.
  const middle = (side) => pointsOf(insertPiece(plain, 41, 'wall-ride', { side }))[47].position[0];
  expect(middle('left')).toBeCloseTo(101.03 - 16, 0);
  expect(middle('right')).toBeCloseTo(101.03 + 16, 0);
});

test('pads, checkpoints and props stay with their stretch of road', () => {
  const shape = { type: 'sphere', radius: 1 };
  const marks = { boostPads: [{ at: 2, offset: 2 }], checkpoints: [{ at: 0.5 }, { at: 2 }] };
  const { position, up } = buildTrack(road(RING_POINTS, marks)).boostPads[0].rows[5][0];
  const props = [1, 3].map((height) => ({ shape, position: vec3.addScaled(position, up, height) }));
  const file = insertPiece(road(RING_POINTS, { ...marks, props }), 1, 'corkscrew');
  const track = buildTrack(file);
  const spot = track.boostPads[0].rows[5][0];
  expect(vec3.distance(spot.position, position)).toBeGreaterThan(20);
  expect(vec3.distance(file.props[0].position, vec3.add(spot.position, spot.up))).toBeLessThan(0.1);
  expect(vec3.distance(file.props[0].position, file.props[1].position)).toBeCloseTo(2, 2);
  expect(track.checkpoints[0].distance).toBeLessThan(60);
  expect(track.checkpoints[1].distance).toBeCloseTo(track.boostPads[0].distance, 1);
});

test('stretching a square lengthens only the side that runs the right way', () => {
  const sides: Vec3[] = [vec3.X, vec3.Z, vec3.negate(vec3.X), vec3.negate(vec3.Z)];
  const steps = sides.map((chord) => ({ chord, stretch: 1, lean: 1e-9 }));
  const lengths = stretchBy(steps, [0, 0, -3]).map(vec3.length);
  [1, 1, 1, 4].forEach((length, i) => expect(lengths[i]).toBeCloseTo(length, 6));
});

test.each([
  ['mobius', 3, 'jump', {}, 'A Möbius strip cannot have a jump'],
  ['room', 0, 'loop', {}, 'A loop needs a road, and this is a room'],
  ['loop', 999, 'loop', {}, 'afterPoint must be a whole number from 0 to'],
  ['loop', 1, 'spiral', {}, 'loop, corkscrew, wall-ride, jump'],
  ['loop', 1, 'loop', { size: 9 }, 'size'],
])('%s, point %d, %s, %j is refused', (name, point, kind, options, cause) => {
  const file = builtIn(name);
  expect(() => insertPiece(file, point, kind as never, options)).toThrow(InputError);
  expect(() => insertPiece(file, point, kind as never, options)).toThrow(cause);
});

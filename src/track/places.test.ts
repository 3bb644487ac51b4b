import { describe, expect, test } from 'vitest';
import * as vec3 from '../core/math/vec3.js';
import { createWorld } from '../physics/create-world.js';
import { buildTrack } from './build-track.js';
import { builtInTrackFile, TRACK_NAMES } from './built-in.js';
import { distanceOfPlace, placeOfDistance, withSplicedCourse } from './places.js';
import { circle, oval, roadTrack } from './test-roads.js';
import { addTrack } from './track-bodies.js';
import { placesInLap, readTrackFile, writeTrackFile } from './track-file.js';

test.each(TRACK_NAMES)('pads lie on the triangles of %s, and its file reads back as written', async (name) => {
  const plain = builtInTrackFile(name);
  const end = placesInLap(plain.course);
  const spread = Array.from({ length: 9 }, (_, i) => ({ at: (end * i) / 9, offset: 3 * (i - 4) }));
  // Stairs and moving floors have no one face for a pad to lie on.
  const boostPads = name === 'boxes' ? plain.boostPads : spread;
  const file = { ...plain, boostPads, props: [] };
  expect(readTrackFile(writeTrackFile(file), name)).toEqual(file);
  const track = buildTrack(file);
  const world = await createWorld();
  addTrack(world, track);
  for (const { rows } of track.boostPads) {
    for (const { position, up } of rows.flatMap((row) => row.slice(1, -1))) {
      const hit = world.raycast(vec3.add(position, up), vec3.negate(up), 2);
      expect(Math.abs(hit.distance - 1)).toBeLessThan(0.07);
    }
  }
  world.dispose();
  for (const place of [0, 1.25, end - 0.5]) expect(placeOfDistance(track, distanceOfPlace(track, place))).toBe(place);
});

test('a pad keeps to the road: inside its edge, and before a gap', () => {
  const points = oval([{ position: [0, 0, 125], gap: true }, { position: [0, 0, 150] }]);
  const [aside, late] = roadTrack(points, { boostPads: [{ at: 2, offset: 50 }, { at: 5.5 }] }).boostPads;
  expect(vec3.distance(aside.position, [-4.5, 0, 50])).toBeLessThan(0.05);
  expect(late.distance).toBeGreaterThan(118.9);
  expect(late.distance).toBeLessThan(120.1);
});

test('checkpoints come in the order they are passed, and are evenly spaced if none is listed', () => {
  const { checkpoints } = roadTrack(circle(160), { checkpoints: [{ at: 18 }, { at: 6 }] });
  expect(checkpoints.map(({ index }) => index)).toEqual([1, 0]);
  expect(vec3.distance(checkpoints[0].position, [0, 0, 160])).toBeLessThan(1e-6);
  const plain = roadTrack(circle(160));
  expect(plain.checkpoints.map(({ distance }) => +(distance / plain.route.length).toFixed(6))).toEqual([
    0.25, 0.5, 0.75,
  ]);
});

test('a place past the end of the lap is refused by name', () => {
  expect(() => roadTrack(circle(50), { checkpoints: [{ at: 3 }, { at: 24 }] })).toThrow(
    'test.json: checkpoints[1].at must be less than 24, where the lap ends, not 24',
  );
});

describe.each([false, true])('with mobius %s, marks stay where they were', (mobius) => {
  const points = circle(100, { roll: undefined });
  const checkpoints = [0.3, 4.2, 5, 5.9, 23.6, ...(mobius ? [24.3, 29.5, 47.6] : [])].map((at) => ({ at }));
  const before = roadTrack(points, { course: { type: 'road', mobius, points }, checkpoints });
  const between = (place) => ({ position: before.route.at(distanceOfPlace(before, place)).position });

  test.each([
    ['a point is added', 5, 0, [between(4.7)]],
    ['a point is added at the end', 24, 0, [between(23.3)]],
    ['a point is deleted', 5, 1, []],
    ['the last point is deleted', 23, 1, []],
    ['two points become three', 4, 2, [3.5, 4.5, 5.5].map(between)],
  ])('when %s', (_, start, removed, added) => {
    const course = { type: 'road', mobius, points: points.toSpliced(start, removed, ...added) };
    const after = buildTrack(withSplicedCourse(before.file, course, start, removed));
    before.checkpoints.forEach(({ distance }, i) =>
      expect(Math.abs(after.checkpoints[i].distance - distance)).toBeLessThan(0.5),
    );
  });
});

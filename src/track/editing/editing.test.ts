import { describe, expect, test } from 'vitest';
import { shortWay } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import { builtInTrack, TRACK_NAMES } from '../built-in.js';
import { pointOn, shapeRoad } from '../road.js';
import { addPoint, deletePoints, movePoints, pointCount, pointPositions } from './course-points.js';
import { blankTrack, editedTrackOf } from './edited-track.js';
import type { EditedTrack } from './edited-track.js';
import { addItem, deleteItems, dropItem, itemPositions } from './items.js';
import { abridged, reshapePoints, roadOf, rollAt, rollPoints, spelledOut } from './point-shapes.js';
import { resizeProp } from './props.js';
import { spotInSight, spotOnRoute } from './surface-hit.js';

const built = Object.fromEntries(TRACK_NAMES.map((name) => [name, builtInTrack(name) as EditedTrack]));
const oval = editedTrackOf(blankTrack());
const shapesOf = (file) => spelledOut(roadOf(file).points);

describe.each(TRACK_NAMES)('on %s', (name) => {
  const edited = built[name];
  const { route, file } = edited;

  test('a point is added on the track, leaves the lap and a pad as they were, and can be deleted again', () => {
    const padded = editedTrackOf(addItem(edited, 'pad', spotOnRoute(route, 0.8 * route.length)).file);
    const added = addPoint(padded, (edited.knots[2] + edited.knots[3]) / 2);
    const longer = editedTrackOf(added.file);
    expect([added.index, pointCount(added.file)]).toEqual([3, pointCount(file) + 1]);
    expect(longer.route.length).toBeCloseTo(route.length, 0);
    expect(vec3.distance(longer.boostPads.at(-1)!.position, padded.boostPads.at(-1)!.position)).toBeLessThan(0.05);
    expect(pointPositions(editedTrackOf(deletePoints(added.file, 3, 1)))).toEqual(pointPositions(edited));
  });

  test('a line of sight down on to the route finds its distance', () => {
    for (let share = 0.03; share < 1; share += 0.11) {
      const { position, up, distance, gap } = route.at(share * route.length);
      if (gap || file.props.some((prop) => prop.path && vec3.distance(prop.position, position) < 17)) continue;
      // Over stairs and round corners, a route of boxes is square to no face.
      if (name === 'boxes' && Math.max(...up.map(Math.abs)) < 0.999) continue;
      const spot = spotInSight(edited, vec3.addScaled(position, up, 2), vec3.negate(up))!;
      expect(Math.abs(spot.distance - distance)).toBeLessThan(0.2);
      expect(Math.abs(spot.offset)).toBeLessThan(0.3);
      expect(vec3.dot(spot.up, up)).toBeGreaterThan(0.97);
    }
  });
});

test('a spot on the wall of a half-pipe is measured over the surface', () => {
  const section = shapeRoad(roadOf(built.loop.file)).at(50);
  const { position, right } = pointOn(section, 0.4);
  const up = vec3.cross(right, section.forward);
  expect(spotInSight(built.loop, vec3.add(position, up), vec3.negate(up))!.offset).toBeCloseTo(0.4 * section.width, 1);
});

test('a room is seen into from above, and the sky is no spot', () => {
  expect(spotInSight(built.room, [1, 500, 1], [0, -1, 0])!.position[1]).toBeCloseTo(10);
  expect(spotInSight(oval, [0, 30, 0], vec3.Y)).toBeNull();
});

test('a move pulls neighbours along by a smooth step, also across the start', () => {
  const before = pointPositions(oval);
  const rises = (reach) =>
    pointPositions(editedTrackOf(movePoints(oval, [0], [0, 10, 0], reach))).map((p, i) => p[1] - before[i][1]);
  expect(rises(0)).toEqual([10, ...Array(11).fill(0)]);
  const pulled = rises(2 * oval.knots[1]);
  expect([pulled[0], pulled[1], pulled[11], pulled[3]]).toEqual([10, 5, 5, 0]);
});

test('a width or a section changes the chosen points and no later ones', () => {
  const file = reshapePoints(oval.file, [2, 3], () => ({ width: 30, section: 'half-pipe', arc: 90 }));
  const shapes = shapesOf(editedTrackOf(file).file).map(({ width, section }) => `${width} ${section}`);
  expect(shapes.slice(1, 5)).toEqual(['14 flat', '30 half-pipe', '30 half-pipe', '14 flat']);
  expect(shapesOf(deletePoints(file, 2, 1))[2]).toMatchObject({ width: 30, section: 'half-pipe', arc: 90 });
});

test.each(['loop', 'tube', 'grand-tour'])('spelling out and abridging the points of %s keeps its road', (name) => {
  const course = roadOf(built[name].file);
  const [before, after] = [course, { ...course, points: abridged(spelledOut(course.points)) }].map(shapeRoad);
  for (const knot of before.knots) expect(after.at(knot)).toEqual(before.at(knot));
});

test('a roll wraps, and is refused where the road is vertical', () => {
  const rolled = rollPoints(oval.file, [4], (roll) => roll + 200);
  expect(rollAt(shapeRoad(roadOf(rolled)), 4)).toBeCloseTo(-160);
  const points = [
    [0, 0, 0],
    [0, 20, 20],
    [0, 40, 0],
    [0, 20, -20],
  ].map((position) => ({ position }));
  const upright = { ...oval.file, course: { type: 'road', mobius: false, points } } as any;
  expect(() => rollPoints(upright, [1], () => 40)).toThrow('The road is vertical here');
});

test('the point that becomes the start keeps the roll that it had from its neighbours', () => {
  const file = reshapePoints(oval.file, [0, 1, 2], (_, i) => ({ roll: i === 1 ? undefined : 40 }));
  const [before, after] = [rollAt(shapeRoad(roadOf(file)), 1), rollAt(shapeRoad(roadOf(deletePoints(file, 0, 1))), 0)];
  expect(Math.abs(shortWay(after - before, 360))).toBeLessThan(0.01);
  expect(after).toBeCloseTo(40);
});

test('edits that would break the file are refused with their cause', () => {
  expect(() => deletePoints(oval.file, 0, 10)).toThrow('at least 3 points');
  expect(() => editedTrackOf(movePoints(oval, [0], [0, 0, 60]))).toThrow('must be at least 0.5 m apart');
  expect(() => editedTrackOf(reshapePoints(oval.file, [0], () => ({ gap: true })))).toThrow(
    'must not start with a gap',
  );
  expect(() => editedTrackOf(movePoints(built.park, [0], [5000, 0, 0]))).toThrow(
    'must stay within the size of the terrain',
  );
  expect(() => rollPoints(built.room.file, [0], () => 5)).toThrow('That needs a road');
});

test('a first checkpoint joins those that the track was given, and each keeps its index when they cross', () => {
  const { file, selection } = addItem(oval, 'checkpoint', spotOnRoute(oval.route, 30));
  const gated = editedTrackOf(file);
  expect(gated.checkpoints.map(({ distance }) => Math.round(distance))).toEqual([
    30,
    ...oval.checkpoints.map(({ distance }) => Math.round(distance)),
  ]);
  const moved = editedTrackOf(dropItem(gated, selection!, spotOnRoute(oval.route, 600)));
  expect(vec3.distance(itemPositions(moved, 'checkpoint')[0], oval.route.at(600).position)).toBeLessThan(0.01);
  expect(editedTrackOf(deleteItems(moved, selection!).file).checkpoints).toHaveLength(oval.checkpoints.length);
});

test('a prop stands on a wall as on the floor, and keeps its foot there when it grows', () => {
  const spot = spotInSight(built.room, [0, 38, 0], vec3.X)!;
  const prop = editedTrackOf(addItem(built.room, 'prop', spot, 'pillar').file).file.props.at(-1)!;
  expect(prop.position).toEqual([65 - 3.8, 38, 0]);
  expect(resizeProp(prop, { type: 'sphere', radius: 10 }).position).toEqual([55, 38, 0]);
});

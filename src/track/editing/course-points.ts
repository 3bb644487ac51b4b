/** Moves, adds and deletes the points of any course: a road's own, or those of the route of another course. */
import { shortWay, smoothstep } from '../../core/math/scalar.js';
import { valueAt } from '../../core/math/table.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { InputError } from '../../core/input-error.js';
import { placeOfDistance, withSplicedCourse } from '../places.js';
import { shapeRoad } from '../road.js';
import type { TrackFile } from '../track-file.js';
import { rounded, roundedVector } from './edited-track.js';
import type { EditedTrack } from './edited-track.js';
import { abridged, rollAt, spelledOut } from './point-shapes.js';

type Course = TrackFile['course'];

/** A closed spline needs this many. */
const FEWEST_POINTS = 3;

export function pointCount({ course }: TrackFile): number {
  return course.type === 'road' ? course.points.length : course.route.length;
}

/** A terrain's points have no height of their own, and are given that of the ground. */
export function pointPositions({ file: { course }, route, knots }: EditedTrack): readonly Vec3[] {
  if (course.type === 'road') return course.points.map(({ position }) => position);
  if (course.type === 'room' || course.type === 'boxes') return course.route;
  return course.route.map(([x, z], i) => [x, route.at(knots[i]).position[1], z]);
}

/** Points within `reach` metres along the track of those chosen are pulled along, less the further away they are. */
export function movePoints(edited: EditedTrack, indices: readonly number[], shift: Vec3, reach = 0): TrackFile {
  const { file, knots } = edited;
  const chosen = new Set(indices);
  const round = knots[pointCount(file)];
  const pull = (i: number): number => {
    if (chosen.has(i) || reach <= 0) return Number(chosen.has(i));
    return 1 - smoothstep(0, reach, Math.min(...indices.map((k) => Math.abs(shortWay(knots[i] - knots[k], round)))));
  };
  const positions = pointPositions(edited).map((position, i) => {
    const share = pull(i);
    return share > 0 ? roundedVector(vec3.addScaled(position, shift, share)) : position;
  });
  return { ...file, course: withPositions(file.course, positions) };
}

/** A new point where the track is, `distance` metres along its route. */
export function addPoint(edited: EditedTrack, distance: number): { file: TrackFile; index: number } {
  const { file } = edited;
  const { course } = file;
  const place = placeOfDistance(edited, distance) % pointCount(file);
  const index = Math.floor(place) + 1;
  if (course.type !== 'road') {
    const positions = pointPositions(edited).toSpliced(index, 0, roundedVector(edited.route.at(distance).position));
    return { file: withSplicedCourse(file, withPositions(course, positions), index, 0), index };
  }
  const road = shapeRoad(course);
  const { position, width } = road.at(valueAt(road.knots, place));
  const points = spelledOut(course.points);
  const point = { ...points[index - 1], position: roundedVector(position), width: rounded(width), roll: undefined };
  const longer = { ...course, points: abridged(points.toSpliced(index, 0, point)) };
  return { file: withSplicedCourse(file, longer, index, 0), index };
}

/** Deletes `count` points from the index `start` on. The others keep their shape. */
export function deletePoints(file: TrackFile, start: number, count: number): TrackFile {
  if (pointCount(file) - count < FEWEST_POINTS) throw new InputError(`A track needs at least ${FEWEST_POINTS} points.`);
  const { course } = file;
  const splice = (shorter: Course): TrackFile => withSplicedCourse(file, shorter, start, count);
  if (course.type === 'room' || course.type === 'boxes')
    return splice({ ...course, route: course.route.toSpliced(start, count) });
  if (course.type === 'terrain') return splice({ ...course, route: course.route.toSpliced(start, count) });
  const points = spelledOut(course.points).toSpliced(start, count);
  // A first point that gives no roll is level, whatever its neighbours are.
  if (start === 0) points[0] = { ...points[0], roll: points[0].roll ?? rounded(rollAt(shapeRoad(course), count)) };
  return splice({ ...course, points: abridged(points) });
}

function withPositions(course: Course, positions: readonly Vec3[]): Course {
  if (course.type === 'room' || course.type === 'boxes') return { ...course, route: [...positions] };
  if (course.type === 'terrain') return { ...course, route: positions.map(([x, , z]) => [x, z] as const) };
  return { ...course, points: course.points.map((point, i) => ({ ...point, position: positions[i] })) };
}

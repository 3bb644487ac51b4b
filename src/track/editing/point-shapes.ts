/** The roll, width and section of a road's points. In a file these carry on to later points; an edit's do not. */
import { degrees, shortWay } from '../../core/math/scalar.js';
import { InputError } from '../../core/input-error.js';
import { DEFAULT_ARC, DEFAULT_WIDTH, rollOf, shapeRoad } from '../road.js';
import type { Road } from '../road.js';
import type { RoadCourse, RoadPoint, TrackFile } from '../track-file.js';
import { rounded } from './edited-track.js';

/** A point with all that it inherits written out. */
export type FullPoint = RoadPoint & Required<Pick<RoadPoint, 'width' | 'section' | 'arc' | 'line' | 'gap'>>;

const BEFORE_FIRST = { width: DEFAULT_WIDTH, section: 'flat', arc: DEFAULT_ARC, line: 0 } as const;
/** In degrees. A roll that is taken up comes out far nearer than this to what was asked for. */
const ROLL_TOLERANCE = 0.01;

export function spelledOut(points: readonly RoadPoint[]): FullPoint[] {
  let last: Pick<FullPoint, keyof typeof BEFORE_FIRST> = BEFORE_FIRST;
  return points.map((point) => {
    const { width = last.width, section = last.section, line = last.line, gap = false } = point;
    last = { width, section, line, arc: point.section ? (point.arc ?? DEFAULT_ARC) : last.arc };
    return { ...point, ...last, gap };
  });
}

/** Leaves out whatever a point would inherit. */
export function abridged(points: readonly FullPoint[]): RoadPoint[] {
  return points.map(({ position, roll, width, section, arc, line, gap }, i) => {
    const last = i > 0 ? points[i - 1] : BEFORE_FIRST;
    const isPipe = section === 'half-pipe';
    const curls = section !== last.section || (isPipe && arc !== last.arc);
    return {
      position,
      ...(roll !== undefined && { roll }),
      ...(width !== last.width && { width }),
      ...(curls && { section }),
      ...(curls && isPipe && arc !== DEFAULT_ARC && { arc }),
      ...(line !== last.line && { line }),
      ...(gap && { gap }),
    };
  });
}

export function roadOf({ course }: TrackFile): RoadCourse {
  if (course.type !== 'road')
    throw new InputError(
      `That needs a road, and this track ${course.type === 'boxes' ? 'is made of boxes' : `is a ${course.type}`}.`,
    );
  return course;
}

/** In degrees from level, whether the point gives it or it follows from the neighbours. */
export function rollAt(road: Road, index: number): number {
  const { forward, up } = road.at(road.knots[index]);
  return degrees(rollOf(forward, up));
}

/** Changes the points of these indices, and no others. */
export function reshapePoints(
  file: TrackFile,
  indices: readonly number[],
  change: (point: FullPoint, index: number) => Partial<FullPoint>,
): TrackFile {
  const course = roadOf(file);
  const points = spelledOut(course.points);
  for (const i of indices) points[i] = { ...points[i], ...change(points[i], i) };
  return { ...file, course: { ...course, points: abridged(points) } };
}

/** `change` is given each point's roll as it is built. Refused if every one of the points is too steep to take a roll. */
export function rollPoints(file: TrackFile, indices: readonly number[], change: (roll: number) => number): TrackFile {
  const before = shapeRoad(roadOf(file));
  const rolled = reshapePoints(file, indices, (_, i) => ({ roll: rounded(shortWay(change(rollAt(before, i)), 360)) }));
  const { points } = roadOf(rolled);
  const after = shapeRoad(roadOf(rolled));
  const isIgnored = (i: number): boolean =>
    Math.abs(shortWay(rollAt(after, i) - (points[i].roll ?? 0), 360)) > ROLL_TOLERANCE;
  if (indices.every(isIgnored)) throw new InputError('The road is vertical here, so its roll follows its neighbours.');
  return rolled;
}

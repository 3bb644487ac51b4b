/** The tracks that the group `editing` edits. Each has a lap of at least 2 km. */
import * as vec3 from '../../src/core/math/vec3.js';
import { checkChoice } from '../../src/core/checks.js';
import { builtInTrack } from '../../src/track/built-in.js';
import type { RoadPoint, TrackFile } from '../../src/track/track-file.js';

export const EDITED_TRACKS = ['grand-tour', 'tube', 'loop'] as const;
/** In metres. */
export const EDITED_LAP = 2000;
const PADS = 10;

export interface EditCost {
  /** In CPU milliseconds. */
  readonly stages: Readonly<Record<'check' | 'build' | 'analysis' | 'meshes', number>>;
  readonly length: number;
  /** Of the road: those that were built, and those that the view has coloured. */
  readonly triangles: number;
  readonly shown: number;
}

function withPoints(
  file: TrackFile,
  change: (point: RoadPoint, index: number, all: RoadPoint[]) => RoadPoint,
): TrackFile {
  const { course } = file;
  return course.type === 'road' ? { ...file, course: { ...course, points: course.points.map(change) } } : file;
}

/** A built-in road, stretched to a little over the lap, with boost pads. */
export function editedTrack(name: string): TrackFile {
  const { file, route, knots } = builtInTrack(checkChoice('track', name, EDITED_TRACKS));
  const scale = (1.03 * EDITED_LAP) / route.length;
  const boostPads = Array.from({ length: PADS }, (_, i) => ({ at: ((knots.length - 1) * i) / PADS }));
  const stretch = (point: RoadPoint): RoadPoint => ({ ...point, position: vec3.scale(point.position, scale) });
  return { ...withPoints(file as TrackFile, stretch), boostPads };
}

/** Each edit raises a different point by a metre. */
export function withPointRaised(file: TrackFile, edit: number): TrackFile {
  return withPoints(file, (point, i, all) =>
    i === edit % all.length ? { ...point, position: vec3.add(point.position, vec3.Y) } : point,
  );
}

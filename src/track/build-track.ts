import { layBoostPad } from './boost-pad.js';
import { boundsOf } from './bounds.js';
import { placeCheckpoints } from './checkpoints.js';
import { buildRoad } from './road-sweep.js';
import { buildRoom } from './room.js';
import type { Course } from './route.js';
import { startOf } from './route.js';
import { buildTerrain } from './terrain.js';
import type { TrackFile } from './track-file.js';
import type { Track } from './track.js';

/** Turns a checked track file into triangles and a route. */
export function buildTrack(file: TrackFile): Track {
  const { name, title, description, props } = file;
  const course = buildCourse(file);
  const { surfaces, route, knots } = course;
  const start = startOf(route);
  const boostPads = (file.boostPads ?? []).map((pad) => layBoostPad(course, pad));
  const checkpoints = placeCheckpoints(course, file.checkpoints);
  const bounds = boundsOf(surfaces);
  return { file, name, title, description, surfaces, props, route, knots, boostPads, checkpoints, start, bounds };
}

function buildCourse({ name, course }: TrackFile): Course {
  if (course.type === 'road') return buildRoad(name, course);
  return course.type === 'room' ? buildRoom(name, course) : buildTerrain(name, course);
}

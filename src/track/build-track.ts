import * as quat from '../math/quat.js';
import { boundsOf } from './bounds.js';
import { buildRoad } from './road-sweep.js';
import { buildRoom } from './room.js';
import type { Course } from './route.js';
import { buildTerrain } from './terrain.js';
import type { TrackFile } from './track-file.js';
import type { Track } from './track.js';

/** Turns a checked track file into triangles and a route. */
export function buildTrack(file: TrackFile): Track {
  const { name, title, description, props } = file;
  const { surfaces, route } = buildCourse(file);
  const { position, forward, up } = route.at(0);
  const start = { position, rotation: quat.facing(forward, up) };
  return { file, name, title, description, surfaces, props, route, start, bounds: boundsOf(surfaces) };
}

function buildCourse({ name, course }: TrackFile): Course {
  if (course.type === 'road') return buildRoad(name, course);
  return course.type === 'room' ? buildRoom(name, course) : buildTerrain(name, course);
}

import * as quat from '../math/quat.js';
import * as vec3 from '../math/vec3.js';
import { buildRoad } from './road-sweep.js';
import { buildRoom } from './room.js';
import type { Course } from './route.js';
import { buildTerrain } from './terrain.js';
import type { TrackFile } from './track-file.js';
import type { Surface, Track } from './track.js';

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

function boundsOf(surfaces: readonly Surface[]): Track['bounds'] {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (const { positions } of surfaces) {
    for (let i = 0; i < positions.length; i++) {
      min[i % 3] = Math.min(min[i % 3], positions[i]);
      max[i % 3] = Math.max(max[i % 3], positions[i]);
    }
  }
  return { min: vec3.read(min, 0), max: vec3.read(max, 0) };
}

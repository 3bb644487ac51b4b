import type { BodyOptions } from '../physics/world.js';
import { layBoostPad } from './boost-pad.js';
import { surfaceBounds } from './bounds.js';
import { BOX_CORNER, buildBoxes } from './boxes.js';
import { placeCheckpoints } from './checkpoints.js';
import { movingProps, poseAt, trackJoints } from './prop-motion.js';
import { buildRoad } from './road-sweep.js';
import { buildRoom } from './room.js';
import type { Course } from './route.js';
import { startOf } from './route.js';
import { buildTerrain } from './terrain.js';
import type { TrackFile } from './track-file.js';
import type { Track } from './track.js';

/** Turns a checked track file into triangles and a route. */
export function buildTrack(file: TrackFile): Track {
  const { name, title, description } = file;
  const moving = movingProps(file.props);
  const props = file.props.map(({ path: _path, joints: _joints, ...body }): BodyOptions => body);
  for (const prop of moving) props[prop.index] = { ...props[prop.index], ...poseAt(prop, 0) };
  const course = buildCourse(file);
  const { surfaces, route, knots } = course;
  const start = startOf(route);
  const boostPads = (file.boostPads ?? []).map((pad) => layBoostPad(course, pad));
  const checkpoints = placeCheckpoints(course, file.checkpoints);
  const bounds = surfaceBounds(surfaces);
  const parts = { surfaces, props, movingProps: moving, joints: trackJoints(file.props) };
  const sharpestCorner = file.course.type === 'boxes' ? BOX_CORNER : 0;
  return {
    file,
    name,
    title,
    description,
    ...parts,
    sharpestCorner,
    route,
    knots,
    boostPads,
    checkpoints,
    start,
    bounds,
  };
}

function buildCourse(file: TrackFile): Course {
  const { name, course } = file;
  if (course.type === 'boxes') return buildBoxes(file, course);
  if (course.type === 'road') return buildRoad(name, course);
  return course.type === 'room' ? buildRoom(name, course) : buildTerrain(name, course);
}

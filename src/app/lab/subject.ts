/** What there is to look at in a recorded run. */
import type { Marker } from '../../compare/lab/experiment.js';
import type { Bounds } from '../../core/math/bounds.js';
import { boxCorners } from '../../core/math/box.js';
import { toWorld } from '../../core/math/pose.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Shape } from '../../physics/shape.js';
import { SOLVERS } from '../../physics/world.js';
import type { SolverName } from '../../physics/world.js';
import type { RecordedRun } from './lab-host.js';
import { poseAt } from './recording.js';
import { reachOf } from './wire-outline.js';

/** How many moments of a run are looked at: for the dots of the exact path, and for framing. */
const [PATH_MOMENTS, FRAMED_MOMENTS] = [140, 32];
/** The most vertices of one mesh that are kept in view. */
const FRAMED_VERTICES = 96;
/** In body radii: the room left round a body. */
const ROOM = 1.4;
/** The half size of a view that follows a body, as a share of the distance that the experiment asks for. */
const FOLLOW_SIZE = 0.2;

/** In metres: how far a drawn floor lies below a subject, how far it reaches beyond it, and half its thickness. */
const FLOOR = { gap: 0.4, margin: 3, halfThickness: 0.15 };

function markersOver({ setup }: RecordedRun, moments: number): Marker[] {
  return Array.from({ length: moments + 1 }, (_, i) => setup.markers((setup.duration * i) / moments)).flat();
}

/** Where a solver's copy of the scene is drawn: ours to the left and Havok's to the right, or both in one place. */
export function offsetOf({ setup }: RecordedRun, solver: SolverName): Vec3 {
  return [(solver === 'custom' ? -1 : 1) * (setup.apart ?? 0), 0, 0];
}

/** One offset for each place in which the scene is drawn. */
export function offsetsOf(recorded: RecordedRun): Vec3[] {
  const both = recorded.setup.apart && recorded.sides.havok;
  return (both ? SOLVERS : (['custom'] as const)).map((solver) => offsetOf(recorded, solver));
}

/** The point of a body that leaves a trail, in its own frame: its centre, or a corner of a box that floats alone. */
export function tracedPoint({ sides }: RecordedRun, shape: Shape): Vec3 {
  return shape.type === 'box' && sides.custom.bodies.length === 1 ? shape.halfExtents : vec3.ZERO;
}

export function exactPaths(recorded: RecordedRun): Vec3[] {
  if (recorded.setup.apart) return [];
  return markersOver(recorded, PATH_MOMENTS).map((marker) => toWorld(marker, tracedPoint(recorded, marker.shape)));
}

function around(center: Vec3, half: number): Vec3[] {
  return boxCorners([half, half, half]).map((corner) => vec3.add(center, corner));
}

/** The exact paths, and the shaped parts of the bench such as a loop or a bowl. Slabs may run out of the picture. */
export function wholeSubject(recorded: RecordedRun): Vec3[] {
  const { apart, framed = [] } = recorded.setup;
  if (apart) return offsetsOf(recorded).flatMap((offset) => framed.map((point) => vec3.add(point, offset)));
  const paths = markersOver(recorded, FRAMED_MOMENTS).flatMap(({ shape, position }) =>
    around(position, shape.type === 'sphere' ? ROOM * shape.radius : reachOf(shape)),
  );
  const bench = recorded.sides.custom.bodies.flatMap((body) => {
    const { shape } = body;
    if (body.motion === 'dynamic' || (shape.type !== 'mesh' && shape.type !== 'hull')) return [];
    const pose = poseAt(body, 0);
    const flat = shape.type === 'mesh' ? shape.positions : shape.points;
    const count = Math.min(flat.length / 3, FRAMED_VERTICES);
    return Array.from({ length: count }, (_, i) => {
      const vertex = vec3.read(flat, 3 * Math.floor((i * flat.length) / 3 / count));
      return toWorld(pose, vertex);
    });
  });
  return [...paths, ...bench, ...framed];
}

/** A floor for the eye alone, which gives a scale to an experiment that touches nothing. */
export function floorUnder({ min, max }: Bounds): Marker {
  const [x, , z] = vec3.lerp(min, max, 0.5);
  const { gap, margin, halfThickness } = FLOOR;
  return {
    shape: { type: 'box', halfExtents: [max[0] - x + margin, halfThickness, max[2] - z + margin] },
    position: [x, min[1] - gap - halfThickness, z],
    rotation: quat.IDENTITY,
  };
}

/** The neighbourhood of the exact answer at one moment, or where that has no place, of our last body. */
export function closeSubject(recorded: RecordedRun, time: number): Vec3[] {
  const { setup, sides, settings } = recorded;
  const { position, target, follow } = setup.camera;
  const markers = setup.markers(time);
  if (follow) return around(markers[0].position, FOLLOW_SIZE * vec3.distance(position, target));
  const last = sides.custom.bodies[sides.custom.bodies.length - 1];
  const subject = markers.at(setup.subject ?? -1) ?? { shape: last.shape, ...poseAt(last, time * settings.rate) };
  return around(vec3.add(subject.position, offsetOf(recorded, 'custom')), ROOM * ROOM * reachOf(subject.shape));
}

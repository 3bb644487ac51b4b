/** What there is to look at in a recorded run. */
import type { Marker } from '../../compare/lab/experiment.js';
import { boxCorners } from '../../core/math/box.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Shape } from '../../physics/shape.js';
import type { Bounds } from '../render/sky.js';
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

/** The point of a body that leaves a trail, in its own frame: its centre, or a corner of a box that floats alone. */
export function tracedPoint({ sides }: RecordedRun, shape: Shape): Vec3 {
  return shape.type === 'box' && sides.custom.bodies.length === 1 ? shape.halfExtents : vec3.ZERO;
}

export function exactPaths(recorded: RecordedRun): Vec3[] {
  return markersOver(recorded, PATH_MOMENTS).map(({ shape, position, rotation }) =>
    vec3.add(position, quat.rotate(rotation, tracedPoint(recorded, shape))),
  );
}

function around(center: Vec3, half: number): Vec3[] {
  return boxCorners([half, half, half]).map((corner) => vec3.add(center, corner));
}

/** The exact paths, and the shaped parts of the bench such as a loop or a bowl. Slabs may run out of the picture. */
export function wholeSubject(recorded: RecordedRun): Vec3[] {
  const paths = markersOver(recorded, FRAMED_MOMENTS).flatMap(({ shape, position }) =>
    around(position, shape.type === 'sphere' ? ROOM * shape.radius : reachOf(shape)),
  );
  const bench = recorded.sides.custom.bodies.flatMap((body) => {
    const { shape } = body;
    if (body.motion === 'dynamic' || (shape.type !== 'mesh' && shape.type !== 'hull')) return [];
    const { position, rotation } = poseAt(body, 0);
    const flat = shape.type === 'mesh' ? shape.positions : shape.points;
    const count = Math.min(flat.length / 3, FRAMED_VERTICES);
    return Array.from({ length: count }, (_, i) => {
      const vertex = vec3.read(flat, 3 * Math.floor((i * flat.length) / 3 / count));
      return vec3.add(position, quat.rotate(rotation, vertex));
    });
  });
  return [...paths, ...bench];
}

export function boundsOf(points: readonly Vec3[]): Bounds {
  const extreme = (pick: (...values: number[]) => number): Vec3 =>
    vec3.read(
      [0, 1, 2].map((axis) => pick(...points.map((point) => point[axis]))),
      0,
    );
  return { min: extreme(Math.min), max: extreme(Math.max) };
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

/** The neighbourhood of the exact answer at one moment. */
export function closeSubject({ setup }: RecordedRun, time: number): Vec3[] {
  const { position, target, follow } = setup.camera;
  const markers = setup.markers(time);
  if (follow) return around(markers[0].position, FOLLOW_SIZE * vec3.distance(position, target));
  const subject = markers[setup.subject ?? markers.length - 1];
  return around(subject.position, ROOM * ROOM * reachOf(subject.shape));
}

/** A course of plain boxes, with a route of straight lines over their faces. */
import * as quat from '../core/math/quat.js';
import type { Quat } from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { MARK_SPACING, routeThrough } from './route.js';
import type { Course, Mark } from './route.js';
import { triangulate } from './sheet.js';
import type { Grid, Vertex } from './sheet.js';
import { across } from './spline.js';
import type { BoxesCourse, TrackFile } from './track-file.js';

interface Box {
  readonly shape: { readonly type: 'box'; readonly halfExtents: Vec3 };
  readonly position: Vec3;
  readonly rotation: Quat;
}

/** In radians: a little over a right angle, which a board's `maxCorner` must reach. */
export const BOX_CORNER = 1.6;
/** In metres: the most of each line that is given up to round a turn on one face, and a crease between two. */
const [TURN_CUT, CREASE_CUT] = [60, 1.2];
/** The cosine of the angle below which two lines are on one face. */
const SAME_FACE = 0.999;

/** A box with `steps` is a flight of stairs that rises along its own +Z, of one box to a step. */
function solidsOf({ center, size, rotation = [0, 0, 0, 1], steps = 1 }: BoxesCourse['boxes'][number]): Box[] {
  const turn = quat.normalize(rotation);
  return Array.from({ length: steps }, (_, i) => {
    const halfExtents: Vec3 = [size[0] / 2, (size[1] * (i + 1)) / (2 * steps), size[2] / (2 * steps)];
    const middle: Vec3 = [0, halfExtents[1] - size[1] / 2, (2 * i + 1) * halfExtents[2] - size[2] / 2];
    return {
      shape: { type: 'box', halfExtents },
      position: vec3.add(center, quat.rotate(turn, middle)),
      rotation: turn,
    };
  });
}

/** Its texture lies on the course as a whole, so that it runs on from box to box. */
function facesOf({ shape: { halfExtents }, position, rotation }: Box): Grid[] {
  const face = (axis: number, side: number): Grid => {
    const outward = vec3.scale(vec3.AXES[axis], side);
    const ahead = vec3.AXES[axis === 2 ? 1 : 2];
    const right = vec3.cross(ahead, outward);
    const vertex = (row: number, column: number): Vertex => {
      const [x, y, z] = vec3.addScaled(vec3.addScaled(outward, ahead, 2 * row - 1), right, 2 * column - 1);
      const corner = vec3.add(
        position,
        quat.rotate(rotation, [x * halfExtents[0], y * halfExtents[1], z * halfExtents[2]]),
      );
      const unturned = quat.unrotate(rotation, corner);
      return {
        position: corner,
        normal: quat.rotate(rotation, outward),
        u: vec3.dot(unturned, right),
        v: vec3.dot(unturned, ahead),
      };
    };
    return { rows: 2, columns: 2, vertex };
  };
  return [0, 1, 2].flatMap((axis) => [face(axis, 1), face(axis, -1)]);
}

/** The normal of the face that is nearest to a point. */
function normalNear(boxes: readonly Box[], point: Vec3): Vec3 {
  let [normal, least] = [vec3.Y, Infinity];
  for (const { shape, position, rotation } of boxes) {
    const local = quat.unrotate(rotation, vec3.sub(point, position));
    const beyond = local.map((part, axis) => Math.abs(part) - shape.halfExtents[axis]);
    const axis = beyond.indexOf(Math.max(...beyond));
    const distance =
      vec3.length(
        vec3.read(
          beyond.map((part) => Math.max(0, part)),
          0,
        ),
      ) || -beyond[axis];
    if (distance >= least) continue;
    [normal, least] = [quat.rotate(rotation, vec3.scale(vec3.AXES[axis], local[axis] < 0 ? -1 : 1)), distance];
  }
  return normal;
}

/** Marks from the middle of each point's rounding to that of the next. A rounding is a parabola. */
function roundedLines(points: readonly Vec3[], ups: readonly Vec3[], halfWidth: number): Mark[][] {
  const wrap = (i: number): number => (i + points.length) % points.length;
  const rounding = (i: number): { cut: number; at: (t: number) => Mark } => {
    const [point, upBefore] = [points[i], ups[wrap(i - 1)]];
    const sides = [-1, 1].map((step) => vec3.sub(points[wrap(i + step)], point));
    const cut = Math.min(
      vec3.dot(upBefore, ups[i]) > SAME_FACE ? TURN_CUT : CREASE_CUT,
      ...sides.map((side) => vec3.length(side) / 2),
    );
    const [from, to] = sides.map((side) => vec3.addScaled(point, vec3.normalize(side), cut));
    const at = (t: number): Mark => ({
      position: vec3.lerp(vec3.lerp(from, point, t), vec3.lerp(point, to, t), t),
      up: vec3.normalize(vec3.lerp(upBefore, ups[i], t), ups[i]),
      halfWidth,
      gap: false,
    });
    return { cut, at };
  };
  const spread = (length: number, at: (share: number) => Mark): Mark[] => {
    const count = Math.round(length / MARK_SPACING);
    return Array.from({ length: count }, (_, k) => at(k / count));
  };
  return points.map((_, i) => {
    const [first, next] = [rounding(i), rounding(wrap(i + 1))];
    const [from, to] = [first.at(1), next.at(0)];
    return [
      ...spread(Math.max(first.cut, MARK_SPACING), (share) => first.at((1 + share) / 2)),
      ...spread(vec3.distance(from.position, to.position), (share) => ({
        ...from,
        position: vec3.lerp(from.position, to.position, share),
      })),
      ...spread(next.cut, (share) => next.at(share / 2)),
    ];
  });
}

export function buildBoxes({ name, props }: TrackFile, { boxes, width, route: points }: BoxesCourse): Course {
  const solids = boxes.flatMap(solidsOf);
  // The route may cross a moving platform.
  const platforms = props.flatMap(({ shape, motion, position, rotation = [0, 0, 0, 1] }): Box[] =>
    shape.type === 'box' && motion === 'kinematic' ? [{ shape, position, rotation: quat.normalize(rotation) }] : [],
  );
  // Squared to the line, the normal of a tread or of a riser is that of the stairs.
  const ups = points.map((from, i) => {
    const to = points[(i + 1) % points.length];
    return across(normalNear([...solids, ...platforms], vec3.lerp(from, to, 0.5)), vec3.normalize(vec3.sub(to, from)));
  });
  const lines = roundedLines(points, ups, width / 2);
  const route = routeThrough(lines.flat());
  let marks = 0;
  return {
    surfaces: [
      {
        name,
        look: 'ground',
        width,
        shape: { type: 'compound', children: solids },
        ...triangulate(solids.flatMap(facesOf)),
      },
    ],
    route,
    knots: [0, ...lines.map((line) => route.distances[(marks += line.length)])],
    beside(distance, offset) {
      const { position, forward, up } = route.at(distance);
      return { position: vec3.addScaled(position, vec3.cross(forward, up), offset), up };
    },
    span: () => [-width / 2, width / 2],
  };
}

/** Sizes a piece for the cross-section that it must carry, and lays it along the road from there. */
import { cos, sin } from '../../core/math/elementary.js';
import * as quat from '../../core/math/quat.js';
import { shortWay, TAU } from '../../core/math/scalar.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { pointOn, rollOf } from '../road.js';
import type { Section } from '../road.js';
import type { PieceKind } from './piece-kinds.js';
import { corkscrew, jump, loop, shifted, straight, wallRide } from './piece-shapes.js';
import type { Hand, RoadPose } from './piece-shapes.js';
import type { Waypoint } from './waypoints.js';

/** In metres, at size 1, for a flat road of ordinary width. */
const LOOP_RADIUS = 19;
const CORKSCREW = { length: 180, radius: 8 };
const WALL_SWING = 16;
/** In metres. On a broader road a piece is longer, so that its edges turn no harder. */
const ORDINARY_BREADTH = 20;
/** The cosine of 25°. Past that slope or bank, gravity would take a long flight off the road. */
const UPRIGHT = 0.9;
/** A leap, and a hop that never takes the board's rays off the landing and so works on a wall or a ceiling. */
const LEAP = { gap: 16, drop: 2.2, kick: 0.06 };
const HOP = { gap: 12, drop: 1.3, kick: 0 };

export interface Fit {
  readonly kind: PieceKind;
  readonly size: number;
  readonly hand: Hand;
  /** Metres of straight before the piece. */
  readonly lead: number;
}

/** In metres: how far a cross-section spreads from side to side, and from its middle to its lips. */
export function extentOf({ width, curl }: Pick<Section, 'width' | 'curl'>): { breadth: number; depth: number } {
  if (curl === 0) return { breadth: width, depth: 0 };
  const [radius, half] = [width / Math.abs(curl), Math.abs(curl) / 2];
  return { breadth: 2 * radius * sin(Math.min(half, Math.PI / 2)), depth: radius * (1 - cos(half)) };
}

/** The first waypoint is `entry` itself. The racing line takes the shape of the piece, and the section goes with it. */
export function layPiece(entry: Section, fit: Fit): Waypoint[] {
  const line = pointOn(entry, entry.line);
  const normal = vec3.cross(line.right, entry.forward);
  const frame = quat.facing(entry.forward, normal);
  const middle = quat.unrotate(frame, vec3.sub(entry.position, line.position));
  const middleUp = quat.unrotate(frame, entry.up);
  const lead = fit.lead > 0 ? straight(fit.lead) : [];
  const shape = shapeFor(entry, normal, vec3.length(middle), fit);
  const poses = [...lead.slice(0, -1), ...shifted(shape, [0, 0, fit.lead])];
  return poses.map(({ position, up, gap = false }, i) => {
    const inside = i > 0 && i < poses.length - 1;
    const forward = inside ? vec3.sub(poses[i + 1].position, poses[i - 1].position) : vec3.Z;
    const turn = quat.facing(vec3.reject(forward, up), up);
    const local = vec3.add(position, quat.rotate(turn, middle));
    return {
      ...entry,
      position: vec3.add(line.position, quat.rotate(frame, local)),
      up: quat.rotate(frame, quat.rotate(turn, middleUp)),
      gap,
    };
  });
}

/** `lever` is the distance from the racing line to the middle, which swings round the line where a piece rolls. */
function shapeFor(entry: Section, normal: Vec3, lever: number, { kind, size, hand }: Fit): RoadPose[] {
  const { breadth, depth } = extentOf(entry);
  const scale = size * Math.max(1, Math.sqrt((breadth + 2 * lever) / ORDINARY_BREADTH));
  switch (kind) {
    case 'loop':
      return loop(LOOP_RADIUS * scale + depth, breadth, hand);
    case 'corkscrew':
      return corkscrew(CORKSCREW.length * scale, CORKSCREW.radius * size, hand);
    case 'wall-ride':
      // The wall is upright in the world, however the road is banked.
      return wallRide(
        scale,
        WALL_SWING * size,
        breadth / 2,
        shortWay(rollOf(entry.forward, normal) - (hand * TAU) / 4, TAU),
      );
    default: {
      const upright = normal[1] > UPRIGHT;
      const { gap, drop, kick } = upright ? LEAP : HOP;
      return jump(gap * (upright ? size : 1), drop, kick);
    }
  }
}

/** The shape of a road: a cross-section carried along a spline, turned by the authored roll. */
import { atan2, cos, sin } from '../core/math/elementary.js';
import { radians, shortWay, TAU } from '../core/math/scalar.js';
import { intervalOf } from '../core/math/table.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { closedProfile } from './profile.js';
import type { Profile } from './profile.js';
import { across, closedSpline } from './spline.js';
import type { Frame, Spline } from './spline.js';
import type { RoadCourse, RoadPoint } from './track-file.js';

/** A cut across the road. It is an arc of a circle whose middle is at `position`. */
export interface Section extends Frame {
  readonly right: Vec3;
  /** In metres, over the surface. */
  readonly width: number;
  /** The angle that the arc turns through: 0 is flat, a full turn is a tube, and a negative one is ridden outside. */
  readonly curl: number;
  /** Where the racing line is, as a share of the width to the right of the middle. */
  readonly line: number;
  readonly gap: boolean;
}

export interface Road {
  readonly length: number;
  /** The distance of each authored point, and then `length`. */
  readonly knots: readonly number[];
  /** It comes back to its start upside down. */
  readonly mobius: boolean;
  /** For a distance from 0 to `length`. */
  at(distance: number): Section;
}

/** In metres. */
export const DEFAULT_WIDTH = 14;
/** In degrees. */
export const DEFAULT_ARC = 180;
/** The sine of about 87°. On a steeper road "level" means little, so a roll given there is passed over. */
const STEEPEST_ROLLED = 0.9986;
/** In radians. An arc this close to none, or to a full turn, is taken as flat or as closed. */
const CURL_TOLERANCE = 1e-6;

export function shapeRoad({ points, mobius }: RoadCourse): Road {
  const gaps = points.map((point) => point.gap ?? false);
  const spline = closedSpline(
    points.map((point) => point.position),
    gaps,
  );
  const { knots, length } = spline;
  const widths = carriedForward(points, DEFAULT_WIDTH, (point) => point.width);
  const curls = carriedForward(points, 0, curlOf);
  const width = closedProfile(knots, widths);
  const curl = closedProfile(knots, curls);
  const line = closedProfile(knots, lineValues(points, curls, mobius));
  const twist = twistProfile(spline, points, mobius);

  const at = (distance: number): Section => {
    const frame = spline.at(distance);
    const up = rolled(frame.up, frame.forward, twist(distance));
    return {
      position: frame.position,
      forward: frame.forward,
      up,
      right: vec3.cross(frame.forward, up),
      width: width(distance),
      curl: curl(distance),
      line: shortWay(line(distance), 1),
      gap: gaps[intervalOf(knots, distance)],
    };
  };
  return { length, knots, mobius, at };
}

export function isFlat(curl: number): boolean {
  return Math.abs(curl) < CURL_TOLERANCE;
}

export function isTube(curl: number): boolean {
  return Math.abs(curl) > TAU - CURL_TOLERANCE;
}

/** The point at a share of the width to the right of the middle, and the direction of the section there. */
export function pointOn(section: Section, share: number): { position: Vec3; right: Vec3 } {
  const { position, right, up, width, curl } = section;
  if (isFlat(curl)) return { position: vec3.addScaled(position, right, share * width), right };
  const radius = width / curl;
  const sine = sin(share * curl);
  const cosine = cos(share * curl);
  return {
    position: vec3.addScaled(vec3.addScaled(position, right, radius * sine), up, radius * (1 - cosine)),
    right: vec3.addScaled(vec3.scale(right, cosine), up, sine),
  };
}

function curlOf({ section, arc = DEFAULT_ARC }: RoadPoint): number | undefined {
  return section && { flat: 0, 'half-pipe': radians(arc), 'tube-inside': TAU, 'tube-outside': -TAU }[section];
}

/** A value for each knot. A point that gives none keeps that of the point before. */
function carriedForward(
  points: readonly RoadPoint[],
  initial: number,
  valueOf: (point: RoadPoint) => number | undefined,
): number[] {
  let value = initial;
  const values = points.map((point) => (value = valueOf(point) ?? value));
  return [...values, values[0]];
}

/** In a tube the line goes the short way round, which may be through the seam; so it can wind. */
function lineValues(points: readonly RoadPoint[], curls: readonly number[], mobius: boolean): number[] {
  const lines = carriedForward(points, 0, (point) => point.line);
  if (mobius) lines[points.length] = -lines[0];
  let value = lines[0];
  return lines.map((line, i) => {
    if (i === 0) return value;
    const step = line - lines[i - 1];
    return (value += isTube(curls[i]) && curls[i] === curls[i - 1] ? shortWay(step, 1) : step);
  });
}

/**
 * The angle from the rotation-minimising frame to the road. A point's roll is measured from level, not from that
 * frame, so moving one point leaves the rest of the road as it was. From one roll to the next the road twists the
 * short way, and the last stretch takes up whatever the frame has turned by in a lap, which closes the seam.
 */
function twistProfile(spline: Spline, points: readonly RoadPoint[], mobius: boolean): Profile {
  const knots: number[] = [];
  const angles: number[] = [];
  const pin = (distance: number, roll: number): void => {
    const { forward, up } = spline.at(distance);
    const wanted = rolled(across(vec3.Y, forward), forward, roll);
    const angle = atan2(vec3.dot(vec3.cross(up, wanted), forward), vec3.dot(up, wanted));
    const previous = angles.at(-1) ?? 0;
    knots.push(distance);
    angles.push(previous + shortWay(angle - previous, TAU));
  };
  const startRoll = radians(points[0].roll ?? 0);
  pin(0, startRoll);
  points.forEach(({ roll }, i) => {
    if (i === 0 || roll === undefined) return;
    if (Math.abs(spline.at(spline.knots[i]).forward[1]) < STEEPEST_ROLLED) pin(spline.knots[i], radians(roll));
  });
  pin(spline.length, mobius ? startRoll + Math.PI : startRoll);
  return closedProfile(knots, angles);
}

/** A positive angle lowers the right-hand side. */
function rolled(up: Vec3, forward: Vec3, angle: number): Vec3 {
  return vec3.addScaled(vec3.scale(up, cos(angle)), vec3.cross(forward, up), sin(angle));
}

/** In radians from level. Positive lowers the right side. */
export function rollOf(forward: Vec3, up: Vec3): number {
  const level = across(vec3.Y, forward);
  return atan2(vec3.dot(up, vec3.cross(forward, level)), vec3.dot(up, level));
}

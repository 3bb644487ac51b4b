/** A road as a list of places with nothing left to inherit, which is easy to cut and join, and its way into a file. */
import { clamp, degrees, roundTo } from '../../core/math/scalar.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { isTube, rollOf } from '../road.js';
import type { Section } from '../road.js';
import { closedSpline } from '../spline.js';
import type { RoadPoint } from '../track-file.js';

export type Waypoint = Pick<Section, 'position' | 'up' | 'width' | 'curl' | 'line' | 'gap'>;

/** The sine of 80°. On a steeper road a small change of direction swings "level" round, so no roll is written. */
const STEEPEST_WRITTEN = 0.985;

function toCentimetres([x, y, z]: Vec3): Vec3 {
  return [roundTo(x, 100), roundTo(y, 100), roundTo(z, 100)];
}

/** A file has no word for a section that is only partly rolled into an outside tube. */
export function isWritable(curl: number): boolean {
  return curl >= 0 || isTube(curl);
}

/** Width, section and line are written only where they change, so that one edit carries on down the road. */
export function toRoadPoints(waypoints: readonly Waypoint[]): RoadPoint[] {
  const positions = waypoints.map(({ position }) => toCentimetres(position));
  const gaps = waypoints.map(({ gap }) => gap);
  const spline = closedSpline(positions, gaps);
  let before = { width: NaN, section: sectionOf(0), line: 0 };
  return waypoints.map(({ up, width, curl, line, gap }, i) => {
    const { forward } = spline.at(spline.knots[i]);
    const here = { width: roundTo(width, 100), section: sectionOf(curl), line: roundTo(line, 1000) };
    const sameSection = here.section.section === before.section.section && here.section.arc === before.section.arc;
    const point = {
      position: positions[i],
      ...((i === 0 || Math.abs(forward[1]) < STEEPEST_WRITTEN) && { roll: roundTo(degrees(rollOf(forward, up)), 10) }),
      ...(here.width !== before.width && { width: here.width }),
      ...(!sameSection && here.section),
      ...(here.line !== before.line && { line: here.line }),
      ...(gap && { gap }),
    };
    before = here;
    return point;
  });
}

function sectionOf(curl: number): Pick<RoadPoint, 'section' | 'arc'> {
  if (isTube(curl)) return { section: curl > 0 ? 'tube-inside' : 'tube-outside' };
  const arc = roundTo(degrees(curl), 10);
  return arc < 1 ? { section: 'flat' } : { section: 'half-pipe', arc: clamp(arc, 1, 359) };
}

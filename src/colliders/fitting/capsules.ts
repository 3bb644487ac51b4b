import { Random } from '../../core/math/random.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { boxAlong, roughBox } from './boxes.js';
import { axesAbout, cheapest, combine, farthest, project, spreadAxes } from './points.js';
import type { Points } from './points.js';
import { sketchHull } from './quickhull.js';
import { smallestSphere } from './spheres.js';

export interface Capsule {
  readonly centre: Vec3;
  readonly axis: Vec3;
  readonly radius: number;
  readonly halfHeight: number;
}

/** The search runs on this many prominent corners; the capsule is then measured on all. */
const SKETCH_CORNERS = 256;
const POLISHED_STARTS = 3;
const POLISH_STEPS = 1500;
/** Nudges start at this share of the radius, and shrink by `NUDGE_DECAY` a step to a ten-thousandth of it. */
const FIRST_NUDGE = 0.3;
const NUDGE_DECAY = 0.9947;
/** A radius above the least lets the caps swallow blunt ends, which shortens the capsule. */
const WIDENINGS = [1, 1.001, 1.005, 1.02, 1.05, 1.1, 1.2];

export function capsuleVolume({ radius, halfHeight }: Pick<Capsule, 'radius' | 'halfHeight'>): number {
  return Math.PI * radius * radius * (2 * halfHeight + (4 / 3) * radius);
}

/** About the centre and longest side of the bounding box: the radius grows to reach every point, then the length. */
export function unrealCapsule(points: Points): Capsule {
  const { centre, halfExtents } = boxAlong(points);
  const axis = vec3.AXES[halfExtents.indexOf(Math.max(...halfExtents))];
  const radius = farthest(points, centre, axis).distance;
  const [bottom, top] = capCentres(points, centre, axis, radius);
  return { centre, axis, radius, halfHeight: Math.max(0, top, -bottom) };
}

/** Tries the likely axes, and nudges the best few. It is never larger than Unreal's or than the smallest sphere. */
export function tightCapsule(points: Points): Capsule {
  const sketch = sketchHull(points, SKETCH_CORNERS).points;
  const starts = [...vec3.AXES, ...roughBox(sketch).axes, ...spreadAxes(sketch)]
    .map((axis) => capsuleAlong(sketch, axis))
    .sort((a, b) => capsuleVolume(a) - capsuleVolume(b))
    .slice(0, POLISHED_STARTS);
  const polished = starts.map((start) => polish(sketch, start));
  return cheapest(
    [
      unrealCapsule(points),
      { ...smallestSphere(points), axis: vec3.Y, halfHeight: 0 },
      capsuleAlong(points, starts[0].axis),
      ...polished.map(({ centre, axis, radius }) => capsuleOn(points, centre, axis, radius)),
      capsuleAlong(points, cheapest(polished, capsuleVolume).axis),
    ],
    capsuleVolume,
  );
}

/** On the line through the smallest circle round the points, as seen along `axis`. */
function capsuleAlong(points: Points, axis: Vec3): Capsule {
  const basis = axesAbout(axis);
  const circle = smallestSphere(project(points, vec3.ZERO, [vec3.ZERO, basis[1], basis[2]]));
  const through = combine(basis, circle.centre);
  return cheapest(
    WIDENINGS.map((widening) => capsuleOn(points, through, axis, widening * circle.radius)),
    capsuleVolume,
  );
}

/** The shortest capsule on a line, no thinner than `leastRadius`. */
function capsuleOn(points: Points, through: Vec3, axis: Vec3, leastRadius: number): Capsule {
  const radius = Math.max(leastRadius, farthest(points, through, axis).distance);
  const [bottom, top] = capCentres(points, through, axis, radius);
  const centre = vec3.addScaled(through, axis, (bottom + top) / 2);
  return { centre, axis, radius, halfHeight: Math.max(0, (top - bottom) / 2) };
}

/** A point at height t and distance ρ from the line needs the segment to come within √(r² - ρ²) of t. */
function capCentres(points: Points, through: Vec3, axis: Vec3, radius: number): [bottom: number, top: number] {
  const [ox, oy, oz] = through;
  const [ax, ay, az] = axis;
  let bottom = Infinity;
  let top = -Infinity;
  for (let i = 0; i < points.length; i += 3) {
    const x = points[i] - ox;
    const y = points[i + 1] - oy;
    const z = points[i + 2] - oz;
    const t = x * ax + y * ay + z * az;
    const reach = Math.sqrt(Math.max(0, radius * radius - (x * x + y * y + z * z - t * t)));
    if (t + reach < bottom) bottom = t + reach;
    if (t - reach > top) top = t - reach;
  }
  return [bottom, top];
}

/** The volume has creases where the touching points change, which stall a search along fixed directions. */
function polish(points: Points, start: Capsule): Capsule {
  const random = new Random(1);
  let best = start;
  for (let step = 0, share = FIRST_NUDGE; step < POLISH_STEPS; step++, share *= NUDGE_DECAY) {
    const nudge = share * best.radius;
    const axis = vec3.normalize(vec3.add(best.axis, random.inCube(nudge / (best.halfHeight + best.radius))));
    const through = vec3.add(best.centre, random.inCube(nudge * random.next()));
    const capsule = capsuleOn(points, through, axis, best.radius + random.range(-nudge, nudge));
    if (capsuleVolume(capsule) < capsuleVolume(best)) best = capsule;
  }
  return best;
}

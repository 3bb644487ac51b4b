import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { boxAlong } from './boxes.js';
import { cheapest, farthest, span } from './points.js';
import type { Points } from './points.js';

export interface Sphere {
  readonly centre: Vec3;
  readonly radius: number;
}

/** A sphere, and the one to four points that fix it. */
interface Supported extends Sphere {
  readonly support: readonly Vec3[];
}

/** A point outside by less than this share of the radius is on the sphere. */
const ROUNDING = 1e-12;

function sphereAbout(points: Points, centre: Vec3): Sphere {
  return { centre, radius: farthest(points, centre).distance };
}

export function centredSphere(points: Points): Sphere {
  return sphereAbout(points, boxAlong(points).centre);
}

/** Starts on the most distant pair of extremes along X, Y or Z, and moves and grows to reach each point outside. */
export function ritterSphere(points: Points): Sphere {
  const { lowest, highest } = cheapest(
    vec3.AXES.map((axis) => span(points, axis)),
    (pair) => -vec3.distance(pair.lowest, pair.highest),
  );
  let centre = vec3.lerp(lowest, highest, 0.5);
  let radius = vec3.distance(lowest, highest) / 2;
  for (let i = 0; i < points.length; i += 3) {
    const point = vec3.read(points, i);
    const distance = vec3.distance(point, centre);
    if (distance <= radius) continue;
    radius = (radius + distance) / 2;
    centre = vec3.lerp(point, centre, radius / distance);
  }
  return { centre, radius };
}

export function unrealSphere(points: Points): Sphere {
  return cheapest([ritterSphere(points), centredSphere(points)], ({ radius }) => radius);
}

/**
 * The exact smallest sphere, by pivoting: the farthest point joins the support, and the smallest sphere round those
 * few is the largest that a subset of them fixes. The radius rises at every step, so the search ends.
 */
export function smallestSphere(points: Points): Sphere {
  const first = vec3.read(points, 0);
  let best: Supported = { centre: first, radius: 0, support: [first] };
  for (;;) {
    const { point, distance } = farthest(points, best.centre);
    const before = best;
    if (distance > best.radius * (1 + ROUNDING)) {
      for (let subset = 1; subset < Math.min(1 << before.support.length, 0b1111); subset++) {
        const sphere = fixedBy([point, ...before.support.filter((_, k) => subset & (1 << k))]);
        if (sphere && sphere.radius > best.radius) best = sphere;
      }
    }
    if (best === before) return { centre: best.centre, radius: distance };
  }
}

/** The smallest sphere through two to four points, if its centre lies among them. */
function fixedBy(support: readonly Vec3[]): Supported | undefined {
  const edges = support.slice(1).map((point) => vec3.sub(point, support[0]));
  // The centre is support[0] + Σ wⱼ eⱼ, where Σ (eᵢ · eⱼ) wⱼ = eᵢ · eᵢ / 2. Gauss-Jordan needs no pivoting on these.
  const rows = edges.map((edge) => [...edges.map((other) => vec3.dot(edge, other)), vec3.dot(edge, edge) / 2]);
  for (let i = 0; i < rows.length; i++) {
    if (rows[i][i] <= ROUNDING * vec3.dot(edges[i], edges[i])) return undefined;
    const pivot = rows[i].map((value) => value / rows[i][i]);
    rows.forEach((row, j) => (rows[j] = j === i ? pivot : row.map((value, k) => value - row[i] * pivot[k])));
  }
  const weights = rows.map((row) => row[edges.length]);
  if (Math.min(...weights, 1 - weights.reduce((sum, weight) => sum + weight)) < -ROUNDING) return undefined;
  const offset = edges.reduce((sum, edge, j) => vec3.addScaled(sum, edge, weights[j]), vec3.ZERO);
  return { centre: vec3.add(support[0], offset), radius: vec3.length(offset), support };
}

/**
 * The smooth surface that stairs, coarse facets or rubble stand for. At each place along the profile it is the parabola
 * that fits the sections round it by weighted least squares, lifted where a peak would otherwise come near the hull.
 */
import * as mat3 from '../../core/math/mat3.js';
import * as vec3 from '../../core/math/vec3.js';
import type { ProfilePlan, Section } from './profile.js';
import type { SurfaceField } from './surface-field.js';

/** Ridge weights, against a section's weight of up to 1. They keep a short or one-sided profile from curling. */
const SLOPE_RIDGE = 1e-4;
const CURVE_RIDGE = 0.01;
/** The bank is fitted by a straight line. */
const NO_CURVE = 1e6;

/** The value, slope and half the curvature at the middle of the window, in units of its half width. */
type Parabola = vec3.Vec3;

/** The biweight kernel, for `t` in half widths from the middle. */
function weightAt(t: number): number {
  const inside = Math.max(0, 1 - t * t);
  return inside * inside;
}

function valueAt([value, slope, curve]: Parabola, t: number): number {
  return value + t * (slope + t * curve);
}

function fit(sections: readonly Section[], key: 'rise' | 'bank', middle: number, halfWidth: number): Parabola {
  const moments = [SLOPE_RIDGE, 0, 0, 0, 0];
  const sums = [0, 0, 0];
  // Measured from the first section, so that the ridge draws toward that and not toward zero.
  const datum = sections[0][key];
  for (const section of sections) {
    const t = (section.along - middle) / halfWidth;
    for (let power = 0, term = weightAt(t); power < moments.length; power++, term *= t) {
      moments[power] += term;
      if (power < sums.length) sums[power] += term * (section[key] - datum);
    }
  }
  const [m0, m1, m2, m3, m4] = moments;
  const normal = [m0, m1, m2, m1, m2 + SLOPE_RIDGE, m3, m2, m3, m4 + (key === 'rise' ? CURVE_RIDGE : NO_CURVE)];
  return vec3.add([datum, 0, 0], mat3.apply(mat3.inverse(normal), vec3.read(sums, 0)));
}

/** `clearance` is how far a peak may stand above the surface, in metres. */
export function roughField(plan: ProfilePlan, sections: readonly Section[], clearance: number): SurfaceField {
  const { origin, ahead, left, up, length, halfWidth, halfLength } = plan;
  return (point) => {
    const offset = vec3.sub(point, origin);
    const along = vec3.dot(offset, ahead);
    const [rise, bank] = [fit(sections, 'rise', along, length), fit(sections, 'bank', along, length)];
    let lift = 0;
    for (const section of sections) {
      const t = (section.along - along) / length;
      const peak = section.rise - valueAt(rise, t) + halfWidth * Math.abs(section.bank - valueAt(bank, t));
      const pastHull = Math.max(0, Math.abs(t) * length - halfLength) / Math.max(length - halfLength, halfWidth);
      lift = Math.max(lift, weightAt(pastHull) * (peak - clearance));
    }
    const normal = vec3.normalize(vec3.addScaled(vec3.addScaled(up, ahead, -rise[1] / length), left, -bank[0]));
    const above = vec3.dot(offset, up) - rise[0] - lift - bank[0] * vec3.dot(offset, left);
    return { normal, height: above * vec3.dot(normal, up) };
  };
}

/** The root mean square of how far the sections lie from the smooth surface, in metres. */
export function roughnessOf({ length }: ProfilePlan, sections: readonly Section[]): number {
  const rise = fit(sections, 'rise', 0, length);
  let [sum, total] = [0, 0];
  for (const section of sections) {
    const t = section.along / length;
    const residual = section.rise - valueAt(rise, t);
    sum += weightAt(t) * residual * residual;
    total += weightAt(t);
  }
  return Math.sqrt(sum / total);
}

/** A closed cubic spline through given points, continuous in curvature, with a rotation-minimising frame. */
import * as quat from '../core/math/quat.js';
import { intervalOf } from '../core/math/table.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';

export interface Frame {
  readonly position: Vec3;
  readonly forward: Vec3;
  readonly up: Vec3;
}

export interface Spline {
  readonly length: number;
  /** The distance of each point, and then `length`. */
  readonly knots: readonly number[];
  /** For a distance from 0 to `length`. `up` never turns about `forward`, so it need not end as it began. */
  at(distance: number): Frame;
}

/** In metres, between entries of the distance table. On a 15 m radius the chord falls short by 5 parts in 100,000. */
const TABLE_STEP = 0.5;
/** Each sweep at least halves the error in the tangents, so this many reach rounding. */
const SWEEPS = 52;

/** Where `free[i]` is set, the piece after point i only bridges its neighbours, and does not bend them. */
export function closedSpline(points: readonly Vec3[], free: readonly boolean[] = []): Spline {
  const count = points.length;
  const steps = points.map((point, i) => vec3.sub(points[(i + 1) % count], point));
  const chords = steps.map(vec3.length);
  const directions = steps.map((step) => vec3.normalize(step));
  const tangents = solveTangents(directions, chords, free);

  /** Hermite's cubic, at a parameter whose whole part is the piece. */
  const evaluate = (parameter: number): Omit<Frame, 'up'> => {
    const i = Math.min(Math.floor(parameter), count - 1);
    const t = parameter - i;
    const step = steps[i];
    const out = tangents[i];
    const into = tangents[(i + 1) % count];
    const blend = (share: number, leaving: number, arriving: number): Vec3 => {
      const a = leaving * chords[i];
      const b = arriving * chords[i];
      return [
        step[0] * share + out[0] * a + into[0] * b,
        step[1] * share + out[1] * a + into[1] * b,
        step[2] * share + out[2] * a + into[2] * b,
      ];
    };
    const velocity = blend(6 * t * (1 - t), (1 - t) * (1 - 3 * t), t * (3 * t - 2));
    return {
      position: vec3.add(points[i], blend(t * t * (3 - 2 * t), t * (1 - t) * (1 - t), t * t * (t - 1))),
      forward: vec3.normalize(velocity, directions[i]),
    };
  };

  const first = evaluate(0);
  const frames: Frame[] = [{ position: first.position, forward: first.forward, up: across(vec3.Y, first.forward) }];
  const parameters = [0];
  const distances = [0];
  const knots = [0];
  let length = 0;
  chords.forEach((chord, i) => {
    const entries = Math.ceil(chord / TABLE_STEP);
    for (let k = 1; k <= entries; k++) {
      const previous = frames[frames.length - 1];
      const { position, forward } = evaluate(i + k / entries);
      length += vec3.distance(previous.position, position);
      frames.push({ position, forward, up: carry(previous, forward) });
      parameters.push(i + k / entries);
      distances.push(length);
    }
    knots.push(length);
  });

  const at = (distance: number): Frame => {
    const i = intervalOf(distances, distance);
    const share = (distance - distances[i]) / (distances[i + 1] - distances[i] || 1);
    const { position, forward } = evaluate(parameters[i] + share * (parameters[i + 1] - parameters[i]));
    return { position, forward, up: carry(frames[i], forward) };
  };
  return { length, knots, at };
}

/** What is left of a vector is rounding, and points nowhere, when it is shorter than this. */
const NO_DIRECTION = 1e-9;

/** The unit vector nearest to `v` that is at right angles to the unit vector `axis`. */
export function across(v: Vec3, axis: Vec3): Vec3 {
  const rest = vec3.reject(v, axis);
  return vec3.normalize(vec3.length(rest) > NO_DIRECTION ? rest : vec3.perpendicular(axis));
}

/** Turns a frame's up by the smallest rotation that gives it a new forward. */
function carry(frame: Frame, forward: Vec3): Vec3 {
  return across(quat.rotate(quat.between(frame.forward, forward), frame.up), forward);
}

/**
 * With chord lengths h, chord directions d and tangents m, the second derivative is continuous at point i when
 *   (m[i-1] + 2 m[i] - 3 d[i-1]) / h[i-1] + (m[i+1] + 2 m[i] - 3 d[i]) / h[i] = 0.
 * Dropping the term of a free piece leaves the curve beside it with no curvature at its end. Solved by Gauss-Seidel.
 */
function solveTangents(directions: readonly Vec3[], chords: readonly number[], free: readonly boolean[]): Vec3[] {
  const count = directions.length;
  const tangents = [...directions];
  const stiffness = chords.map((chord, i) => (free[i] ? 0 : 1 / chord));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (let i = 0; i < count; i++) {
      const before = (i + count - 1) % count;
      const behind = vec3.addScaled(vec3.scale(directions[before], 1.5), tangents[before], -0.5);
      const ahead = vec3.addScaled(vec3.scale(directions[i], 1.5), tangents[(i + 1) % count], -0.5);
      const total = stiffness[before] + stiffness[i];
      tangents[i] = vec3.lerp(behind, ahead, total > 0 ? stiffness[i] / total : 0.5);
    }
  }
  return tangents;
}

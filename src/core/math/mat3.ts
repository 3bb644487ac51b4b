/** 3 x 3 matrices as nine numbers, row by row. Import as a namespace. */
import * as quat from './quat.js';
import type { Quat } from './quat.js';
import * as vec3 from './vec3.js';
import type { Vec3 } from './vec3.js';

export type Mat3 = readonly number[];

/** Jacobi's method converges quadratically, so this many sweeps reach the last bit. */
const JACOBI_SWEEPS = 8;

function build(entry: (row: number, column: number) => number): Mat3 {
  const m: number[] = [];
  for (let row = 0; row < 3; row++) for (let column = 0; column < 3; column++) m.push(entry(row, column));
  return m;
}

export function diagonal(d: Vec3): Mat3 {
  return [d[0], 0, 0, 0, d[1], 0, 0, 0, d[2]];
}

export function outer(a: Vec3, b: Vec3): Mat3 {
  return build((row, column) => a[row] * b[column]);
}

export function fromQuat(q: Quat): Mat3 {
  const columns = [quat.rotate(q, vec3.X), quat.rotate(q, vec3.Y), quat.rotate(q, vec3.Z)];
  return build((row, column) => columns[column][row]);
}

/** a + b * factor */
export function addScaled(a: Mat3, b: Mat3, factor: number): Mat3 {
  return a.map((value, i) => value + b[i] * factor);
}

export function scale(m: Mat3, factor: number): Mat3 {
  return m.map((value) => value * factor);
}

export function trace(m: Mat3): number {
  return m[0] + m[4] + m[8];
}

export function transpose(m: Mat3): Mat3 {
  return build((row, column) => m[3 * column + row]);
}

export function multiply(a: Mat3, b: Mat3): Mat3 {
  return build((i, j) => a[3 * i] * b[j] + a[3 * i + 1] * b[3 + j] + a[3 * i + 2] * b[6 + j]);
}

export function apply(m: Mat3, v: Vec3): Vec3 {
  return [vec3.dot(vec3.read(m, 0), v), vec3.dot(vec3.read(m, 3), v), vec3.dot(vec3.read(m, 6), v)];
}

export function inverse(m: Mat3): Mat3 {
  const [a, b, c] = [vec3.read(m, 0), vec3.read(m, 3), vec3.read(m, 6)];
  const columns = [vec3.cross(b, c), vec3.cross(c, a), vec3.cross(a, b)];
  const determinant = vec3.dot(a, columns[0]);
  return build((row, column) => columns[column][row] / determinant);
}

/** A tensor turned by `q`: R m Rᵀ. */
export function rotateTensor(m: Mat3, q: Quat): Mat3 {
  const r = fromQuat(q);
  return multiply(multiply(r, m), transpose(r));
}

/** The eigenvalues of a symmetric matrix, and the rotation with m = R diag(values) Rᵀ. */
export function principalAxes(m: Mat3): { values: Vec3; rotation: Quat } {
  let rotation = quat.IDENTITY;
  let turned = m;
  for (let turn = 0; turn < 3 * JACOBI_SWEEPS; turn++) {
    const axis = turn % 3;
    const [i, j] = [(axis + 1) % 3, (axis + 2) % 3];
    const coupling = turned[3 * i + j];
    if (Math.abs(coupling) <= Number.EPSILON * Math.abs(trace(turned))) continue;
    const cotDouble = (turned[4 * i] - turned[4 * j]) / (2 * coupling);
    const tangent = (cotDouble < 0 ? -1 : 1) / (Math.abs(cotDouble) + Math.sqrt(1 + cotDouble * cotDouble));
    const halfTangent = tangent / (1 + Math.sqrt(1 + tangent * tangent));
    const step = quat.normalize([...vec3.scale(vec3.AXES[axis], halfTangent), 1]);
    rotation = quat.normalize(quat.multiply(rotation, step));
    turned = rotateTensor(m, quat.inverse(rotation));
  }
  return { values: [turned[0], turned[4], turned[8]], rotation };
}

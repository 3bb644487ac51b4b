/** The 6 × 6 matrix of one body's mass with springs on it, row by row: three of velocity, then three of spin. */
import { Body } from '../../dynamics/body';
import { Symmetric } from '../../math/symmetric';
import { Vec3, vec3 } from '../../math/vec3';
import { get, put } from '../joints/envelope';

/** Only the lower triangle counts. */
export function startWithMass(matrix: usize, mass: f64, inertia: Symmetric): void {
  for (let at: usize = 0; at < 36 * 8; at += 16) v128.store(matrix + at, f64x2.splat(0));
  for (let i = 0; i < 3; i++) put(matrix, 7 * i, mass);
  put(matrix, 21, inertia.xx);
  put(matrix, 27, inertia.xy);
  put(matrix, 28, inertia.yy);
  put(matrix, 33, inertia.xz);
  put(matrix, 34, inertia.yz);
  put(matrix, 35, inertia.zz);
}

export function addSpring(matrix: usize, row: usize, stiffness: f64): void {
  const first = v128.load(row);
  const second = v128.load(row, 16);
  const third = v128.load(row, 32);
  for (let i = 0; i < 6; i++, matrix += 48) {
    const factor = f64x2.splat(stiffness * get(row, i));
    v128.store(matrix, f64x2.add(v128.load(matrix), f64x2.mul(factor, first)));
    v128.store(matrix, f64x2.add(v128.load(matrix, 16), f64x2.mul(factor, second)), 16);
    v128.store(matrix, f64x2.add(v128.load(matrix, 32), f64x2.mul(factor, third)), 32);
  }
}

/** With Q = I I⁻¹, which keeps the free axes, the matrix A becomes Q A Q + (1 − Q), so a locked axis gets no spin. */
export function lockTurns(matrix: usize, body: Body, inertia: Symmetric): void {
  for (let round = 0; round < 2; round++) {
    // The first round fills the upper triangle, and the second transposes.
    for (let i = 0; i < 6; i++) {
      for (let j = 0; j < i; j++) {
        const lower = get(matrix, 6 * i + j);
        if (round > 0) put(matrix, 6 * i + j, get(matrix, 6 * j + i));
        put(matrix, 6 * j + i, lower);
      }
    }
    for (let i = 0; i < 6; i++) keepFreeAxes(changetype<Vec3>(matrix + usize(48 * i + 24)), body, inertia);
  }
  const scale = get(matrix, 0) * body.size * body.size;
  for (let axis = 0; axis < 3; axis++) {
    const free = keepFreeAxes(vec3().setAxis(axis, 1), body, inertia);
    changetype<Vec3>(matrix + usize(48 * (3 + axis) + 24)).addScaled(free.subtract(vec3().setAxis(axis, 1)), -scale);
  }
}

function keepFreeAxes(v: Vec3, body: Body, inertia: Symmetric): Vec3 {
  return inertia.apply(body.worldInverseInertia.apply(v, v), v);
}

/** Gaussian elimination on the lower triangle. Fails where rounding has left the matrix indefinite. */
export function solveSix(matrix: usize, x: usize): bool {
  for (let k = 0; k < 6; k++) {
    if (!(get(matrix, 7 * k) > 0)) return false;
    const inverse = 1 / get(matrix, 7 * k);
    put(matrix, 7 * k, inverse);
    for (let i = k + 1; i < 6; i++) {
      const factor = get(matrix, 6 * i + k) * inverse;
      for (let j = k + 1; j <= i; j++) put(matrix, 6 * i + j, get(matrix, 6 * i + j) - factor * get(matrix, 6 * j + k));
      put(x, i, get(x, i) - factor * get(x, k));
    }
  }
  for (let k = 5; k >= 0; k--) {
    let sum = get(x, k);
    for (let i = k + 1; i < 6; i++) sum -= get(matrix, 6 * i + k) * get(x, i);
    put(x, k, sum * get(matrix, 7 * k));
  }
  return true;
}

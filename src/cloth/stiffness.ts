/**
 * Shear and bending. Each is an energy E = k C² / 2, taken in one implicit step of length h (XPBD):
 *
 *   λ = -C / (Σ w |∇C|² + 1 / (k h²))      Δx = w λ ∇C
 */
import type { Sheet, Threads } from './sheet.js';

/** Of m / k h². Cloth so limp straightens by under 6% in a step, so its bending is taken once, for the whole step. */
const LIMP = 100;

/**
 * A cell with sides a and b and diagonals p and q is square when the diagonals are equal. With C = (p² - q²) / 2 the
 * angle of shear is C / 2ab, so a shear modulus G gives k = G / 4ab.
 */
export function solveShear(sheet: Sheet): void {
  const { positions: x, inverseMasses: w, warp, h } = sheet;
  const { columns, rows, fabric } = sheet.cut;
  const softness = (4 * warp.edge * warp.gap) / (fabric.shear * h * h);
  for (let row = 0; row + 1 < rows; row++) {
    for (let i = row * columns, end = i + columns - 1; i < end; i++) {
      const a = 3 * i;
      const b = a + 3;
      const c = a + 3 * columns;
      const d = c + 3;
      const wa = w[i];
      const wb = w[i + 1];
      const wc = w[i + columns];
      const wd = w[i + columns + 1];
      const px = x[d] - x[a];
      const py = x[d + 1] - x[a + 1];
      const pz = x[d + 2] - x[a + 2];
      const qx = x[c] - x[b];
      const qy = x[c + 1] - x[b + 1];
      const qz = x[c + 2] - x[b + 2];
      const pp = px * px + py * py + pz * pz;
      const qq = qx * qx + qy * qy + qz * qz;
      const lambda = (0.5 * (qq - pp)) / ((wa + wd) * pp + (wb + wc) * qq + softness);
      x[a] -= wa * lambda * px;
      x[a + 1] -= wa * lambda * py;
      x[a + 2] -= wa * lambda * pz;
      x[d] += wd * lambda * px;
      x[d + 1] += wd * lambda * py;
      x[d + 2] += wd * lambda * pz;
      x[b] += wb * lambda * qx;
      x[b + 1] += wb * lambda * qy;
      x[b + 2] += wb * lambda * qz;
      x[c] -= wc * lambda * qx;
      x[c + 1] -= wc * lambda * qy;
      x[c + 2] -= wc * lambda * qz;
    }
  }
}

/**
 * Along a thread with edges of length l, the vector C = x_i-1 - 2 x_i + x_i+1 is l² times the curvature. A bending
 * stiffness B, over the gap g between threads, gives k = B g / l³, and half of that along the hem.
 * `left` counts down the step's `substeps`.
 */
export function solveBending(sheet: Sheet, threads: Threads, left: number, substeps: number): void {
  const { positions: x, inverseMasses: w, h } = sheet;
  const { count, pitch, particles, stride, edge, gap } = threads;
  const { bending, density } = sheet.cut.fabric;
  let softness = (edge * edge * edge) / (bending * gap * h * h);
  if (softness * density * edge * gap > LIMP * substeps) {
    if (left !== substeps) return;
    softness /= substeps;
  }
  // Across the threads in the inner loop, where no fold has to wait for the one before it.
  for (let along = 1; along + 1 < particles; along++) {
    for (let thread = 0, i = along * stride; thread < count; thread++, i += pitch) {
      const wa = w[i - stride];
      const wb = 2 * w[i];
      const wc = w[i + stride];
      const gain = 1 / (wa + 2 * wb + wc + (thread === 0 || thread === count - 1 ? 2 : 1) * softness);
      const b = 3 * i;
      const a = b - 3 * stride;
      const c = b + 3 * stride;
      const lx = (2 * x[b] - x[a] - x[c]) * gain;
      const ly = (2 * x[b + 1] - x[a + 1] - x[c + 1]) * gain;
      const lz = (2 * x[b + 2] - x[a + 2] - x[c + 2]) * gain;
      x[a] += wa * lx;
      x[a + 1] += wa * ly;
      x[a + 2] += wa * lz;
      x[b] -= wb * lx;
      x[b + 1] -= wb * ly;
      x[b + 2] -= wb * lz;
      x[c] += wc * lx;
      x[c + 1] += wc * ly;
      x[c + 2] += wc * lz;
    }
  }
}

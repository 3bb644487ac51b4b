/**
 * Holds each thread to its length. For edge k, from particle k to k + 1, with unit direction n and rest length l:
 *
 *   C_k = |x_k+1 - x_k| - l
 *
 * Linearised, all the edges of a thread are one tridiagonal system, where w is inverse mass:
 *
 *   (w_k + w_k+1) λ_k - w_k (n_k-1 · n_k) λ_k-1 - w_k+1 (n_k · n_k+1) λ_k+1 = C_k
 *   Δx_k = w_k (λ_k n_k - λ_k-1 n_k-1)
 *
 * Solving it directly carries a pull from end to end at once, where edge-by-edge relaxation needs many passes.
 */
import type { Sheet, Threads } from './sheet.js';

/** A share added to the diagonal. A straight thread between two pins would otherwise make the system singular. */
const SLACK = 1e-5;
/** In metres and 1/kg: keeps a division finite for an edge of no length, or one between two pins. */
const TINY = 1e-12;

/** For each edge: its direction, then the two numbers that elimination leaves for the way back. */
const EDGE_FLOATS = 5;

export function stretchScratch({ warp, weft }: Sheet): Float64Array {
  return new Float64Array(EDGE_FLOATS * Math.max(warp.particles, weft.particles));
}

export function solveStretch(sheet: Sheet, threads: Threads, scratch: Float64Array): void {
  const { positions: x, inverseMasses: w } = sheet;
  const { count, pitch, particles, stride, edge } = threads;
  const end = EDGE_FLOATS * (particles - 1);
  for (let thread = 0; thread < count; thread++) {
    let i = thread * pitch;
    let nx = 0;
    let ny = 0;
    let nz = 0;
    let inversePivot = 0;
    let partial = 0;
    for (let e = 0; e < end; e += EDGE_FLOATS, i += stride) {
      const a = 3 * i;
      const b = a + 3 * stride;
      const dx = x[b] - x[a];
      const dy = x[b + 1] - x[a + 1];
      const dz = x[b + 2] - x[a + 2];
      const length = Math.sqrt(dx * dx + dy * dy + dz * dz) + TINY;
      const scale = 1 / length;
      const coupling = w[i] * (nx * dx + ny * dy + nz * dz) * scale;
      const carried = coupling * inversePivot;
      inversePivot = 1 / ((w[i] + w[i + stride]) * (1 + SLACK) + TINY - coupling * carried);
      partial = (length - edge + coupling * partial) * inversePivot;
      scratch[e] = nx = dx * scale;
      scratch[e + 1] = ny = dy * scale;
      scratch[e + 2] = nz = dz * scale;
      scratch[e + 3] = partial;
      scratch[e + 4] = carried;
    }
    // From the far end back. (px, py, pz) is λ n of the edge beyond particle i.
    let px = 0;
    let py = 0;
    let pz = 0;
    let beyond = 0;
    for (let e = end - EDGE_FLOATS; e >= 0; e -= EDGE_FLOATS, i -= stride) {
      const lambda = scratch[e + 3] + beyond;
      beyond = lambda * scratch[e + 4];
      const qx = lambda * scratch[e];
      const qy = lambda * scratch[e + 1];
      const qz = lambda * scratch[e + 2];
      x[3 * i] += w[i] * (px - qx);
      x[3 * i + 1] += w[i] * (py - qy);
      x[3 * i + 2] += w[i] * (pz - qz);
      px = qx;
      py = qy;
      pz = qz;
    }
    x[3 * i] += w[i] * px;
    x[3 * i + 1] += w[i] * py;
    x[3 * i + 2] += w[i] * pz;
  }
}

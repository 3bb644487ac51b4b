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
 *
 * The linearisation holds only while each pull w λ is short beside an edge. A longer one overshoots sideways, and a
 * loaded thread would shiver for ever. So such a pull is scaled down, and that thread alone is solved again.
 */
import type { Sheet, Threads } from './sheet.js';

/** A share added to the diagonal. A straight thread between two pins would otherwise make the system singular. */
const SLACK = 1e-5;
/** In metres and 1/kg: keeps a division finite for an edge of no length, or one between two pins. */
const TINY = 1e-12;

/** The longest pull in one pass, as a share of an edge. A zigzag is flattened by four times this, so it never flips. */
const MAX_PULL = 0.22;
/** What a thread has left after this many passes falls to the strain limit. */
const MAX_PASSES = 4;

/** For each edge: its direction, later the move of its far end; then the two numbers that elimination leaves. */
const EDGE_FLOATS = 5;

export function stretchScratch({ warp, weft }: Sheet): Float64Array {
  return new Float64Array(EDGE_FLOATS * Math.max(warp.particles, weft.particles));
}

export function solveStretch(sheet: Sheet, threads: Threads, scratch: Float64Array): void {
  for (let thread = 0; thread < threads.count; thread++) {
    for (let pass = 0; pass < MAX_PASSES; pass++) if (pull(sheet, threads, thread * threads.pitch, scratch)) break;
  }
}

/** One pass over the thread that starts at particle `first`. Returns whether the whole correction was made. */
function pull(sheet: Sheet, { particles, stride, edge }: Threads, first: number, scratch: Float64Array): boolean {
  const { positions: x, inverseMasses: w } = sheet;
  const end = EDGE_FLOATS * (particles - 1);
  let p = 3 * first;
  let ax = x[p];
  let ay = x[p + 1];
  let az = x[p + 2];
  let wa = w[first];
  let i = first;
  let nx = 0;
  let ny = 0;
  let nz = 0;
  let inversePivot = 0;
  let partial = 0;
  for (let e = 0; e < end; e += EDGE_FLOATS) {
    i += stride;
    p = 3 * i;
    const wb = w[i];
    const dx = x[p] - ax;
    const dy = x[p + 1] - ay;
    const dz = x[p + 2] - az;
    ax = x[p];
    ay = x[p + 1];
    az = x[p + 2];
    const length = Math.sqrt(dx * dx + dy * dy + dz * dz) + TINY;
    const scale = 1 / length;
    const coupling = wa * (nx * dx + ny * dy + nz * dz) * scale;
    scratch[e + 4] = coupling * inversePivot;
    inversePivot = 1 / ((wa + wb) * (1 + SLACK) + TINY - coupling * coupling * inversePivot);
    partial = (length - edge + coupling * partial) * inversePivot;
    scratch[e] = nx = dx * scale;
    scratch[e + 1] = ny = dy * scale;
    scratch[e + 2] = nz = dz * scale;
    scratch[e + 3] = partial;
    wa = wb;
  }

  // Back from the far end, moving each particle at once. (px, py, pz) is λ n of the edge beyond particle i.
  let beyond = 0;
  let longest = MAX_PULL * edge;
  let px = 0;
  let py = 0;
  let pz = 0;
  for (let e = end - EDGE_FLOATS; e >= 0; e -= EDGE_FLOATS, i -= stride) {
    const lambda = scratch[e + 3] + beyond;
    const wi = w[i];
    beyond = lambda * scratch[e + 4];
    if (Math.abs(lambda) * wi > longest) longest = Math.abs(lambda) * wi;
    const qx = lambda * scratch[e];
    const qy = lambda * scratch[e + 1];
    const qz = lambda * scratch[e + 2];
    p = 3 * i;
    x[p] += scratch[e] = wi * (px - qx);
    x[p + 1] += scratch[e + 1] = wi * (py - qy);
    x[p + 2] += scratch[e + 2] = wi * (pz - qz);
    px = qx;
    py = qy;
    pz = qz;
  }
  const share = (MAX_PULL * edge) / longest;
  x[3 * i] += share * w[i] * px;
  x[3 * i + 1] += share * w[i] * py;
  x[3 * i + 2] += share * w[i] * pz;
  if (share === 1) return true;

  // The pull was too long, which is rare: take back the excess.
  for (let e = 0; e < end; e += EDGE_FLOATS) {
    i += stride;
    x[3 * i] -= (1 - share) * scratch[e];
    x[3 * i + 1] -= (1 - share) * scratch[e + 1];
    x[3 * i + 2] -= (1 - share) * scratch[e + 2];
  }
  return false;
}

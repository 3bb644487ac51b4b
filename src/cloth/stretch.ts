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
const MAX_PULL = 0.1;
/** What a thread has left after this many passes falls to the strain limit. */
const MAX_PASSES = 8;

/** For each edge: its direction, then the two numbers that elimination leaves, of which the first becomes λ. */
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
  let i = first;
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

  let beyond = 0;
  let longest = MAX_PULL * edge;
  for (let e = end - EDGE_FLOATS; e >= 0; e -= EDGE_FLOATS, i -= stride) {
    const lambda = (scratch[e + 3] += beyond);
    beyond = lambda * scratch[e + 4];
    if (Math.abs(lambda) * w[i] > longest) longest = Math.abs(lambda) * w[i];
  }

  // (px, py, pz) is λ n of the edge before particle i.
  const share = (MAX_PULL * edge) / longest;
  let px = 0;
  let py = 0;
  let pz = 0;
  for (let e = 0; e < end; e += EDGE_FLOATS, i += stride) {
    const lambda = share * scratch[e + 3];
    const qx = lambda * scratch[e];
    const qy = lambda * scratch[e + 1];
    const qz = lambda * scratch[e + 2];
    x[3 * i] += w[i] * (qx - px);
    x[3 * i + 1] += w[i] * (qy - py);
    x[3 * i + 2] += w[i] * (qz - pz);
    px = qx;
    py = qy;
    pz = qz;
  }
  x[3 * i] -= w[i] * px;
  x[3 * i + 1] -= w[i] * py;
  x[3 * i + 2] -= w[i] * pz;
  return share === 1;
}

/**
 * Wind, and its drag. With u the air's velocity past a particle, each of three directions d (the normal, the row and
 * the column) has a coefficient c, and cloth of density σ gains
 *
 *   dv/dt = k (u · d) d,   k = ρ c |u| / 2σ
 *
 * taken implicitly, as k h / (1 + k h) of u · d in a substep h, so that drag never overshoots at any speed.
 */
import type { Sheet } from './sheet.js';

/** In kg/m³. */
export const AIR_DENSITY = 1.2;
/** In seconds. No simple ratio, so the gusts do not repeat. */
const SLOW_GUST = 7.3;
const QUICK_GUST = 2.9;
const VEER = 11.1;
/** Eddies ride down the cloth at this share of the air's speed, and at most this many m/s, beyond which they blur. */
const EDDY_PACE = 0.6;
const MAX_EDDY_SPEED = 7;
/** As shares of the cloth's length: two wavelengths, and how far the crests of each lean across the cloth. */
const LONG_EDDY = 0.83;
const SHORT_EDDY = 0.37;
const LONG_LEAN = 0.45;
const SHORT_LEAN = -0.8;
/** In m⁴ or m²: keeps a division finite for a crushed cell. */
const TINY = 1e-30;

/** Close to sin 2πt, from a parabola. */
function wave(t: number): number {
  const s = 2 * (t - Math.floor(t)) - 1;
  return 4 * s * (Math.abs(s) - 1);
}

export class Air {
  /** The mean wind, in m/s. */
  readonly wind = new Float64Array(3);
  /** How far the wind's speed, and its heading in radians, swing about the mean. */
  gusts = 0;
  /** The speed of the eddies that cross the cloth, as a share of the air's speed past it. */
  eddies = 0;
  /** The clock of the gusts, in seconds, and how far the eddies have travelled, in metres. */
  time = 0;
  drift = 0;
  readonly #gust = new Float64Array(3);
  /** For each particle, the eddies' part of u · normal / |u|. */
  readonly #ripples: Float64Array;

  constructor(private readonly sheet: Sheet) {
    this.#ripples = new Float64Array(sheet.count);
  }

  /** Moves the weather on by some substeps. */
  advance(substeps: number): void {
    const { wind, sheet } = this;
    const { columns, rows, length, width } = sheet.cut;
    const gust = this.#gust;
    const dt = substeps * sheet.h;
    this.time += dt;
    const surge = 1 + this.gusts * (0.6 * wave(this.time / SLOW_GUST) + 0.4 * wave(this.time / QUICK_GUST));
    const veer = this.gusts * wave(this.time / VEER);
    gust[0] = surge * (wind[0] + veer * wind[2]);
    gust[1] = surge * wind[1];
    gust[2] = surge * (wind[2] - veer * wind[0]);

    const ux = gust[0] - sheet.velocities[0];
    const uy = gust[1] - sheet.velocities[1];
    const uz = gust[2] - sheet.velocities[2];
    this.drift += dt * Math.min(EDDY_PACE * Math.sqrt(ux * ux + uy * uy + uz * uz), MAX_EDDY_SPEED);
    const travelled = this.drift / length;
    for (let row = 0, i = 0; row < rows; row++) {
      const across = (row / (rows - 1)) * (width / length);
      for (let column = 0; column < columns; column++, i++) {
        const along = column / (columns - 1) - travelled;
        const long = wave((along + LONG_LEAN * across) / LONG_EDDY);
        this.#ripples[i] = this.eddies * (long + 0.6 * wave((along + SHORT_LEAN * across) / SHORT_EDDY));
      }
    }
  }

  /** Changes the velocities by one substep's drag. */
  drag(): void {
    const { positions: x, velocities: v, h } = this.sheet;
    const { columns, rows, fabric } = this.sheet.cut;
    const ripples = this.#ripples;
    const windX = this.#gust[0];
    const windY = this.#gust[1];
    const windZ = this.#gust[2];
    const scale = (h * AIR_DENSITY) / (2 * fabric.density);
    const face = scale * fabric.drag[0];
    const along = scale * fabric.drag[1];
    const across = scale * fabric.drag[2];
    for (let row = 0, i = 0; row < rows; row++) {
      const above = row > 0 ? -3 * columns : 0;
      const below = row + 1 < rows ? 3 * columns : 0;
      for (let column = 0; column < columns; column++, i++) {
        // The row's direction is taken upwind, toward the first column: a centred one is blind to a zigzag.
        const p = 3 * i;
        const q = column > 0 ? p : p + 3;
        const tx = x[q] - x[q - 3];
        const ty = x[q + 1] - x[q - 2];
        const tz = x[q + 2] - x[q - 1];
        const sx = x[p + below] - x[p + above];
        const sy = x[p + below + 1] - x[p + above + 1];
        const sz = x[p + below + 2] - x[p + above + 2];
        const nx = ty * sz - tz * sy;
        const ny = tz * sx - tx * sz;
        const nz = tx * sy - ty * sx;
        const nn = nx * nx + ny * ny + nz * nz + TINY;
        const tt = tx * tx + ty * ty + tz * tz + TINY;
        const ux = windX - v[p];
        const uy = windY - v[p + 1];
        const uz = windZ - v[p + 2];
        const speed = Math.sqrt(ux * ux + uy * uy + uz * uz);
        // All of u is given the column's share, and then the other two directions what they differ by.
        const share = (across * speed) / (1 + across * speed);
        const faceShare = (face * speed) / (1 + face * speed);
        const t = (((along * speed) / (1 + along * speed) - share) * (ux * tx + uy * ty + uz * tz)) / tt;
        const eddy = faceShare * ripples[i] * speed * Math.sqrt(nn);
        const n = ((faceShare - share) * (ux * nx + uy * ny + uz * nz) + eddy) / nn;
        v[p] += share * ux + t * tx + n * nx;
        v[p + 1] += share * uy + t * ty + n * ny;
        v[p + 2] += share * uz + t * tz + n * nz;
      }
    }
  }
}

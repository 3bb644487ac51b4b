/**
 * A bound on stretch that holds whatever the solve has left. One sweep moves each particle to the nearest point that is
 * within reach of its two earlier neighbours, in its row and in its column. Such a point exists, as both neighbours are
 * within reach of the cell's fourth corner. The sheet must be pinned along its first column.
 */
import type { Sheet } from './sheet.js';

/** The most that an edge may be longer than at rest, as a share. */
const MAX_STRAIN = 0.015;
/** In m²: keeps a division finite where points coincide. */
const TINY = 1e-24;

export function limitStrain(sheet: Sheet): void {
  const { positions: x, inverseMasses: w, warp } = sheet;
  const { columns, rows } = sheet.cut;
  // The reach of a, the neighbour in the row, and of b, the one in the column.
  const ra = warp.edge * (1 + MAX_STRAIN);
  const across = warp.gap * (1 + MAX_STRAIN);
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, i++) {
      if (w[i] === 0) continue;
      // On the first row there is one earlier neighbour, which stands for both.
      const p = 3 * i;
      const a = p - 3;
      const b = row > 0 ? p - 3 * columns : a;
      const rb = row > 0 ? across : ra;
      const ax = x[p] - x[a];
      const ay = x[p + 1] - x[a + 1];
      const az = x[p + 2] - x[a + 2];
      const bx = x[p] - x[b];
      const by = x[p + 1] - x[b + 1];
      const bz = x[p + 2] - x[b + 2];
      const aa = ax * ax + ay * ay + az * az;
      const bb = bx * bx + by * by + bz * bz;
      if (aa <= ra * ra && bb <= rb * rb) continue;

      // d runs from a to b. A move straight toward one neighbour will do if it ends within reach of the other.
      const dx = ax - bx;
      const dy = ay - by;
      const dz = az - bz;
      const dd = dx * dx + dy * dy + dz * dz;
      const ad = ax * dx + ay * dy + az * dz;
      const sa = ra / Math.sqrt(aa + TINY);
      const sb = rb / Math.sqrt(bb + TINY);
      // The new place is a + s (p - a) + t d.
      let s = sa;
      let t = 0;
      if (sa >= 1 || ra * ra - 2 * sa * ad + dd > rb * rb) {
        if (sb < 1 && rb * rb + 2 * sb * (ad - dd) + dd <= ra * ra) {
          s = sb;
          t = 1 - sb;
        } else {
          // On the circle where the two spheres meet, whose centre is a + middle d.
          const middle = (ra * ra - rb * rb + dd) / (2 * dd + TINY);
          const foot = ad / (dd + TINY);
          s = Math.sqrt(Math.max(ra * ra - middle * middle * dd, 0) / Math.max(aa - foot * ad, TINY));
          t = middle - s * foot;
        }
      }
      x[p] = x[a] + s * ax + t * dx;
      x[p + 1] = x[a + 1] + s * ay + t * dy;
      x[p + 2] = x[a + 2] + s * az + t * dz;
    }
  }
}

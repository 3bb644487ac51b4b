/** The measure by which the tests and the benchmark judge a cloth. */
import type { Sheet } from './sheet.js';

/** The largest share by which an edge is longer than at rest. NaN if a position is. */
export function worstStrain({ positions: x, warp, weft }: Sheet): number {
  let worst = -1;
  for (const { count, pitch, particles, stride, edge } of [warp, weft]) {
    for (let thread = 0; thread < count; thread++) {
      for (let k = 1; k < particles; k++) {
        const b = 3 * (thread * pitch + k * stride);
        const a = b - 3 * stride;
        const dx = x[b] - x[a];
        const dy = x[b + 1] - x[a + 1];
        const dz = x[b + 2] - x[a + 2];
        worst = Math.max(worst, Math.sqrt(dx * dx + dy * dy + dz * dz) / edge - 1);
      }
    }
  }
  return worst;
}

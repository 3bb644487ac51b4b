/** A smooth plane that cloth lies on: points x with normal · x ≥ height are clear of it. */
import type { Sheet } from './sheet.js';

export class Floor {
  readonly normal = Float64Array.of(0, 1, 0);
  /** In metres. At minus infinity there is no floor. */
  height = -Infinity;

  /** A particle that began the substep below the floor has its origin lifted too, so it gains no speed by the lift. */
  support({ positions, origins, inverseMasses, count }: Sheet): void {
    if (this.height === -Infinity) return;
    for (let i = 0; i < count; i++) {
      if (inverseMasses[i] === 0) continue;
      this.#lift(positions, 3 * i);
      this.#lift(origins, 3 * i);
    }
  }

  #lift(x: Float64Array, p: number): void {
    const n = this.normal;
    const depth = this.height - (n[0] * x[p] + n[1] * x[p + 1] + n[2] * x[p + 2]);
    if (depth > 0) for (let k = 0; k < 3; k++) x[p + k] += depth * n[k];
  }
}

/**
 * Contact with a ball, without friction. Seen from the ball, a particle goes from a to a + d in a substep, and first
 * touches at the smaller root of |a + t d|² = r². It is then kept outside the tangent plane at that point, so it stays
 * on the side that it came from however fast the two meet.
 */
import type { Vec3 } from '../core/math/vec3.js';
import type { Sheet } from './sheet.js';

/** A sphere that pushes cloth aside and feels nothing in return. */
export interface Ball {
  /** At the end of the step. */
  readonly position: Vec3;
  /** In metres. */
  readonly radius: number;
}

/** In m/s. A ball or a pin that moves faster has been put somewhere else. */
export const TELEPORT_SPEED = 250;
/** In m/s: how fast cloth that finds itself inside the ball is eased out. At once would be a whip. */
const ESCAPE_SPEED = 1;
/** In metres: keeps a division finite at the ball's centre. */
const TINY = 1e-12;

/** How far particles keep from the centre of a ball, so that the flat cell between four of them clears it too. */
export function clearance({ warp }: Sheet, radius: number): number {
  return Math.sqrt(radius * radius + (warp.edge * warp.edge + warp.gap * warp.gap) / 2);
}

export class BallContact {
  /** The ball's centre at the start of the substep, and its travel in one. */
  readonly #center = new Float64Array(3);
  readonly #travel = new Float64Array(3);
  #radius = 0.5;
  #present = false;

  constructor(private readonly sheet: Sheet) {}

  /** The next ball appears where it is, and sweeps through nothing on the way. */
  forget(): void {
    this.#present = false;
  }

  aim(ball: Ball | null, substeps: number): void {
    if (!ball) return this.forget();
    const center = this.#center;
    const travel = this.#travel;
    for (let k = 0; k < 3; k++) travel[k] = (ball.position[k] - center[k]) / substeps;
    const distance = Math.sqrt(travel[0] * travel[0] + travel[1] * travel[1] + travel[2] * travel[2]);
    if (!this.#present || distance > TELEPORT_SPEED * this.sheet.h) {
      center.set(ball.position);
      travel.fill(0);
    }
    this.#radius = clearance(this.sheet, ball.radius);
    this.#present = true;
  }

  /** Moves the ball on by a substep. */
  push(): void {
    if (!this.#present) return;
    const { positions: x, origins, inverseMasses: w, count, h } = this.sheet;
    const center = this.#center;
    const radius = this.#radius;
    const fromX = center[0];
    const fromY = center[1];
    const fromZ = center[2];
    const toX = (center[0] += this.#travel[0]);
    const toY = (center[1] += this.#travel[1]);
    const toZ = (center[2] += this.#travel[2]);
    for (let i = 0, p = 0; i < count; i++, p += 3) {
      const ax = origins[p] - fromX;
      const ay = origins[p + 1] - fromY;
      const az = origins[p + 2] - fromZ;
      const dx = x[p] - toX - ax;
      const dy = x[p + 1] - toY - ay;
      const dz = x[p + 2] - toZ - az;
      const aa = ax * ax + ay * ay + az * az;
      const ad = ax * dx + ay * dy + az * dz;
      const outside = aa - radius * radius;
      // |a + t d|² is at least aa + 2 t ad.
      if ((outside > 0 && outside + 2 * ad > 0) || w[i] === 0) continue;
      let t = 0;
      if (outside > 0) {
        const discriminant = ad * ad - (dx * dx + dy * dy + dz * dz) * outside;
        if (discriminant <= 0) continue;
        t = outside / (Math.sqrt(discriminant) - ad);
        if (t > 1) continue;
      }
      const distance = Math.min(Math.sqrt(aa), radius) + TINY;
      const nx = (ax + t * dx) / distance;
      const ny = (ay + t * dy) / distance;
      const nz = (az + t * dz) / distance;
      const depth = Math.min(radius, distance + ESCAPE_SPEED * h) - (nx * (ax + dx) + ny * (ay + dy) + nz * (az + dz));
      if (depth <= 0) continue;
      x[p] += depth * nx;
      x[p + 1] += depth * ny;
      x[p + 2] += depth * nz;
    }
  }
}

/** A ball against one box: where they are nearest, when they meet, and the impulse between them. */
import { BALL_RADIUS, BALL_RESTITUTION, FRICTION } from '../../motion.js';
import type { PredictedBall } from './predicted-ball.js';
import { TICK } from './horizon.js';
import type { PosedPiece } from './horizon.js';

/** In metres. Within this of a surface the ball touches it, so a seam between flush platforms is no edge. */
export const SLOP = 0.002;
/** In m/s. A slower impact does not bounce: it is above the speed that a resting ball gains in a tick. */
const BOUNCE_SPEED = 0.25;
/** A solid ball has I = k m r². */
const K = 2 / 5;
/** Newton's method on a convex distance needs two or three. */
const SWEEP_ROUNDS = 5;

export class Contact {
  box!: PosedPiece;
  /** The ball's centre in the box's frame. */
  localX = 0.5;
  localY = 0.5;
  localZ = 0.5;
  /** From the box to the ball's centre, in metres. */
  distance = 0.5;
  /** How far into the tick the ball meets the box, in seconds; set by `sweep`. */
  time = 0.5;
  private nx = 0.5;
  private ny = 0.5;
  private nz = 0.5;

  measure(box: PosedPiece, ball: PredictedBall): void {
    this.box = box;
    this.time = 0;
    this.locate(ball);
  }

  /** Whether the ball, going straight on, meets the box within this tick. */
  sweep(ball: PredictedBall): boolean {
    for (let round = 0; round < SWEEP_ROUNDS; round++) {
      this.findNormal();
      const closing = -((ball.vx - this.box.velocityX) * this.nx + ball.vy * this.ny + ball.vz * this.nz);
      const gap = this.distance - BALL_RADIUS;
      if (gap < 0) return true;
      if (closing <= 0) return false;
      this.time += (gap + SLOP) / closing;
      if (this.time > TICK) return false;
      this.locate(ball);
    }
    return false;
  }

  /** Moves the ball out of any overlap. */
  separate(ball: PredictedBall): void {
    this.findNormal();
    const depth = BALL_RADIUS - this.distance;
    ball.x += depth * this.nx;
    ball.y += depth * this.ny;
    ball.z += depth * this.nz;
  }

  /**
   * Follows `sweep` or `separate`. For a unit mass closing at w, the normal impulse is j = (1 + e) w. Friction stops
   * the slip s of the point of contact with an impulse of s k / (1 + k), or μ j if that is less.
   */
  collide(ball: PredictedBall): void {
    const { box, nx, ny, nz } = this;
    const ux = ball.vx - box.velocityX - box.spinRate * (ball.z - box.z);
    const uy = ball.vy;
    const uz = ball.vz + box.spinRate * (ball.x - box.x);
    const closing = -(ux * nx + uy * ny + uz * nz);
    if (closing <= 0) return;
    const push = closing > BOUNCE_SPEED ? (1 + BALL_RESTITUTION) * closing : closing;
    const sx = ux + closing * nx - (ball.wy * nz - ball.wz * ny);
    const sy = uy + closing * ny - (ball.wz * nx - ball.wx * nz);
    const sz = uz + closing * nz - (ball.wx * ny - ball.wy * nx);
    const slip = Math.sqrt(sx * sx + sy * sy + sz * sz);
    const grip = slip * (K / (1 + K)) > FRICTION * push ? (FRICTION * push) / slip : K / (1 + K);
    ball.vx += push * nx - grip * sx;
    ball.vy += push * ny - grip * sy;
    ball.vz += push * nz - grip * sz;
    const turn = grip * (1 / K);
    ball.wx += turn * (ny * sz - nz * sy);
    ball.wy += turn * (nz * sx - nx * sz);
    ball.wz += turn * (nx * sy - ny * sx);
  }

  private locate(ball: PredictedBall): void {
    const { box, time } = this;
    const dx = ball.x + (ball.vx - box.velocityX) * time - box.x;
    const dy = ball.y + ball.vy * time - box.y;
    const dz = ball.z + ball.vz * time - box.z;
    const along = dx * box.sinYaw + dz * box.cosYaw;
    this.localX = dx * box.cosYaw - dz * box.sinYaw;
    this.localY = dy * box.cosPitch - along * box.sinPitch;
    this.localZ = dy * box.sinPitch + along * box.cosPitch;
    const x = beyond(this.localX, box.halfX);
    const y = beyond(this.localY, box.halfY);
    const z = beyond(this.localZ, box.halfZ);
    this.distance = x === 0 && z === 0 ? Math.abs(y) : Math.sqrt(x * x + y * y + z * z);
  }

  private findNormal(): void {
    const { box } = this;
    const scale = this.distance > 0 ? 1 / this.distance : 0;
    const x = beyond(this.localX, box.halfX) * scale;
    const y = beyond(this.localY, box.halfY) * scale;
    const z = beyond(this.localZ, box.halfZ) * scale;
    const along = z * box.cosPitch - y * box.sinPitch;
    this.nx = x * box.cosYaw + along * box.sinYaw;
    this.ny = y * box.cosPitch + z * box.sinPitch;
    this.nz = along * box.cosYaw - x * box.sinYaw;
  }
}

/** The signed part of `value` that lies outside ±`half`. */
function beyond(value: number, half: number): number {
  return value > half ? value - half : value < -half ? value + half : 0;
}

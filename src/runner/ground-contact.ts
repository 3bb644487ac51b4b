/** What the ball stands on and when it may jump, with grace for a jump asked for a little early or a little late. */
import type { Vec3 } from '../core/math/vec3.js';
import type { Platform } from './level.js';
import { COYOTE_TIME, JUMP_BUFFER, standsOn, TAKE_OFF_TIME } from './motion.js';

/** Every time is the song's, in seconds. */
export class GroundContact {
  /** The platform under the ball, or null in the air. */
  ground: Platform | null = null;
  private lastGround: Platform | null = null;
  private lastGroundTime = -Infinity;
  private jumpAskedTime = -Infinity;
  private takeOffTime = -Infinity;

  canJump(time: number): boolean {
    return time - this.lastGroundTime <= COYOTE_TIME;
  }

  askJump(time: number): void {
    this.jumpAskedTime = time;
  }

  /** The platform to jump from, if a jump is both wanted and allowed now. */
  jumpsFrom(time: number): Platform | null {
    return this.canJump(time) && time - this.jumpAskedTime <= JUMP_BUFFER ? this.lastGround : null;
  }

  takeOff(time: number): void {
    this.takeOffTime = time;
    this.lastGroundTime = this.jumpAskedTime = -Infinity;
    this.ground = null;
  }

  /** Just after a take-off the ball is still near its platform, which must not count as a landing. */
  checkGround(platform: Platform, time: number, position: Vec3): void {
    if (time - this.takeOffTime < TAKE_OFF_TIME || !standsOn(platform, time, position)) return;
    this.ground = this.lastGround = platform;
    this.lastGroundTime = time;
  }

  clone(): GroundContact {
    return Object.assign(new GroundContact(), this);
  }
}

import type { Vec3 } from '../../../core/math/vec3.js';
import type { RunnerGame } from '../../../runner/game.js';
import { BALL_RADIUS, GRAVITY, STEP } from '../../../runner/motion.js';
import { toPieceFrame } from '../../../runner/piece-pose.js';

/** In seconds: longer than any flight. */
const LOOK_AHEAD = 2.5;

/** Where a ball in the air comes down on a platform if it is steered no further. `null` if it misses them all. */
export function landingPoint({ index, level, time, position, velocity }: RunnerGame): Vec3 | null {
  for (let t = STEP; t < LOOK_AHEAD; t += STEP) {
    const y = position[1] + t * (velocity[1] - (GRAVITY * t) / 2) - BALL_RADIUS;
    const foot: Vec3 = [position[0], y, position[2] + level.speed * t];
    if (y < index.floor(foot[2]) - BALL_RADIUS) break;
    for (const piece of index.at(foot[2])) {
      if (piece.kind !== 'platform') continue;
      const [local, half] = [toPieceFrame(piece, time + t, foot), piece.halfExtents];
      if (local.every((value, axis) => Math.abs(value) <= half[axis]))
        return [foot[0], y + half[1] - local[1], foot[2]];
    }
  }
  return null;
}

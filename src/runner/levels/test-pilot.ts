/** A pilot for tests, which knows the generator's path. */
import { clamp } from '../../core/math/scalar.js';
import { STEER_SPEED, STEP } from '../motion.js';
import type { Pilot } from '../pilot.js';
import { pathX } from './path.js';
import type { LevelPath } from './path.js';

/** In seconds: about how long the ball takes to answer the stick. */
const STEER_LAG = 0.07;
/** Per second. */
const FOLLOW_GAIN = 7;

/** Drives the path through the player's inputs, which is the proof that a level can be finished. */
export function followPath(path: LevelPath): Pilot {
  return {
    decide({ time, position }) {
      const slope = (pathX(path, time + 2 * STEER_LAG) - pathX(path, time)) / (2 * STEER_LAG);
      const velocity = slope + FOLLOW_GAIN * (pathX(path, time) - position[0]);
      return {
        steer: clamp(-velocity / STEER_SPEED, -1, 1),
        jump: path.jumps.some((jump) => time >= jump - STEP && time < jump + STEP),
      };
    },
  };
}

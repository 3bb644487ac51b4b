/** What the network's outputs mean: a score for each way to steer, and one for a jump. */
import { exp } from '../../../core/math/elementary.js';

/** In mirror order: choice i seen in a mirror is choice `length - 1 - i`. */
export const STEERS = [-1, -0.35, 0, 0.35, 1] as const;
export const JUMP_OUTPUT = STEERS.length;
export const OUTPUT_COUNT = STEERS.length + 1;

/** Subtracted from the jump's score, so that a new network jumps about once a second and not at every chance. */
const JUMP_RELUCTANCE = 2.5;

/** Writes the chance of each steer (a softmax) and then of a jump (a logistic curve). */
export function toChances(scores: Float64Array, chances: Float64Array): void {
  let best = -Infinity;
  for (let i = 0; i < STEERS.length; i++) best = Math.max(best, scores[i]);
  let sum = 0;
  for (let i = 0; i < STEERS.length; i++) sum += chances[i] = exp(scores[i] - best);
  for (let i = 0; i < STEERS.length; i++) chances[i] /= sum;
  chances[JUMP_OUTPUT] = 1 / (1 + exp(JUMP_RELUCTANCE - scores[JUMP_OUTPUT]));
}

/** Where the ball cannot jump, the network has made no choice about it. */
export const Jump = { no: 0, yes: 1, impossible: 2 } as const;

export function chanceOf(chances: Float64Array, steer: number, jump: number): number {
  if (jump === Jump.impossible) return chances[steer];
  return chances[steer] * (jump === Jump.yes ? chances[JUMP_OUTPUT] : 1 - chances[JUMP_OUTPUT]);
}

/** The network decides 20 times a second, and its answer is held in between. */
export const STEPS_PER_DECISION = 6;

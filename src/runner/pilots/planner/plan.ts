/** A plan is the input for each move of the look-ahead. The planner decides once a move. */
import { STEPS_PER_TICK } from './horizon.js';

/** A move lasts 50 ms. */
export const MOVE_TICKS = 3;
export const MOVE_STEPS = MOVE_TICKS * STEPS_PER_TICK;
/** The search branches once a stage, which is 0.2 s. */
export const STAGE_MOVES = 4;
/** 1.4 s in all: enough to see where the longest jump comes down. */
export const STAGES = 7;
export const MOVES = STAGES * STAGE_MOVES;
/** The heuristic looks 0.5 s further, so that a path does not end where it has no way on. */
export const HEURISTIC_MOVES = MOVES + 10;

export interface Plan {
  readonly steer: Float64Array;
  /** 1 where a move opens with a jump. */
  readonly jump: Uint8Array;
}

export function emptyPlan(): Plan {
  return { steer: new Float64Array(MOVES), jump: new Uint8Array(MOVES) };
}

/** Drops the first move, and ends with one of no input. */
export function shiftPlan({ steer, jump }: Plan): void {
  steer.copyWithin(0, 1)[MOVES - 1] = 0;
  jump.copyWithin(0, 1)[MOVES - 1] = 0;
}

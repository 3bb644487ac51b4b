/** Inputs are rounded before they act, so that a few small whole numbers record a step exactly. */
import { roundTo } from '../../core/math/scalar.js';
import { checkInput } from '../../vehicles/board-input.js';
import type { BoardInput, Controls } from '../../vehicles/board-input.js';

/** Each control is a whole number over this. */
export const INPUT_LEVELS = 127;

/** Checks an input, and rounds it. */
export function quantizeInput(input: BoardInput): Controls {
  const { throttle, steer, brake, drift, boost, jump } = checkInput(input);
  const round = (value: number): number => roundTo(value, INPUT_LEVELS);
  return {
    throttle: round(throttle),
    steer: round(steer),
    brake: round(brake),
    drift: round(drift),
    boost: round(boost),
    jump: round(jump),
  };
}

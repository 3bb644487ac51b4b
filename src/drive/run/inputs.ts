/** Inputs are rounded before they act, so that five small whole numbers record a step exactly. */
import { checkInput } from '../../vehicles/board-input.js';
import type { BoardInput, Controls } from '../../vehicles/board-input.js';
import { roundTo } from '../../core/math/scalar.js';

/** Each control is a whole number over this. */
export const INPUT_LEVELS = 127;

export function quantizeInput(input: BoardInput): Controls {
  const { throttle, steer, brake, drift, boost } = checkInput(input);
  const round = (value: number): number => roundTo(value, INPUT_LEVELS);
  return {
    throttle: round(throttle),
    steer: round(steer),
    brake: round(brake),
    drift: round(drift),
    boost: round(boost),
    jump: 0,
  };
}

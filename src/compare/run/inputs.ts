/** Inputs are rounded before they act, so that five small whole numbers record a step exactly. */
import { checkInput } from '../../hover/board-input.js';
import type { BoardInput, Controls } from '../../hover/board-input.js';

/** Each control is a whole number over this. */
export const INPUT_LEVELS = 127;

/** Adding 0 turns -0 into 0, which is all that a file can hold. */
function round(value: number): number {
  return Math.round(value * INPUT_LEVELS) / INPUT_LEVELS + 0;
}

export function quantizeInput(input: BoardInput): Controls {
  const { throttle, steer, brake, drift, boost } = checkInput(input);
  return {
    throttle: round(throttle),
    steer: round(steer),
    brake: round(brake),
    drift: round(drift),
    boost: round(boost),
  };
}

import { clamp } from '../core/math/scalar.js';
import { checkInput } from '../vehicles/board-input.js';
import type { BoardInput, Controls } from '../vehicles/board-input.js';
import type { BoardAction } from './board-keys.js';

interface Device {
  strength(action: BoardAction): number;
}

/** The host's `input` with what is held on each device, as the controller takes it. */
export function sumControls(input: BoardInput, devices: readonly Device[], rightHanded: boolean): Controls {
  const asked = checkInput(input);
  const held = (action: BoardAction): number => devices.reduce((sum, device) => sum + device.strength(action), 0);
  const button = (action: BoardAction & keyof Controls): number => Math.min(1, asked[action] + held(action));
  const steer = clamp(asked.steer + held('right') - held('left'), -1, 1);
  return {
    throttle: clamp(asked.throttle + held('forward') - held('back'), -1, 1),
    // The controller's right is -X, which a left-handed scene draws on the left.
    steer: rightHanded ? steer : -steer,
    brake: button('brake'),
    drift: button('drift'),
    boost: button('boost'),
    jump: button('jump'),
  };
}

import { PAD_BUTTONS } from './action.js';
import type { PadInput } from './action.js';

/** The share of a stick's travel that is ignored: worn sticks rest this far off centre. */
const STICK_DEAD_ZONE = 0.15;
/** Likewise for an analogue trigger. */
const TRIGGER_DEAD_ZONE = 0.05;

function beyond(deadZone: number, value: number): number {
  return value > deadZone ? Math.min(1, (value - deadZone) / (1 - deadZone)) : 0;
}

/** How far each input is pressed, from 0 to 1, on whichever pad presses it most. Inputs at rest are left out. */
export function readPads(pads: readonly Gamepad[]): Map<PadInput, number> {
  const pressed = new Map<PadInput, number>();
  const note = (input: PadInput, strength: number): void => {
    if (strength > (pressed.get(input) ?? 0)) pressed.set(input, strength);
  };
  for (const pad of pads) {
    PAD_BUTTONS.forEach((name, index) => note(name, beyond(TRIGGER_DEAD_ZONE, pad.buttons.at(index)?.value ?? 0)));
    const sideways = pad.axes.at(0) ?? 0;
    note('Stick left', beyond(STICK_DEAD_ZONE, -sideways));
    note('Stick right', beyond(STICK_DEAD_ZONE, sideways));
  }
  return pressed;
}

/** A pad that the browser does not know has no mapping. Its first axis may be a pedal that rests at -1. */
export function isStandard({ mapping }: Gamepad): boolean {
  return mapping !== '';
}

/** Browsers withhold gamepads from pages that are not served securely, and from some frames. */
export function connectedPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.connected === true);
  } catch {
    return [];
  }
}

import { refuse } from '../core/checks.js';
import type { BoardAction } from './board-keys.js';

/** In the standard mapping: the triggers, the D-pad, and A, B, X, Y and the bumpers. */
const BUTTONS: Readonly<Record<BoardAction, number>> = {
  forward: 7,
  back: 6,
  left: 14,
  right: 15,
  brake: 4,
  drift: 0,
  boost: 1,
  jump: 2,
  respawn: 3,
  camera: 5,
};
/** The share of a stick's or a trigger's travel that a worn one may rest at. */
const DEAD_ZONE = 0.15;

/** True is the first pad that is connected, and a number is the pad of that index. */
export type GamepadChoice = boolean | number;

export function checkGamepad(choice: GamepadChoice): GamepadChoice {
  const known = typeof choice === 'boolean' || (Number.isInteger(choice) && choice >= 0);
  return known ? choice : refuse('gamepad', 'true, false or the index of a pad', choice);
}

function findPad(choice: GamepadChoice): Gamepad | null {
  if (choice === false) return null;
  let pads: (Gamepad | null)[];
  try {
    // oxlint-disable-next-line no-restricted-globals -- Babylon's own gamepad manager would outweigh the whole board.
    pads = navigator.getGamepads();
  } catch {
    // Node has none, and browsers withhold them from pages that are not served securely and from some frames.
    return null;
  }
  return pads.find((pad) => pad?.connected && (choice === true || pad.index === choice)) ?? null;
}

function beyondDeadZone(value: number): number {
  return Math.max(0, (value - DEAD_ZONE) / (1 - DEAD_ZONE));
}

export class BoardGamepad {
  private strengths: Partial<Record<BoardAction, number>> = {};

  constructor(private readonly onPress: (action: BoardAction) => void) {}

  poll(choice: GamepadChoice): void {
    const pad = findPad(choice);
    const before = this.strengths;
    this.strengths = {};
    if (!pad) return;
    const stick = pad.axes.at(0) ?? 0;
    for (const [action, button] of Object.entries(BUTTONS) as [BoardAction, number][]) {
      const lean = action === 'right' ? stick : action === 'left' ? -stick : 0;
      const strength = beyondDeadZone(Math.max(lean, pad.buttons.at(button)?.value ?? 0));
      this.strengths[action] = strength;
      if (strength > 0 && !before[action]) this.onPress(action);
    }
  }

  /** From 0 to 1, at the last poll. */
  strength(action: BoardAction): number {
    return this.strengths[action] ?? 0;
  }
}

import type { BoardInput } from '../../vehicles/board-input.js';
import { bindActions } from '../input/actions.js';
import type { Action } from '../input/actions.js';
import { COMMON_KEYS } from '../input/common-keys.js';
import type { Controls } from '../input/controls.js';
import { steering } from '../input/steering.js';

/** What is held down to drive. */
export const HELD = {
  forward: {
    id: 'forward',
    label: 'Throttle',
    group: 'Drive',
    keys: ['ArrowUp', 'KeyW'],
    pad: ['RT'],
    touch: { button: 'Go' },
    hint: 'Go, brake',
  },
  back: {
    id: 'back',
    label: 'Brake, reverse',
    group: 'Drive',
    keys: ['ArrowDown', 'KeyS'],
    pad: ['LT'],
    touch: { button: 'Brake' },
    hint: 'Go, brake',
  },
  ...steering('Drive'),
  boost: {
    id: 'boost',
    label: 'Boost',
    group: 'Drive',
    keys: ['ShiftLeft', 'ShiftRight'],
    pad: ['A'],
    touch: { button: 'Boost' },
    hint: 'Boost',
  },
  drift: {
    id: 'drift',
    label: 'Drift',
    group: 'Drive',
    keys: ['Space'],
    pad: ['B'],
    touch: { button: 'Drift' },
    hint: 'Drift',
  },
} as const satisfies Record<string, Action>;

/** What is pressed once. */
const COMMANDS = {
  solver: { label: 'Switch solver', group: 'Scene', keys: COMMON_KEYS.solver, pad: ['X'] },
  twin: { label: 'Both solvers', group: 'Twin mode', keys: COMMON_KEYS.bothSolvers },
  vehicle: { label: 'Board or ball', group: 'Scene', keys: ['KeyB'], pad: ['Y'] },
  autopilot: { label: 'Autopilot', group: 'Scene', keys: COMMON_KEYS.pilot, pad: ['D-pad up'] },
  track: { label: 'Next track', group: 'Scene', keys: COMMON_KEYS.next, pad: ['D-pad down'] },
  respawn: { label: 'Back on the track', group: 'Scene', keys: ['KeyF'], pad: ['L3'] },
  reset: { label: 'Reset', group: 'Scene', keys: COMMON_KEYS.restart, pad: ['Back'], hint: 'Reset' },
  camera: { label: 'Camera', group: 'View', keys: COMMON_KEYS.camera, pad: ['RB'] },
  upTracking: { label: 'Up-tracking', group: 'View', keys: ['KeyU'], pad: ['LB'] },
  rays: { label: 'Rays and forces', group: 'View', keys: ['KeyV'], pad: ['R3'] },
  tuning: { label: 'Tuning', group: 'Panels', keys: COMMON_KEYS.panel },
} as const satisfies Record<string, Action>;

type CommandName = keyof typeof COMMANDS;
export type DriveCommands = Readonly<Record<CommandName, Action>>;

export function bindCommands(handlers: Record<CommandName, () => void>): DriveCommands {
  return bindActions(COMMANDS, handlers);
}

/** What the person asks for, laid over what `pilot` asks for: each control that is held overrides the pilot's. */
export function readInput(controls: Controls, pilot: BoardInput = {}): BoardInput {
  const throttle = controls.axis(HELD.back, HELD.forward);
  const steer = controls.axis(HELD.left, HELD.right);
  const boost = controls.strength(HELD.boost);
  const pace = throttle || boost ? { throttle, boost, brake: 0 } : {};
  return { ...pilot, ...pace, ...(steer !== 0 && { steer }), drift: controls.strength(HELD.drift) };
}

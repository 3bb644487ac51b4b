import { bindActions } from '../../input/actions.js';
import type { Action } from '../../input/actions.js';
import { COMMON_KEYS } from '../../input/common-keys.js';

/** What is pressed once. */
const COMMANDS = {
  solver: { label: 'Switch solver', group: 'Scene', keys: COMMON_KEYS.solver, pad: ['X'] },
  twin: { label: 'Both solvers', group: 'Twin mode', keys: COMMON_KEYS.bothSolvers },
  vehicle: { label: 'Board or ball', group: 'Scene', keys: ['KeyB'], pad: ['Y'] },
  autopilot: { label: 'Autopilot', group: 'Scene', keys: COMMON_KEYS.pilot, pad: ['D-pad up'] },
  track: { label: 'Next track', group: 'Scene', keys: COMMON_KEYS.next, pad: ['D-pad down'] },
  respawn: {
    label: 'Back on the track',
    group: 'Scene',
    keys: ['KeyF'],
    pad: ['L3'],
    touch: { button: 'Back on track' },
  },
  respawnSecond: { label: 'Back on the track', group: 'Player 2', keys: ['Backspace'], pad: ['L3'], player: 2 },
  reset: { label: 'Reset', group: 'Scene', keys: COMMON_KEYS.restart, pad: ['Back'], hint: 'Reset' },
  camera: { label: 'Camera', group: 'View', keys: COMMON_KEYS.camera, pad: ['RB'] },
  upTracking: { label: 'Up-tracking', group: 'View', keys: ['KeyU'] },
  rays: { label: 'Rays and forces', group: 'View', keys: ['KeyV'], pad: ['R3'] },
  tuning: { label: 'Tuning', group: 'Panels', keys: COMMON_KEYS.panel },
} as const satisfies Record<string, Action>;

type CommandName = keyof typeof COMMANDS;
export type DriveCommands = Readonly<Record<CommandName, Action>>;

export function bindCommands(handlers: Record<CommandName, () => void>): DriveCommands {
  return bindActions(COMMANDS, handlers);
}

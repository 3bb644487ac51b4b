/** The keys of the compare scene. */
import { HELD } from '../drive/input/rider-input.js';
import type { HeldActions } from '../drive/input/rider-input.js';
import { bindActions } from '../input/actions.js';
import type { Action } from '../input/actions.js';
import { COMMON_KEYS } from '../input/common-keys.js';

const COMMANDS = {
  open: { label: 'Open a file', group: 'Scene', keys: COMMON_KEYS.open },
  next: { label: 'Next scene', group: 'Scene', keys: COMMON_KEYS.next },
  rate: { label: 'Next step rate', group: 'Scene', keys: ['KeyZ'] },
  ride: { label: 'Ride the board', group: 'Scene', keys: ['KeyB'], pad: ['X'] },
  restart: { label: 'Restart', group: 'Time', keys: COMMON_KEYS.restart, pad: ['Back'] },
  back: { label: 'Step back', group: 'Time', keys: ['Comma'], repeats: true },
  divergence: { label: 'Jump to the first divergence', group: 'Time', keys: ['KeyJ'] },
  previousBody: { label: 'Select the previous body', group: 'Bodies', keys: ['BracketLeft'], repeats: true },
  nextBody: { label: 'Select the next body', group: 'Bodies', keys: ['BracketRight'], repeats: true },
  hold: { label: 'Hold the body, or let go', group: 'Bodies', keys: ['KeyE'] },
  moveUp: { label: 'Move it, or the view, up', group: 'Bodies', keys: ['KeyW'], repeats: true },
  moveLeft: { label: 'Move left', group: 'Bodies', keys: ['KeyA'], repeats: true },
  moveDown: { label: 'Move down', group: 'Bodies', keys: ['KeyS'], repeats: true },
  moveRight: { label: 'Move right', group: 'Bodies', keys: ['KeyD'], repeats: true },
  split: { label: 'Side by side', group: 'View', keys: COMMON_KEYS.bothSolvers, pad: ['RB'] },
  swap: { label: 'Swap the solid solver', group: 'View', keys: COMMON_KEYS.solver },
  close: { label: 'Close-up of the body', group: 'View', keys: COMMON_KEYS.camera, pad: ['Y'] },
  home: { label: 'Reset the view', group: 'View', keys: COMMON_KEYS.wholeView },
  panel: { label: 'Report and plots', group: 'Panels', keys: COMMON_KEYS.panel },
  report: { label: 'Report', group: 'Panels', keys: ['Digit1'] },
  body: { label: 'Plots of the body', group: 'Panels', keys: ['Digit2'] },
  cancel: { label: 'Let go, get off or close', group: 'Panels', keys: COMMON_KEYS.cancel },
} as const satisfies Record<string, Action>;

type Name = keyof typeof COMMANDS;
export type Commands = Readonly<Record<Name, Action>>;

export function bindCommands(runs: Readonly<Record<Name, () => void>>): Commands {
  return bindActions(COMMANDS, runs);
}

/** The board's controls. */
export function ridingActions(when: () => boolean): HeldActions {
  const actions = Object.entries(HELD).map(([name, action]) => [name, { ...action, id: `ride-${name}`, when }]);
  return Object.fromEntries(actions) as HeldActions;
}

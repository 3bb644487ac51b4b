import { bindActions } from '../input/actions.js';
import type { Action } from '../input/actions.js';
import { COMMON_KEYS } from '../input/common-keys.js';
import { steering } from '../input/steering.js';

/** What is held down to play. A jump also has a command, so that a tap between two steps is not lost. */
export const HELD = steering('Play');

/** What is pressed once. A key that the driving scene has too means the same here. */
const COMMANDS = {
  jump: {
    label: 'Jump, start',
    group: 'Play',
    keys: ['Space', 'ArrowUp', 'KeyW'],
    pad: ['A'],
    touch: { button: 'Jump' },
    hint: 'Jump',
  },
  retry: { label: 'Back to the checkpoint', group: 'Play', keys: ['KeyF'], pad: ['L3', 'B'], hint: 'Checkpoint' },
  restart: { label: 'Start again', group: 'Play', keys: COMMON_KEYS.restart, pad: ['Back'], hint: 'Start again' },
  next: { label: 'Next level', group: 'Play', keys: COMMON_KEYS.next, pad: ['D-pad down'] },
  solver: { label: 'Switch solver', group: 'Scene', keys: COMMON_KEYS.solver, pad: ['X'] },
  pilot: { label: 'Pilot', group: 'Scene', keys: COMMON_KEYS.pilot, pad: ['D-pad up'] },
  twin: { label: 'Both solvers', group: 'Twin mode', keys: COMMON_KEYS.bothSolvers },
  camera: { label: 'Camera', group: 'View', keys: COMMON_KEYS.camera, pad: ['RB'] },
  paths: { label: 'Planner’s paths', group: 'View', keys: ['KeyV'], pad: ['R3'] },
  level: { label: 'Level', group: 'Panels', keys: [...COMMON_KEYS.panel, 'KeyL'] },
  open: { label: 'Open a level', group: 'Level', keys: COMMON_KEYS.open },
  save: { label: 'Save the level', group: 'Level', keys: COMMON_KEYS.save },
} as const satisfies Record<string, Action>;

type CommandName = keyof typeof COMMANDS;
export type RollCommands = Readonly<Record<CommandName, Action>>;

export function bindCommands(handlers: Record<CommandName, () => void>): RollCommands {
  return bindActions(COMMANDS, handlers);
}

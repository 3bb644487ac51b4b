/** The lab's keys. */
import { bindActions } from '../input/actions.js';
import type { Action } from '../input/actions.js';
import { COMMON_KEYS } from '../input/common-keys.js';

const COMMANDS = {
  previous: { label: 'Previous experiment', group: 'Lab', keys: ['BracketLeft'], pad: ['LB'] },
  next: { label: 'Next experiment', group: 'Lab', keys: ['BracketRight', ...COMMON_KEYS.next], pad: ['RB'] },
  defaults: { label: 'Default settings', group: 'Lab', keys: ['KeyD'] },
  experiment: { label: 'Experiment', group: 'Lab', keys: ['Digit1'] },
  sweep: { label: 'Sweep of step rates', group: 'Lab', keys: ['Digit2'] },
  scoreboard: { label: 'Scoreboard', group: 'Lab', keys: ['Digit3'] },
  replay: { label: 'Replay', group: 'Time', keys: COMMON_KEYS.restart, pad: ['A', 'Back'] },
  loop: { label: 'Loop', group: 'Time', keys: ['KeyL'] },
  back: { label: 'Step back', group: 'Time', keys: ['Comma'], repeats: true },
  close: { label: 'Close-up', group: 'View', keys: COMMON_KEYS.camera, pad: ['Y'] },
  home: { label: 'Reset the view', group: 'View', keys: COMMON_KEYS.wholeView },
  panel: { label: 'Results and settings', group: 'Panels', keys: COMMON_KEYS.panel },
} as const satisfies Record<string, Action>;

type Name = keyof typeof COMMANDS;
export type LabCommands = Readonly<Record<Name, Action>>;

export function bindCommands(runs: Readonly<Record<Name, () => void>>): LabCommands {
  return bindActions(COMMANDS, runs);
}

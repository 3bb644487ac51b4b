/** The workshop's keys. */
import { bindActions } from '../input/actions.js';
import type { Action } from '../input/actions.js';
import { COMMON_KEYS } from '../input/common-keys.js';

const COMMANDS = {
  open: { label: 'Open a model', group: 'Model', keys: COMMON_KEYS.open },
  next: { label: 'Next sample', group: 'Model', keys: COMMON_KEYS.next },
  faulty: { label: 'Compare with Unreal 4.27', group: 'Model', keys: ['KeyU'] },
  rain: { label: 'Rain balls on the model', group: 'Physics', keys: ['KeyR'], pad: ['A'] },
  drop: { label: 'Drop the model', group: 'Physics', keys: ['KeyD'], pad: ['B'] },
  clear: { label: 'Clear the bench', group: 'Physics', keys: ['KeyC'] },
  other: { label: 'Switch solver', group: 'Physics', keys: COMMON_KEYS.solver, pad: ['X'] },
  both: { label: 'Both solvers', group: 'Physics', keys: COMMON_KEYS.bothSolvers, pad: ['Y'] },
  home: { label: 'Reset the view', group: 'View', keys: COMMON_KEYS.wholeView },
  panel: { label: 'Model panel', group: 'Panels', keys: COMMON_KEYS.panel },
  cancel: { label: 'Cancel the work, or close the panel', group: 'Panels', keys: COMMON_KEYS.cancel },
  nodes: { label: 'Nodes and warnings', group: 'Panels', keys: ['Digit1'] },
  fitting: { label: 'Fitting', group: 'Panels', keys: ['Digit2'] },
  exports: { label: 'Export', group: 'Panels', keys: ['Digit3'] },
} as const satisfies Record<string, Action>;

type Name = keyof typeof COMMANDS;
export type WorkshopCommands = Readonly<Record<Name, Action>>;

export function bindCommands(runs: Readonly<Record<Name, () => void>>): WorkshopCommands {
  return bindActions(COMMANDS, runs);
}

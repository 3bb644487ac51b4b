/** The crowd's keys. */
import { bindActions } from '../input/actions.js';
import type { Action } from '../input/actions.js';
import { COMMON_KEYS } from '../input/common-keys.js';

const COMMANDS = {
  select: { label: 'Select units', group: 'Tools', keys: ['Digit1'] },
  order: { label: 'Give orders', group: 'Tools', keys: ['Digit2'] },
  cast: { label: 'Cast an area effect', group: 'Tools', keys: ['Digit3'] },
  place: { label: 'Place units', group: 'Tools', keys: ['Digit4'] },
  build: { label: 'Place buildings', group: 'Tools', keys: ['Digit5'] },
  paint: { label: 'Paint flags or terrain', group: 'Tools', keys: ['Digit6'] },
  erase: { label: 'Erase', group: 'Tools', keys: ['Digit7'] },
  use: { label: 'Use the tool at the sight', group: 'Tools', keys: ['Enter'], pad: ['A'] },
  send: { label: 'Order at the sight', group: 'Units', keys: ['Space'], pad: ['X'] },
  all: {
    label: 'Select the player’s units in view',
    group: 'Units',
    keys: [...COMMON_KEYS.selectAll, 'KeyA'],
    pad: ['Y'],
  },
  none: { label: 'Deselect', group: 'Units', keys: ['KeyZ'], pad: ['B'] },
  next: { label: 'Next unit', group: 'Units', keys: ['BracketRight'], pad: ['RB'], repeats: true },
  previous: { label: 'Previous unit', group: 'Units', keys: ['BracketLeft'], pad: ['LB'], repeats: true },
  stop: { label: 'Stop', group: 'Units', keys: ['KeyS'] },
  hold: { label: 'Hold position', group: 'Units', keys: ['KeyD'] },
  remove: { label: 'Remove the selected units', group: 'Units', keys: COMMON_KEYS.remove },
  shape: { label: 'Move as squares or circles', group: 'Units', keys: ['KeyX'] },
  circles: { label: 'Attack circles', group: 'Overlays', keys: ['KeyC'] },
  squares: { label: 'Pathing squares', group: 'Overlays', keys: ['KeyQ'] },
  flags: { label: 'Cell flags', group: 'Overlays', keys: ['KeyL'] },
  paths: { label: 'Paths', group: 'Overlays', keys: ['KeyV'] },
  labels: { label: 'Labels', group: 'Overlays', keys: ['KeyB'] },
  undo: { label: 'Undo an edit', group: 'Map', keys: ['Ctrl+KeyZ'] },
  redo: { label: 'Redo', group: 'Map', keys: ['Ctrl+Shift+KeyZ', 'Ctrl+KeyY'] },
  scenario: { label: 'Next scenario', group: 'Map', keys: COMMON_KEYS.next },
  restart: { label: 'Start the map again', group: 'Map', keys: COMMON_KEYS.restart, pad: ['Back'] },
  open: { label: 'Open a map', group: 'Map', keys: COMMON_KEYS.open },
  save: { label: 'Save the map', group: 'Map', keys: COMMON_KEYS.save },
  west: { label: 'Look west', group: 'View', keys: ['ArrowLeft'], pad: ['D-pad left'], repeats: true },
  east: { label: 'Look east', group: 'View', keys: ['ArrowRight'], pad: ['D-pad right'], repeats: true },
  north: { label: 'Look north', group: 'View', keys: ['ArrowUp'], pad: ['D-pad up'], repeats: true },
  south: { label: 'Look south', group: 'View', keys: ['ArrowDown'], pad: ['D-pad down'], repeats: true },
  nearer: { label: 'Zoom in', group: 'View', keys: COMMON_KEYS.zoomIn, pad: ['RT'], repeats: true },
  farther: { label: 'Zoom out', group: 'View', keys: COMMON_KEYS.zoomOut, pad: ['LT'], repeats: true },
  home: { label: 'Show the whole map', group: 'View', keys: COMMON_KEYS.wholeView },
  panel: { label: 'Crowd panel', group: 'Panels', keys: COMMON_KEYS.panel },
  cancel: { label: 'Cancel, deselect, or close the panel', group: 'Panels', keys: COMMON_KEYS.cancel },
} as const satisfies Record<string, Action>;

type Name = keyof typeof COMMANDS;
export type CrowdCommands = Readonly<Record<Name, Action>>;

/** With no edit to undo, its key is the page's, which brings back a discarded map. */
export function bindCommands(canUndo: () => boolean, runs: Readonly<Record<Name, () => void>>): CrowdCommands {
  return bindActions<Name>({ ...COMMANDS, undo: { ...COMMANDS.undo, when: canUndo } }, runs);
}

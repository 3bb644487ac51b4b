/** The crowd's keys. */
import { bindActions } from '../input/actions.js';
import type { Action } from '../input/actions.js';

const COMMANDS = {
  select: { label: 'Select units', group: 'Tools', keys: ['Digit1', 'Escape'] },
  order: { label: 'Give orders', group: 'Tools', keys: ['Digit2'] },
  cast: { label: 'Cast an area effect', group: 'Tools', keys: ['Digit3'] },
  place: { label: 'Place units', group: 'Tools', keys: ['Digit4'] },
  build: { label: 'Place buildings', group: 'Tools', keys: ['Digit5'] },
  paint: { label: 'Paint flags or terrain', group: 'Tools', keys: ['Digit6'] },
  erase: { label: 'Erase', group: 'Tools', keys: ['Digit7'] },
  use: { label: 'Use the tool at the sight', group: 'Tools', keys: ['Enter'], pad: ['A'] },
  send: { label: 'Order at the sight', group: 'Units', keys: ['Space'], pad: ['X'] },
  all: { label: 'Select the player’s units in view', group: 'Units', keys: ['KeyA'], pad: ['Y'] },
  // Not on Escape, which also leaves a field of the inspector.
  none: { label: 'Deselect', group: 'Units', keys: ['KeyZ'], pad: ['B'] },
  next: { label: 'Next unit', group: 'Units', keys: ['BracketRight'], pad: ['RB'], repeats: true },
  previous: { label: 'Previous unit', group: 'Units', keys: ['BracketLeft'], pad: ['LB'], repeats: true },
  stop: { label: 'Stop', group: 'Units', keys: ['KeyS'] },
  hold: { label: 'Hold position', group: 'Units', keys: ['KeyD'] },
  remove: { label: 'Remove the selected units', group: 'Units', keys: ['Delete'] },
  shape: { label: 'Move as squares or circles', group: 'Units', keys: ['KeyX'] },
  circles: { label: 'Attack circles', group: 'Overlays', keys: ['KeyC'] },
  squares: { label: 'Pathing squares', group: 'Overlays', keys: ['KeyQ'] },
  flags: { label: 'Cell flags', group: 'Overlays', keys: ['KeyL'] },
  paths: { label: 'Paths', group: 'Overlays', keys: ['KeyV'] },
  labels: { label: 'Labels', group: 'Overlays', keys: ['KeyB'] },
  scenario: { label: 'Next scenario', group: 'Map', keys: ['KeyN'] },
  restart: { label: 'Start the map again', group: 'Map', keys: ['KeyR'] },
  open: { label: 'Open a map', group: 'Map', keys: ['KeyO'] },
  save: { label: 'Save the map', group: 'Map', keys: ['KeyK'] },
  west: { label: 'Look west', group: 'View', keys: ['ArrowLeft'], pad: ['D-pad left'], repeats: true },
  east: { label: 'Look east', group: 'View', keys: ['ArrowRight'], pad: ['D-pad right'], repeats: true },
  north: { label: 'Look north', group: 'View', keys: ['ArrowUp'], pad: ['D-pad up'], repeats: true },
  south: { label: 'Look south', group: 'View', keys: ['ArrowDown'], pad: ['D-pad down'], repeats: true },
  nearer: { label: 'Zoom in', group: 'View', keys: ['KeyW'], pad: ['RT'], repeats: true },
  farther: { label: 'Zoom out', group: 'View', keys: ['KeyE'], pad: ['LT'], repeats: true },
  home: { label: 'Show the whole map', group: 'View', keys: ['KeyF'] },
  panel: { label: 'Crowd panel', group: 'Panels', keys: ['KeyT'] },
} as const satisfies Record<string, Action>;

type Name = keyof typeof COMMANDS;
export type CrowdCommands = Readonly<Record<Name, Action>>;

export function bindCommands(runs: Readonly<Record<Name, () => void>>): CrowdCommands {
  return bindActions(COMMANDS, runs);
}

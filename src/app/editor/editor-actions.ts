/** The editor's keys. They are bound when the page starts, while the code that they run is fetched later. */
import type { Action } from '../input/actions.js';
import { COMMON_KEYS } from '../input/common-keys.js';

const tool = (label: string, ...keys: string[]): Action => ({ label, group: 'Editor: tools', keys });
const edit = (label: string, ...keys: string[]): Action => ({ label, group: 'Editor: edit', keys, repeats: true });
const choose = (label: string, ...keys: string[]): Action => ({ label, group: 'Editor: select', keys, repeats: true });
const view = (label: string, ...keys: string[]): Action => ({ label, group: 'Editor: view', keys, repeats: true });

export const EDITOR_COMMANDS = {
  selectTool: tool('Select', 'Digit1'),
  pointTool: tool('Add points', 'Digit2'),
  padTool: tool('Add boost pads', 'Digit3'),
  checkpointTool: tool('Add checkpoints', 'Digit4'),
  propTool: tool('Add props', 'Digit5'),
  tryLap: tool('Try a lap', 'KeyL'),
  colours: tool('Colour by difficulty', 'KeyC'),
  editorPanel: tool('Editor panel', ...COMMON_KEYS.panel),

  selectNext: choose('Next', 'BracketRight'),
  selectPrevious: choose('Previous', 'BracketLeft'),
  extendNext: choose('One more point ahead', 'Shift+BracketRight'),
  extendPrevious: choose('One more point behind', 'Shift+BracketLeft'),
  selectAll: choose('All points', ...COMMON_KEYS.selectAll),
  selectKind: choose('Points, pads, checkpoints or props', 'KeyK'),
  nextProblem: choose('Next problem', 'KeyB'),
  deselect: { ...choose('Cancel, deselect, or close the panel', ...COMMON_KEYS.cancel), repeats: false },

  undo: edit('Undo', 'Ctrl+KeyZ'),
  redo: edit('Redo', 'Ctrl+Shift+KeyZ', 'Ctrl+KeyY'),
  addHere: { ...edit('Add after the selection', 'KeyN', 'Insert'), repeats: false },
  deleteSelection: edit('Delete', ...COMMON_KEYS.remove),
  moveAway: edit('Move away', 'ArrowUp'),
  moveNearer: edit('Move nearer', 'ArrowDown'),
  moveLeft: edit('Move left', 'ArrowLeft'),
  moveRight: edit('Move right', 'ArrowRight'),
  raise: edit('Raise', 'PageUp', 'Shift+ArrowUp'),
  lower: edit('Lower', 'PageDown', 'Shift+ArrowDown'),
  rollLeft: edit('Roll or turn left', 'KeyQ'),
  rollRight: edit('Roll or turn right', 'KeyE'),
  narrow: edit('Narrow', 'Shift+ArrowLeft'),
  widen: edit('Widen', 'Shift+ArrowRight'),

  orbitUp: view('Orbit up', 'KeyW'),
  orbitDown: view('Orbit down', 'KeyS'),
  orbitLeft: view('Orbit left', 'KeyA'),
  orbitRight: view('Orbit right', 'KeyD'),
  zoomIn: view('Zoom in', ...COMMON_KEYS.zoomIn),
  zoomOut: view('Zoom out', ...COMMON_KEYS.zoomOut),
  focusSelection: view('Focus on the selection', 'KeyV'),
  frameAll: view('Frame all', ...COMMON_KEYS.wholeView),
} satisfies Record<string, Action>;

export type EditorCommand = keyof typeof EDITOR_COMMANDS;
export type EditorActions = Readonly<Record<EditorCommand, Action>>;

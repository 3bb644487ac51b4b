/** The editor's keys. They are bound when the page starts, while the code that they run is fetched later. */
import type { Action } from '../../input/actions.js';

const tool = (label: string, key: string): Action => ({ label, group: 'Editor: tools', keys: [key] });
const edit = (label: string, ...keys: string[]): Action => ({ label, group: 'Editor: edit', keys, repeats: true });
const choose = (label: string, ...keys: string[]): Action => ({ label, group: 'Editor: select', keys, repeats: true });
const view = (label: string, ...keys: string[]): Action => ({ label, group: 'Editor: view', keys, repeats: true });

export const EDITOR_COMMANDS = {
  selectTool: tool('Select', 'Digit1'),
  pointTool: tool('Add points', 'Digit2'),
  padTool: tool('Add boost pads', 'Digit3'),
  checkpointTool: tool('Add checkpoints', 'Digit4'),
  propTool: tool('Add props', 'Digit5'),
  tryLap: tool('Try a lap', 'KeyT'),
  colours: tool('Colour by difficulty', 'KeyC'),
  editorPanel: tool('Editor panel', 'Digit6'),

  selectNext: choose('Next', 'BracketRight'),
  selectPrevious: choose('Previous', 'BracketLeft'),
  extendNext: choose('One more point ahead', 'Shift+BracketRight'),
  extendPrevious: choose('One more point behind', 'Shift+BracketLeft'),
  selectAll: choose('All points', 'Ctrl+KeyA'),
  selectKind: choose('Points, pads, checkpoints or props', 'KeyK'),
  nextProblem: choose('Next problem', 'KeyB'),
  deselect: choose('Cancel, or select nothing', 'Escape'),

  undo: edit('Undo', 'Ctrl+KeyZ'),
  redo: edit('Redo', 'Ctrl+Shift+KeyZ', 'Ctrl+KeyY'),
  addHere: { ...edit('Add after the selection', 'KeyN', 'Insert'), repeats: false },
  deleteSelection: edit('Delete', 'Delete', 'Backspace'),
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
  zoomIn: view('Zoom in', 'KeyZ'),
  zoomOut: view('Zoom out', 'KeyX'),
  focusSelection: view('Focus on the selection', 'KeyF'),
  frameAll: view('Frame all', 'KeyV', 'Home'),
} satisfies Record<string, Action>;

export type EditorCommand = keyof typeof EDITOR_COMMANDS;
export type EditorActions = Readonly<Record<EditorCommand, Action>>;

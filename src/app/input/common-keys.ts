/** The default keys of what more than one scene does. A scene takes them from here, so that they cannot drift apart. */
export const COMMON_KEYS = {
  panel: ['KeyT'],
  /** Backs out one step: of a tool, a selection or a job, and at last of the open panel. */
  cancel: ['Escape'],
  restart: ['KeyR'],
  /** The next track, level, experiment, sample or scenario. */
  next: ['KeyN'],
  open: ['Ctrl+KeyO'],
  save: ['Ctrl+KeyS'],
  solver: ['KeyX'],
  bothSolvers: ['KeyY'],
  pilot: ['KeyO'],
  camera: ['KeyC'],
  zoomIn: ['Equal', 'NumpadAdd'],
  zoomOut: ['Minus', 'NumpadSubtract'],
  wholeView: ['KeyF', 'Home'],
  selectAll: ['Ctrl+KeyA'],
  remove: ['Delete', 'Backspace'],
} as const;

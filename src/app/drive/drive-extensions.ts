import type { DriveExtender } from './drive-extension.js';

/** Every tool of the driving scene, in the order of their buttons. The first to take a step or a press gets it. */
export const DRIVE_EXTENSIONS: readonly DriveExtender[] = [
  // One on each line.
];

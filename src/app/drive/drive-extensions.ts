import type { DriveExtender } from './drive-extension.js';
import { sandboxTool } from './sandbox/sandbox-tool.js';
import { libraryTool } from '../saved-tracks/library-tool.js';
import { soundTool } from './sound/sound-tool.js';
import { timelineTool } from './timeline/timeline-tool.js';
import { recordingTool } from './recording/recording-tool.js';
import { raceTool } from './race/race-tool.js';
import { trialTool } from './trial/trial-tool.js';

/** Every tool of the driving scene, in the order of their buttons. The first to take a step or a press gets it. */
export const DRIVE_EXTENSIONS: readonly DriveExtender[] = [
  // One on each line.
  timelineTool,
  sandboxTool,
  recordingTool,
  libraryTool,
  soundTool,
  raceTool,
  trialTool,
];

import { DRIVE_TARGETS } from './drive-targets.js';
import { MAP_TARGETS } from './map-targets.js';
import { MODEL_TARGETS } from './model-targets.js';
import { RUNNER_TARGETS } from './runner-targets.js';
import { SONG_TARGET } from './song-target.js';
import type { Target } from './target.js';
import { PAGE_TARGETS } from './page-targets.js';

/** Every reader of user input that is ours. A new one is added to one of these lists. */
export const TARGETS: readonly Target[] = [
  DRIVE_TARGETS,
  RUNNER_TARGETS,
  SONG_TARGET,
  MAP_TARGETS,
  MODEL_TARGETS,
  PAGE_TARGETS,
].flat();

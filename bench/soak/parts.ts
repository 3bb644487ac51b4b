import { drive } from './drive.js';
import { fuzz, limits } from './fuzz/reader-parts.js';
import { harness } from './harness.js';
import { longRecording } from './long-recording.js';
import { page } from './page.js';
import type { Part } from './part.js';
import { races } from './races.js';
import { switches } from './switches.js';

/** In the order in which they run. */
export const PARTS: readonly Part[] = [harness, drive, races, longRecording, switches, page, fuzz, limits];

import { DEFAULT_STEP_RATE } from '../physics/clock.js';

/** The length of one step, in seconds. */
export const DRIVE_STEP = 1 / DEFAULT_STEP_RATE;

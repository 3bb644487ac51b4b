/** How long a unit keeps trying, as distances in game units that it could have walked, so that they suit any speed. */
import { CELL } from './clearance.js';

/** Between choices of a way point. */
export const STEERING_INTERVAL = 1.5 * CELL;
/** Without progress, before it looks for a way round standing units, and others back off for it. */
export const DETOUR_AFTER = 3 * CELL;
/** Without progress, before it counts as stuck, or settles behind those of its group that have arrived. */
export const STUCK_AFTER = 12 * CELL;
/** Without progress, before it makes room at random, and again before it stops that. */
export const DEADLOCK_AFTER = 48 * CELL;

/** Group separation: units with the flag drift apart, whatever their collision types. */
import { FLAG } from '../rules/flags.js';
import { CELL, length, TOUCH } from './clearance.js';
import { STEP_X, STEP_Y } from './flow-field.js';
import type { Space } from './space.js';
import type { Walker } from './walker.js';

/** Game units kept free round a square, so that the flag also shows on units that collide. */
const ELBOW_ROOM = 24;
/** Game units. Less crowding than this is left alone, which lets a group come to rest. */
const SLACK = 4;
/** The most of its step that a unit under way spends on drifting. Below a half, it always gains on its goal. */
const SHARE_UNDER_WAY = 0.35;

/** The radius that a unit keeps to itself. */
export function personalSpace(walker: Walker): number {
  return walker.half + ELBOW_ROOM;
}

export function separate(walker: Walker, space: Space, seconds: number): void {
  const own = personalSpace(walker);
  const count = space.gather(walker.x, walker.y, own + ELBOW_ROOM + (space.shape === 'circles' ? 2 * CELL : 0));
  let east = 0;
  let north = 0;
  for (let i = 0; i < count; i++) {
    const other = space.near[i];
    if (other === walker || !other.separates || (other.pathFlags ^ walker.pathFlags) & FLAG.air) continue;
    const x = walker.x - other.x;
    const y = walker.y - other.y;
    const distance = length(x, y);
    const crowding = own + personalSpace(other) - distance;
    if (crowding <= SLACK) continue;
    // Units on the very same spot part in directions that their ids pick.
    const way = walker.unit.id % 8;
    east += (crowding / 2) * (distance > TOUCH ? x / distance : STEP_X[way]);
    north += (crowding / 2) * (distance > TOUCH ? y / distance : STEP_Y[way]);
  }
  const wanted = length(east, north);
  if (wanted <= SLACK / 2) return;
  const share = Math.min(1, (walker.speed * seconds * (walker.active ? SHARE_UNDER_WAY : 1)) / wanted);
  walker.drift = length(
    space.slide(walker, 0, Math.sign(east), Math.abs(east) * share),
    space.slide(walker, 1, Math.sign(north), Math.abs(north) * share),
  );
}

/** Drifting without an order: group separation, and a group at rest making room for its last members. */
import { hypot } from '../../core/math/elementary.js';
import { FLAG } from '../rules/flags.js';
import { TOUCH } from '../rules/sizes.js';
import { CELL } from './clearance.js';
import { STEP_X, STEP_Y } from './flow-field.js';
import type { Heading, Group } from './group.js';
import type { CollisionGrid } from './collision-grid.js';
import type { Agent } from './agent.js';

/** Game units kept free round a square, so that the flag also shows on units that collide. */
const ELBOW_ROOM = 24;
/** Game units. Less crowding than this is left alone, which lets a group come to rest. */
const SLACK = 4;
/** The most of its step that a unit under way spends on drifting. Below a half, it always gains on its goal. */
const SHARE_UNDER_WAY = 0.35;

/** The radius that a unit keeps to itself. */
export function personalSpace(agent: Agent): number {
  return agent.half + ELBOW_ROOM;
}

/** Units with the flag drift apart, whatever their collision types. */
export function separate(agent: Agent, grid: CollisionGrid, seconds: number): void {
  const own = personalSpace(agent);
  const count = grid.gather(agent.x, agent.y, own + ELBOW_ROOM + (grid.shape === 'circles' ? 2 * CELL : 0));
  let east = 0;
  let north = 0;
  for (let i = 0; i < count; i++) {
    const other = grid.near[i];
    if (other === agent || !other.separates || (other.pathFlags ^ agent.pathFlags) & FLAG.air) continue;
    const x = agent.x - other.x;
    const y = agent.y - other.y;
    const distance = hypot(x, y);
    const crowding = own + personalSpace(other) - distance;
    if (crowding <= SLACK) continue;
    // Units on the very same spot part in directions that their ids pick.
    const way = agent.unit.id % 8;
    east += (crowding / 2) * (distance > TOUCH ? x / distance : STEP_X[way]);
    north += (crowding / 2) * (distance > TOUCH ? y / distance : STEP_Y[way]);
  }
  const wanted = hypot(east, north);
  if (wanted <= SLACK / 2) return;
  const share = Math.min(1, (agent.speed * seconds * (agent.active ? SHARE_UNDER_WAY : 1)) / wanted);
  agent.drift = hypot(
    grid.slide(agent, 0, Math.sign(east), Math.abs(east) * share),
    grid.slide(agent, 1, Math.sign(north), Math.abs(north) * share),
  );
}

/** In resting radii from the goal. It is how far a group gives ground, as it must where walls take half its disc. */
const FARTHEST_FALL_BACK = 1.6;
/** Of its step. The rest is left for stepping aside. */
const SHARE_FALLING_BACK = 0.5;

/** All move away from one point at once, so their ways diverge and none blocks another. */
export function fallBack(agent: Agent, group: Group, from: Heading, grid: CollisionGrid, seconds: number): void {
  if (hypot(agent.endX - agent.x, agent.endY - agent.y) > FARTHEST_FALL_BACK * group.restingRadius) return;
  const east = agent.x - from.x;
  const north = agent.y - from.y;
  // Those behind it would be driven away from the goal.
  if (east * from.headingX + north * from.headingY <= 0) return;
  const share = (SHARE_FALLING_BACK * agent.speed * seconds) / hypot(east, north);
  agent.drift = hypot(
    grid.slide(agent, 0, Math.sign(east), Math.abs(east) * share),
    grid.slide(agent, 1, Math.sign(north), Math.abs(north) * share),
  );
}

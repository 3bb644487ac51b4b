/** What a line of sight meets. */
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { Body, Hit, World } from '../../../physics/world.js';
import type { SightLine } from '../../render/projection.js';

/** In metres: how far into a loose body a search resumes. A ray that starts inside a solid does not hit it. */
const INSIDE = 0.01;
/** In metres: the furthest that a body can be picked. */
const PICK_REACH = 300;

/** The first fixed surface along the unit `direction`. Loose bodies in the way are passed through. */
export function fixedHit(world: World, origin: Vec3, direction: Vec3, reach: number): Hit | null {
  for (let from = 0; from < reach;) {
    const hit = world.raycast(vec3.addScaled(origin, direction, from), direction, reach - from);
    if (!hit) break;
    if (hit.body.motion !== 'dynamic') return { ...hit, distance: from + hit.distance };
    from += hit.distance + INSIDE;
  }
  return null;
}

/** The loose body in sight along `line`, or failing that the one whose centre is nearest to it, within `slack` radians. */
export function pickLoose(world: World, vehicle: Body, { origin, direction }: SightLine, slack: number): Hit | null {
  const sight = (along: Vec3): Hit | null => world.raycast(origin, along, PICK_REACH, { ignore: vehicle });
  const direct = sight(direction);
  if (direct?.body.motion === 'dynamic') return direct;
  let [nearest, closeness]: [Hit | null, number] = [null, Math.cos(slack)];
  for (const body of world.bodies) {
    if (body.motion !== 'dynamic') continue;
    const toward = vec3.normalize(vec3.sub(body.position, origin));
    const cosine = vec3.dot(toward, direction);
    const hit = cosine > closeness ? sight(toward) : null;
    if (hit?.body === body) [nearest, closeness] = [hit, cosine];
  }
  return nearest;
}

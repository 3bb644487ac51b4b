/** An island is a set of dynamic bodies that contacts and joints connect. Each is solved alone, and sleeps as one. */
import { none } from '../memory/records';
import { sortByKey } from '../memory/sort';
import { World } from '../world';
import { Body } from './body';

/** @inline */
export function isolate(body: Body): void {
  body.root = body;
}

/** Union-find, with path halving. */
function findRoot(body: Body): Body {
  while (body.root !== body) body = body.root = body.root.root;
  return body;
}

/** @inline */
export function joinIslands(a: Body, b: Body): void {
  if (a.root === b.root) return;
  const first = findRoot(a);
  const second = findRoot(b);
  if (first.id < second.id) second.root = first;
  else first.root = second;
}

/** Contacts have joined their bodies already. This adds the joints, and threads each island's bodies in order of id. */
export function buildIslands(world: World): void {
  const awake = world.awake;
  if (!world.isAwakeInOrder) sortByKey(awake, 0);
  world.isAwakeInOrder = true;
  for (let i = 0; world.joints.length > 0 && i < awake.length; i++) {
    const body = awake.at(i);
    for (let k = 0; k < body.jointCount; k++) {
      const joint = body.joints.at(k);
      if (joint.isEnabled && joint.other(body).isDynamic) joinIslands(body, joint.other(body));
    }
  }
  world.islands.clear();
  for (let i = 0; i < awake.length; i++) {
    const body = awake.at(i);
    thread(body, findRoot(body));
    if (body.root === body) world.islands.push(body);
  }
}

/** Puts a body at the end of its island. The root comes first. */
export function thread(body: Body, root: Body): void {
  body.root = root;
  body.nextInIsland = none<Body>();
  if (root !== body) root.lastInIsland.nextInIsland = body;
  root.lastInIsland = body;
}

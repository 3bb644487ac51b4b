/** An island is a set of dynamic bodies that contacts and joints connect. Each is solved alone, and sleeps as one. */
import { UNLISTED } from '../collision/contacts';
import { MANIFOLD_BYTES } from '../collision/manifold';
import { Contact, CONTACT_BYTES } from '../constraints/contacts/contact';
import { CACHE_LINE, prefetch } from '../memory/prefetch';
import { none } from '../memory/records';
import { sortByKey } from '../memory/sort';
import { World } from '../world';
import { Body, BODY_BATCH, CACHED_BODIES, USUAL_BODY_BYTES } from './body';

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

/** Fetches about a batch of bodies with their contacts, from the islands that start at one. Gives the first that it left out. */
export function prefetchIslands(world: World, from: i32): i32 {
  const islands = world.islands;
  if (world.awake.length <= CACHED_BODIES) return islands.length;
  const batch = world.batch;
  batch.clear();
  let to = from;
  for (; to < islands.length && batch.length < BODY_BATCH; to++) {
    for (let body = islands.at(to); body && batch.length < 2 * BODY_BATCH; body = body.nextInIsland) {
      prefetch(body, USUAL_BODY_BYTES);
      batch.push(body);
    }
  }
  for (let i = 0; i < batch.length; i++) {
    const body = batch.at(i);
    if (body.contactsFrom === UNLISTED) continue;
    for (let at = body.contactsFrom; at < body.contactsTo; at += CONTACT_BYTES) {
      const contact = changetype<Contact>(world.contacts.data + usize(at));
      prefetch(contact.pair, 3 * CACHE_LINE);
      prefetch(contact.manifold, MANIFOLD_BYTES);
    }
  }
  return to;
}

/** Puts a body at the end of its island. The root comes first. */
export function thread(body: Body, root: Body): void {
  body.root = root;
  body.nextInIsland = none<Body>();
  if (root !== body) root.lastInIsland.nextInIsland = body;
  root.lastInIsland = body;
}

/**
 * A link joins two colliders whose fat boxes overlap. It belongs to A, which is dynamic, and has the higher id if both
 * are. Most links never come to anything, so one has a `Pair` only while the two may touch. A link with no pair acts as
 * no link at all, so results do not depend on when the broad phase made or dropped it.
 */
import { Body } from '../dynamics/body';
import { none } from '../memory/records';
import { Collider } from './collider';
import { createPair, Pair } from './pair';

@unmanaged
export class Link {
  /** B's. A keeps its links in this order, which is the same in every world that has these bodies. */
  key: u64;
  b: Collider;
  /** Null unless the two may touch. */
  pair: Pair;
  /** Where A is among B's owners. */
  place: i32;

  /** Makes the pair if there is none. */
  @inline open(a: Collider): Pair {
    if (!this.pair) this.pair = createPair(a, this.b);
    return this.pair;
  }

  /** Forgets the contacts, and the pair too unless it has a touch to report. */
  @inline close(): void {
    if (!this.pair) return;
    if (this.pair.touched) this.pair.cache.clear();
    else this.dropPair();
  }

  dropPair(): void {
    this.pair.cache.release();
    this.pair.pool.giveBack(changetype<usize>(this.pair));
    this.pair = none<Pair>();
  }
}

export const LINK_BYTES = 24;

/** Where A's link with a key is, or belongs. */
function placeOfLink(a: Collider, key: u64): i32 {
  let low = 0;
  for (let high = a.linkCount; low < high;) {
    const middle = (low + high) >> 1;
    if (a.link(middle).key < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Null if there is none. A link moves when A gains or loses another. */
export function findLink(a: Collider, key: u64): Link {
  const place = placeOfLink(a, key);
  return place < a.linkCount && a.link(place).key === key ? a.link(place) : none<Link>();
}

/** Finds the link, or makes it. */
export function linkUp(a: Collider, b: Collider): Link {
  const place = placeOfLink(a, b.key);
  if (place < a.linkCount && a.link(place).key === b.key) return a.link(place);
  a.links.resize(++a.linkCount * LINK_BYTES);
  for (let i = a.linkCount - 1; i > place; i--) copyLink(a.link(i), a.link(i - 1));
  const link = a.link(place);
  link.key = b.key;
  link.b = b;
  link.pair = none<Pair>();
  link.place = b.owners.length;
  b.owners.push(a);
  if (a.body.isAsleep) b.mayHaveSleepers = true;
  return link;
}

export function unlink(a: Collider, index: i32): void {
  const link = a.link(index);
  if (link.pair) link.dropPair();
  const last = link.b.owners.pop();
  if (last !== a) {
    link.b.owners.put(link.place, last);
    findLink(last, link.key).place = link.place;
  }
  a.links.length = --a.linkCount * LINK_BYTES;
  for (let i = index; i < a.linkCount; i++) copyLink(a.link(i), a.link(i + 1));
}

export function unlinkAll(collider: Collider): void {
  while (collider.linkCount > 0) unlink(collider, collider.linkCount - 1);
  while (collider.owners.length > 0) {
    const owner = collider.owners.at(collider.owners.length - 1);
    unlink(owner, placeOfLink(owner, collider.key));
  }
  collider.links.release();
  collider.owners.release();
}

/** Comes when a body has fallen asleep. */
export function noteSleeper(body: Body): void {
  for (let part = 0; part < body.colliderCount; part++) {
    const collider = body.collider(part);
    for (let i = 0; i < collider.linkCount; i++) collider.link(i).b.mayHaveSleepers = true;
  }
}

/** The pair, or null, of one of a collider's owners with it. */
export function pairAsB(collider: Collider, owner: i32): Pair {
  return findLink(collider.owners.at(owner), collider.key).pair;
}

/** @inline */
function copyLink(to: Link, from: Link): void {
  v128.store(changetype<usize>(to), v128.load(changetype<usize>(from)));
  to.place = from.place;
}

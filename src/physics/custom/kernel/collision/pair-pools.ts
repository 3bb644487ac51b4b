/**
 * Where pairs are kept. Each phase of a step takes bodies in order, and with them their pairs, which come and go. From one
 * heap those would soon be scattered, a page to each. So every few bodies that lie side by side have pools of their own.
 */
import { Body } from '../dynamics/body';
import { Pool } from '../memory/pool';
import { allocate } from '../memory/records';

/** Pairs of each kind have one size. */
export const enum PairKind {
  Spheres,
  Ball,
  Convex,
  Seeded,
  End,
}

/** Bodies share pools if their addresses differ only in this many low bits, or by a multiple of so many such regions. */
const REGION_BITS: usize = 14;
const REGIONS: usize = 1024;
const REGION_BYTES: usize = usize(PairKind.End) * offsetof<Pool>();

export function createPairPools(): usize {
  return allocate(REGIONS * REGION_BYTES);
}

export function pairPoolsOf(all: usize, body: Body): usize {
  return all + ((changetype<usize>(body) >> REGION_BITS) % REGIONS) * REGION_BYTES;
}

/** @inline */
export function poolOf(pools: usize, kind: PairKind): Pool {
  return changetype<Pool>(pools + usize(kind) * offsetof<Pool>());
}

/** What the contacts of a body in a crowd take, and the most bodies for which that is set aside. */
const CONTACT_BYTES: usize = 32768;
const MOST_RESERVING = 512;
const RESERVING_STEP = 64;
const PAGE_BYTES: usize = 4096;

/**
 * The system supplies a page when it is first written, which is slow. So that no step waits for thousands at once, the
 * room that contacts will need is written as bodies are added, and left free.
 */
export function reserveForContacts(bodyCount: i32): void {
  if (bodyCount === 0 || bodyCount % RESERVING_STEP !== 0 || bodyCount > MOST_RESERVING) return;
  const bytes = usize(bodyCount) * CONTACT_BYTES;
  const block = heap.alloc(bytes);
  for (let at: usize = 0; at < bytes; at += PAGE_BYTES) store<u8>(block + at, 0);
  heap.free(block);
}

import { ContactPoint, Manifold } from '../../collision/manifold';
import { Pair } from '../../collision/pair';
import { Body, STATE_START } from '../../dynamics/body';
import { continuesFacet } from '../../dynamics/facets';
import { List } from '../../memory/list';
import { CACHE_LINE, prefetch } from '../../memory/prefetch';
import { Solver } from '../solver';

/** What B is. */
export const enum Other {
  Dynamic,
  Still,
  Driven,
}

/** A manifold that is to be solved, with what is needed to sort it without fetching it from memory. */
@unmanaged
export class Contact {
  pair: Pair;
  manifold: Manifold;
  a: Body;
  b: Body;
  /** Where B's velocity is among the solver's unknowns, if B is kinematic and moves. */
  offsetB: u32;
  pointCount: u8;
  /** Contacts of one block and group share no dynamic body, and so can share a bundle. */
  group: u8;
  /** Whether it is a ball's with a smooth mesh, and carries on the surface that the ball was rolling on. */
  continuesFacet: bool;

  /** Whether it has rolling resistance or spin friction. */
  resists: bool;
  other: Other;
  block: i32;

  @inline copy(other: Contact): void {
    v128.store(changetype<usize>(this), v128.load(changetype<usize>(other)));
    v128.store(changetype<usize>(this), v128.load(changetype<usize>(other), 16), 16);
  }
}

export const CONTACT_BYTES = 32;

/**
 * Gives a new contact at the end of a list of them.
 * @inline
 */
export function appendContact(contacts: List<u8>): Contact {
  contacts.resize(contacts.length + CONTACT_BYTES);
  return changetype<Contact>(contacts.data + usize(contacts.length - CONTACT_BYTES));
}

/** @inline */
export function addContacts(contacts: List<u8>, pair: Pair): void {
  for (let i = 0; i < pair.cache.manifoldCount; i++) {
    const manifold = pair.cache.manifold(i);
    if (manifold.count === 0) continue;
    const contact = appendContact(contacts);
    contact.pair = pair;
    contact.manifold = manifold;
    contact.a = pair.a.body;
    contact.b = pair.b.body;
    contact.other = pair.b.placed.isDynamic ? Other.Dynamic : contact.b.isListed ? Other.Driven : Other.Still;
    contact.offsetB = 0;
    contact.pointCount = u8(manifold.count);
    contact.resists = pair.material.rollingResistance + pair.material.spinFriction > 0;
    contact.continuesFacet = contact.a.facetTime > 0 && continuesFacet(pair, manifold);
  }
}

/** More contacts than the first do not stay in the cache, and are fetched the second at a time. */
const CACHED_CONTACTS = 512;
const BATCH = 32;

/**
 * Comes before each of a run of bundles, with its contacts.
 * @inline
 */
export function prefetchContacts(solver: Solver, first: i32, count: i32): void {
  if (solver.contactCount <= CACHED_CONTACTS || (first + count) % BATCH >= count) return;
  for (let i = first + count, end = min(i + BATCH, solver.contactCount); i < end; i++) {
    const contact = solver.contact(i);
    prefetch(contact.pair, 3 * CACHE_LINE);
    prefetch(contact.manifold, 2 * CACHE_LINE);
    if (contact.pointCount > 1) prefetch(contact.manifold.point(1));
    prefetch(contact.manifold.point(contact.pointCount - 1), offsetof<ContactPoint>());
    prefetchEnd(contact.a);
    prefetchEnd(contact.b);
  }
}

/** @inline */
function prefetchEnd(body: Body): void {
  prefetch(body);
  prefetch(changetype<usize>(body) + STATE_START);
  prefetch(body.center);
}

import { Manifold } from '../../collision/manifold';
import { Pair } from '../../collision/pair';
import { Body } from '../../dynamics/body';
import { continuesFacet } from '../../dynamics/facets';
import { List } from '../../memory/list';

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
  /** Contacts of one group share no dynamic body, and so can share a bundle. */
  group: u8;
  /** Whether it is a ball's with a smooth mesh, and carries on the surface that the ball was rolling on. */
  continuesFacet: bool;

  @inline copy(other: Contact): void {
    v128.store(changetype<usize>(this), v128.load(changetype<usize>(other)));
    store<u64>(changetype<usize>(this), load<u64>(changetype<usize>(other), 16), 16);
  }
}

export const CONTACT_BYTES = 24;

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
    contact.offsetB = 0;
    contact.pointCount = u8(manifold.count);
    contact.continuesFacet = contact.a.facetTime > 0 && continuesFacet(pair, manifold);
  }
}

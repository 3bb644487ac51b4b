/** Sorts an island's contacts into groups that share no dynamic body (greedy graph colouring), so that lanes never clash. */
import { Solver } from '../solver';
import { Contact, CONTACT_BYTES } from './contact';

const COLOURS = 32;
/** Within a colour, contacts with one, two, and more points go apart, as a bundle costs as much as its fullest lane. */
const KINDS = 3;
/** A body with more contacts than there are colours has the rest in bundles of their own. */
export const OVERFLOW_GROUP = COLOURS * KINDS;

export function colourContacts(solver: Solver): void {
  const starts = memory.data(4 * (OVERFLOW_GROUP + 2), 4);
  memory.fill(starts, 0, 4 * (OVERFLOW_GROUP + 2));
  for (let i = 0; i < solver.contactCount; i++) {
    const contact = solver.contact(i);
    const a = contact.a;
    const b = contact.b;
    const taken = a.colours | b.colours;
    const free = ~taken & (taken + 1);
    a.colours |= free;
    if (b.isDynamic) b.colours |= free;
    contact.group = u8(free === 0 ? OVERFLOW_GROUP : KINDS * ctz(free) + min(i32(contact.pointCount), KINDS) - 1);
    const count = starts + (usize(contact.group + 1) << 2);
    store<i32>(count, load<i32>(count) + 1);
  }
  for (let at = starts; at < starts + 4 * OVERFLOW_GROUP; at += 4) store<i32>(at, load<i32>(at) + load<i32>(at, 4), 4);

  const sorted = solver.sortedContacts;
  sorted.resize(solver.contacts.length);
  for (let i = 0; i < solver.contactCount; i++) {
    const contact = solver.contact(i);
    const start = starts + (usize(contact.group) << 2);
    changetype<Contact>(sorted.data + usize(load<i32>(start) * CONTACT_BYTES)).copy(contact);
    store<i32>(start, load<i32>(start) + 1);
  }
  solver.sortedContacts = solver.contacts;
  solver.contacts = sorted;
}

/** Whether a contact may follow another in a bundle: it has the same colour. */
export function sharesBundle(first: Contact, next: Contact): bool {
  return i32(next.group) < OVERFLOW_GROUP && i32(next.group) / KINDS === i32(first.group) / KINDS;
}

/** Sorts an island's contacts into groups that share no dynamic body (greedy graph colouring), so that lanes never clash. */
import { clearBytes } from '../../memory/records';
import { Solver } from '../solver';
import { Contact, CONTACT_BYTES, Other } from './contact';

const COLOURS = 32;
/** Within a colour, contacts with one, two, and more points go apart, as a bundle costs as much as its fullest lane. */
const KINDS = 3;
/** A body with more contacts than there are colours has the rest in bundles of their own. */
export const OVERFLOW_GROUP = COLOURS * KINDS;

/** They are coloured this many at a time, so that neighbouring bundles have neighbouring bodies, which are in the cache. */
const BLOCK = 512;

export function colourContacts(solver: Solver): void {
  const sorted = solver.sortedContacts;
  sorted.resize(solver.contacts.length);
  const blocks = (solver.contactCount + BLOCK - 1) / BLOCK;
  const size = (solver.contactCount + blocks - 1) / max(1, blocks);
  for (let from = 0; from < solver.contactCount; from += size)
    colourBlock(solver, from, min(from + size, solver.contactCount));
  solver.sortedContacts = solver.contacts;
  solver.contacts = sorted;
}

function colourBlock(solver: Solver, from: i32, to: i32): void {
  const starts = memory.data(4 * (OVERFLOW_GROUP + 4), 16);
  clearBytes(starts, 4 * (OVERFLOW_GROUP + 4));
  let lastGroup = 0;
  store<i32>(starts, from);
  for (let i = from; i < to; i++) solver.contact(i).a.colours = solver.contact(i).b.colours = 0;
  for (let i = from; i < to; i++) {
    const contact = solver.contact(i);
    const a = contact.a;
    const b = contact.b;
    const taken = a.colours | b.colours;
    const free = ~taken & (taken + 1);
    a.colours |= free;
    b.colours |= select<u32>(free, 0, contact.other === Other.Dynamic);
    contact.group = u8(free === 0 ? OVERFLOW_GROUP : KINDS * ctz(free) + min(i32(contact.pointCount), KINDS) - 1);
    lastGroup = max(lastGroup, i32(contact.group));
    const count = starts + (usize(contact.group + 1) << 2);
    store<i32>(count, load<i32>(count) + 1);
  }
  for (let at = starts; at < starts + usize(4 * lastGroup); at += 4)
    store<i32>(at, load<i32>(at) + load<i32>(at, 4), 4);

  const sorted = solver.sortedContacts.data;
  for (let i = from; i < to; i++) {
    const contact = solver.contact(i);
    const start = starts + (usize(contact.group) << 2);
    contact.block = from;
    changetype<Contact>(sorted + usize(load<i32>(start) * CONTACT_BYTES)).copy(contact);
    store<i32>(start, load<i32>(start) + 1);
  }
}

/** Whether a contact may follow another in a bundle: it has the same block and colour. */
export function sharesBundle(first: Contact, next: Contact): bool {
  return (
    next.block === first.block &&
    i32(next.group) < OVERFLOW_GROUP &&
    i32(next.group) / KINDS === i32(first.group) / KINDS
  );
}

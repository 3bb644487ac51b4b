import type { Contact, ContactEvent } from './world.js';

export type ContactListener = (event: ContactEvent) => void;

export function pairKey(a: number, b: number): string {
  return `${a}:${b}`;
}

/** Turns each step's list of contacts into begin and end events. It costs nothing while nobody listens. */
export class ContactEvents {
  private readonly listeners = new Set<ContactListener>();
  private touching = new Map<string, Contact>();

  get wanted(): boolean {
    return this.listeners.size > 0;
  }

  subscribe(listener: ContactListener): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** Takes `contacts` as already known, so that they raise no event. */
  assume(contacts: readonly Contact[]): void {
    this.touching = new Map(contacts.map((contact) => [pairKey(contact.a.id, contact.b.id), contact]));
  }

  announce(contacts: readonly Contact[]): void {
    const before = this.touching;
    this.assume(contacts);
    const events: ContactEvent[] = [];
    for (const [key, contact] of before) if (!this.touching.has(key)) events.push({ ...contact, type: 'end' });
    for (const [key, contact] of this.touching) if (!before.has(key)) events.push({ ...contact, type: 'begin' });
    for (const event of events) for (const listener of this.listeners) listener(event);
  }
}

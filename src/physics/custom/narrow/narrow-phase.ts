/** Turns pairs of neighbouring parts into contacts. */
import type { Part } from '../bodies/part.js';
import { Bounds } from '../broad/broad-phase.js';
import { addContact, addTriggerContact } from '../contacts/contact-setup.js';
import { beginMatching } from '../contacts/matching.js';
import type { Simulation } from '../simulation.js';
import { collideBalls } from './ball-pair.js';
import { rejectBuriedEdges } from './buried-edges.js';
import { entersTrigger, findPlane, findPoints } from './convex-contact.js';
import { collideWithMesh } from './mesh-contact.js';

/** A longer list is searched for parts that have moved away. A shorter one is not worth it. */
const USUAL_NEIGHBOURS = 32;

export function findContacts(simulation: Simulation): void {
  const { awake, contacts: oldContacts, oldContacts: contacts } = simulation;
  simulation.contacts = contacts;
  simulation.oldContacts = oldContacts;
  contacts.clear();
  for (let i = 0; i < awake.length; i++) {
    const body = awake[i];
    beginMatching(body, oldContacts);
    body.contactsFrom = contacts.end;
    body.touchesMesh = false;
    for (let k = 0; k < body.parts.length; k++) collidePart(simulation, body.parts[k]);
    body.contactsTo = contacts.end;
    body.keptContacts = null;
  }
}

function collidePart(simulation: Simulation, part: Part): void {
  const { broadPhase, manifolds: fixed } = simulation;
  const { neighbours, proxy } = part;
  const { entries } = neighbours;
  const { boxes } = broadPhase;
  const ball = boxes[proxy * Bounds.Size + Bounds.BallRow] | 0;
  const someSleep = simulation.sleeperCount > 0;
  const isCrowded = neighbours.count > USUAL_NEIGHBOURS;
  fixed.count = 0;
  for (let i = 0; i < neighbours.count; i++) {
    const entry = entries[i];
    if (entry < 0) continue;
    if (broadPhase.spheresOverlap(proxy, entry) && broadPhase.overlap(proxy, entry, Bounds.Tight)) {
      if (someSleep && broadPhase.part(entry).body.sleeping) continue;
      const otherBall = ball === 0 ? 0 : boxes[entry * Bounds.Size + Bounds.BallRow] | 0;
      if (otherBall !== 0) collideBalls(simulation, ball, otherBall);
      else collidePair(simulation, part, broadPhase.part(entry));
    } else if (isCrowded && !broadPhase.overlap(proxy, entry, Bounds.Loose)) {
      neighbours.drop(i--);
    }
  }
  if (fixed.count > 1) rejectBuriedEdges(part, fixed);
  for (let i = 0; i < fixed.count; i++) if (fixed.items[i].count > 0) addContact(simulation, part, fixed.items[i]);
}

function collidePair(simulation: Simulation, part: Part, other: Part): void {
  const { manifolds: fixed } = simulation;
  if (other.mesh) return collideWithMesh(part, other, other.mesh, simulation.broadPhase.boxes, fixed);
  const manifold = fixed.spare(other);
  if (!other.body.isDynamic && other.body.definition.trigger) {
    if (entersTrigger(part, manifold)) addTriggerContact(simulation, part, manifold);
  } else if (findPlane(part, manifold) && findPoints(part, manifold)) {
    if (other.body.isDynamic) addContact(simulation, part, manifold);
    else fixed.count++;
  }
}

import { BodyTable, Row } from './bodies/body-table.js';
import type { RigidBody } from './bodies/rigid-body.js';
import { Bounds, BroadPhase } from './broad/broad-phase.js';
import { ContactTable } from './contacts/contact-table.js';
import { IntList } from './geometry/int-list.js';
import { Vector } from './geometry/vector.js';
import { ManifoldList } from './narrow/manifold.js';

/** Everything that the phases of a step work on, and the bookkeeping of which bodies move. */
export class Simulation {
  readonly table = new BodyTable();
  readonly broadPhase = new BroadPhase();
  /** This step's contacts, and the last step's. */
  contacts = new ContactTable();
  oldContacts = new ContactTable();
  /** One part's manifolds with pieces that it cannot move, and a spare for any other pair. */
  readonly manifolds = new ManifoldList();
  readonly gravity = new Vector();
  /** The length of this step and of the last, in seconds. */
  dt = 0;
  oldDt = 0;

  readonly dynamics = new Set<RigidBody>();
  /** The dynamic bodies that are not asleep. A step takes them in order of id, whenever they came or woke. */
  readonly awake: RigidBody[] = [];
  /** During a step, their rows. A phase that needs no more than these leaves the bodies themselves unfetched. */
  readonly awakeRows = new IntList();
  /** The kinematic bodies that have some velocity. */
  readonly driven: RigidBody[] = [];
  /** Bodies have moved since their boxes were fitted. */
  boxesAreStale = false;
  private awakeIsSorted = true;

  get sleeperCount(): number {
    return this.dynamics.size - this.awake.length;
  }

  add(body: RigidBody): void {
    for (const part of body.parts) this.broadPhase.add(part);
    if (body.isDynamic) {
      this.dynamics.add(body);
      this.rouse(body);
    }
    this.disturb(body);
  }

  remove(body: RigidBody): void {
    this.disturb(body);
    if (this.dynamics.delete(body)) this.awake.splice(this.awake.indexOf(body), 1);
    else this.setDriven(body, false);
    for (const part of body.parts) this.broadPhase.remove(part);
    this.manifolds.clear();
    this.table.release(body.at);
  }

  setDriven(body: RigidBody, isDriven: boolean): void {
    if (isDriven === body.isDriven) return;
    body.isDriven = isDriven;
    if (isDriven) return void this.driven.push(body);
    this.driven.splice(this.driven.indexOf(body), 1);
    this.table.data.fill(0, body.at + Row.StartVelocity, body.at + Row.Fall);
    this.settle(body);
  }

  /** Wakes a dynamic body with its island, or whatever lies against any other body. */
  disturb(body: RigidBody): void {
    if (body.isDynamic) return this.wake(body);
    const { broadPhase } = this;
    for (let i = 0; i < body.parts.length && this.sleeperCount > 0; i++) {
      const part = body.parts[i];
      const { items, count } = broadPhase.movingNear(part);
      for (let k = 0; k < count; k++) {
        const other = broadPhase.part(items[k]);
        const touches =
          other.body.sleeping && body.meets(other.body) && broadPhase.overlap(part.proxy, other.proxy, Bounds.Tight);
        if (touches) this.wake(other.body);
      }
    }
  }

  wake(body: RigidBody): void {
    this.table.data[body.at + Row.StillTime] = 0;
    if (body.island) for (const sleeper of body.island) this.rouse(sleeper);
  }

  /** The caller takes the body out of `awake`. */
  sleep(body: RigidBody, island: RigidBody[]): void {
    const { data } = this.table;
    data.fill(0, body.at + Row.Velocity, body.at + Row.InverseMass);
    body.keptContacts ??= this.contacts.data.slice(body.contactsFrom, body.contactsTo);
    body.sleeping = true;
    body.island = island;
    island.push(body);
    this.settle(body);
  }

  /** Fits a body's boxes to where it stands. */
  settle(body: RigidBody): void {
    body.motion.set(0, 0, 0);
    for (const part of body.parts) {
      part.slack = part.margin;
      this.broadPhase.refit(part);
      this.broadPhase.describe(part);
    }
  }

  /** Fits a body's boxes to its motion, with slack for its spin and for a fall if its support gives way. */
  forecast({ at, parts, motion }: RigidBody): void {
    const { data } = this.table;
    const { dt } = this;
    let spin = 0;
    let held = 0;
    for (let k = 0; k < 3; k++) {
      const unexpected = data[at + Row.Acceleration + k] - data[at + Row.Fall + k];
      spin += data[at + Row.Spin + k] * data[at + Row.Spin + k];
      held += unexpected * unexpected;
    }
    // However fast it turns, no point gets farther than across its circle.
    const angle = Math.min(Math.sqrt(spin) * dt, 2);
    const drop = (Math.sqrt(held) * dt * dt) / 2;
    for (let i = 0; i < parts.length; i++) {
      const part = parts[i];
      data[at + Row.Slack] = part.slack = part.margin + drop + angle * part.swing;
      this.broadPhase.refit(part);
    }
    motion.write(data, at + Row.Motion);
  }

  /** Comes before a query. A step fits the boxes again anyway, so only a step that is queried pays for this. */
  refreshBoxes(): void {
    if (!this.boxesAreStale) return;
    this.boxesAreStale = false;
    for (const body of this.awake) for (const part of body.parts) this.broadPhase.refit(part);
    for (const body of this.driven) for (const part of body.parts) this.broadPhase.refit(part);
  }

  sortAwake(): void {
    if (!this.awakeIsSorted) this.awake.sort((a, b) => a.id - b.id);
    this.awakeIsSorted = true;
    this.awakeRows.count = 0;
    for (let i = 0; i < this.awake.length; i++) this.awakeRows.push(this.awake[i].at);
  }

  private rouse(body: RigidBody): void {
    this.table.data.fill(0, body.at + Row.Creep, body.at + Row.StillTime + 1);
    body.sleeping = false;
    body.island = null;
    this.awake.push(body);
    this.awakeIsSorted = false;
  }
}

import { Body } from '../dynamics/body';
import { Survey } from '../dynamics/survey';
import { List } from '../memory/list';
import { create } from '../memory/records';
import { Bundle } from './contacts/bundle';
import { Contact, CONTACT_BYTES } from './contacts/contact';
import { Articulations } from './joints/articulation';

export const enum Phase {
  /** Finds displacements that undo overlap and the errors of joints, and leave the velocities alone. */
  Depenetration,
  /** Finds the mean velocities that bring bodies to the right places at the end of the substep. */
  Position,
  /** Finds the velocities with which they end it. */
  Velocity,
  /** Goes on from there, with the speeds at which what has struck rebounds. */
  Restitution,
}

/** The island that is being solved, and the storage that every island uses in turn. */
@unmanaged
export class Solver {
  bodies: List<Body>;
  contacts: List<u8>;
  sortedContacts: List<u8>;
  contactCount: i32;
  articulations: Articulations;
  survey: Survey;

  /** The velocities of the solver's bodies, of which the first stands for all that is at rest, and then the contacts' impulses. */
  unknowns: List<u8>;
  velocityBytes: u32;
  /** The unknowns before the last iteration, and the direction in which they have been going. */
  previous: List<u8>;
  direction: List<u8>;
  /** The unknowns as they were before each change of which only a share may be kept. The second happens within the first. */
  beforeRebound: List<u8>;
  beforeGuess: List<u8>;
  /** The displacements and turns that depenetration has found, laid out as the velocities are. Empty if it had none to find. */
  pushes: List<u8>;
  pushShare: f64;
  /** The velocities after the first kick, likewise. */
  kicked: List<u8>;
  supports: List<u8>;
  topDown: List<Body>;
  masses: List<u8>;
  bundles: List<u8>;
  terms: List<u8>;
  jointBundles: List<u8>;

  /** Of the substep: its length, which is 0 for an impact, and how much of the step came before it. */
  h: f64;
  elapsed: f64;
  /** The usual length of a step, to which thresholds are scaled, so that an odd short one upsets nothing. It is state. */
  dt: f64;
  /** The step that the caller asked for, and the part of it that is being taken. */
  wholeStep: f64;
  part: f64;
  /** Whether an impact that comes at the end of the substep is left for the next to solve. */
  endsAtImpact: bool;
  /** The deepest of any contact that is beyond its slop, in slops, or 0. */
  overlap: f64;
  /** How many points are jammed far deeper. */
  deepPoints: i32;
  /** The greatest of any contact. */
  restitution: f64;
  /** Whether rebounds get a solve of their own, which is held to `energy`. */
  expands: bool;
  /** Whether any contact is with a body that is not dynamic, and with one of those that moves. */
  isGrounded: bool;
  touchesKinematic: bool;
  /** Whether any is between two of its own. */
  isPiled: bool;
  /** Whether any contact or joint is with a kinematic body that moves. */
  isDriven: bool;
  /** Whether a joint is far from being met. */
  isTorn: bool;
  /** Whether the joints' Jacobians have changed since they were last factored. */
  areJointsNew: bool;
  /** Where it expands: the kinetic energy that the island would end the substep with if nothing were lost. */
  energy: f64;

  /** Of the last iteration: twice the kinetic energy of its changes, and the sum of their squared speeds. */
  change: f64;
  residual: f64;
  /** Whether the last solve found nothing to change. */
  isUnchanged: bool;

  // What `effort.ts` has allowed the substep.
  isWide: bool;
  /** Whether it is in motion, and has too few iterations to settle. */
  isAgitated: bool;
  transfersLoads: bool;
  /** Whether its last forces may be those of a shock, so that its warm start is only a guess. */
  doubtsWarmStart: bool;
  /** Whether it has joints, and masses so unlike that a solve may fail. */
  mayDiverge: bool;
  /** In m/s, for the root mean square of the changes in an iteration. */
  tolerance: f64;
  /** The most iterations of one solve, and of one for the velocities. */
  limit: i32;
  velocityLimit: i32;
  newtonRounds: i32;
  newtonTolerance: f64;

  static create(): Solver {
    const solver = create<Solver>();
    solver.bodies = create<List<Body>>();
    solver.contacts = create<List<u8>>();
    solver.sortedContacts = create<List<u8>>();
    solver.articulations = Articulations.create();
    solver.survey = create<Survey>();
    solver.unknowns = create<List<u8>>();
    solver.previous = create<List<u8>>();
    solver.direction = create<List<u8>>();
    solver.beforeRebound = create<List<u8>>();
    solver.beforeGuess = create<List<u8>>();
    solver.supports = create<List<u8>>();
    solver.topDown = create<List<Body>>();
    solver.masses = create<List<u8>>();
    solver.jointBundles = create<List<u8>>();
    solver.bundles = create<List<u8>>();
    solver.terms = create<List<u8>>();
    solver.pushes = create<List<u8>>();
    solver.kicked = create<List<u8>>();
    return solver;
  }

  @inline contact(index: i32): Contact {
    return changetype<Contact>(this.contacts.data + usize(index * CONTACT_BYTES));
  }

  @inline get jointCount(): i32 {
    return this.articulations.joints.length + this.articulations.bundled.length;
  }

  @inline get hasJoints(): bool {
    return this.jointCount > 0;
  }

  @inline firstBundle<V>(): Bundle<V> {
    return changetype<Bundle<V>>(this.bundles.data);
  }

  @inline holds<V>(bundle: Bundle<V>): bool {
    return changetype<usize>(bundle) < this.bundles.data + usize(this.bundles.length);
  }
}

import { Collider, COLLIDER_BYTES, PLACED_BYTES } from '../collision/collider';
import { Joint } from '../constraints/joints/joint';
import { Quat } from '../math/quat';
import { Symmetric } from '../math/symmetric';
import { Transform } from '../math/transform';
import { Vec3, vec3 } from '../math/vec3';
import { List } from '../memory/list';
import { CACHE_LINE, prefetch } from '../memory/prefetch';
import { embedded } from '../memory/records';

export const enum Motion {
  Dynamic,
  Static,
  Kinematic,
}

/** How a body turns when it is left alone. */
export const enum Turning {
  /** Its inertia is the same about every axis, so it keeps its spin. */
  Isotropic,
  /** It keeps its angular momentum, and its spin wanders. */
  Tumbling,
  /** It has no finite inertia about some axis, and keeps its spin. */
  Locked,
}

/** The numbers that follow the record. JavaScript reads the first thirteen in place. */
const enum Slot {
  Position = 0,
  Rotation = 3,
  Velocity = 7,
  Spin = 10,
  Center = 13,
  Force = 16,
  Torque = 19,
  Creep = 22,
  AngularCreep = 25,
  FacetNormal = 28,
  /** What comes before this is state, and what comes after is given, derived or lives for one step. */
  Frame = 31,
  Acceleration = 43,
  Path = 46,
  LocalCenter = 49,
  WorldInverseInertia = 52,
  /** Most steps of most bodies read no further. */
  Inertia = 58,
  InverseInertia = 64,
  StartVelocity = 70,
  Deflection = 73,
  TrialCenter = 76,
  TrialRotation = 79,
  NextFacetNormal = 83,
  End = 86,
}

@unmanaged
export class Body {
  id: i32;
  motion: Motion;
  turning: Turning;
  canSleep: bool;
  isAsleep: bool;
  /** Whether it is in the world's list of awake bodies, or of kinematic ones that move. */
  isListed: bool;
  /** Whether its only collider is a sphere about its centre of mass. */
  isBall: bool;
  /** Whether it has a contact with what is not dynamic, in this substep. */
  isNearWall: bool;
  /** Of a root, at the end of a step. */
  isIslandStill: bool;
  /** They start at the first cache line in this block. */
  colliders: usize;
  colliderCount: i32;
  /** In order of id. Null until it has had one. */
  joints: List<Joint>;

  /** The body of its island that has the lowest id, once islands are built. Each is followed by the next in order. */
  root: Body;
  nextInIsland: Body;
  lastInIsland: Body;
  /** How many of its joints let their bodies collide. */
  collidingJoints: i32;
  /** How many hard impacts it awaits in this step. */
  impactCount: i32;
  /** Where its contacts are in the world's list, in bytes. */
  contactsFrom: i32;
  contactsTo: i32;
  /** Where its velocity is among the solver's unknowns, in bytes. */
  solverOffset: u32;
  /** Bits for the colours that its contacts have taken. */
  colours: u32;
  /** For whichever walk over bodies is under way. */
  mark: i32;
  firstRow: i32;

  inverseMass: f64;
  /** Its spin wanders at no more than this many times its own rate. */
  precession: f64;
  /** If two of its principal moments of inertia are equal, as a capsule's are, their inverse. Otherwise 0. */
  transverse: f64;
  gravityScale: f64;
  linearDamping: f64;
  angularDamping: f64;
  /** The least size and inner radius of its colliders, and the farthest that they reach from its centre of mass. */
  size: f64;
  innerRadius: f64;
  outerRadius: f64;
  /** The squares of the frequencies at which the forces of its joints turn it and shake it sideways, in 1/s². */
  turningStiffness: f64;
  slidingStiffness: f64;
  /** How far its joints or a rebound may take it off its forecast path in this step. */
  reach: f64;
  /** Its deepest overlap with what is not dynamic, in this substep. */
  depth: f64;
  /** Its speed against gravity if every gap beneath it closed, as load transfer finds it. */
  leastRise: f64;
  /** What `facets.ts` adds up over a ball's contacts in a substep. */
  facetLoad: f64;
  facetWork: f64;
  facetAllowance: f64;

  /** Whether something held it up in the last substep, so that it is not expected to fall. */
  isSupported: bool;
  /** For how many more steps its island goes without load transfer. */
  transferRest: i32;
  stillTime: f64;
  /** For how much longer a ball counts as rolling on the smooth mesh that it last touched. */
  facetTime: f64;

  @inline slot<T>(slot: Slot): T {
    return embedded<T, Body>(this, offsetof<Body>() + (usize(slot) << 3));
  }

  /** Of the shape's origin. */
  @inline get position(): Vec3 {
    return this.slot<Vec3>(Slot.Position);
  }
  @inline get rotation(): Quat {
    return this.slot<Quat>(Slot.Rotation);
  }
  @inline get velocity(): Vec3 {
    return this.slot<Vec3>(Slot.Velocity);
  }
  @inline get spin(): Vec3 {
    return this.slot<Vec3>(Slot.Spin);
  }
  /** Of mass, in the world. */
  @inline get center(): Vec3 {
    return this.slot<Vec3>(Slot.Center);
  }
  /** Applied for the next step. */
  @inline get force(): Vec3 {
    return this.slot<Vec3>(Slot.Force);
  }
  @inline get torque(): Vec3 {
    return this.slot<Vec3>(Slot.Torque);
  }
  /** How far it has moved and turned in `stillTime`. */
  @inline get creep(): Vec3 {
    return this.slot<Vec3>(Slot.Creep);
  }
  @inline get angularCreep(): Vec3 {
    return this.slot<Vec3>(Slot.AngularCreep);
  }
  @inline get facetNormal(): Vec3 {
    return this.slot<Vec3>(Slot.FacetNormal);
  }
  @inline get nextFacetNormal(): Vec3 {
    return this.slot<Vec3>(Slot.NextFacetNormal);
  }
  @inline get frame(): Transform {
    return this.slot<Transform>(Slot.Frame);
  }
  @inline get worldInverseInertia(): Symmetric {
    return this.slot<Symmetric>(Slot.WorldInverseInertia);
  }
  /** From gravity and the applied force. */
  @inline get acceleration(): Vec3 {
    return this.slot<Vec3>(Slot.Acceleration);
  }
  /** At the start of the substep. */
  @inline get startVelocity(): Vec3 {
    return this.slot<Vec3>(Slot.StartVelocity);
  }
  /** The mean velocity on which its contacts were found. */
  @inline get path(): Vec3 {
    return this.slot<Vec3>(Slot.Path);
  }
  @inline get localCenter(): Vec3 {
    return this.slot<Vec3>(Slot.LocalCenter);
  }
  @inline get inertia(): Symmetric {
    return this.slot<Symmetric>(Slot.Inertia);
  }
  @inline get inverseInertia(): Symmetric {
    return this.slot<Symmetric>(Slot.InverseInertia);
  }
  /** How far the hardest impact that is coming is likely to move it from its path. */
  @inline get deflection(): Vec3 {
    return this.slot<Vec3>(Slot.Deflection);
  }
  /** The pose in which its joints are measured. */
  @inline get trialCenter(): Vec3 {
    return this.slot<Vec3>(Slot.TrialCenter);
  }
  @inline get trialRotation(): Quat {
    return this.slot<Quat>(Slot.TrialRotation);
  }

  @inline get key(): u64 {
    return u64(this.id);
  }

  @inline get isDynamic(): bool {
    return this.motion === Motion.Dynamic;
  }

  @inline get isMoving(): bool {
    return this.velocity.lengthSquared() + this.spin.lengthSquared() > 0;
  }

  /** The rate at which gravity and the applied force and torque work on it. */
  @inline get power(): f64 {
    const moving = this.inverseMass > 0 ? this.acceleration.dot(this.velocity) / this.inverseMass : 0;
    return moving + this.torque.dot(this.spin);
  }

  @inline get jointCount(): i32 {
    return this.joints ? this.joints.length : 0;
  }

  @inline collider(part: i32): Collider {
    return changetype<Collider>(((this.colliders + CACHE_LINE - 1) & ~(CACHE_LINE - 1)) + usize(part) * COLLIDER_BYTES);
  }

  /** Brings what is derived from the pose up to date, where the centre of mass has moved. */
  @inline followCenter(): void {
    const frame = this.frame.setRotation(this.rotation);
    frame.origin.copy(this.position.difference(this.center, frame.rotate(this.localCenter, vec3())));
    if (this.turning !== Turning.Isotropic) this.worldInverseInertia.rotated(this.inverseInertia, frame);
  }

  /** Likewise where the origin has been put somewhere. */
  followPosition(): void {
    this.followState();
    this.frame.toWorld(this.localCenter, this.center);
  }

  /** Likewise where both have. */
  followState(): void {
    this.frame.setRotation(this.rotation).origin.copy(this.position);
    this.resetWorldInertia();
  }

  resetWorldInertia(): void {
    if (this.turning === Turning.Isotropic) this.worldInverseInertia.scaled(this.inverseInertia, 1);
    else this.worldInverseInertia.rotated(this.inverseInertia, this.frame);
  }
}

export const BODY_EXTRA_BYTES: usize = usize(Slot.End) << 3;
/** A snapshot holds these bytes of a dynamic body, and only those up to its force of any other. */
export const STATE_START: usize = offsetof<Body>('isSupported');
export const STATE_BYTES: usize = offsetof<Body>() - STATE_START + (usize(Slot.Frame) << 3);
export const POSE_BYTES: usize = offsetof<Body>() - STATE_START + (usize(Slot.Force) << 3);

/** What most steps read of most bodies. */
export const USUAL_BODY_BYTES: usize = offsetof<Body>() + (usize(Slot.Inertia) << 3) + CACHE_LINE / 2;

/** More bodies than the first do not stay in the cache, and are fetched the second at a time. */
export const CACHED_BODIES = 256;
export const BODY_BATCH = 16;

/**
 * Comes before each of a run of bodies that is read whole.
 * @inline
 */
export function prefetchBodies(bodies: List<Body>, index: i32): void {
  if (bodies.length <= CACHED_BODIES || index % BODY_BATCH !== 0) return;
  for (let i = index, end = min(i + BODY_BATCH, bodies.length); i < end; i++) prefetch(bodies.at(i), USUAL_BODY_BYTES);
}

/**
 * Likewise, with the first collider of each.
 * @inline
 */
export function prefetchColliders(bodies: List<Body>, index: i32): void {
  if (bodies.length <= CACHED_BODIES || index % BODY_BATCH !== 0) return;
  for (let i = index, end = min(i + BODY_BATCH, bodies.length); i < end; i++) {
    prefetch(bodies.at(i), offsetof<Body>() + (usize(Slot.LocalCenter) << 3));
    prefetch(bodies.at(i).collider(0), PLACED_BYTES);
  }
}

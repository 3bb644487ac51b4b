import { Body } from '../../dynamics/body';
import { Quat } from '../../math/quat';
import { Vec3 } from '../../math/vec3';
import { embedded } from '../../memory/records';

/** What a row measures of A's frame as seen from B's. `joint-definition.ts` defines each but the first five. */
export const enum Coordinate {
  /** The three parts of the offset along the world's axes, for frames whose origins are held together. */
  PointX,
  PointY,
  PointZ,
  /** The two parts of the swing across the hinge, for frames whose X axes are held together. */
  AlignY,
  AlignZ,
  LinearX,
  LinearY,
  LinearZ,
  Twist,
  SwingY,
  SwingZ,
  Distance,
  Radial,
  Swing,
  Angle,
}

export const POINT: i32 = (1 << Coordinate.PointX) | (1 << Coordinate.PointY) | (1 << Coordinate.PointZ);

/** What a row does about its coordinate x. */
export const enum Role {
  /** Holds x at `low`. */
  Lock,
  /** Keeps x from `low` to `high`. */
  Limit,
  /** A spring and a damper that act beyond `low` and `high`. */
  SoftLimit,
  /** Exerts stiffness (position − x) + damping (speed − ẋ). */
  Drive,
  /** Holds ẋ at `speed`. Friction is a motor whose speed is 0. */
  Motor,
  /** Brings x to `position`, no faster than `speed`. */
  Servo,
}

/**
 * One scalar constraint. Its speed is J v = n · (vA − vB) + a · ωA − b · ωB, and each phase solves for an impulse λ
 * within bounds, such that J v + γ λ is no less than one target while λ > 0, and no more than another while λ < 0.
 */
@unmanaged
export class JointRow {
  coordinate: Coordinate;
  role: Role;
  low: f64;
  high: f64;
  stiffness: f64;
  damping: f64;
  position: f64;
  speed: f64;
  maxForce: f64;

  /** The mean over the last substep, for warm starting. It is all that a snapshot holds of a row. */
  force: f64;

  /** The coordinate in the present pose, and in the trial pose. */
  value: f64;
  trialValue: f64;
  /** J M⁻¹ Jᵀ */
  inverseMass: f64;
  /** γ */
  softness: f64;
  lowTarget: f64;
  highTarget: f64;
  /** How much faster than J v the coordinate changes over the substep, because the bodies turn. */
  curvature: f64;
  minImpulse: f64;
  maxImpulse: f64;
  impulse: f64;
  /** Of the position solve, and the speed that it left. */
  firstImpulse: f64;
  meanSpeed: f64;
  /** For the conjugate gradients. */
  previous: f64;
  direction: f64;
  /** Whether the direct solver has it, and if so the sign to which a limit's impulse is held. */
  isDirect: bool;
  side: f64;

  @inline vector(index: usize): Vec3 {
    return embedded<Vec3, JointRow>(this, offsetof<JointRow>() + 24 * index);
  }
  @inline get linear(): Vec3 {
    return this.vector(0);
  }
  @inline get angularA(): Vec3 {
    return this.vector(1);
  }
  @inline get angularB(): Vec3 {
    return this.vector(2);
  }
  /** The spins that a unit impulse adds to A and takes from B. */
  @inline get responseA(): Vec3 {
    return this.vector(3);
  }
  @inline get responseB(): Vec3 {
    return this.vector(4);
  }

  @inline get isHard(): bool {
    return this.role <= Role.Limit;
  }

  @inline get isAngular(): bool {
    return ((ANGULAR >> this.coordinate) & 1) !== 0;
  }
}

const ANGULAR: i32 =
  (1 << Coordinate.AlignY) |
  (1 << Coordinate.AlignZ) |
  (1 << Coordinate.Twist) |
  (1 << Coordinate.SwingY) |
  (1 << Coordinate.SwingZ) |
  (1 << Coordinate.Swing) |
  (1 << Coordinate.Angle);

export const ROW_BYTES: usize = offsetof<JointRow>() + 5 * 24;

/** Two frames, one on each body, and rows that constrain them. */
@unmanaged
export class Joint {
  id: i32;
  a: Body;
  b: Body;
  isEnabled: bool;
  collides: bool;
  /** Whether it is solved together with a closed loop, so that its rows may repeat or contradict one another. */
  isInLoop: bool;
  /** Whether it has a spring, a servo, or a motor that is not at rest. */
  isPowered: bool;
  canBundle: bool;
  /** Whether it has given way in this step. The caller switches it off afterwards. */
  isBroken: bool;
  /** A bit for each coordinate that has a row. */
  coordinates: i32;
  rows: usize;
  rowCount: i32;
  /** Where its bodies' velocities are among the solver's unknowns, in bytes. */
  offsetA: u32;
  offsetB: u32;
  /** For whichever walk over joints is under way. */
  mark: i32;

  /** How fast its anchors were parting, at the start of the part of a step that has this number. */
  slipStamp: u32;
  slip: f64;

  breakForce: f64;
  breakTorque: f64;
  /** In a loop: the inverse mass, and the trace of the inverse inertia, of the articulation's heaviest body. */
  loopInverseMass: f64;
  loopInverseInertia: f64;

  /** About X, counted through whole turns. A snapshot holds this and the three vectors that follow. */
  twist: f64;

  @inline vector(offset: usize): Vec3 {
    return embedded<Vec3, Joint>(this, offsetof<Joint>() + 8 * offset);
  }
  /** The means on A over the last step in which it was awake. The torque is about A's anchor. */
  @inline get force(): Vec3 {
    return this.vector(0);
  }
  @inline get torque(): Vec3 {
    return this.vector(3);
  }
  /** What held its anchors together over the last substep, for warm starting in a bundle or out of one. */
  @inline get pointForce(): Vec3 {
    return this.vector(6);
  }
  /** Each frame in its body's own, from the shape's origin. */
  @inline get anchorA(): Vec3 {
    return this.vector(9);
  }
  @inline get rotationA(): Quat {
    return changetype<Quat>(this.vector(12));
  }
  @inline get anchorB(): Vec3 {
    return this.vector(16);
  }
  @inline get rotationB(): Quat {
    return changetype<Quat>(this.vector(19));
  }
  /** From each centre of mass to where the joint's force acts, as last measured. */
  @inline get leverA(): Vec3 {
    return this.vector(23);
  }
  @inline get leverB(): Vec3 {
    return this.vector(26);
  }

  /** B's X axis in the world, likewise. */
  @inline get axis(): Vec3 {
    return this.vector(29);
  }

  @inline get key(): u64 {
    return u64(this.id);
  }

  @inline get isBreakable(): bool {
    return this.breakForce < Infinity || this.breakTorque < Infinity;
  }

  @inline row(index: i32): JointRow {
    return changetype<JointRow>(this.rows + usize(index) * ROW_BYTES);
  }

  @inline other(body: Body): Body {
    return this.a === body ? this.b : this.a;
  }

  @inline has(coordinates: i32): bool {
    return (this.coordinates & coordinates) !== 0;
  }
}

export const JOINT_EXTRA_BYTES: usize = 32 * 8;
export const JOINT_STATE_START: usize = offsetof<Joint>('twist');
export const JOINT_STATE_BYTES: usize = 10 * 8;

/** Whether a joint between two bodies keeps them from colliding. */
export function areJoinedApart(p: Body, q: Body): bool {
  return areJoined(p, q, false);
}

export function areJoined(p: Body, q: Body, collides: bool): bool {
  const fewer = p.jointCount < q.jointCount ? p : q;
  const other = fewer === p ? q : p;
  for (let i = 0; i < fewer.jointCount; i++) {
    const joint = fewer.joints.at(i);
    if (joint.isEnabled && joint.collides === collides && joint.other(fewer) === other) return true;
  }
  return false;
}

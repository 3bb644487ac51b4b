/** Measures a joint's coordinates in its bodies' trial poses, and finds their Jacobians. */
import { Body } from '../../dynamics/body';
import { rotate } from '../../dynamics/rotation';
import { Quat, quat } from '../../math/quat';
import { Transform } from '../../math/transform';
import { Vec3, vec3 } from '../../math/vec3';
import { embedded } from '../../memory/records';
import { Coordinate, Joint, JointRow, POINT } from './joint';

const TURNS: i32 = (1 << Coordinate.AlignY) | (1 << Coordinate.Twist);
/** Nearer than this to where a direction is undefined, any will do. */
const TINY: f64 = 1e-9;
/** The twist is undefined at a swing of 180°. This is the squared cosine of half the swing at which its Jacobian is held. */
const LEAST_ALIGNMENT: f64 = 1e-3;

/**
 * Sets each row's `trialValue`. With `inFull` it also takes them as the present values and finds the Jacobians;
 * without, it does only the rows that are hard. `turned` is about how far the joint has twisted since it last did.
 */
export function measure(joint: Joint, inFull: bool, turned: f64): void {
  const a = joint.a;
  const b = joint.b;
  const leverA = leverOf(a, joint.anchorA, inFull ? joint.leverA : vec3());
  const leverB = leverOf(b, joint.anchorB, inFull ? joint.leverB : vec3());
  const offset = vec3().difference(a.trialCenter, b.trialCenter).add(leverA).subtract(leverB);
  const frames = measureFrames(joint, a.trialRotation, b.trialRotation, turned);
  const frame = frames.frame;
  if (inFull) {
    joint.twist = frames.twist;
    joint.axis.copy(frame.axis(0));
  }

  const axis = vec3();
  for (let i = 0; i < joint.rowCount; i++) {
    const row = joint.row(i);
    if (!inFull && !row.isHard) continue;
    row.trialValue = row.isAngular
      ? angleOf(row, frames, axis, inFull)
      : linearCoordinate(row.coordinate, offset, frame, axis);
    if (!inFull) continue;

    row.value = row.trialValue;
    if (row.coordinate <= Coordinate.PointZ) row.force = joint.pointForce.component(row.coordinate);
    if (row.isAngular) {
      row.linear.clear();
      row.angularB.copy(frame.rotate(axis, row.angularA));
    } else {
      row.linear.copy(axis);
      row.angularA.cross(leverA, axis);
      // An axis of B's turns with B, which comes to the same as a force that acts on B at A's anchor.
      row.angularB.cross(row.coordinate <= Coordinate.PointZ ? leverB : vec3().copy(leverB).add(offset), axis);
    }
  }
}

/** @inline */
function leverOf(body: Body, anchor: Vec3, out: Vec3): Vec3 {
  return rotate(body.trialRotation, out.difference(anchor, body.localCenter), out);
}

/** Sets a joint's levers from where its bodies stand. */
export function measureLevers(joint: Joint): void {
  joint.a.frame.rotate(joint.leverA.difference(joint.anchorA, joint.a.localCenter), joint.leverA);
  joint.b.frame.rotate(joint.leverB.difference(joint.anchorB, joint.b.localCenter), joint.leverB);
}

/** The rotation of A's frame in B's, with the twist that it stands for, and then B's frame in the world. */
@unmanaged
export class Frames extends Quat {
  twist: f64;

  @inline get frame(): Transform {
    return embedded<Transform, Frames>(this, offsetof<Frames>());
  }
}

/** For the bodies' rotations. It is good until the next call, and holds only what the joint's rows need. */
export function measureFrames(joint: Joint, a: Quat, b: Quat, turned: f64): Frames {
  const frames = changetype<Frames>(memory.data(offsetof<Frames>() + offsetof<Transform>(), 8));
  if (joint.has(~POINT)) frames.frame.setRotation(relativeRotation(joint, a, b, frames));
  frames.twist = joint.has(TURNS) ? nearestTwist(frames, joint.twist + turned) : joint.twist;
  return frames;
}

/** An angular row's coordinate. `axis` becomes the vector in B's frame whose dot product with the relative spin is its rate. */
export function angleOf(row: JointRow, frames: Frames, axis: Vec3, choosesAxis: bool): f64 {
  if (row.coordinate <= Coordinate.AlignZ) return alignment(row, frames, frames.frame, axis, choosesAxis);
  return angularCoordinate(row.coordinate, frames, frames.twist, axis);
}

/** Sets `out` to the rotation of A's frame in B's, and gives that of B's in the world. */
function relativeRotation(joint: Joint, a: Quat, b: Quat, out: Quat): Quat {
  const frameB = quat().product(b, joint.rotationB);
  out.product(a, joint.rotationA);
  out.product(quat().conjugate(frameB), out);
  return frameB;
}

function nearestTwist(relative: Quat, near: f64): f64 {
  const twist = 2 * Math.atan2(relative.x, relative.w);
  return twist + 2 * Math.PI * nearest((near - twist) * (0.5 / Math.PI));
}

export function twistOf(joint: Joint): f64 {
  const relative = quat();
  relativeRotation(joint, joint.a.rotation, joint.b.rotation, relative);
  return nearestTwist(relative, joint.twist);
}

/** How fast A's frame twists about B's X axis. */
export function twistRate(joint: Joint): f64 {
  return joint.has(TURNS) ? joint.axis.dot(joint.a.spin) - joint.axis.dot(joint.b.spin) : 0;
}

/** `axis` becomes the direction in the world along which the coordinate grows. */
function linearCoordinate(coordinate: Coordinate, offset: Vec3, frame: Transform, axis: Vec3): f64 {
  if (coordinate <= Coordinate.PointZ) {
    axis.set(
      f64(coordinate === Coordinate.PointX),
      f64(coordinate === Coordinate.PointY),
      f64(coordinate === Coordinate.PointZ),
    );
  } else if (coordinate <= Coordinate.LinearZ) {
    axis.copy(frame.axis(coordinate - Coordinate.LinearX));
  } else {
    axis.copy(offset);
    if (coordinate === Coordinate.Radial) axis.reject(frame.axis(0));
    if (axis.length() > TINY) axis.normalize();
    else axis.copy(frame.axis(1));
  }
  return axis.dot(offset);
}

/**
 * The swing along an axis that is fixed in the world for the substep, as a wheel's own axes whirl too fast to follow.
 * `axis` becomes that one, in B's frame.
 */
function alignment(row: JointRow, q: Quat, frame: Transform, axis: Vec3, choosesAxis: bool): f64 {
  if (choosesAxis) {
    axis.perpendicularTo(frame.axis(0));
    if (row.coordinate === Coordinate.AlignZ) axis.cross(frame.axis(0), axis);
  } else {
    axis.copy(row.angularA);
  }
  frame.unrotate(axis, axis);
  // Twice the vector part of the swing's quaternion.
  const cosine = sqrt(max(q.w * q.w + q.x * q.x, TINY));
  return (2 * (axis.y * (q.w * q.y - q.x * q.z) + axis.z * (q.w * q.z + q.x * q.y))) / cosine;
}

function angularCoordinate(coordinate: Coordinate, q: Quat, twist: f64, axis: Vec3): f64 {
  if (coordinate === Coordinate.Angle) {
    const sine = q.vector.length();
    if (sine > TINY) axis.copy(q.vector).scale(copysign(1 / sine, q.w));
    else axis.set(1, 0, 0);
    return 2 * Math.atan2(sine, abs(q.w));
  }
  // The swing's quaternion is (0, y, z, cosine²) over the cosine of half the swing.
  const squaredCosine = q.w * q.w + q.x * q.x;
  const y = q.w * q.y - q.x * q.z;
  const z = q.w * q.z + q.x * q.y;
  if (coordinate === Coordinate.Twist) {
    const scale = 1 / max(squaredCosine, LEAST_ALIGNMENT);
    axis.set(1, z * scale, -y * scale);
    return twist;
  }
  const length = sqrt(y * y + z * z);
  const swing = 2 * Math.atan2(length, squaredCosine);
  const about = length > TINY ? vec3().set(0, y / length, z / length) : vec3().set(0, 1, 0);
  if (coordinate === Coordinate.Swing) {
    axis.copy(about);
    return swing;
  }
  // With e the swing's axis and f = X × e:  d(φ e) = e (e · ω) + φ f (X + f cot φ) · ω
  const across = vec3().set(0, -about.z, about.y);
  const index = coordinate - Coordinate.Twist;
  const stretch = swing > 1e-4 ? (swing * (2 * squaredCosine - 1)) / max(2 * length, LEAST_ALIGNMENT * swing) : 1;
  axis
    .copy(about)
    .scale(about.component(index))
    .addScaled(across, stretch * across.component(index));
  axis.x = swing * across.component(index);
  return swing * about.component(index);
}

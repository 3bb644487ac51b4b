/** Moves an island's bodies into and out of the solver's storage. */
import { turningSpin } from '../collision/forecast';
import { Body } from '../dynamics/body';
import { addKick } from '../dynamics/integration';
import { vec3, Vec3 } from '../math/vec3';
import { clearBytes } from '../memory/records';
import { formBundles } from './contacts/packing';
import { formJointBundles } from './joints/bundled/packing';
import { storeNumber } from './lanes';
import { Solver } from './solver';
import { readVector, recordBytes, writeMasses, writeVector } from './solver-bodies';

/**
 * Each body has a record of its velocity and one of its masses. The first stands for all that is at rest, and each
 * contact or joint with a kinematic body has one of its own, whose velocity no impulse changes.
 */
export function beginLayout<V>(solver: Solver): void {
  const size = recordBytes<V>();
  solver.masses.resize((solver.bodies.length + 1) * i32(size));
  solver.unknowns.resize(solver.masses.length);
  solver.kicked.resize(solver.masses.length);
  clearBytes(solver.masses.data, size);
  clearBytes(solver.unknowns.data, size);
  clearBytes(solver.kicked.data, size);
}

/** @inline */
export function layOutBody<V>(solver: Solver, body: Body, index: i32): void {
  const offset = u32(index + 1) * u32(recordBytes<V>());
  body.solverOffset = offset;
  writeMasses<V>(solver.masses.data + offset, body, false);
  writeRecord<V>(solver.unknowns.data + offset, body.velocity, body.spin);
  const velocity = vec3().copy(body.velocity);
  const spin = vec3().copy(body.spin);
  addKick(body, 0.5 * solver.h, velocity, spin);
  writeRecord<V>(solver.kicked.data + offset, velocity, spin);
}

/** @inline */
function writeRecord<V>(record: usize, velocity: Vec3, spin: Vec3): void {
  writeVector<V>(record, 0, velocity);
  writeVector<V>(record, 3, spin);
  storeNumber<V>(record, 6, 0);
  storeNumber<V>(record, 7, 0);
}

/** Gives the solver's bodies the first kick, which was worked out while they were at hand. */
export function writeKickedVelocities(solver: Solver): void {
  for (let at: usize = 0; at < usize(solver.kicked.length); at += 16)
    v128.store(solver.unknowns.data + at, v128.load(solver.kicked.data + at));
}

export function finishLayout<V>(solver: Solver): void {
  const size = u32(recordBytes<V>());
  const joints = solver.articulations.joints;
  const dynamicBytes = u32(solver.masses.length);
  let offset = dynamicBytes;
  for (let i = 0; solver.touchesKinematic && i < solver.contactCount; i++) {
    const contact = solver.contact(i);
    if (isDriven(contact.b)) contact.offsetB = (offset += size) - size;
  }
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    joint.offsetA = isDriven(joint.a) ? (offset += size) - size : joint.a.solverOffset;
    joint.offsetB = isDriven(joint.b) ? (offset += size) - size : joint.b.solverOffset;
  }
  solver.velocityBytes = offset;
  solver.isDriven = offset > dynamicBytes;
  if (solver.isDriven) {
    solver.masses.resize(offset);
    clearBytes(solver.masses.data + dynamicBytes, offset - dynamicBytes);
  }

  offset += formBundles<V>(solver);
  const bytes = (offset + formJointBundles<V>(solver, offset) + 15) & ~15;
  solver.unknowns.resize(bytes);
  solver.previous.resize(bytes);
  solver.direction.resize(bytes);
  clearUnknowns(solver, dynamicBytes);
  writeDrivenVelocities<V>(solver, 0);
}

export function clearUnknowns(solver: Solver, from: usize = 0): void {
  clearBytes(solver.unknowns.data + from, usize(solver.unknowns.length) - from);
}

/** @inline */
function isDriven(body: Body): bool {
  return !body.isDynamic && body.isListed;
}

/** @inline */
export function writeVelocity<V>(solver: Solver, offset: u32, velocity: Vec3, spin: Vec3): void {
  writeVector<V>(solver.unknowns.data + offset, 0, velocity);
  writeVector<V>(solver.unknowns.data + offset, 3, spin);
}

/** @inline */
export function readVelocity<V>(solver: Solver, offset: u32, velocity: Vec3, spin: Vec3): void {
  readVector<V>(solver.unknowns.data + offset, 0, velocity);
  readVector<V>(solver.unknowns.data + offset, 3, spin);
}

/**
 * A kinematic surface moves at v + ω × r, and r changes by Δ as A crosses it for some time. The normal turns too, which
 * doubles what Δ does along it, but a roller's surface stays where it is.
 */
export function writeDrivenVelocities<V>(solver: Solver, time: f64): void {
  if (!solver.isDriven) return;
  for (let i = 0; i < solver.contactCount; i++) {
    const contact = solver.contact(i);
    const platform = contact.b;
    if (!isDriven(platform)) continue;
    const normal = contact.manifold.normal;
    const crossing = vec3().difference(contact.a.velocity, platform.velocity);
    const rising = vec3().cross(turningSpin(contact.pair.b, vec3()), crossing).dot(normal);
    crossing
      .cross(platform.spin, crossing)
      .reject(normal)
      .addScaled(normal, 2 * rising)
      .scale(time);
    writeVelocity<V>(solver, contact.offsetB, crossing.add(platform.velocity), platform.spin);
  }
  const joints = solver.articulations.joints;
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    if (isDriven(joint.a)) writeVelocity<V>(solver, joint.offsetA, joint.a.velocity, joint.a.spin);
    if (isDriven(joint.b)) writeVelocity<V>(solver, joint.offsetB, joint.b.velocity, joint.b.spin);
  }
}

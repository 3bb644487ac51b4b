/**
 * The ball joints of a net, which is too meshed to factor. They are solved as contacts are, four at a time, each as one
 * block: with the levers r and the relative velocity v of its anchors, Δλ = K⁻¹ (target − v), where
 *
 *     K = Σ (1/m − [r×] I⁻¹ [r×])
 */
import { vec3 } from '../../math/vec3';
import { Bundle, Slot, slotBytes } from '../contacts/bundle';
import { gatherMasses } from '../contacts/preparation';
import { applyWrench, relativeVelocities } from '../contacts/relaxation';
import { isTelling } from '../contacts/results';
import { add, inverse, laneCount, Lanes3, lanes3, splat, sumOfLanes } from '../lanes';
import { Phase, Solver } from '../solver';
import { Masses } from '../solver-bodies';
import { Joint } from './joint';
import { CORRECTION } from './joint-targets';

/** A bundle of joints has the levers and masses of one of contacts, and these in place of the rest. */
const enum NetSlot {
  Target = 0,
  Error = 3,
  WarmForce = 6,
  /** The rows of K⁻¹. */
  Mass = 31,
  End = 40,
}

/** @inline */
function bundleAt<V>(solver: Solver, index: i32): Bundle<V> {
  return changetype<Bundle<V>>(solver.netBundles.data + usize(index) * slotBytes<V>(NetSlot.End));
}

/** Gives the bytes that the impulses will take, which start at `offset` among the unknowns. */
export function packNet<V>(solver: Solver, offset: u32): u32 {
  const joints = solver.articulations.net;
  solver.netBundleCount = 0;
  for (let first = 0; first < joints.length;) {
    let count = 1;
    while (
      count < laneCount<V>() &&
      first + count < joints.length &&
      sharesColour(joints.at(first), joints.at(first + count))
    )
      count++;
    solver.netBundles.resize(++solver.netBundleCount * i32(slotBytes<V>(NetSlot.End)));
    const bundle = bundleAt<V>(solver, solver.netBundleCount - 1);
    if (count < laneCount<V>()) memory.fill(changetype<usize>(bundle), 0, slotBytes<V>(NetSlot.End));
    bundle.firstContact = first;
    bundle.contactCount = count;
    bundle.isPatch = false;
    bundle.impulseOffset = offset + u32(3 * (solver.netBundleCount - 1) * sizeof<V>());
    for (let lane = 0; lane < count; lane++) {
      const joint = joints.at(first + lane);
      store<u32>(bundle.offsetsA + (usize(lane) << 2), joint.a.solverOffset);
      store<u32>(bundle.offsetsB + (usize(lane) << 2), joint.b.solverOffset);
      bundle.slots.lane(lane).setVector(NetSlot.WarmForce, joint.netForce);
    }
    first += count;
  }
  return u32(3 * solver.netBundleCount * sizeof<V>());
}

/** @inline */
function sharesColour(first: Joint, next: Joint): bool {
  return first.mark === next.mark && first.mark < NET_COLOURS;
}

export const NET_COLOURS = 32;

/** Sets a joint's levers from where its bodies stand. */
export function measureLevers(joint: Joint): void {
  joint.a.frame.rotate(joint.leverA.difference(joint.anchorA, joint.a.localCenter), joint.leverA);
  joint.b.frame.rotate(joint.leverB.difference(joint.anchorB, joint.b.localCenter), joint.leverB);
}

/** Works out the masses, once the levers are measured. Gives the greatest error. */
export function prepareNet<V>(solver: Solver): f64 {
  let error: f64 = 0;
  for (let i = 0; i < solver.netBundleCount; i++) {
    const bundle = bundleAt<V>(solver, i);
    for (let k = 0; k < bundle.contactCount; k++) {
      const joint = solver.articulations.net.at(bundle.firstContact + k);
      const lane = bundle.slots.lane(k);
      const offset = vec3().difference(joint.a.center, joint.b.center).add(joint.leverA).subtract(joint.leverB);
      lane.setVector(Slot.LeverA, joint.leverA);
      lane.setVector(Slot.LeverB, joint.leverB);
      lane.setVector(NetSlot.Error, offset);
      if (offset.lengthSquared() > error) error = offset.lengthSquared();
    }
    invertBlock<V>(bundle, solver.masses.data);
  }
  return sqrt(error);
}

function invertBlock<V>(bundle: Bundle<V>, masses: usize): void {
  const slots = bundle.slots;
  const a = gatherMasses<V>(masses, bundle.offsetsA, slots.masses(Slot.MassesA));
  const b = gatherMasses<V>(masses, bundle.offsetsB, slots.masses(Slot.MassesB));
  const zero = splat<V>(0);
  const one = splat<V>(1);
  const x = column<V>(bundle, a, b, lanes3<V>().set(one, zero, zero), lanes3<V>());
  const y = column<V>(bundle, a, b, lanes3<V>().set(zero, one, zero), lanes3<V>());
  const z = column<V>(bundle, a, b, lanes3<V>().set(zero, zero, one), lanes3<V>());
  const first = slots.vector(NetSlot.Mass).cross(y, z);
  const scale = inverse<V>(first.dot(x));
  first.scaled(first, scale);
  slots.vector(NetSlot.Mass + 3).scaled(lanes3<V>().cross(z, x), scale);
  slots.vector(NetSlot.Mass + 6).scaled(lanes3<V>().cross(x, y), scale);
}

/** The change in the anchors' relative velocity that a unit impulse along an axis makes. */
function column<V>(bundle: Bundle<V>, a: Masses<V>, b: Masses<V>, axis: Lanes3<V>, out: Lanes3<V>): Lanes3<V> {
  const leverA = bundle.slots.vector(Slot.LeverA);
  const leverB = bundle.slots.vector(Slot.LeverB);
  const spin = lanes3<V>();
  out.cross(a.spin(spin.cross(leverA, axis), spin), leverA);
  out.sum(out, spin.cross(b.spin(spin.cross(leverB, axis), spin), leverB));
  return out.addScaled(axis, add<V>(a.inverseMass, b.inverseMass));
}

/** As with contacts, the velocity solve goes on from the impulses of the position solve, and starts by doubling them. */
export function aimNet<V>(solver: Solver, phase: Phase): void {
  const unknowns = solver.unknowns.data;
  const zero = splat<V>(0);
  for (let i = 0; i < solver.netBundleCount; i++) {
    const bundle = bundleAt<V>(solver, i);
    const slots = bundle.slots;
    slots
      .vector(NetSlot.Target)
      .scaled(slots.vector(NetSlot.Error), splat<V>(phase === Phase.Depenetration ? -CORRECTION : 0));
    if (phase === Phase.Depenetration) continue;
    const impulse = bundle.impulses(unknowns).vector(0);
    const step = lanes3<V>().scaled(slots.vector(NetSlot.WarmForce), splat<V>(0.5 * solver.h));
    if (phase === Phase.Velocity) step.set(impulse.x, impulse.y, impulse.z);
    impulse.sum(impulse, step);
    applyWrench<V>(bundle, unknowns, false, step.x, step.y, step.z, zero, zero, zero);
  }
}

/** One Gauss-Seidel pass. Adds to the solver's `change` and `residual`. */
export function relaxNet<V>(solver: Solver): void {
  const unknowns = solver.unknowns.data;
  const zero = splat<V>(0);
  let change = zero;
  let residual = zero;
  for (let i = 0; i < solver.netBundleCount; i++) {
    const bundle = bundleAt<V>(solver, i);
    const slots = bundle.slots;
    const shortfall = relativeVelocities<V>(bundle, unknowns).linear;
    shortfall.difference(slots.vector(NetSlot.Target), shortfall);
    const x = slots.vector(NetSlot.Mass).dot(shortfall);
    const y = slots.vector(NetSlot.Mass + 3).dot(shortfall);
    const z = slots.vector(NetSlot.Mass + 6).dot(shortfall);
    const impulse = bundle.impulses(unknowns).vector(0);
    impulse.set(add<V>(impulse.x, x), add<V>(impulse.y, y), add<V>(impulse.z, z));
    change = add<V>(change, shortfall.along(x, y, z));
    residual = add<V>(residual, shortfall.dot(shortfall));
    applyWrench<V>(bundle, unknowns, false, x, y, z, zero, zero, zero);
  }
  solver.change += sumOfLanes<V>(change);
  solver.residual += sumOfLanes<V>(residual);
}

export function storeNet<V>(solver: Solver): void {
  for (let i = 0; i < solver.netBundleCount; i++) {
    const bundle = bundleAt<V>(solver, i);
    for (let k = 0; k < bundle.contactCount; k++) {
      const joint = solver.articulations.net.at(bundle.firstContact + k);
      const impulse = bundle.impulses(solver.unknowns.data).lane(k).getVector(0, vec3());
      joint.force.addScaled(impulse, 1 / solver.wholeStep);
      if (!isTelling(solver)) continue;
      joint.netForce.copy(impulse).scale(1 / solver.h);
      joint.a.isSupported = joint.b.isSupported = true;
    }
  }
}

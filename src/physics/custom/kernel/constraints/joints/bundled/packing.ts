/** Copies joints into the lanes of bundles, and their impulses out again. */
import { clamp, greater, lesser } from '../../../math/scalar';
import { vec3 } from '../../../math/vec3';
import { clearBytes } from '../../../memory/records';
import { Bundle, Slot, slotBytes } from '../../contacts/bundle';
import { isTelling } from '../../contacts/results';
import { laneCount } from '../../lanes';
import { Solver } from '../../solver';
import { JOINT_COLOURS } from '../articulation';
import { angleOf, measureFrames, measureLevers } from '../coordinates';
import { Joint, Role } from '../joint';
import { firstJointBundle, isJointBundle, JointSlot, POINT_ROWS, rowOf, RowSlot, UNBOUNDED } from './bundle';
import { computeJointMasses } from './preparation';
import { measureCurvature } from './turning';

/** Gives the bytes that the impulses will take, which start at `offset` among the unknowns. */
export function formJointBundles<V>(solver: Solver, offset: u32): u32 {
  const joints = solver.articulations.bundled;
  const bundles = solver.jointBundles;
  bundles.clear();
  let impulseBytes: u32 = 0;
  for (let first = 0; first < joints.length;) {
    let count = 1;
    let rows = joints.at(first).rowCount;
    for (; count < laneCount<V>() && first + count < joints.length; count++) {
      if (!sharesColour(joints.at(first), joints.at(first + count))) break;
      rows = max(rows, joints.at(first + count).rowCount);
    }
    const bytes = bytesOf<V>(rows - POINT_ROWS);
    bundles.resize(bundles.length + i32(bytes));
    const bundle = changetype<Bundle<V>>(bundles.data + usize(bundles.length) - bytes);
    if (count < laneCount<V>()) clearBytes(changetype<usize>(bundle), bytes);
    bundle.firstContact = first;
    bundle.contactCount = count;
    bundle.pointCount = u8(rows - POINT_ROWS);
    bundle.isPatch = rows > POINT_ROWS;
    bundle.impulseOffset = offset + impulseBytes;
    impulseBytes += u32(rows * sizeof<V>());
    first += count;
  }
  return impulseBytes;
}

/** @inline */
function bytesOf<V>(rows: i32): usize {
  return slotBytes<V>(rows > 0 ? JointSlot.End + rows * RowSlot.End : JointSlot.Coupling);
}

/** @inline */
function sharesColour(first: Joint, next: Joint): bool {
  return first.mark === next.mark && first.mark < JOINT_COLOURS;
}

/** Comes once the levers are measured. Gives the greatest error, in metres or radians. */
export function packJoints<V>(solver: Solver): f64 {
  let squared: f64 = 0;
  for (let bundle = firstJointBundle<V>(solver); isJointBundle<V>(solver, bundle); bundle = bundle.next) {
    bundle.next = changetype<Bundle<V>>(changetype<usize>(bundle) + bytesOf<V>(bundle.pointCount));
    for (let index = 0; index < bundle.contactCount; index++) {
      const joint = solver.articulations.bundled.at(bundle.firstContact + index);
      const lane = bundle.slots.lane(index);
      const offset = vec3().difference(joint.a.center, joint.b.center).add(joint.leverA).subtract(joint.leverB);
      store<u32>(bundle.offsetsA + (usize(index) << 2), joint.a.solverOffset);
      store<u32>(bundle.offsetsB + (usize(index) << 2), joint.b.solverOffset);
      lane.setVector(Slot.LeverA, joint.leverA);
      lane.setVector(Slot.LeverB, joint.leverB);
      lane.setVector(JointSlot.Error, offset);
      lane.setVector(JointSlot.WarmForce, joint.pointForce);
      squared = greater(squared, offset.lengthSquared());
      if (bundle.isPatch) squared = greater(squared, packRows<V>(bundle, index, joint));
    }
    computeJointMasses<V>(bundle, solver.masses.data);
    measureCurvature<V>(solver, bundle);
  }
  return sqrt(squared);
}

/** Gives the square of the greatest error. */
function packRows<V>(bundle: Bundle<V>, index: i32, joint: Joint): f64 {
  const frames = measureFrames(joint, joint.a.rotation, joint.b.rotation, 0);
  joint.twist = frames.twist;
  const axis = vec3();
  let error: f64 = 0;
  for (let k = 0; k < i32(bundle.pointCount); k++) {
    const lane = rowOf<V>(bundle, k).lane(index);
    if (POINT_ROWS + k >= joint.rowCount) {
      for (let slot = 0; slot < RowSlot.End; slot++) lane.set(slot, 0);
      continue;
    }
    const row = joint.row(POINT_ROWS + k);
    const angle = angleOf(row, frames, axis, true);
    const isMotor = row.role === Role.Motor;
    const below = isMotor ? 0 : greater(row.low - angle, -UNBOUNDED);
    const above = isMotor ? 0 : lesser(row.high - angle, UNBOUNDED);
    lane.setVector(RowSlot.Axis, frames.frame.rotate(axis, axis));
    lane.set(RowSlot.Below, below);
    lane.set(RowSlot.Above, above);
    lane.set(RowSlot.Speed, row.speed);
    lane.set(RowSlot.MaxForce, lesser(row.maxForce, UNBOUNDED));
    lane.set(RowSlot.WarmForce, row.force);
    error = greater(error, greater(below, -above));
  }
  return error * error;
}

export function measureBundledLevers(solver: Solver): void {
  const joints = solver.articulations.bundled;
  for (let i = 0; i < joints.length; i++) measureLevers(joints.at(i));
}

export function storeJoints<V>(solver: Solver): void {
  const rate = 1 / solver.wholeStep;
  const keepsForces = !isTelling(solver);
  for (let bundle = firstJointBundle<V>(solver); isJointBundle<V>(solver, bundle); bundle = bundle.next) {
    for (let index = 0; index < bundle.contactCount; index++) {
      const joint = solver.articulations.bundled.at(bundle.firstContact + index);
      const impulses = bundle.impulses(solver.unknowns.data).lane(index);
      const impulse = impulses.getVector(0, vec3());
      joint.force.addScaled(impulse, rate);
      for (let k = POINT_ROWS; k < joint.rowCount; k++) {
        const lane = rowOf<V>(bundle, k - POINT_ROWS).lane(index);
        joint.torque.addScaled(lane.getVector(RowSlot.Axis, vec3()), impulses.get(k) * rate);
        const most = lane.get(RowSlot.SteadyForce);
        if (!keepsForces) joint.row(k).force = clamp(impulses.get(k) / solver.h, -most, most);
      }
      if (keepsForces) continue;
      const steady = bundle.slots.lane(index).get(JointSlot.SteadyForce);
      joint.pointForce.copy(impulse).scale(lesser(1 / solver.h, steady / impulse.length()));
      joint.a.isSupported = joint.b.isSupported = true;
    }
  }
}

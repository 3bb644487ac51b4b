/** A joint that cannot bear a solve's impulses gives way at once, so that a weak one does not stop what breaks it. */
import { vec3 } from '../../math/vec3';
import { iterate } from '../iteration';
import { Phase, Solver } from '../solver';
import { addReaction } from './joint-phases';
import { applyImpulse, chooseDirectRows } from './joint-solve';

/** What a broken joint bore falls on others, which may break in turn, up to this many times in one solve. */
const ROUNDS = 4;

/** Comes after a solve, and solves again without the joints that it overloaded. */
export function breakOverloaded<V>(solver: Solver, phase: Phase): void {
  for (let round = 0; round < ROUNDS && releaseOverloaded<V>(solver); round++) {
    chooseDirectRows<V>(solver);
    iterate<V>(solver, phase);
  }
}

function releaseOverloaded<V>(solver: Solver): bool {
  const joints = solver.articulations.joints;
  let isAnyReleased = false;
  for (let i = 0; i < joints.length; i++) {
    const joint = joints.at(i);
    if (!joint.isBreakable || joint.isBroken) continue;
    const force = vec3().copy(joint.force);
    const torque = vec3().copy(joint.torque);
    addReaction(joint, 1 / solver.wholeStep, force, torque);
    if (force.length() <= joint.breakForce && torque.length() <= joint.breakTorque) continue;
    // It reports what it was asked to bear, which is how the caller knows.
    joint.force.copy(force);
    joint.torque.copy(torque);
    joint.isBroken = isAnyReleased = true;
    for (let k = 0; k < joint.rowCount; k++) {
      const row = joint.row(k);
      applyImpulse<V>(solver.unknowns.data, joint, row, -row.impulse);
      row.minImpulse = row.maxImpulse = 0;
    }
  }
  return isAnyReleased;
}

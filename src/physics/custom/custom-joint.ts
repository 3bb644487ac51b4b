import * as quat from '../../core/math/quat.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { JointDefinition } from '../joint-definition.js';
import type { SolverJoint } from '../solver.js';
import { rowsOf } from './joint-rows.js';
import { numberIndex } from './kernel-instance.js';
import type { KernelInstance } from './kernel-instance.js';

/** A joint's handle. */
export class CustomJoint implements SolverJoint {
  private readonly address: number;
  private readonly reaction: number;
  /** Whether the kernel twists about another axis than the definition's X, which is then locked. */
  private isTurned = false;

  constructor(
    private readonly kernel: KernelInstance,
    definition: JointDefinition,
    bodies: readonly [a: number, b: number],
    twist: number,
  ) {
    this.address = kernel.exports.createJoint(kernel.world, definition.id, ...bodies, twist);
    this.reaction = numberIndex(this.address + kernel.exports.reactionOffset());
    this.redefine(definition);
  }

  get force(): Vec3 {
    return this.kernel.vectorAt(this.reaction);
  }

  get torque(): Vec3 {
    return this.kernel.vectorAt(this.reaction + 3);
  }

  get twist(): number {
    return this.isTurned ? 0 : this.kernel.exports.readTwist(this.address);
  }

  redefine({ axes, frameA, frameB, enabled, collide, breakForce, breakTorque }: JointDefinition): void {
    const { exports, world } = this.kernel;
    const { address } = this;
    const { rows, turn } = rowsOf(axes);
    this.isTurned = turn !== quat.IDENTITY;
    exports.defineJoint(world, address, enabled, collide, rows.length);
    exports.defineStrength(address, breakForce, breakTorque);
    exports.defineFrame(address, false, ...frameA.position, ...quat.multiply(frameA.rotation, turn));
    exports.defineFrame(address, true, ...frameB.position, ...quat.multiply(frameB.rotation, turn));
    rows.forEach(({ coordinate, role, low, high, stiffness, damping, position, speed, maxForce }, index) => {
      exports.defineRow(address, index, coordinate, role, low, high, stiffness, damping, position, speed, maxForce);
    });
  }

  remove(): void {
    this.kernel.exports.removeJoint(this.kernel.world, this.address);
  }
}

import * as quat from '../../core/math/quat.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { JointDefinition } from '../joint-definition.js';
import type { SolverJoint } from '../solver.js';
import { rowsOf, steerRows } from './joint-rows.js';
import type { JointRows } from './joint-rows.js';
import { numberIndex } from './kernel-instance.js';
import type { KernelInstance } from './kernel-instance.js';

/** A joint's handle. */
export class CustomJoint implements SolverJoint {
  private readonly address: number;
  private readonly reaction: number;
  private rows: JointRows;

  constructor(
    private readonly kernel: KernelInstance,
    private definition: JointDefinition,
    bodies: readonly [a: number, b: number],
    twist: number,
  ) {
    this.address = kernel.exports.createJoint(kernel.world, definition.id, ...bodies, twist);
    this.reaction = numberIndex(this.address + kernel.exports.reactionOffset());
    this.rows = rowsOf(definition.axes);
    this.define(true);
  }

  get force(): Vec3 {
    return this.kernel.vectorAt(this.reaction);
  }

  get torque(): Vec3 {
    return this.kernel.vectorAt(this.reaction + 3);
  }

  /** Where the kernel twists about another axis than the definition's X, that one is locked. */
  get twist(): number {
    return this.rows.turn !== quat.IDENTITY ? 0 : this.kernel.exports.readTwist(this.address);
  }

  redefine(definition: JointDefinition): void {
    const { definition: old, rows: known } = this;
    this.definition = definition;
    this.rows = steerRows(known, old.axes, definition.axes) ?? rowsOf(definition.axes);
    this.define(this.rows.turn !== known.turn || definition.frameA !== old.frameA || definition.frameB !== old.frameB);
  }

  remove(): void {
    this.kernel.exports.removeJoint(this.kernel.world, this.address);
  }

  private define(hasNewFrames: boolean): void {
    const { exports, world } = this.kernel;
    const { address } = this;
    const { frameA, frameB, enabled, collide, breakForce, breakTorque } = this.definition;
    const { rows, turn } = this.rows;
    exports.defineJoint(world, address, enabled, collide, rows.length);
    exports.defineStrength(address, breakForce, breakTorque);
    if (hasNewFrames) {
      exports.defineFrame(address, false, ...frameA.position, ...quat.multiply(frameA.rotation, turn));
      exports.defineFrame(address, true, ...frameB.position, ...quat.multiply(frameB.rotation, turn));
    }
    rows.forEach(({ coordinate, role, low, high, stiffness, damping, position, speed, maxForce }, index) => {
      exports.defineRow(address, index, coordinate, role, low, high, stiffness, damping, position, speed, maxForce);
    });
  }
}

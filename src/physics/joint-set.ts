import { refuse } from '../core/checks.js';
import * as vec3 from '../core/math/vec3.js';
import { CheckedJoint } from './checked-joint.js';
import { coordinateOf, worldFrame } from './joint-coordinates.js';
import type { JointDefinition } from './joint-definition.js';
import { breakJoint, checkedJoints, describeJoint } from './joint-options.js';
import type { Joint, JointBreak, JointOptions } from './joint.js';
import type { Solver } from './solver.js';
import type { Body, SavedJoint } from './world.js';

const NO_BREAKS: readonly JointBreak[] = [];

/** The joints of one world: their ids, their breaking and their restoring. */
export class JointSet {
  nextId = 1;
  private byId = new Map<number, CheckedJoint>();
  private list: readonly Joint[] | null = null;
  private readonly byBody = new WeakMap<Body, Set<CheckedJoint>>();
  /** Finds a joint again, removed or changed, for as long as some snapshot holds a definition that it had. */
  private readonly byDefinition = new WeakMap<JointDefinition, CheckedJoint>();
  private readonly own = new WeakSet<CheckedJoint>();
  private readonly breakable = new Set<CheckedJoint>();

  /** In order of id. */
  get all(): readonly Joint[] {
    return (this.list ??= Object.freeze([...this.byId.values()]));
  }

  get(id: number): Joint | undefined {
    return this.byId.get(id);
  }

  add(solver: Solver, options: JointOptions, a: Body, b: Body | null): Joint {
    const definition = describeJoint(this.nextId, options, a, b);
    const twist = coordinateOf('angularX', worldFrame(a, definition.frameA), worldFrame(b, definition.frameB));
    const joint = new CheckedJoint(definition, a, b, this.note);
    this.attach(solver, joint, twist);
    this.nextId++;
    return joint;
  }

  remove(joint: Joint): void {
    const isOwn = joint instanceof CheckedJoint && this.own.has(joint);
    if (!isOwn) return refuse('joint', 'a joint of this world', joint);
    if (joint.removed) return;
    joint.detach().remove();
    this.byId.delete(joint.id);
    this.breakable.delete(joint);
    for (const body of [joint.a, joint.b]) if (body) this.byBody.get(body)?.delete(joint);
    this.list = null;
  }

  removeAllOf(body: Body): void {
    for (const joint of this.byBody.get(body) ?? []) this.remove(joint);
  }

  /** Switches off those that bore too much in the last step. */
  breakOverloaded(): readonly JointBreak[] {
    if (this.breakable.size === 0) return NO_BREAKS;
    const breaks: (JointBreak & { joint: CheckedJoint })[] = [];
    for (const joint of this.breakable) {
      const { force, torque, breakForce, breakTorque } = joint;
      if (vec3.length(force) > breakForce || vec3.length(torque) > breakTorque) breaks.push({ joint, force, torque });
    }
    breaks.sort((p, q) => p.joint.id - q.joint.id);
    for (const { joint } of breaks) joint.redefine(breakJoint(joint.definition));
    return breaks;
  }

  /** A steered joint has a new definition in every frame, so only those that are saved are noted. */
  save(): SavedJoint[] {
    for (const joint of this.byId.values()) {
      this.byDefinition.set(joint.definition, joint);
      checkedJoints.add(joint.definition);
    }
    return Array.from(this.byId.values(), (joint) => joint.save());
  }

  /**
   * Comes once the bodies are as they were. Unless the solver's own memory will set each count of turns, as
   * `keepInner` says, its joints are made anew.
   */
  restore(solver: Solver, saved: readonly SavedJoint[], bodies: ReadonlyMap<number, Body>, keepInner: boolean): void {
    const joints = saved.map(({ definition }) => this.find(definition));
    const kept = new Set(keepInner ? joints : []);
    for (const joint of this.byId.values()) if (!kept.has(joint)) this.remove(joint);
    this.byId = new Map();
    this.list = null;
    saved.forEach(({ definition, twist }, i) => {
      const known = joints[i];
      if (known && !known.removed) {
        if (known.definition !== definition) known.redefine(definition);
        this.byDefinition.set(definition, known);
        return void this.byId.set(known.id, known);
      }
      const [a, b = null] = [bodies.get(definition.a), bodies.get(definition.b)];
      if (!a) return;
      const joint = known ? Object.assign(known, { definition, a, b }) : new CheckedJoint(definition, a, b, this.note);
      this.attach(solver, joint, twist);
    });
  }

  /** For a world that is ending, whose solver frees its own side. */
  detachAll(): void {
    for (const joint of this.byId.values()) joint.detach();
    this.byId.clear();
    this.breakable.clear();
    this.list = null;
  }

  /** A copy of a definition, or one from another world, stands for the joint that has its id, type and bodies. */
  private find(definition: JointDefinition): CheckedJoint | undefined {
    const known = this.byDefinition.get(definition);
    if (known) return known;
    const joint = this.byId.get(definition.id);
    const { a, b, type, name } = definition;
    const present = joint?.definition;
    return present?.a === a && present.b === b && present.type === type && present.name === name ? joint : undefined;
  }

  private attach(solver: Solver, joint: CheckedJoint, twist: number): void {
    joint.attach(solver.addJoint(joint.definition, twist));
    this.own.add(joint);
    this.byDefinition.set(joint.definition, joint);
    this.byId.set(joint.id, joint);
    this.list = null;
    for (const body of [joint.a, joint.b]) {
      if (body) this.byBody.set(body, (this.byBody.get(body) ?? new Set<CheckedJoint>()).add(joint));
    }
  }

  private readonly note = (joint: CheckedJoint): void => {
    if (joint.enabled && Math.min(joint.breakForce, joint.breakTorque) < Infinity) this.breakable.add(joint);
    else this.breakable.delete(joint);
  };
}

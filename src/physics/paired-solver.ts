/** One solver that leads, with another beside it that is given the same bodies, joints and inputs, and goes its own way. */
import type { Quat } from '../core/math/quat.js';
import type { Vec3 } from '../core/math/vec3.js';
import type { JointDefinition } from './joint-definition.js';
import type { Solver, SolverBody, SolverJoint } from './solver.js';
import type { BodyDefinition, BodyProperties, SavedBody, SolverName } from './world.js';

/** All that is read comes from the leader, so it runs as it would alone. */
export class PairedSolver implements Solver {
  readonly name: SolverName;
  readonly queries: Solver['queries'];
  readonly contacts: Solver['contacts'];
  readonly remember: Solver['remember'];
  private readonly both: readonly Solver[];
  private readonly bodies = new Map<number, PairedBody>();

  constructor(
    private readonly leader: Solver,
    private readonly twin: Solver,
  ) {
    this.name = leader.name;
    this.both = [leader, twin];
    this.queries = leader.queries.bind(leader);
    this.contacts = leader.contacts.bind(leader);
    this.remember = leader.remember.bind(leader);
  }

  twinOf(id: number): SolverBody | undefined {
    return this.bodies.get(id)?.twin;
  }

  /** Puts each twin where its leader is, with its velocities. */
  align(): void {
    for (const body of this.bodies.values()) body.align();
  }

  setGravity(gravity: Vec3): void {
    for (const solver of this.both) solver.setGravity(gravity);
  }

  addBody(saved: SavedBody): SolverBody {
    const { id } = saved.definition;
    const body = new PairedBody(this.leader.addBody(saved), this.twin.addBody(saved), saved.definition, () =>
      this.bodies.delete(id),
    );
    this.bodies.set(id, body);
    return body;
  }

  addJoint(definition: JointDefinition, twist: number): SolverJoint {
    const both = this.both.map((solver) => solver.addJoint(definition, twist));
    return {
      get force() {
        return both[0].force;
      },
      get torque() {
        return both[0].torque;
      },
      get twist() {
        return both[0].twist;
      },
      redefine: (changed) => both.forEach((joint) => joint.redefine(changed)),
      remove: () => both.forEach((joint) => joint.remove()),
    };
  }

  step(dt: number): void {
    for (const solver of this.both) solver.step(dt);
  }

  holdsStates(memory: unknown): boolean {
    return this.leader.holdsStates(memory);
  }

  /** The twin starts again from where the leader is restored to. */
  recall(memory: unknown): void {
    this.leader.recall(memory);
    this.twin.recall(null);
    this.align();
  }

  dispose(): void {
    for (const solver of this.both) solver.dispose();
  }
}

class PairedBody implements SolverBody {
  private readonly both: readonly SolverBody[];

  constructor(
    private readonly leader: SolverBody,
    readonly twin: SolverBody,
    private definition: BodyDefinition,
    private readonly onRemove: () => void,
  ) {
    this.both = [leader, twin];
  }

  get position(): Vec3 {
    return this.leader.position;
  }
  get rotation(): Quat {
    return this.leader.rotation;
  }
  get velocity(): Vec3 {
    return this.leader.velocity;
  }
  get angularVelocity(): Vec3 {
    return this.leader.angularVelocity;
  }
  get sleeping(): boolean {
    return this.leader.sleeping;
  }

  align(): void {
    const { leader, twin } = this;
    if (this.definition.motion === 'static') return;
    twin.setPose(leader.position, leader.rotation);
    twin.setVelocities(leader.velocity, leader.angularVelocity);
    if (leader.sleeping) twin.setSleeping(true);
  }

  readPose(out: Float32Array | Float64Array, at: number): void {
    this.leader.readPose(out, at);
  }

  setPose(position: Vec3, rotation: Quat): void {
    for (const body of this.both) body.setPose(position, rotation);
  }

  setVelocities(velocity: Vec3, angularVelocity: Vec3): void {
    for (const body of this.both) body.setVelocities(velocity, angularVelocity);
  }

  setProperties(properties: BodyProperties): void {
    for (const body of this.both) body.setProperties(properties);
  }

  redefine(definition: BodyDefinition): void {
    this.definition = definition;
    for (const body of this.both) body.redefine(definition);
  }

  setSleeping(sleeping: boolean): void {
    for (const body of this.both) body.setSleeping(sleeping);
  }

  addImpulse(linear: Vec3, angular: Vec3): void {
    for (const body of this.both) body.addImpulse(linear, angular);
  }

  addForce(force: Vec3, torque: Vec3): void {
    for (const body of this.both) body.addForce(force, torque);
  }

  remove(): void {
    for (const body of this.both) body.remove();
    this.onRemove();
  }
}

import type { HP_BodyId } from '@babylonjs/havok';
import type { JointDefinition } from '../joint-definition.js';
import type { BodyRegistry } from './body-registry.js';
import type { HavokBody } from './havok-body.js';
import { HavokJoint } from './havok-joint.js';
import type { JointOwner } from './havok-joint.js';
import type { HavokStage } from './havok-stage.js';

/** The joints of one Havok world, and the work that some of them need round each step. */
export class HavokJoints implements JointOwner {
  private readonly all = new Set<HavokJoint>();
  private readonly byBody = new WeakMap<HavokBody, Set<HavokJoint>>();
  private readonly prepared = new Set<HavokJoint>();
  private readonly counting = new Set<HavokJoint>();
  private groundHandle: HP_BodyId | null = null;

  constructor(
    private readonly stage: HavokStage,
    private readonly bodies: BodyRegistry,
  ) {}

  /** Static, with no shape, and made only when a joint needs it. */
  get ground(): HP_BodyId {
    const { havok, world } = this.stage;
    if (!this.groundHandle) {
      this.groundHandle = havok.HP_Body_Create()[1];
      havok.HP_Body_SetMotionType(this.groundHandle, havok.MotionType.STATIC);
      havok.HP_World_AddBody(world, this.groundHandle, false);
    }
    return this.groundHandle;
  }

  add(definition: JointDefinition, twist: number): HavokJoint {
    const [a, b = null] = [this.bodies.byId(definition.a), this.bodies.byId(definition.b)];
    if (!a || (definition.b !== 0 && !b)) throw new Error(`a body of joint "${definition.name}" has lost its node`);
    const joint = new HavokJoint(this.stage, this, a, b, definition, twist);
    this.all.add(joint);
    for (const body of b ? [a, b] : [a])
      this.byBody.set(body, (this.byBody.get(body) ?? new Set<HavokJoint>()).add(joint));
    joint.redefine(definition);
    return joint;
  }

  beforeStep(dt: number): void {
    for (const joint of this.prepared) joint.prepare(dt);
  }

  afterStep(): void {
    for (const joint of this.counting) joint.countTurn();
  }

  redefined(joint: HavokJoint): void {
    this.prepared[joint.needsPreparing ? 'add' : 'delete'](joint);
    this.counting[joint.countsTurns ? 'add' : 'delete'](joint);
  }

  removed(joint: HavokJoint): void {
    const ofBodies = [joint.a, joint.b].map((body) => body && this.byBody.get(body));
    for (const set of [this.all, this.prepared, this.counting, ...ofBodies]) set?.delete(joint);
  }

  /** For a body whose node was disposed of from outside, while it had joints. */
  forget(body: HavokBody): void {
    for (const joint of this.byBody.get(body) ?? []) joint.remove();
  }

  dispose(): void {
    for (const joint of this.all) {
      joint.release();
      this.removed(joint);
    }
    if (!this.groundHandle) return;
    this.stage.havok.HP_World_RemoveBody(this.stage.world, this.groundHandle);
    this.stage.havok.HP_Body_Release(this.groundHandle);
  }
}

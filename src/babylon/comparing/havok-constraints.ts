/**
 * Reads constraints back out of a `HavokPlugin`. Havok has no getter for a constraint's frames or for the spring of a
 * limit, so those are read from its memory, at places that are found by marking a constraint made for the purpose.
 */
import type { HP_ConstraintId } from '@babylonjs/havok';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Havok } from '../../physics/havok/havok-module.js';
import type { JointFrame } from '../../physics/joint-definition.js';
import type { ConstraintSettings } from '../plugin/constraint-record.js';
import type { AxisSettings } from '../plugin/joint-axes.js';

const AXES = ['LINEAR_X', 'LINEAR_Y', 'LINEAR_Z', 'ANGULAR_X', 'ANGULAR_Y', 'ANGULAR_Z', 'LINEAR_DISTANCE'] as const;
/** How many words of a constraint are searched. */
const WORDS = 400;

export class HavokConstraints {
  /** The words at which a frame's pivot, X axis and Y axis start: the parent's, and then the child's. */
  private readonly framesAt: readonly (readonly number[])[];
  /** For each axis, the words of its stiffness and its damping, and what they hold while its limit is hard. */
  private readonly springsAt: readonly (readonly { readonly word: number; readonly unset: number }[])[];

  constructor(private readonly havok: Havok) {
    const probe = havok.HP_Constraint_Create()[1];
    try {
      const unset = this.wordsOf(probe).slice();
      const find = (mark: number): number => {
        const word = this.wordsOf(probe).indexOf(Math.fround(mark));
        if (word < 0)
          throw new Error(
            'the constraints of this version of Havok cannot be read; pass a scene on createPhysicsPlugin',
          );
        return word;
      };
      this.framesAt = (['HP_Constraint_SetAnchorInChild', 'HP_Constraint_SetAnchorInParent'] as const)
        .map((setFrame, i) => {
          const [cos, sin] = i === 0 ? [0.28, 0.96] : [0.6, 0.8];
          havok[setFrame](probe, [101 + i, 0, 0], [cos, sin, 0], [-sin, cos, 0]);
          return [101 + i, cos, -sin].map(find);
        })
        .toReversed();
      this.springsAt = AXES.map((name, i) => {
        havok.HP_Constraint_SetAxisStiffness(probe, havok.ConstraintAxis[name], 201 + i);
        havok.HP_Constraint_SetAxisDamping(probe, havok.ConstraintAxis[name], 301 + i);
        return [201 + i, 301 + i].map(find).map((word) => ({ word, unset: unset[word] }));
      });
    } finally {
      havok.HP_Constraint_Release(probe);
    }
  }

  /** The parent's and the child's. */
  frames(handle: HP_ConstraintId): [JointFrame, JointFrame] {
    const [parent, child] = this.framesAt.map((starts) => {
      const [position, axisX, axisY] = starts.map((word) => vec3.read(this.wordsOf(handle), word));
      const x = vec3.normalize(axisX, vec3.X);
      const z = vec3.normalize(vec3.cross(x, axisY), vec3.perpendicular(x));
      return { position, rotation: quat.fromBasis(x, vec3.cross(z, x), z) };
    });
    return [parent, child];
  }

  settings(handle: HP_ConstraintId): ConstraintSettings {
    const collide = Boolean(this.havok.HP_Constraint_GetCollisionsEnabled(handle)[1]);
    return { enabled: true, collide, axes: AXES.map((_, i) => this.axis(handle, i)) };
  }

  private axis(handle: HP_ConstraintId, index: number): AxisSettings {
    const { havok } = this;
    const axis = havok.ConstraintAxis[AXES[index]];
    const words = this.wordsOf(handle);
    const isSoft = this.springsAt[index].some(({ word, unset }) => words[word] !== unset);
    const [stiffness, damping] = this.springsAt[index].map(({ word }) => (isSoft ? Math.max(0, words[word]) : 0));
    const { FREE, LIMITED, LOCKED } = havok.ConstraintAxisLimitMode;
    const { NONE, VELOCITY, POSITION } = havok.ConstraintMotorType;
    // Babylon numbers the modes and the motors in these orders.
    const mode = [FREE, LIMITED, LOCKED].indexOf(havok.HP_Constraint_GetAxisMode(handle, axis)[1]);
    const motorType = [NONE, VELOCITY, POSITION].indexOf(havok.HP_Constraint_GetAxisMotorType(handle, axis)[1]);
    // For an axis that has no motor, Havok answers with an error and with whatever was in memory.
    const number = ([status, value]: readonly [unknown, number]): number =>
      status === havok.Result.RESULT_OK ? value : 0;
    return {
      mode: Math.max(0, mode),
      min: number(havok.HP_Constraint_GetAxisMinLimit(handle, axis)),
      max: number(havok.HP_Constraint_GetAxisMaxLimit(handle, axis)),
      stiffness,
      damping,
      friction: number(havok.HP_Constraint_GetAxisFriction(handle, axis)),
      motorType: Math.max(0, motorType),
      motorTarget: number(havok.HP_Constraint_GetAxisMotorTarget(handle, axis)),
      motorMaxForce: number(havok.HP_Constraint_GetAxisMotorMaxForce(handle, axis)),
    };
  }

  private wordsOf(handle: HP_ConstraintId): Float32Array {
    return new Float32Array(this.havok.HEAPU8.buffer, Number(handle[0]), WORDS);
  }
}

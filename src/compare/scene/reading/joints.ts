/**
 * A glTF joint as a `sixDof` one. glTF measures the connected node from the joint's, so the connected body is our `a`.
 * Its three axes are alike, where ours has twist about X and swing about the rest, so both frames are turned to suit.
 */
import { MAX_MAGNITUDE } from '../../../core/checks.js';
import * as mat3 from '../../../core/math/mat3.js';
import * as quat from '../../../core/math/quat.js';
import { TAU } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';
import type { JointDefinition } from '../../../models/gltf/physics-schema.js';
import type { NodeJoint } from '../../../models/node-physics.js';
import { checkMassOptions, resolveMass } from '../../../physics/body-mass.js';
import type { BodyOptions, Pose } from '../../../physics/body.js';
import type { JointAxis } from '../../../physics/joint-definition.js';
import type { AxisOptions } from '../../../physics/joint.js';
import { inverseInertia } from '../../../physics/mass-properties.js';
import { checkedShape } from '../physics-scene.js';
import type { SceneJoint } from '../physics-scene.js';

/** With no body, the frame is in world space. */
export interface JointEnd {
  readonly body: number | null;
  readonly options: BodyOptions | null;
  readonly frame: Pose;
}

type Limit = JointDefinition['limits'][number];
type Drive = JointDefinition['drives'][number];
type Kind = Drive['type'];

const AXES = { linear: ['linearX', 'linearY', 'linearZ'], angular: ['angularX', 'angularY', 'angularZ'] } as const;
/** For a limit on two axes, and on three. */
const JOINED = { linear: ['radial', 'distance'], angular: ['swing', 'angle'] } as const;

const kindOf = (limit: Limit): Kind => (limit.linearAxes ? 'linear' : 'angular');
const axesOf = (limit: Limit): number[] => [...new Set(limit.linearAxes ?? limit.angularAxes)];
/** A limit on several axes bounds a distance or an angle. At zero that is the same as holding each axis. */
const isJoined = (limit: Limit): boolean => axesOf(limit).length > 1 && (limit.max ?? Infinity) > 0;
const remainingAxis = (limit: Limit): number => 3 - axesOf(limit)[0] - axesOf(limit)[1];

/** Which of glTF's axes becomes X: that of a cone or a tube, or else the angular axis that is least like the other two. */
function mainAxis({ limits, drives }: JointDefinition): number {
  const round = limits.filter((limit) => isJoined(limit) && axesOf(limit).length === 2);
  if (round.length > 0) return remainingAxis(round.find(({ angularAxes }) => angularAxes) ?? round[0]);
  const ranges = [0, 1, 2].map((axis) => {
    const own = limits.filter((limit) => !isJoined(limit) && limit.angularAxes?.some((each) => each === axis));
    return Math.min(
      TAU,
      ...own.map((limit) => (axesOf(limit).length > 1 ? 0 : (limit.max ?? Infinity) - (limit.min ?? -Infinity))),
    );
  });
  const turning = drives.filter(({ type, axis }) => type === 'angular' && ranges[axis] > Math.PI);
  if (turning.length === 1) return turning[0].axis;
  const [least, middle, most] = ranges.toSorted((a, b) => a - b);
  return ranges.indexOf(most - middle >= middle - least ? most : least);
}

/**
 * `ends` are the joint node's and then the connected node's. An axis holds one limit and one drive, and round limits lie
 * about X, so what does not fit goes into further joints between the same two frames.
 */
export function jointsOf(
  name: string,
  stated: NodeJoint,
  ends: readonly [JointEnd, JointEnd],
): (Pick<SceneJoint, 'options' | 'b'> & { a: number | null })[] {
  const joint = { ...stated, limits: stated.limits.map(withoutEndless) };
  const main = mainAxis(joint);
  const axisOf = (kind: Kind, axis: number): JointAxis => AXES[kind][(axis + 3 - main) % 3];
  const axes: Partial<Record<JointAxis, AxisOptions>> = {};
  const left = { limits: [] as Limit[], drives: [] as Drive[] };

  const addLimit = (axis: JointAxis, low: number, high: number, limit: Limit): void => {
    const { stiffness, damping } = limit;
    const limitSpring = stiffness === undefined ? undefined : { stiffness, damping };
    const earlier = axes[axis];
    if (!earlier?.limits) return void (axes[axis] = { ...earlier, limits: [low, high], limitSpring });
    const [[from, to], soft] = [earlier.limits, earlier.limitSpring];
    // A soft limit with no range is a spring, which can stand beside another limit.
    if (limitSpring && low === high && !earlier.spring)
      axes[axis] = { ...earlier, spring: { ...limitSpring, rest: low } };
    else if (soft && from === to && !earlier.spring)
      axes[axis] = { limits: [low, high], limitSpring, spring: { ...soft, rest: from } };
    else if (!soft && !limitSpring && low <= to && from <= high)
      axes[axis] = { ...earlier, limits: [Math.max(low, from), Math.min(high, to)] };
    else left.limits.push(limit);
  };
  for (const limit of joint.limits) {
    const [kind, own] = [kindOf(limit), axesOf(limit)];
    const { min = -Infinity, max = Infinity } = limit;
    if (max === Infinity && (own.length > 1 ? min <= 0 : min === -Infinity)) continue;
    if (own.length === 1) addLimit(axisOf(kind, own[0]), min, max, limit);
    else if (isJoined(limit) && (own.length === 3 || remainingAxis(limit) === main))
      addLimit(JOINED[kind][own.length - 2], Math.max(0, min), max, limit);
    else if (max > 0) left.limits.push(limit);
    else
      for (const axis of own) addLimit(axisOf(kind, axis), 0, 0, { ...limit, min: 0, max: 0, [`${kind}Axes`]: [axis] });
  }

  for (const drive of joint.drives.filter(({ stiffness, damping }) => stiffness + damping > 0)) {
    const axis = axisOf(drive.type, drive.axis);
    const scale = drive.mode === 'acceleration' ? effectiveMass(drive, ends) : 1;
    if (axes[axis]?.motor) {
      left.drives.push(drive);
      continue;
    }
    const spring = { stiffness: capped(scale * drive.stiffness), damping: capped(scale * drive.damping) };
    const position = drive.stiffness > 0 ? drive.positionTarget : null;
    axes[axis] = {
      ...axes[axis],
      motor: { speed: drive.velocityTarget, position, maxForce: finiteOrEndless(drive.maxForce), spring },
    };
  }

  const turn = quat.fromBasis(vec3.AXES[main], vec3.AXES[(main + 1) % 3], vec3.AXES[(main + 2) % 3]);
  const [frameB, frameA] = ends.map(({ frame }) => ({
    position: frame.position,
    rotation: quat.multiply(frame.rotation, turn),
  }));
  const options = { type: 'sixDof', name, frameA, frameB, axes, collide: joint.enableCollision } as const;
  const further = left.limits.length + left.drives.length > 0 ? jointsOf(name, { ...joint, ...left }, ends) : [];
  return [{ options, a: ends[1].body, b: ends[0].body }, ...further];
}

/** Exporters write the greatest float for no limit. */
function finiteOrEndless(force = Infinity): number {
  return force > MAX_MAGNITUDE ? Infinity : force;
}

/** A bound of the greatest float is none, and a limit that is so stiff is a hard one. */
function withoutEndless({ min, max, stiffness, damping, ...axes }: Limit): Limit {
  const kept = (value: number | undefined, sign = 1): number | undefined =>
    sign * (value ?? 0) > MAX_MAGNITUDE ? undefined : value;
  return { ...axes, min: kept(min, -1), max: kept(max), stiffness: kept(stiffness), damping: capped(damping) };
}

function capped(gain: number): number {
  return Math.min(gain, MAX_MAGNITUDE);
}

/** The mass, or the moment about the joint, that a drive has to move: 1 / (1 / mA + 1 / mB). */
function effectiveMass({ type, axis }: Drive, ends: readonly JointEnd[]): number {
  const inverse = ends.reduce((sum, { options, frame }) => {
    if (options?.motion !== 'dynamic') return sum;
    const { mass, centerOfMass, inertia } = resolveMass(
      checkedShape(options.shape),
      'dynamic',
      checkMassOptions(options, 'dynamic'),
    );
    if (type === 'linear') return sum + 1 / mass;
    const along: Vec3 = quat.rotate(frame.rotation, vec3.AXES[axis]);
    if (vec3.dot(along, mat3.apply(inverseInertia(inertia), along)) === 0) return sum;
    const arm = vec3.length(vec3.reject(vec3.sub(centerOfMass, frame.position), along));
    return sum + 1 / (vec3.dot(along, mat3.apply(inertia, along)) + (mass < Infinity ? mass * arm * arm : 0));
  }, 0);
  return inverse > 0 ? 1 / inverse : 0;
}

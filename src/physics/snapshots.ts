/** Reads a snapshot that may have been anywhere: through `structuredClone` or JSON, or in a caller's hands. */
import * as checks from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import { checkBound } from './axis-options.js';
import { checkInertia, checkMassOptions } from './body-mass.js';
import { checkDefinition, checkedDefinitions, checkProperties, DEFAULT_PROPERTIES } from './body-options.js';
import { JOINT_TYPES } from './joint-definition.js';
import type { AxisDefinition, JointDefinition } from './joint-definition.js';
import { changeJoint, checkedJoints } from './joint-options.js';
import { sameData } from './same-data.js';
import type { Shape } from './shape.js';
import { MOTIONS, SOLVERS } from './world.js';
import type { BodyDefinition, Move, Pose, SavedBody, SavedJoint, Snapshot } from './world.js';

/** The copy that was made of a definition from outside, so that restoring it twice finds the same body or joint. */
const bodyCopies = new WeakMap<BodyDefinition, BodyDefinition>();
const jointCopies = new WeakMap<JointDefinition, JointDefinition>();

/** A valid copy, with defaults for what an older release did not save. Refuses what is no snapshot. */
export function checkSnapshot(snapshot: Snapshot): Required<Snapshot> {
  checks.checkObject('snapshot', snapshot);
  const solver = checks.checkChoice('snapshot.solver', snapshot.solver, SOLVERS);
  const time = checks.checkNonNegative('snapshot.time', snapshot.time);
  const nextId = checkId('snapshot.nextId', snapshot.nextId, 0, Infinity);
  const nextJointId = checkId('snapshot.nextJointId', snapshot.nextJointId ?? 1, 0, Infinity);
  const gravity = checks.checkVector('snapshot.gravity', snapshot.gravity);
  const bodies = checkList('snapshot.bodies', snapshot.bodies, nextId, checkBody);
  const ids = new Set(bodies.map(({ definition }) => definition.id));
  const joints = checkList('snapshot.joints', snapshot.joints ?? [], nextJointId, (saved) => checkJoint(saved, ids));
  return { solver, time, gravity, nextId, bodies, nextJointId, joints, memory: snapshot.memory };
}

function checkList<Saved extends SavedBody | SavedJoint>(
  field: string,
  list: readonly Saved[],
  nextId: number,
  check: (saved: Saved) => Saved,
): Saved[] {
  const given: unknown = list;
  if (!Array.isArray(given)) checks.refuse(field, 'a list', given);
  let lastId = 0;
  return Array.from(list, (saved, i) =>
    within(`${field}[${i}]`, saved, () => {
      const copy = check(saved);
      lastId = checkId('definition.id', copy.definition.id, lastId, nextId);
      return copy;
    }),
  );
}

/** Runs checks on the fields of `value`, and puts `field` before the name in a refusal. */
function within<T>(field: string, value: unknown, check: () => T): T {
  checks.checkObject(field, value);
  try {
    return check();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${field}.${error.message}`) : error;
  }
}

function checkId(field: string, id: number, above: number, below: number): number {
  if (Number.isInteger(id) && id > above && id < below) return id;
  return checks.refuse(field, `a whole number above ${above}${below < Infinity ? ` and below ${below}` : ''}`, id);
}

/** `given` itself if it is among `checked`, and otherwise the same copy each time for as long as it is unchanged. */
function adopt<T extends object>(given: T, checked: WeakSet<T>, copies: WeakMap<T, T>, copy: (given: T) => T): T {
  if (checked.has(given)) return given;
  const fresh = within('definition', given, () => copy(given));
  const last = copies.get(given);
  if (last && sameData(last, fresh)) return last;
  checked.add(fresh);
  copies.set(given, fresh);
  return fresh;
}

function checkBody(saved: SavedBody): SavedBody {
  const definition = adopt(saved.definition, checkedDefinitions, bodyCopies, copyDefinition);
  const { frictionCombine, restitutionCombine } = DEFAULT_PROPERTIES;
  const properties = within('properties', saved.properties, () =>
    checkProperties({}, Object.assign({ frictionCombine, restitutionCombine }, saved.properties)),
  );
  const velocity = checks.checkVector('velocity', saved.velocity);
  const angularVelocity = checks.checkVector('angularVelocity', saved.angularVelocity);
  const move = definition.motion === 'kinematic' ? checkMove(saved.move) : undefined;
  return { definition, properties, ...checkPose(saved), velocity, angularVelocity, move };
}

function checkPose({ position, rotation }: Pose): Pose {
  return { position: checks.checkVector('position', position), rotation: checks.checkRotation('rotation', rotation) };
}

function checkMove(move: Move | undefined): Move | undefined {
  return move === undefined || move === 'arrived' ? move : within('move', move, () => checkPose(move));
}

function copyDefinition(given: BodyDefinition): BodyDefinition {
  const { id, name, canSleep, layer, mask, trigger } = given;
  // JSON writes Infinity as null.
  const mass = given.mass === null ? Infinity : given.mass;
  const shape = reviveShape(given.shape);
  const motion = checks.checkChoice('motion', given.motion, MOTIONS);
  const plain = checkDefinition(id, { name, shape, motion: 'static', canSleep, layer, mask, trigger });
  if (typeof mass !== 'number' || !(motion === 'dynamic' ? mass > 0 : mass === 0)) {
    checks.refuse('mass', 'above 0 if the body is dynamic, and otherwise 0', mass);
  }
  const centerOfMass = checks.checkVector('centerOfMass', given.centerOfMass);
  const massOptions = checkMassOptions(
    mass === Infinity ? { ...given.massOptions, mass } : (given.massOptions ?? { mass }),
    motion,
  );
  return { ...plain, motion, mass, centerOfMass, inertia: checkInertia(given.inertia), massOptions };
}

/** JSON writes a typed array as an object with a key for each index. */
function reviveShape(shape: Shape, depth = 0): Shape {
  if (typeof shape !== 'object' || shape === null || Object.isFrozen(shape) || (depth > 0 && shape.type === 'compound'))
    return shape;
  if (shape.type === 'hull') return { ...shape, points: reviveList(shape.points) };
  if (shape.type === 'heightField') return { ...shape, heights: reviveList(shape.heights) };
  if (shape.type === 'mesh')
    return { ...shape, positions: reviveList(shape.positions), indices: reviveList(shape.indices) };
  const children: unknown = shape.type === 'compound' && shape.children;
  if (shape.type !== 'compound' || !Array.isArray(children)) return shape;
  return { ...shape, children: shape.children.map((child) => ({ ...child, shape: reviveShape(child?.shape, 1) })) };
}

function reviveList(list: ArrayLike<number>): ArrayLike<number> {
  const given: unknown = list;
  return checks.isList(given) || typeof given !== 'object' || given === null ? list : Object.values<number>(list);
}

function checkJoint(saved: SavedJoint, bodies: ReadonlySet<number>): SavedJoint {
  const definition = adopt(saved.definition, checkedJoints, jointCopies, copyJoint);
  const { a, b } = definition;
  if (!bodies.has(a)) checks.refuse('definition.a', 'the id of a body in the snapshot', a);
  if (b === a || (b !== 0 && !bodies.has(b))) checks.refuse('definition.b', '0 or the id of another body', b);
  return { definition, twist: checks.checkFinite('twist', saved.twist) };
}

function copyJoint(given: JointDefinition): JointDefinition {
  const { id, name, a, b, collide, enabled } = given;
  if (typeof name !== 'string') checks.refuse('name', 'text', name);
  checks.checkObject('axes', given.axes);
  const blank: JointDefinition = {
    id,
    name,
    type: checks.checkChoice('type', given.type, JOINT_TYPES),
    a,
    b,
    frameA: within('frameA', given.frameA, () => checkPose(given.frameA)),
    frameB: within('frameB', given.frameB, () => checkPose(given.frameB)),
    axes: {},
    collide,
    enabled,
    breakForce: checkBound('breakForce', given.breakForce ?? Infinity),
    breakTorque: checkBound('breakTorque', given.breakTorque ?? Infinity),
    broken: checks.checkBoolean('broken', given.broken),
  };
  const axes = Object.entries(given.axes).map(([axis, settings]) => [axis, reviveLimits(settings)] as const);
  return changeJoint(blank, { axes: Object.fromEntries(axes) }, 0);
}

/** JSON writes an infinite limit as null. */
function reviveLimits(axis: AxisDefinition): AxisDefinition {
  return axis?.limits ? { ...axis, limits: [axis.limits[0] ?? -Infinity, axis.limits[1] ?? Infinity] } : axis;
}

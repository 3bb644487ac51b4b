/** Turns a joint's definition into the kernel's rows. `kernel/constraints/joints/joint.ts` says what each one does. */
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import { JOINT_AXES } from '../joint-definition.js';
import type { AxisDefinition, JointAxes, JointAxis, Motor } from '../joint-definition.js';

const COORDINATES = ['pointX', 'pointY', 'pointZ', 'alignY', 'alignZ', ...JOINT_AXES] as const;
const ROLES = ['lock', 'limit', 'softLimit', 'drive', 'motor', 'servo'] as const;
type Coordinate = (typeof COORDINATES)[number];

export interface JointRow {
  readonly coordinate: number;
  readonly role: number;
  readonly low: number;
  readonly high: number;
  readonly stiffness: number;
  readonly damping: number;
  readonly position: number;
  readonly speed: number;
  readonly maxForce: number;
  /** The motor that it stands for. */
  readonly motor: Motor | null;
}

export interface JointRows {
  readonly rows: readonly JointRow[];
  /** A further turn of both frames, after which the rows' axes are the definition's. */
  readonly turn: Quat;
}

const LINEAR = ['linearX', 'linearY', 'linearZ'] as const;
const ANGULAR = ['angularX', 'angularY', 'angularZ'] as const;
/** These are lengths of vectors. Held at 0 they have no direction, so the vector's parts are held instead. */
const PARTS: Partial<Record<JointAxis, readonly JointAxis[]>> = {
  distance: LINEAR,
  radial: ['linearY', 'linearZ'],
  swing: ['angularY', 'angularZ'],
  angle: ANGULAR,
};
/** Each takes X to the next axis, and so round. */
const TURNS: readonly Quat[] = [quat.IDENTITY, [0.5, 0.5, 0.5, 0.5], [-0.5, -0.5, -0.5, 0.5]];
const LOCKED: AxisDefinition = { limits: [0, 0], limitSpring: null, friction: 0, spring: null, motor: null };

export function rowsOf(given: JointAxes): JointRows {
  const axes = withPartsLocked(given);
  // A swing is undefined at half a turn, so a joint with one free angular axis makes that its twist.
  const free = ANGULAR.filter((axis) => !isHeldAtZero(axes[axis]));
  const shift = free.length === 1 && !axes.swing && !axes.radial ? ANGULAR.indexOf(free[0]) : 0;
  const turned = { ...axes };
  for (const three of [LINEAR, ANGULAR]) three.forEach((axis, i) => (turned[axis] = axes[three[(i + shift) % 3]]));

  const names: Partial<Record<JointAxis, Coordinate>> = {};
  if (LINEAR.every((axis) => isHeldAtZero(turned[axis]))) {
    Object.assign(names, { linearX: 'pointX', linearY: 'pointY', linearZ: 'pointZ' });
  }
  if (isHeldAtZero(turned.angularY) && isHeldAtZero(turned.angularZ)) {
    Object.assign(names, { angularY: 'alignY', angularZ: 'alignZ' });
  }
  const rows = JOINT_AXES.flatMap((axis) => {
    const definition = turned[axis];
    return definition ? rowsOfAxis(names[axis] ?? axis, definition, axis in PARTS) : [];
  });
  // Of two rows that say the same the direct solver keeps the first, and a stop must win over a motor.
  return { rows: rows.toSorted((a, b) => a.role - b.role), turn: TURNS[shift] };
}

/** The rows of `axes`, if only the numbers of motors tell those from `before`, whose rows are `known`. Otherwise null. */
export function steerRows(known: JointRows, before: JointAxes, axes: JointAxes): JointRows | null {
  let { rows } = known;
  for (const name of JOINT_AXES) {
    const old = before[name];
    const axis = axes[name];
    if (axis === old) continue;
    if (!old?.motor || !axis?.motor || axis.motor.maxForce === 0 || !isSameButForMotor(old, axis)) return null;
    const index = rows.findIndex(({ motor }) => motor === old.motor);
    const row = index < 0 ? null : motorRow(rows[index].coordinate, axis.motor);
    if (!row || row.role !== rows[index].role) return null;
    rows = rows.with(index, row);
  }
  return { rows, turn: known.turn };
}

function isSameButForMotor(a: AxisDefinition, b: AxisDefinition): boolean {
  return a.limits === b.limits && a.limitSpring === b.limitSpring && a.spring === b.spring && a.friction === b.friction;
}

function isHeldAtZero(axis: AxisDefinition | undefined): boolean {
  return axis?.limits?.[0] === 0 && axis.limits[1] === 0 && !axis.limitSpring;
}

function withPartsLocked(given: JointAxes): Partial<Record<JointAxis, AxisDefinition>> {
  const axes = { ...given };
  for (const axis of JOINT_AXES) {
    const definition = given[axis];
    const parts = PARTS[axis];
    if (!parts || !definition?.limits || definition.limits[1] > 0 || definition.limitSpring) continue;
    for (const part of parts) axes[part] = LOCKED;
    delete axes[axis];
  }
  return axes;
}

function rowsOfAxis(coordinate: Coordinate, axis: AxisDefinition, isLength: boolean): JointRow[] {
  const { limits, limitSpring, friction, spring, motor } = axis;
  const row = (role: (typeof ROLES)[number], numbers: Partial<JointRow>): JointRow => ({
    coordinate: COORDINATES.indexOf(coordinate),
    role: ROLES.indexOf(role),
    low: -Infinity,
    high: Infinity,
    stiffness: 0,
    damping: 0,
    position: 0,
    speed: 0,
    maxForce: Infinity,
    motor: null,
    ...numbers,
  });
  const rows: JointRow[] = [];
  if (limits) {
    const [low, high] = limits;
    if (low === high && !limitSpring) return [row('lock', { low, high })];
    if (low === high) rows.push(row('drive', { ...limitSpring, position: low }));
    else
      rows.push(
        row(limitSpring ? 'softLimit' : 'limit', { ...limitSpring, low: isLength && low <= 0 ? -Infinity : low, high }),
      );
  }
  if (spring) rows.push(row('drive', { stiffness: spring.stiffness, damping: spring.damping, position: spring.rest }));
  if (motor && motor.maxForce > 0) rows.push(motorRow(COORDINATES.indexOf(coordinate), motor));
  if (friction > 0) rows.push(row('motor', { maxForce: friction }));
  return rows;
}

function motorRow(coordinate: number, motor: Motor): JointRow {
  const { speed, position, maxForce, spring } = motor;
  return {
    coordinate,
    role: ROLES.indexOf(spring ? 'drive' : position === null ? 'motor' : 'servo'),
    low: -Infinity,
    high: Infinity,
    stiffness: spring && position !== null ? spring.stiffness : 0,
    damping: spring?.damping ?? 0,
    position: position ?? 0,
    speed,
    maxForce,
    motor,
  };
}

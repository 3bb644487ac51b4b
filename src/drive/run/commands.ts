/** Everything other than steering that changes a drive, as plain data that survives JSON. */
import * as v from 'valibot';
import { describeIssue } from '../../core/files/schema-issues.js';
import { triple, whole } from '../../core/files/schema-parts.js';
import { toLocal } from '../../core/math/pose.js';
import { ASSEMBLIES } from '../sandbox/assemblies.js';
import { DROP_SHAPES, MATERIAL_TARGETS } from '../sandbox/sandbox.js';
import type { SandboxAction } from '../sandbox/sandbox.js';
import { MAX_PEOPLE } from '../race/race-setup.js';
import { VEHICLES } from '../drive-session.js';
import type { DriveSession, VehicleKind } from '../drive-session.js';
import { checkTuning, DEFAULT_TUNING, TUNING_KEYS } from '../../vehicles/board/tuning.js';
import type { Tuning } from '../../vehicles/board/tuning.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { checkObject } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import { SOLVERS } from '../../physics/world.js';
import type { Body, SolverName } from '../../physics/world.js';

/** Acts on a drive, and in twin mode on both. */
export type DriveCommand =
  | { readonly type: 'vehicle'; readonly vehicle: VehicleKind }
  /** `rider` is 1 for the second person of a race. */
  | { readonly type: 'respawn'; readonly rider?: number }
  | { readonly type: 'reset' }
  | { readonly type: 'lift'; readonly height: number }
  | { readonly type: 'tuning'; readonly changes: Partial<Tuning> }
  | SandboxAction;

/** Says which solver does what. */
export type SolverCommand =
  /** Carries the drive over to that solver. In twin mode it makes that solver the leader. */
  | { readonly type: 'solver'; readonly solver: SolverName }
  | { readonly type: 'twin'; readonly on: boolean }
  /** The twin leads and the leader is the twin. Outside twin mode it does nothing, and nor does `sync`. */
  | { readonly type: 'swap' }
  /** Puts the twin, and every body of its world, back on the leader. */
  | { readonly type: 'sync' };

export type Command = DriveCommand | SolverCommand;

/** What a command accepts, in SI units. A vector's limit holds for each component. */
const COMMAND_LIMITS = {
  size: { min: 0.1, max: 20 },
  lift: { min: 0, max: 20 },
  mass: { min: 0.01, max: 1e5 },
  friction: { min: 0, max: 10 },
  restitution: { min: 0, max: 1 },
  rollingResistance: { min: 0, max: 1 },
  position: { min: -1e6, max: 1e6 },
  anchor: { min: -1000, max: 1000 },
  velocity: { min: -200, max: 200 },
  gravity: { min: -100, max: 100 },
} as const;

type Limit = keyof typeof COMMAND_LIMITS;

/** JSON writes -0 as 0, so a command must act as if it had been 0 all along. */
function between(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(
    v.number(),
    v.minValue(min),
    v.maxValue(max),
    v.transform((value) => value + 0),
  );
}

function amount(limit: Limit): v.GenericSchema<number> {
  return between(COMMAND_LIMITS[limit].min, COMMAND_LIMITS[limit].max);
}

function vector(limit: Limit): v.GenericSchema<unknown, Vec3> {
  return triple(amount(limit));
}

/** Leaves room for rounding in a component that should be 1. */
const COMPONENT = between(-1.001, 1.001);
const ROTATION = v.pipe(
  v.strictTuple([COMPONENT, COMPONENT, COMPONENT, COMPONENT]),
  v.check((q) => q.some((part) => part * part > 0), 'must not be zero; no rotation is [0, 0, 0, 1]'),
);

const MATERIAL = {
  friction: v.optional(amount('friction')),
  restitution: v.optional(amount('restitution')),
  rollingResistance: v.optional(amount('rollingResistance')),
};

export const materialSchema = v.strictObject(MATERIAL);
export const gravitySchema = vector('gravity');
export const tuningSchema: v.GenericSchema<unknown, Partial<Tuning>> = v.pipe(
  v.strictObject(Object.fromEntries(TUNING_KEYS.map((key) => [key, v.optional(between(-Infinity, Infinity))]))),
  v.rawCheck(({ dataset, addIssue }) => {
    try {
      if (dataset.typed) checkTuning(dataset.value, DEFAULT_TUNING);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      addIssue({ message: `is out of range: ${error.message}` });
    }
  }),
);

export const commandSchema: v.GenericSchema<unknown, Command> = v.variant('type', [
  v.strictObject({ type: v.literal('solver'), solver: v.picklist(SOLVERS) }),
  v.strictObject({ type: v.literal('twin'), on: v.boolean() }),
  v.strictObject({ type: v.literal('swap') }),
  v.strictObject({ type: v.literal('sync') }),
  v.strictObject({ type: v.literal('vehicle'), vehicle: v.picklist(VEHICLES) }),
  v.strictObject({ type: v.literal('respawn'), rider: v.optional(whole(0, MAX_PEOPLE - 1)) }),
  v.strictObject({ type: v.literal('reset') }),
  v.strictObject({ type: v.literal('lift'), height: amount('lift') }),
  v.strictObject({ type: v.literal('tuning'), changes: tuningSchema }),
  v.strictObject({
    type: v.literal('add'),
    shape: v.picklist(DROP_SHAPES),
    position: vector('position'),
    size: v.optional(amount('size')),
    mass: v.optional(amount('mass')),
    rotation: v.optional(ROTATION),
    velocity: v.optional(vector('velocity')),
  }),
  v.strictObject({
    type: v.literal('assemble'),
    assembly: v.picklist(ASSEMBLIES),
    position: vector('position'),
    rotation: v.optional(ROTATION),
  }),
  v.strictObject({
    type: v.literal('grab'),
    id: whole(1),
    anchor: vector('anchor'),
    target: vector('position'),
  }),
  v.strictObject({ type: v.literal('move'), target: vector('position') }),
  v.strictObject({ type: v.literal('release'), velocity: v.optional(vector('velocity')) }),
  v.strictObject({ type: v.literal('clear') }),
  v.strictObject({ type: v.literal('gravity'), gravity: gravitySchema }),
  v.strictObject({ type: v.literal('material'), target: v.picklist(MATERIAL_TARGETS), ...MATERIAL }),
]);

/** Returns a copy, or throws an `InputError` that names the field. */
export function checkAgainst<T>(field: string, schema: v.GenericSchema<unknown, T>, value: unknown): T {
  checkObject(field, value);
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (!result.success) throw new InputError(`${field}.${describeIssue(result.issues[0])}`);
  return result.output;
}

export function checkCommand(command: unknown): Command {
  return checkAgainst('command', commandSchema, command);
}

export function isSolverCommand(command: Command): command is SolverCommand {
  return command.type === 'solver' || command.type === 'twin' || command.type === 'swap' || command.type === 'sync';
}

/** The command that takes hold of `body` at a point in the world, such as a ray's hit. */
export function grabAt(body: Body, point: Vec3): Command {
  const anchor = toLocal(body, point);
  return { type: 'grab', id: body.id, anchor, target: point };
}

export function applyToDrive(drive: DriveSession, command: DriveCommand): void {
  switch (command.type) {
    case 'vehicle':
      return drive.switchVehicle(command.vehicle);
    case 'respawn':
      return drive.respawn(command.rider);
    case 'reset':
      return drive.reset();
    case 'lift':
      return drive.lift(command.height);
    case 'tuning':
      return drive.setTuning(command.changes);
    default:
      return drive.useSandbox(command);
  }
}

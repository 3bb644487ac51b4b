/**
 * The plugin's `_hknp`. Babylon has no call that switches a body off, places it at once or says whether it sleeps, so
 * programs ask Havok's module. These are the functions that they use. Any other throws an error that names it.
 */
import { checkBits, checkRotation, checkVector } from '../../core/checks.js';
import { InputError } from '../../core/input-error.js';
import type { Quat } from '../../core/math/quat.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { BodyRecord } from './body-record.js';
import type { BodySet } from './body-set.js';
import { characterQueries } from './character-queries.js';
import { EVENT_BITS } from './collision-events.js';
import type { ConstraintRecord } from './constraint-record.js';
import type { WorldLink } from './world-link.js';

/** Havok's enumerations are objects, which programs compare or read the `value` of. */
const Result = { RESULT_OK: { value: 0 } };
const ActivationState = { ACTIVE: { value: 0 }, INACTIVE: { value: 1 } };
const EventType = {
  COLLISION_STARTED: { value: EVENT_BITS.started },
  COLLISION_CONTINUED: { value: EVENT_BITS.continued },
  COLLISION_FINISHED: { value: EVENT_BITS.finished },
};

export function havokFunctions(
  link: WorldLink,
  bodies: BodySet,
  constraints: ReadonlyMap<number, ConstraintRecord>,
): object {
  const { drives } = bodies;
  const setPresent = (record: BodyRecord, isPresent: boolean): boolean => {
    if (!record.settings.absence === isPresent) return false;
    bodies.setPresent(record, isPresent);
    for (const constraint of constraints.values())
      if (constraint.holds(record)) link.pendingConstraints.add(constraint);
    return true;
  };
  const remove = command((record) => void setPresent(record, false));
  const add = command((record, asleep: unknown) => {
    if (setPresent(record, true) && asleep) drives.change(record, { startsAsleep: true });
  });
  const functions = {
    Result,
    ActivationState,
    EventType,
    ...characterQueries(link),
    HP_World_RemoveBody: (_: unknown, handle: unknown) => remove(handle),
    HP_World_AddBody: (_: unknown, handle: unknown, asleep: unknown) => add(handle, asleep),
    HP_Body_GetPosition: question(({ body }) => body.position),
    HP_Body_GetOrientation: question(({ body }) => body.rotation),
    HP_Body_GetQTransform: question(({ body }) => [body.position, body.rotation]),
    HP_Body_SetPosition: command((record, position: Vec3) =>
      bodies.place(record, checkVector('position', position), null),
    ),
    HP_Body_SetOrientation: command((record, rotation: Quat) =>
      bodies.place(record, null, checkRotation('orientation', rotation)),
    ),
    HP_Body_SetQTransform: command((record, pose: readonly [Vec3, Quat]) =>
      bodies.place(record, checkVector('position', pose?.[0]), checkRotation('orientation', pose[1])),
    ),
    HP_Body_GetLinearVelocity: question((record) => [...drives.velocityOf(record)]),
    HP_Body_GetAngularVelocity: question((record) => [...drives.spinOf(record)]),
    HP_Body_SetLinearVelocity: command((record, velocity: Vec3) =>
      drives.setVelocities(record, checkVector('velocity', velocity), null),
    ),
    HP_Body_SetAngularVelocity: command((record, spin: Vec3) =>
      drives.setVelocities(record, null, checkVector('angularVelocity', spin)),
    ),
    HP_Body_ApplyImpulse: command((record, location: Vec3, impulse: Vec3) => {
      const linear = checkVector('impulse', impulse);
      drives.applyImpulse(record, linear, drives.momentOf(record, linear, checkVector('location', location)));
    }),
    HP_Body_GetActivationState: question((record) =>
      record.motion === 'static' || drives.isAsleep(record) ? ActivationState.INACTIVE : ActivationState.ACTIVE,
    ),
    // Havok takes any plain number for ACTIVE.
    HP_Body_SetActivationState: command((record, state: unknown) => {
      drives.change(record, { startsAsleep: false });
      if (record.motion === 'dynamic') record.body.setSleeping(state === ActivationState.INACTIVE);
    }),
    HP_Body_SetEventMask: command((record, mask: number) =>
      bodies.change(record, { eventMask: checkBits('eventMask', mask) }),
    ),
  };
  return new Proxy(functions, {
    get(known, name): unknown {
      if (typeof name === 'symbol' || name in known || !/^(HP_|HEAP)/.test(name)) return Reflect.get(known, name);
      throw new Error(`${name} is a part of Havok's own module, which Skyroll's physics plugin does not have`);
    },
  });
}

/** Havok answers with a status, and then a value. */
function question(read: (record: BodyRecord) => unknown): (handle: unknown) => unknown {
  return (handle) => [Result.RESULT_OK, read(recordAt(handle))];
}

function command<Rest extends unknown[]>(
  act: (record: BodyRecord, ...rest: Rest) => void,
): (handle: unknown, ...rest: Rest) => unknown {
  return (handle, ...rest) => {
    act(recordAt(handle), ...rest);
    return Result.RESULT_OK;
  };
}

function recordAt(handle: unknown): BodyRecord {
  if (Array.isArray(handle) && handle[0] instanceof BodyRecord && !handle[0].isDisposed) return handle[0];
  throw new InputError('body must be the hpBodyId of a PhysicsBody of this plugin that has not been disposed of');
}

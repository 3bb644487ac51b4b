/** Copies a scene that runs on Havok's own plugin into a world, through the records that our plugin would have of it. */
import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { PhysicsEngine } from '@babylonjs/core/Physics/v2/physicsEngine.js';
import type { PhysicsShape } from '@babylonjs/core/Physics/v2/physicsShape.js';
import type { HP_BodyId, HP_ConstraintId } from '@babylonjs/havok';
import { InputError } from '../../core/input-error.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Havok } from '../../physics/havok/havok-module.js';
import type { World } from '../../physics/world.js';
import { BodyRecord, DEFAULT_SETTINGS } from '../plugin/body-record.js';
import { ConstraintRecord } from '../plugin/constraint-record.js';
import { WorldLink } from '../plugin/world-link.js';
import { fromVector3 } from '../vectors.js';
import { HavokConstraints } from './havok-constraints.js';
import { HavokShapes } from './havok-shapes.js';

/** What a `HavokPlugin` keeps to itself, and has no other way to tell. */
export interface HavokInternals {
  readonly _hknp: Havok;
  readonly _shapes: ReadonlyMap<bigint, PhysicsShape>;
  readonly _constraintToBodyIdPair: ReadonlyMap<bigint, readonly [parent: bigint, child: bigint]>;
}

/** A body, or one of its thin instances. With a floating origin, each region is a world of Havok's about its own origin. */
interface HavokInstance {
  readonly hpBodyId: HP_BodyId;
  readonly worldRegion?: { readonly floatingOrigin: Vector3 };
}

export function havokInternals(plugin: object): HavokInternals {
  const missing = ['_hknp', '_shapes', '_constraintToBodyIdPair'].find((member) => !(member in plugin));
  if (!missing) return plugin as HavokInternals;
  throw new InputError(
    `the scene's plugin is neither Skyroll's nor a HavokPlugin that can be read: it has no ${missing}`,
  );
}

export function copyHavokScene(engine: PhysicsEngine, internals: HavokInternals, world: World): void {
  const { _hknp: havok } = internals;
  const link = new WorldLink(world);
  const shapes = new HavokShapes(havok, internals._shapes);
  const records = new Map<bigint, BodyRecord>();
  world.setGravity(fromVector3(engine.gravity));
  for (const body of engine.getBodies()) {
    const instances: readonly HavokInstance[] = body.numInstances > 0 ? body._pluginDataInstances : [body._pluginData];
    instances.forEach((instance, index) => {
      const [record, handle] = [readBody(havok, link, body, index, instance), instance.hpBodyId];
      const [status, shape] = havok.HP_Body_GetShape(handle);
      if (body.shape && status === havok.Result.RESULT_OK)
        record.setShape(shapes.read(shape, body.shape, body.transformNode));
      records.set(handle[0], record);
    });
  }

  const constraints = internals._constraintToBodyIdPair.size > 0 ? new HavokConstraints(havok) : null;
  for (const [id, pair] of internals._constraintToBodyIdPair) {
    const handle: HP_ConstraintId = [id];
    const [parent, child] = pair.map((body) => records.get(body));
    // The plugin goes on listing a constraint that has been disposed of, whose memory may since hold anything.
    const holds = [havok.HP_Constraint_GetParentBody(handle), havok.HP_Constraint_GetChildBody(handle)];
    const isLive = holds.every(([, body], i) => body[0] === pair[i]) && havok.HP_Constraint_GetEnabled(handle)[1];
    if (!constraints || !parent || !child || !isLive) continue;
    new ConstraintRecord(link, constraints.settings(handle)).add(parent, child, constraints.frames(handle));
  }
  link.flush();
  for (const [id, { body }] of records) {
    if (havok.HP_Body_GetActivationState([id])[1] === havok.ActivationState.INACTIVE) body.setSleeping(true);
  }
}

function readBody(
  havok: Havok,
  link: WorldLink,
  body: PhysicsBody,
  index: number,
  instance: HavokInstance,
): BodyRecord {
  const { hpBodyId: handle, worldRegion } = instance;
  const [inRegion, rotation] = havok.HP_Body_GetQTransform(handle)[1];
  const position = worldRegion ? vec3.add(inRegion, fromVector3(worldRegion.floatingOrigin)) : inRegion;
  const [centerOfMass, mass, inertia, inertiaOrientation] = havok.HP_Body_GetMassProperties(handle)[1];
  const motion = body.getMotionType(index);
  const settings = {
    ...DEFAULT_SETTINGS,
    motion,
    mass: motion === PhysicsMotionType.DYNAMIC ? { mass, centerOfMass, inertia, inertiaOrientation } : {},
    linearDamping: body.getLinearDamping(index),
    angularDamping: body.getAngularDamping(index),
    gravityFactor: body.getGravityFactor(index),
  };
  const velocity = fromVector3(body.getLinearVelocity(index));
  const angularVelocity = fromVector3(body.getAngularVelocity(index));
  return new BodyRecord(link, body, index, settings, { position, rotation, velocity, angularVelocity });
}

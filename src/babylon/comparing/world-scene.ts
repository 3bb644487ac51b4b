import type { PhysicsScene, SceneBody, SceneJoint } from '../../compare/scene/physics-scene.js';
import { PROPERTY_KEYS } from '../../physics/body-options.js';
import type { Body, World } from '../../physics/world.js';

/** A world as it is now, as a scene that others can be built from. */
export function worldScene({ gravity, bodies, joints }: World): PhysicsScene {
  const places = new Map(bodies.map((body, place) => [body, place]));
  return {
    gravity,
    bodies: bodies.map(sceneBody),
    joints: joints.map(({ name, a, b, frameA, frameB, axes, collide, enabled, angle }): SceneJoint => {
      // A new joint counts its turns from 0.
      const turns = 2 * Math.PI * Math.round(angle / (2 * Math.PI));
      const { limits = null, motor = null } = axes.angularX ?? {};
      const angularX = axes.angularX && {
        ...axes.angularX,
        limits: limits && ([limits[0] - turns, limits[1] - turns] as const),
        motor: motor && { ...motor, position: motor.position === null ? null : motor.position - turns },
      };
      const options = { type: 'sixDof', name, frameA, frameB, axes: { ...axes, angularX }, collide, enabled } as const;
      return { options, a: places.get(a) ?? 0, b: b && (places.get(b) ?? null), node: null };
    }),
    warnings: [],
  };
}

function sceneBody(body: Body): SceneBody {
  const { name, shape, motion, layer, mask, trigger, canSleep, position, rotation, velocity, angularVelocity } = body;
  const mass = motion === 'dynamic' ? { mass: body.mass, centerOfMass: body.centerOfMass, inertia: body.inertia } : {};
  const properties = Object.fromEntries(PROPERTY_KEYS.map((key) => [key, Reflect.get(body, key)]));
  const state = { position, rotation, velocity, angularVelocity };
  return {
    options: { name, shape, motion, layer, mask, trigger, canSleep, ...mass, ...properties, ...state },
    node: null,
    asleep: body.sleeping,
  };
}

/** crashcat with its default solver settings and the usual two layers. */
import * as cat from 'crashcat';
import { IDENTITY } from '../../src/core/math/quat.js';
import { ZERO } from '../../src/core/math/vec3.js';
import { MASS, STEP } from '../scenes/scene.js';
import type { PlainShape, Scene, SceneBody } from '../scenes/scene.js';
import { shapeCache, SPEED_LIMIT } from './engine.js';
import type { Simulation } from './engine.js';

cat.registerAll();

/** crashcat's default rounding of a box's edges, in metres. It may not exceed a half extent. */
const CONVEX_RADIUS = 0.05;

/** crashcat asks for a mutable vector even where it only reads. */
type Vector = [number, number, number];

export function simulate(scene: Scene): Simulation {
  const settings = cat.createWorldSettings();
  settings.gravity = [0, -scene.gravity, 0];
  const moving = cat.addObjectLayer(settings, cat.addBroadphaseLayer(settings));
  const fixed = cat.addObjectLayer(settings, cat.addBroadphaseLayer(settings));
  cat.enableCollision(settings, moving, fixed);
  cat.enableCollision(settings, moving, moving);
  const world = cat.createWorld(settings);

  const shapes = shapeCache((shape: PlainShape) =>
    shape.type === 'sphere'
      ? cat.sphere.create({ radius: shape.radius })
      : cat.box.create({
          halfExtents: [...shape.halfExtents],
          convexRadius: Math.min(CONVEX_RADIUS, ...shape.halfExtents),
        }),
  );
  const describe = (body: SceneBody): Omit<cat.RigidBodySettings, 'motionType' | 'objectLayer'> => ({
    shape: shapes.get(body.shape),
    position: [...body.position],
    quaternion: [...(body.rotation ?? IDENTITY)],
    friction: scene.friction,
    restitution: scene.restitution,
  });

  for (const body of scene.statics) {
    cat.rigidBody.create(world, { ...describe(body), motionType: cat.MotionType.STATIC, objectLayer: fixed });
  }
  const dynamics = scene.dynamics.map((body) => {
    const made = cat.rigidBody.create(world, {
      ...describe(body),
      motionType: cat.MotionType.DYNAMIC,
      objectLayer: moving,
      mass: MASS,
      linearDamping: 0,
      angularDamping: 0,
      maxLinearVelocity: SPEED_LIMIT,
      maxAngularVelocity: SPEED_LIMIT,
      allowSleeping: false,
      enhancedInternalEdgeRemoval: scene.careful,
      motionQuality: scene.careful ? cat.MotionQuality.LINEAR_CAST : cat.MotionQuality.DISCRETE,
    });
    cat.rigidBody.setLinearVelocity(world, made, [...(body.velocity ?? ZERO)]);
    cat.rigidBody.setAngularVelocity(world, made, [...(body.angularVelocity ?? ZERO)]);
    return made;
  });

  const filter = cat.filter.create(world.settings.layers);
  const collector = cat.createClosestCastRayCollector();
  const raySettings = cat.createDefaultCastRaySettings();

  return {
    step: () => cat.updateWorld(world, undefined, STEP),
    states: () =>
      dynamics.map(({ position, quaternion, motionProperties }) => ({
        position: [...position],
        rotation: [...quaternion],
        velocity: [...motionProperties.linearVelocity],
        angularVelocity: [...motionProperties.angularVelocity],
      })),
    raycast(origin, direction, length) {
      collector.reset();
      cat.castRay(world, collector, raySettings, origin as Vector, direction as Vector, length, filter);
      return collector.hit.status === cat.CastRayStatus.COLLIDING ? collector.hit.fraction * length : Infinity;
    },
    dispose() {},
  };
}

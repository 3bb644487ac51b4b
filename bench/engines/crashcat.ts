/** crashcat with its default solver settings and the usual two layers. */
import * as cat from 'crashcat';
import { MASS, STEP } from '../../src/compare/stress-scenes/scene.js';
import type { SceneBody } from '../../src/compare/stress-scenes/scene.js';
import { IDENTITY } from '../../src/core/math/quat.js';
import { ZERO } from '../../src/core/math/vec3.js';
import type { Shape } from '../../src/physics/shape.js';
import { shapeCache, SPEED_LIMIT, unsupported } from './engine.js';
import type { EngineScene, Simulation } from './engine.js';

cat.registerAll();

/** crashcat's default rounding of a box's edges, in metres. It may not exceed a half extent. */
const CONVEX_RADIUS = 0.05;

/** crashcat asks for a mutable vector even where it only reads. */
type Vector = [number, number, number];

function createShape(shape: Shape): cat.Shape {
  if (shape.type === 'sphere') return cat.sphere.create({ radius: shape.radius });
  if (shape.type === 'hull') return cat.convexHull.create({ positions: Array.from(shape.points) });
  if (shape.type === 'mesh')
    return cat.triangleMesh.create({ positions: Array.from(shape.positions), indices: Array.from(shape.indices) });
  if (shape.type !== 'box') return unsupported(shape);
  const convexRadius = Math.min(CONVEX_RADIUS, ...shape.halfExtents);
  return cat.box.create({ halfExtents: [...shape.halfExtents], convexRadius });
}

export function simulate(scene: EngineScene): Simulation {
  const { careful = false } = scene;
  const settings = cat.createWorldSettings();
  settings.gravity = [0, -scene.gravity, 0];
  const moving = cat.addObjectLayer(settings, cat.addBroadphaseLayer(settings));
  const fixed = cat.addObjectLayer(settings, cat.addBroadphaseLayer(settings));
  cat.enableCollision(settings, moving, fixed);
  cat.enableCollision(settings, moving, moving);
  const world = cat.createWorld(settings);

  const shapes = shapeCache(createShape);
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
      enhancedInternalEdgeRemoval: careful,
      motionQuality: careful ? cat.MotionQuality.LINEAR_CAST : cat.MotionQuality.DISCRETE,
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

/** Rapier with its default solver settings. */
import RAPIER from '@dimforge/rapier3d-compat';
import { IDENTITY } from '../../src/core/math/quat.js';
import type { Quat } from '../../src/core/math/quat.js';
import { ZERO } from '../../src/core/math/vec3.js';
import type { Vec3 } from '../../src/core/math/vec3.js';
import { MASS, STEP } from '../scenes/scene.js';
import type { Scene, SceneBody } from '../scenes/scene.js';
import type { Simulation } from './engine.js';

await RAPIER.init();

const toVector = ([x, y, z]: Vec3): RAPIER.Vector => ({ x, y, z });
const toRotation = ([x, y, z, w]: Quat): RAPIER.Rotation => ({ x, y, z, w });
const fromVector = ({ x, y, z }: RAPIER.Vector): Vec3 => [x, y, z];
const fromRotation = ({ x, y, z, w }: RAPIER.Rotation): Quat => [x, y, z, w];

export function simulate(scene: Scene): Simulation {
  const world = new RAPIER.World({ x: 0, y: -scene.gravity, z: 0 });
  world.timestep = STEP;

  function collider({ shape }: SceneBody): RAPIER.ColliderDesc {
    const description =
      shape.type === 'sphere'
        ? RAPIER.ColliderDesc.ball(shape.radius)
        : RAPIER.ColliderDesc.cuboid(...shape.halfExtents);
    return description.setFriction(scene.friction).setRestitution(scene.restitution);
  }

  // A collider without a body is Rapier's cheapest static.
  for (const body of scene.statics) {
    world.createCollider(
      collider(body)
        .setTranslation(...body.position)
        .setRotation(toRotation(body.rotation ?? IDENTITY)),
    );
  }
  const dynamics = scene.dynamics.map((body) => {
    const made = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(...body.position)
        .setRotation(toRotation(body.rotation ?? IDENTITY))
        .setLinvel(...(body.velocity ?? ZERO))
        .setAngvel(toVector(body.angularVelocity ?? ZERO))
        .setCanSleep(false)
        .setCcdEnabled(scene.careful),
    );
    world.createCollider(collider(body).setMass(MASS), made);
    return made;
  });

  return {
    step: () => world.step(),
    states: () =>
      dynamics.map((body) => ({
        position: fromVector(body.translation()),
        rotation: fromRotation(body.rotation()),
        velocity: fromVector(body.linvel()),
        angularVelocity: fromVector(body.angvel()),
      })),
    raycast: (origin, direction, length) =>
      world.castRay(new RAPIER.Ray(toVector(origin), toVector(direction)), length, true)?.timeOfImpact ?? Infinity,
    dispose: () => world.free(),
  };
}

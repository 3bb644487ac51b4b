/** Rapier with its default solver settings. */
import RAPIER from '@dimforge/rapier3d-compat';
import { MASS, STEP } from '../../src/compare/stress-scenes/scene.js';
import type { SceneBody } from '../../src/compare/stress-scenes/scene.js';
import { IDENTITY } from '../../src/core/math/quat.js';
import type { Quat } from '../../src/core/math/quat.js';
import { sub, ZERO } from '../../src/core/math/vec3.js';
import type { Vec3 } from '../../src/core/math/vec3.js';
import type { Shape } from '../../src/physics/shape.js';
import { unsupported } from './engine.js';
import type { EngineScene, Simulation } from './engine.js';

await RAPIER.init();

const toVector = ([x, y, z]: Vec3): RAPIER.Vector => ({ x, y, z });
const toRotation = ([x, y, z, w]: Quat): RAPIER.Rotation => ({ x, y, z, w });
const fromVector = ({ x, y, z }: RAPIER.Vector): Vec3 => [x, y, z];
const fromRotation = ({ x, y, z, w }: RAPIER.Rotation): Quat => [x, y, z, w];

function describe(shape: Shape): RAPIER.ColliderDesc {
  const { ColliderDesc } = RAPIER;
  if (shape.type === 'sphere') return ColliderDesc.ball(shape.radius);
  if (shape.type === 'box') return ColliderDesc.cuboid(...shape.halfExtents);
  if (shape.type === 'hull') return ColliderDesc.convexHull(Float32Array.from(shape.points)) ?? unsupported(shape);
  if (shape.type !== 'mesh') return unsupported(shape);
  return ColliderDesc.trimesh(Float32Array.from(shape.positions), Uint32Array.from(shape.indices));
}

export function simulate(scene: EngineScene): Simulation {
  const { careful = false } = scene;
  const world = new RAPIER.World({ x: 0, y: -scene.gravity, z: 0 });
  world.timestep = STEP;

  function collider({ shape }: SceneBody): RAPIER.ColliderDesc {
    return describe(shape).setFriction(scene.friction).setRestitution(scene.restitution);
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
        .setCcdEnabled(careful),
    );
    world.createCollider(collider(body).setMass(MASS), made);
    return made;
  });

  // Only the free ball joints of a net, whose bodies start unturned.
  for (const { a, b, anchor } of scene.joints) {
    const on = (body?: number): RAPIER.Vector =>
      toVector(body === undefined ? anchor : sub(anchor, scene.dynamics[body].position));
    const other = b === undefined ? world.createRigidBody(RAPIER.RigidBodyDesc.fixed()) : dynamics[b];
    world.createImpulseJoint(RAPIER.JointData.spherical(on(a), on(b)), dynamics[a], other, true);
  }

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

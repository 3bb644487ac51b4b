/** Havok through its bare `HP_` calls, without Babylon on top. */
import { addScene, MASS, STEP } from '../../src/compare/stress-scenes/scene.js';
import type { Scene, SceneBody } from '../../src/compare/stress-scenes/scene.js';
import * as mat3 from '../../src/core/math/mat3.js';
import { IDENTITY } from '../../src/core/math/quat.js';
import * as vec3 from '../../src/core/math/vec3.js';
import { createWorld } from '../../src/physics/create-world.js';
import { HavokConstraint } from '../../src/physics/havok/havok-constraint.js';
import { loadHavok } from '../../src/physics/havok/havok-module.js';
import { planJoint } from '../../src/physics/havok/joint-plan.js';
import { massProperties } from '../../src/physics/mass-properties.js';
import type { Shape } from '../../src/physics/shape.js';
import { shapeCache, SPEED_LIMIT, unsupported } from './engine.js';
import type { Simulation } from './engine.js';

const hk = await loadHavok();

type BodyId = [bigint];
const NO_BODY: BodyId = [0n];
const ALL_LAYERS: [number, number] = [~0, ~0];

function withCopy<T>({ buffer }: Float32Array | Uint32Array, use: (address: number) => T): T {
  const address = hk._malloc(buffer.byteLength);
  hk.HEAPU8.set(new Uint8Array(buffer), address);
  const result = use(address);
  hk._free(address);
  return result;
}

function createShape(shape: Shape): [bigint] {
  switch (shape.type) {
    case 'sphere':
      return hk.HP_Shape_CreateSphere([0, 0, 0], shape.radius)[1];
    case 'box':
      return hk.HP_Shape_CreateBox([0, 0, 0], [...IDENTITY], [...vec3.scale(shape.halfExtents, 2)])[1];
    case 'capsule':
      return hk.HP_Shape_CreateCapsule([0, -shape.halfHeight, 0], [0, shape.halfHeight, 0], shape.radius)[1];
    case 'hull':
      return withCopy(
        Float32Array.from(shape.points),
        (at) => hk.HP_Shape_CreateConvexHull(at, shape.points.length / 3)[1],
      );
    case 'mesh':
      return withCopy(Float32Array.from(shape.positions), (points) =>
        withCopy(
          Uint32Array.from(shape.indices),
          (corners) => hk.HP_Shape_CreateMesh(points, shape.positions.length / 3, corners, shape.indices.length / 3)[1],
        ),
      );
    default:
      return unsupported(shape);
  }
}

/** One constraint for each joint, set as the library sets it. A world of ours only works out the joints' frames. */
async function addJoints(scene: Scene, dynamics: readonly BodyId[], ground: BodyId): Promise<HavokConstraint[]> {
  const world = await createWorld();
  addScene(world, scene);
  const constraints = world.joints.map(({ frameA, frameB, axes, collide }, i) => {
    const { a, b } = scene.joints[i];
    const [plan, ...more] = planJoint(axes);
    if (more.length > 0) unsupported({ type: 'joint of several constraints' });
    const constraint = new HavokConstraint(hk, dynamics[a], b === undefined ? ground : dynamics[b]);
    constraint.setFrames(frameA, frameB);
    constraint.setPlan(plan);
    constraint.enable(collide);
    return constraint;
  });
  world.dispose();
  return constraints;
}

export async function simulate(scene: Scene): Promise<Simulation> {
  const { friction, restitution } = scene;
  const world = hk.HP_World_Create()[1];
  hk.HP_World_SetGravity(world, [0, -scene.gravity, 0]);
  hk.HP_World_SetIdealStepTime(world, STEP);
  hk.HP_World_SetSpeedLimit(world, SPEED_LIMIT, SPEED_LIMIT);

  const shapes = shapeCache((shape: Shape) => {
    const id = createShape(shape);
    const { MINIMUM, MAXIMUM } = hk.MaterialCombine;
    hk.HP_Shape_SetMaterial(id, [friction, friction, restitution, MINIMUM, MAXIMUM]);
    return id;
  });

  function add(body: SceneBody, dynamic: boolean): BodyId {
    const id = hk.HP_Body_Create()[1];
    hk.HP_Body_SetShape(id, shapes.get(body.shape));
    hk.HP_Body_SetQTransform(id, [[...body.position], [...(body.rotation ?? IDENTITY)]]);
    hk.HP_Body_SetMotionType(id, dynamic ? hk.MotionType.DYNAMIC : hk.MotionType.STATIC);
    hk.HP_World_AddBody(world, id, false);
    if (!dynamic) return id;
    const { center, unitInertia } = massProperties(body.shape);
    const { values, rotation } = mat3.principalAxes(unitInertia);
    hk.HP_Body_SetMassProperties(id, [[...center], body.mass ?? MASS, [...values], [...rotation]]);
    hk.HP_Body_SetLinearDamping(id, 0);
    hk.HP_Body_SetAngularDamping(id, 0);
    hk.HP_Body_SetActivationControl(id, hk.ActivationControl.ALWAYS_ACTIVE);
    hk.HP_Body_SetLinearVelocity(id, [...(body.velocity ?? vec3.ZERO)]);
    hk.HP_Body_SetAngularVelocity(id, [...(body.angularVelocity ?? vec3.ZERO)]);
    return id;
  }

  const statics = scene.statics.map((body) => add(body, false));
  const dynamics = scene.dynamics.map((body) => add(body, true));
  const ground = hk.HP_Body_Create()[1];
  hk.HP_World_AddBody(world, ground, false);
  const constraints = scene.joints.length > 0 ? await addJoints(scene, dynamics, ground) : [];
  const collector = hk.HP_QueryCollector_Create(1)[1];

  return {
    step: () => void hk.HP_World_Step(world, STEP),
    states: () =>
      dynamics.map((id) => {
        const [position, rotation] = hk.HP_Body_GetQTransform(id)[1];
        const velocity = hk.HP_Body_GetLinearVelocity(id)[1];
        return { position, rotation, velocity, angularVelocity: hk.HP_Body_GetAngularVelocity(id)[1] };
      }),
    raycast([x, y, z], [dx, dy, dz], length) {
      hk.HP_World_CastRayWithCollector(world, collector, [
        [x, y, z],
        [x + dx * length, y + dy * length, z + dz * length],
        ALL_LAYERS,
        false,
        NO_BODY,
      ]);
      if (hk.HP_QueryCollector_GetNumHits(collector)[1] === 0) return Infinity;
      return hk.HP_QueryCollector_GetCastRayResult(collector, 0)[1][0] * length;
    },
    dispose() {
      for (const constraint of constraints) constraint.dispose();
      for (const id of [ground, ...statics, ...dynamics]) {
        hk.HP_World_RemoveBody(world, id);
        hk.HP_Body_Release(id);
      }
      for (const id of shapes.made.values()) hk.HP_Shape_Release(id);
      hk.HP_QueryCollector_Release(collector);
      hk.HP_World_Release(world);
    },
  };
}

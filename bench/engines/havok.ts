/** Havok through its bare `HP_` calls, without Babylon on top. */
import { IDENTITY } from '../../src/core/math/quat.js';
import * as vec3 from '../../src/core/math/vec3.js';
import { loadHavok } from '../../src/physics/havok/havok-module.js';
import { MASS, STEP, unitInertia } from '../scenes/scene.js';
import type { PlainShape, Scene, SceneBody } from '../scenes/scene.js';
import { shapeCache, SPEED_LIMIT } from './engine.js';
import type { Simulation } from './engine.js';

const hk = await loadHavok();

type BodyId = [bigint];
const NO_BODY: BodyId = [0n];
const ALL_LAYERS: [number, number] = [~0, ~0];

export function simulate(scene: Scene): Simulation {
  const { friction, restitution } = scene;
  const world = hk.HP_World_Create()[1];
  hk.HP_World_SetGravity(world, [0, -scene.gravity, 0]);
  hk.HP_World_SetIdealStepTime(world, STEP);
  hk.HP_World_SetSpeedLimit(world, SPEED_LIMIT, SPEED_LIMIT);

  const shapes = shapeCache((shape: PlainShape) => {
    const [, id] =
      shape.type === 'sphere'
        ? hk.HP_Shape_CreateSphere([0, 0, 0], shape.radius)
        : hk.HP_Shape_CreateBox([0, 0, 0], [...IDENTITY], [...vec3.scale(shape.halfExtents, 2)]);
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
    hk.HP_Body_SetMassProperties(id, [[0, 0, 0], MASS, [...unitInertia(body.shape)], [...IDENTITY]]);
    hk.HP_Body_SetLinearDamping(id, 0);
    hk.HP_Body_SetAngularDamping(id, 0);
    hk.HP_Body_SetActivationControl(id, hk.ActivationControl.ALWAYS_ACTIVE);
    hk.HP_Body_SetLinearVelocity(id, [...(body.velocity ?? vec3.ZERO)]);
    hk.HP_Body_SetAngularVelocity(id, [...(body.angularVelocity ?? vec3.ZERO)]);
    return id;
  }

  const statics = scene.statics.map((body) => add(body, false));
  const dynamics = scene.dynamics.map((body) => add(body, true));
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
      for (const id of [...statics, ...dynamics]) {
        hk.HP_World_RemoveBody(world, id);
        hk.HP_Body_Release(id);
      }
      for (const id of shapes.made.values()) hk.HP_Shape_Release(id);
      hk.HP_QueryCollector_Release(collector);
      hk.HP_World_Release(world);
    },
  };
}

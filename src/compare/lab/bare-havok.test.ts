/** The lab's figures for Havok are Havok's: each scene is built again with its own calls, and must move alike. */
import { expect, onTestFinished, test } from 'vitest';
import { GRAVITY } from './apparatus.js';
import { findExperiment } from './experiments.js';
import { makeSettings } from './settings.js';
import { SolverRun } from './solver-run.js';
import * as vec3 from '../../core/math/vec3.js';
import { createWorld } from '../../physics/create-world.js';
import type { Shape } from '../../physics/shape.js';
import type { Body } from '../../physics/world.js';
import { loadHavok } from '../../physics/havok/havok-module.js';

const RATE = 120;
const hk = await loadHavok();

function copyIn({ buffer }: Float32Array | Uint32Array): number {
  const address = hk._malloc(buffer.byteLength);
  hk.HEAPU8.set(new Uint8Array(buffer), address);
  return address;
}

function bareShape(shape: Shape) {
  if (shape.type === 'sphere') return hk.HP_Shape_CreateSphere([0, 0, 0], shape.radius)[1];
  if (shape.type === 'box')
    return hk.HP_Shape_CreateBox([0, 0, 0], [0, 0, 0, 1], [...vec3.scale(shape.halfExtents, 2)])[1];
  if (shape.type !== 'mesh') throw new Error(`no bare ${shape.type}`);
  const [points, corners] = [Float32Array.from(shape.positions), Uint32Array.from(shape.indices)];
  return hk.HP_Shape_CreateMesh(copyIn(points), points.length / 3, copyIn(corners), corners.length / 3)[1];
}

/** A static body, or a solid ball at rest. */
function bareBody({ shape, friction, position, rotation, motion, mass }: Body) {
  const [id, collider] = [hk.HP_Body_Create()[1], bareShape(shape)];
  hk.HP_Shape_SetMaterial(collider, [friction, friction, 0, hk.MaterialCombine.MINIMUM, hk.MaterialCombine.MAXIMUM]);
  hk.HP_Body_SetShape(id, collider);
  hk.HP_Body_SetQTransform(id, [[...position], [...rotation]]);
  hk.HP_Body_SetMotionType(id, motion === 'dynamic' ? hk.MotionType.DYNAMIC : hk.MotionType.STATIC);
  if (shape.type !== 'sphere') return id;
  const moment = 0.4 * shape.radius * shape.radius;
  hk.HP_Body_SetMassProperties(id, [[0, 0, 0], mass, [moment, moment, moment], [0, 0, 0, 1]]);
  hk.HP_Body_SetLinearDamping(id, 0);
  hk.HP_Body_SetAngularDamping(id, 0);
  hk.HP_Body_SetActivationControl(id, hk.ActivationControl.ALWAYS_ACTIVE);
  return id;
}

test.each(['incline', 'loop', 'bowl'])('the ball in %s goes where bare calls take it', async (name) => {
  const setup = findExperiment(name).setup(makeSettings(name).values);
  const run = SolverRun.start(await createWorld({ solver: 'havok' }), setup, RATE);
  onTestFinished(() => run.world.dispose());

  const world = hk.HP_World_Create()[1];
  hk.HP_World_SetGravity(world, [0, -GRAVITY, 0]);
  hk.HP_World_SetIdealStepTime(world, 1 / RATE);
  hk.HP_World_SetSpeedLimit(world, 1e5, 1e5);
  const ids = run.rig.bodies.filter(({ mask }) => mask !== 0).map(bareBody);
  for (const id of ids) hk.HP_World_AddBody(world, id, false);

  while (!run.done) {
    run.step();
    hk.HP_World_Step(world, 1 / RATE);
  }
  const [bare] = hk.HP_Body_GetQTransform(ids.at(-1)!)[1];
  expect(vec3.distance(run.rig.bodies.at(-1)!.position, bare)).toBeLessThan(1e-6);
});

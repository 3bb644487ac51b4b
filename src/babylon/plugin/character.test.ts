import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CharacterSupportedState } from '@babylonjs/core/Physics/v2/characterController.js';
import { PhysicsMotionType, PhysicsShapeType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { PhysicsAggregate } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
import { describe, expect, it } from 'vitest';
import { expectNear, G } from '../../physics/conformance/fixtures.js';
import { PhysicsCharacterController } from './character-controller.js';
import { at, openScene, PLUGINS, v } from './test-scene.js';

/** Of the character's centre above what it stands on: half its height, and the distance that it keeps. */
const STANDING = 0.95;

describe.each(PLUGINS)('the character controller on %s', (kind) => {
  /** `walk` is the loop of Babylon's own guide, and returns where the character ends. */
  async function rig(start = v(0, 1, 0)) {
    const host = await openScene(kind);
    const character = new PhysicsCharacterController(start, { capsuleHeight: 1.8, capsuleRadius: 0.4 }, host.scene);
    character.acceleration = 1;
    const [gravity, up] = [v(0, -G, 0), v(0, 1, 0)];
    const walk = (seconds, wish) => {
      host.run(seconds, () => {
        const support = character.checkSupport(1 / 60, v(0, -1, 0));
        const { averageSurfaceNormal: normal, averageSurfaceVelocity: ground } = support;
        const velocity = character.getVelocity();
        const stands = support.supportedState === CharacterSupportedState.SUPPORTED;
        character.setVelocity(
          stands
            ? character.calculateMovement(1 / 60, v(0, 0, 1), normal, velocity, ground, wish, up)
            : velocity.add(gravity.scale(1 / 60)),
        );
        character.integrate(1 / 60, support, gravity);
      });
      return character.getPosition().asArray();
    };
    return { ...host, character, walk };
  }

  it('lands, and walks into the corner of a room that is one mesh', async () => {
    const { walk } = await rig();
    const room = Object.assign(CreateBox('room', { size: 6, sideOrientation: 1 }), { position: v(0, 3, 0) });
    const { body } = new PhysicsAggregate(room, PhysicsShapeType.MESH);
    expectNear(walk(0.5, v()), [0, STANDING, 0], 0.06);
    expectNear(walk(3, v(3, 0, 2)), [2.55, STANDING, 2.55], 0.06);
    expect(body.isDisposed).toBe(false);
  });

  it.each([
    [0.4, true],
    [1.25, false],
  ])('climbs a slope of %d rad: %s', async (angle, climbs) => {
    const { floor, walk } = await rig();
    floor();
    const ramp = CreateBox('ramp', { width: 40, height: 0.01, depth: 9 });
    Object.assign(ramp, { position: v(2, 0, 0), rotationQuaternion: Quaternion.RotationAxis(v(0, 0, 1), angle) });
    expect(new PhysicsAggregate(ramp, PhysicsShapeType.BOX).body.motionType).toBe(PhysicsMotionType.STATIC);
    const [x, y] = walk(3, v(3, 0, 0));
    if (climbs) expectNear([x, y], [8, (x - 2) * Math.tan(angle) + 1], 0.7);
    else expectNear([x, y], [1.7, STANDING], 0.3);
  });

  it('takes a step within its maxStepHeight, and no higher one', async () => {
    const { floor, box, character, walk } = await rig();
    floor();
    box([12, 0, 0], { mass: 0 }, [20, 0.7, 9]);
    box([15, 0, 0], { mass: 0 }, [20, 2.2, 9]);
    character.maxStepHeight = 0.4;
    expectNear(walk(3.5, v(2, 0, 0)), [4.55, 0.35 + STANDING, 0], 0.07);
  });

  it('rides a moving platform', async () => {
    const { box, walk } = await rig();
    const platform = box([0, -0.5, 0], { mass: 0 }, [4, 1, 4]);
    walk(0.5, v());
    platform.body.setMotionType(PhysicsMotionType.ANIMATED);
    platform.body.setLinearVelocity(v(1, 0.5, 0));
    expectNear(walk(3, v()), [3, 1.5 + STANDING, 0], 0.25);
  });

  it('pushes a crate, and leaves nothing behind', async () => {
    const { plugin, floor, box, character, walk } = await rig();
    floor();
    const crate = box([2, 0.75, 0], { mass: 5 }, [1.5, 1.5, 1.5]);
    const [x] = walk(3, v(2, 0, 0));
    expect(x).toBeGreaterThan(1.5);
    expect(at(crate)[0]).toBeGreaterThan(x + 1);
    character.dispose();
    expect(plugin.numBodies).toBe(2);
  });
});

it('a snapshot takes a character back, bit for bit, on a moving platform and against a crate', async () => {
  const { scene, plugin, floor, box, run } = await openScene('custom');
  floor();
  const platform = box([0, 0.25, 0], {}, [3, 0.5, 3]);
  platform.body.setMotionType(PhysicsMotionType.ANIMATED);
  platform.body.setLinearVelocity(v(0.5, 0, 0));
  const crate = box([0.6, 0.5, 3.5]);
  const character = new PhysicsCharacterController(v(0, 1.5, 0), { capsuleHeight: 1.8, capsuleRadius: 0.4 }, scene);
  scene.onAfterPhysicsObservable.add(() => {
    const support = character.checkSupport(1 / 60, v(0, -1, 0));
    character.setVelocity(support.averageSurfaceVelocity.add(v(0, character.getVelocity().y - G / 60, 2)));
    character.integrate(1 / 60, support, v(0, -G, 0));
  });
  const state = () => [character.getPosition().asArray(), at(crate), plugin.world.stateHash()];
  const saved = [0.4, 0.6, 0.6].map((seconds) => {
    run(seconds);
    return { snapshot: JSON.stringify(plugin.snapshot()), left: 2.5 - plugin.world.time };
  });
  run(saved[2].left);
  const end = state();
  expect(at(crate)[2]).toBeGreaterThan(4);
  for (const { snapshot, left } of saved) {
    plugin.restore(JSON.parse(snapshot));
    run(left);
    expect(state()).toEqual(end);
  }
});

import { DistanceConstraint } from '@babylonjs/core/Physics/v2/physicsConstraint.js';
import { describe, expect, it } from 'vitest';
import { expectNear, G } from '../../physics/conformance/fixtures.js';
import { at, openScene, PLUGINS, speedOf, v } from './test-scene.js';

const idOf = ({ body }) => body._pluginData.hpBodyId;
const switchOff = (plugin, thing) => plugin._hknp.HP_World_RemoveBody(plugin.world, idOf(thing));
const switchOn = (plugin, thing, asleep = false) => plugin._hknp.HP_World_AddBody(plugin.world, idOf(thing), asleep);

describe.each(PLUGINS)("calls to Havok's module on %s", (kind) => {
  it('a body that is taken out meets nothing, and comes back where and as fast as it was set', async () => {
    const { scene, plugin, run, box, floor } = await openScene(kind);
    const [ground, crate, shot] = [floor(), box([0, 0.5, 0]), box([5, 9, 0])];
    run(2);
    for (const thing of [ground, shot]) switchOff(plugin, thing);
    expect(scene.getPhysicsEngine()!.raycast(v(5, 20, 0), v(5, -20, 0)).hasHit).toBe(false);
    shot.body.disablePreStep = false;
    shot.transformNode.position.set(9, 9, 0);
    shot.body.setLinearVelocity(v(0, 0, 2));
    run(0.5);
    expectNear([at(crate)[1], ...at(shot), ...speedOf(shot)], [0.5 - G / 8, 9, 9, 0, 0, 0, 2], 0.03);
    switchOn(plugin, shot);
    run(0.5);
    expectNear(at(shot), [9, 9 - G / 8, 1], 0.03);
  });

  it('its constraints let go while it is out', async () => {
    const { scene, plugin, run, box } = await openScene(kind);
    const [hook, load] = [box([0, 2, 0], { mass: 0 }), box([0, 0, 0])];
    hook.body.addConstraint(load.body, new DistanceConstraint(2, scene));
    switchOff(plugin, hook);
    run(0.2);
    expectNear(at(load)[1], -G / 50, 0.02);
    switchOn(plugin, hook);
    run(1);
    expectNear(at(load)[1], 0, 0.02);
  });

  it('a body is put back asleep, woken, and placed at once', async () => {
    const { plugin, run, box } = await openScene(kind);
    const [crate, havok] = [box([0, 0, 0]), plugin._hknp];
    switchOff(plugin, crate);
    switchOn(plugin, crate, true);
    run(0.5);
    expect([at(crate), havok.HP_Body_GetActivationState(idOf(crate))[1]]).toEqual([
      [0, 0, 0],
      havok.ActivationState.INACTIVE,
    ]);
    havok.HP_Body_SetActivationState(idOf(crate), havok.ActivationState.ACTIVE);
    run(0.5);
    havok.HP_Body_SetPosition(idOf(crate), [1, 2, 3]);
    havok.HP_Body_SetOrientation(idOf(crate), [0, 0.6, 0, 0.8]);
    expectNear(havok.HP_Body_GetQTransform(idOf(crate))[1].flat(), [1, 2, 3, 0, 0.6, 0, 0.8], 1e-6);
    havok.HP_Body_ApplyImpulse(idOf(crate), [1, 2, 3], [2, G / 2, 0]);
    run(0.5);
    expectNear(at(crate), [2, 2 - G / 8, 3], 0.03);
  });
});

it('a snapshot knows whether a body was out', async () => {
  const { plugin, run, box } = await openScene('custom');
  const crate = box([0, 0, 0]);
  const present = plugin.snapshot();
  switchOff(plugin, crate);
  const absent = plugin.snapshot();
  const heights = [present, absent].map((saved) => {
    plugin.restore(saved);
    crate.body.setLinearVelocity(v(0, 1, 0));
    run(0.5);
    return at(crate)[1];
  });
  expectNear(heights, [0.5 - G / 8, 0], 0.01);
});

import { PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { describe, expect, it } from 'vitest';
import { expectNear } from '../../physics/conformance/fixtures.js';
import { at, openScene, PLUGINS, v } from './test-scene.js';

/** The types of the events, with no repeats in a row. */
function listen(...observables) {
  const types = [];
  for (const observable of observables) observable.add(({ type }) => types.at(-1) === type || types.push(type));
  return types;
}

describe.each(PLUGINS)('events on %s', (kind) => {
  it('a body that asks hears its collisions start, go on and end, and no other does', async () => {
    const { plugin, floor, ball, run } = await openScene(kind);
    const ground = floor();
    const heard = ball([1, 1, 2]);
    const deaf = listen(ball([5, 1, 0]).body.getCollisionObservable());
    heard.body.setCollisionCallbackEnabled(true);
    const own = listen(heard.body.getCollisionObservable(), heard.body.getCollisionEndedObservable());
    const all = listen(plugin.onCollisionObservable, plugin.onCollisionEndedObservable);
    let [last, hardest] = [null, 0];
    heard.body.getCollisionObservable().add((event) => {
      hardest = Math.max(hardest, event.impulse);
      last = { ...event, point: event.point.asArray(), normal: event.normal.asArray() };
    });
    run(0.5);
    expect([last.collider === heard.body, last.collidedAgainst === ground.body, last.colliderIndex]).toEqual([
      true,
      true,
      0,
    ]);
    expectNear([...last.point, ...last.normal, last.distance], [1, 0, 2, 0, -1, 0, 0], 0.01);
    expect(hardest).toBeGreaterThan(1.5);
    heard.body.applyImpulse(v(0, 5, 0), v(1, 0, 2));
    run(0.3);
    const story = ['COLLISION_STARTED', 'COLLISION_CONTINUED', 'COLLISION_FINISHED'];
    expect([own, all, deaf]).toEqual([story, story, []]);
  });

  it.each([false, true])(
    'the collider is the body that is not static, or else the older (trigger: %s)',
    async (isTriggerShape) => {
      const { plugin, box, run } = await openScene(kind, { gravity: 0 });
      const pairs = ['DYNAMIC STATIC', 'STATIC DYNAMIC', 'ANIMATED DYNAMIC', 'DYNAMIC DYNAMIC'].map((motions, row) =>
        motions.split(' ').map((motion, i) => {
          const { body } = box([1.2 * i, 3 * row, 0], { isTriggerShape: isTriggerShape && i === row % 2 });
          body.setMotionType(PhysicsMotionType[motion]);
          body.setCollisionCallbackEnabled(true);
          body.setLinearVelocity(v(1 - 2 * i, 0, 0));
          return body;
        }),
      );
      const normals = new Map();
      const observable = isTriggerShape ? plugin.onTriggerCollisionObservable : plugin.onCollisionObservable;
      observable.add(({ collider, normal }) => normals.set(collider, Math.round(normal?.x)));
      run(0.4);
      const colliders = pairs.map((pair, row) => pair[row === 1 ? 1 : 0]);
      expect([normals.size, colliders.every((body) => normals.has(body))]).toEqual([4, true]);
      if (!isTriggerShape) expect(colliders.map((body) => normals.get(body))).toEqual([1, -1, 1, 1]);
    },
  );

  it("an event mask is made as in Babylon's manual", async () => {
    const { plugin, floor, ball, run } = await openScene(kind);
    floor();
    const { body } = ball([0, 0.6, 0]);
    body.setEventMask(plugin._hknp.EventType.COLLISION_CONTINUED.value);
    const types = listen(body.getCollisionObservable());
    run(0.3);
    expect(types).toEqual(['COLLISION_CONTINUED']);
  });

  it('a body that has fallen asleep has no events', async () => {
    const { floor, box, run } = await openScene(kind);
    floor();
    const { body } = box([0, 0.5, 0]);
    body.setCollisionCallbackEnabled(true);
    run(2);
    const types = listen(body.getCollisionObservable(), body.getCollisionEndedObservable());
    run(0.5);
    expect(types).toEqual([]);
  });

  it.each(['DYNAMIC', 'ANIMATED'])(
    'a trigger tells of a %s body that passes, and that is the collider',
    async (motion) => {
      const { plugin, box, ball, run } = await openScene(kind, { gravity: 0 });
      const zone = box([0, 0, 0], { mass: 0, isTriggerShape: true });
      box([0, 0.5, 0], { mass: 0, isTriggerShape: false }, [0.1, 0.1, 9]).shape.filterCollideMask = 0;
      const visitor = ball([-2, 0, 0]);
      visitor.body.setMotionType(PhysicsMotionType[motion]);
      visitor.body.setLinearVelocity(v(4, 0, 0));
      const events = [];
      plugin.onTriggerCollisionObservable.add((event) => events.push({ ...event, x: at(visitor)[0] }));
      run(1);
      const pair = { collider: visitor.body, collidedAgainst: zone.body };
      expect(events.map(({ type }) => type)).toEqual(['TRIGGER_ENTERED', 'TRIGGER_EXITED']);
      for (const { collider, collidedAgainst } of events)
        expect(collider === pair.collider && collidedAgainst === pair.collidedAgainst).toBe(true);
      expectNear(
        events.map(({ x }) => x),
        [-1, 1],
        0.2,
      );
    },
  );

  it('a listener may dispose of a body', async () => {
    const { plugin, floor, box, ball, run } = await openScene(kind);
    floor().body.setCollisionCallbackEnabled(true);
    const coin = box([9, 1, 0], { mass: 0, isTriggerShape: true });
    const balls = [0, 2, 9].map((x) => ball([x, 2.5, 0]));
    const struck = [];
    plugin.onTriggerCollisionObservable.add(() => coin.transformNode.dispose());
    plugin.onCollisionObservable.add(({ collider, collidedAgainst }) => {
      const each = balls.find(({ body }) => body === collider || body === collidedAgainst);
      struck.push(balls.indexOf(each));
      each.transformNode.dispose();
    });
    run(1);
    expect([struck.toSorted((a, b) => a - b), coin.body.isDisposed, plugin.numBodies]).toEqual([[0, 1, 2], true, 1]);
  });
});

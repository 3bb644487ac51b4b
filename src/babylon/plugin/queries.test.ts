import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { CreateTorus } from '@babylonjs/core/Meshes/Builders/torusBuilder.js';
import { ProximityCastResult } from '@babylonjs/core/Physics/proximityCastResult.js';
import { ShapeCastResult } from '@babylonjs/core/Physics/shapeCastResult.js';
import { PhysicsShapeMesh, PhysicsShapeSphere } from '@babylonjs/core/Physics/v2/physicsShape.js';
import { describe, expect, it } from 'vitest';
import { expectNear } from '../../physics/conformance/fixtures.js';
import { openScene, PLUGINS, v } from './test-scene.js';

const QUARTER_TURN = Quaternion.RotationAxis(v(0, 0, 1), Math.PI / 2);
const place = ({ hitPoint, hitNormal }) => [...hitPoint.asArray(), ...hitNormal.asArray()];

describe.each(PLUGINS)('queries on %s', (kind) => {
  it('a ray heeds its query, and finds many where it may', async () => {
    const { scene, floor, box } = await openScene(kind, { maxQueryCollectorHits: 8 });
    const [ground, crate, zone] = [
      floor(),
      box([0, 2, 0], { mass: 0 }),
      box([0, 4, 0], { mass: 0, isTriggerShape: true }),
    ];
    Object.assign(crate.shape, { filterMembershipMask: 2, filterCollideMask: 4 });
    const engine = scene.getPhysicsEngine();
    const found = (query) =>
      [ground, crate, zone].findIndex(({ body }) => body === engine.raycast(v(0, 9, 0), v(0, -9, 0), query).body);
    const queries = [
      undefined,
      { ignoreBody: crate.body },
      { collideWith: 1 },
      { membership: 1 },
      { shouldHitTriggers: true },
      { membership: 0 },
    ];
    expect(queries.map(found)).toEqual([1, 0, 0, 0, 2, -1]);
    const hit = engine.raycast(v(0.2, 9, 0), v(0.2, -9, 0));
    expectNear([hit.hitDistance, ...place(hit)], [6.5, 0.2, 2.5, 0, 0, 1, 0], 1e-3);
    expectNear(
      engine.raycastMulti(v(0, 9, 0), v(0, -9, 0)).map(({ hitDistance }) => hitDistance),
      [6.5, 9],
      1e-3,
    );
    expect(engine.raycast(v(0, 9, 0), v(0, 3, 0)).hasHit).toBe(false);
  });

  it('a shape cast gives both ends of its hit, and leaves what it starts on', async () => {
    const { scene, plugin, floor, box } = await openScene(kind);
    const [ground, wall] = [floor(), box([5.5, 0, 0], { mass: 0 }, [1, 9, 9])];
    const shape = new PhysicsShapeSphere(v(), 0.5, scene);
    const [own, other] = [new ShapeCastResult(), new ShapeCastResult()];
    const cast = (startPosition, endPosition) =>
      plugin.shapeCast(
        { shape, rotation: QUARTER_TURN, startPosition, endPosition, shouldHitTriggers: false },
        own,
        other,
      );
    cast(v(1, 2.5, 0), v(1, -1.5, 0));
    expectNear(
      [other.hitFraction, ...place(other), ...place(own)],
      [0.5, 1, 0, 0, 0, 1, 0, -0.5, 0, 0, -1, 0, 0],
      2e-3,
    );
    expect(other.body === ground.body).toBe(true);
    cast(v(0, 0.49, 0), v(9, 1, 0));
    expect(other.body === wall.body).toBe(true);
    expectNear(other.hitFraction, 0.5, 2e-3);
    cast(v(0, 0.49, 0), v(0, 3, 0));
    expect([own.hasHit, other.hasHit]).toEqual([false, false]);
  });

  it('a mesh is cast as its triangles, so a ring passes over a post', async () => {
    const { scene, plugin, floor, box } = await openScene(kind);
    const ground = floor();
    box([0, 1, 0], { mass: 0 }, [0.5, 2, 0.5]);
    const shape = new PhysicsShapeMesh(CreateTorus('ring', { diameter: 3, thickness: 1, tessellation: 8 }), scene);
    const hit = new ShapeCastResult();
    const query = { shape, rotation: Quaternion.Identity(), startPosition: v(0, 4.5, 0), endPosition: v(0, -3.5, 0) };
    plugin.shapeCast({ ...query, shouldHitTriggers: false }, new ShapeCastResult(), hit);
    expect(hit.body === ground.body).toBe(true);
    expectNear(hit.hitFraction, 0.5, 0.005);
  });

  it('proximity is measured from a point and from a shape', async () => {
    const { scene, plugin, floor } = await openScene(kind);
    const ground = floor();
    const [own, other] = [new ProximityCastResult(), new ProximityCastResult()];
    const query = { position: v(1, 2, 3), maxDistance: 5, collisionFilter: {}, shouldHitTriggers: false };
    plugin.pointProximity(query, other);
    expectNear([other.hitDistance, ...place(other)], [2, 1, 0, 3, 0, 1, 0], 1e-3);
    plugin.shapeProximity(
      { ...query, shape: new PhysicsShapeSphere(v(), 0.5, scene), rotation: QUARTER_TURN },
      own,
      other,
    );
    expectNear(
      [other.hitDistance, ...place(other), ...place(own)],
      [1.5, 1, 0, 3, 0, 1, 0, -0.5, 0, 0, -1, 0, 0],
      1e-3,
    );
    plugin.pointProximity({ ...query, ignoreBody: ground.body }, other);
    expect(other.hasHit).toBe(false);
  });
});

import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { PhysicsRaycastResult } from '@babylonjs/core/Physics/physicsRaycastResult.js';
import { ShapeCastResult } from '@babylonjs/core/Physics/shapeCastResult.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { CameraWorld } from '../camera/world-obstruction.js';
import type { GroundHit, RayWorld } from '../vehicles/board/board-world.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { HavokShape } from '../physics/havok/havok-shape.js';
import { HostBody } from './host-body.js';
import type { HostPhysics } from './host-physics.js';
import type { HullBody } from './hull-body.js';
import { fromVector3, toVector3 } from './vectors.js';

/** The host's bodies as one board and its camera see them: through that board's filter, and without triggers. */
export class SceneWorld implements RayWorld, CameraWorld {
  private readonly seen = new WeakMap<PhysicsBody, HostBody[]>();
  private lastId = 0;
  private readonly spheres = new Map<number, HavokShape>();
  private readonly rayResult = new PhysicsRaycastResult();
  private readonly sweepResults = [new ShapeCastResult(), new ShapeCastResult()] as const;

  constructor(
    private readonly physics: HostPhysics,
    private readonly hull: HullBody,
  ) {}

  get gravity(): Vec3 {
    return fromVector3(this.physics.engine.gravity);
  }

  raycast(origin: Vec3, direction: Vec3, maxDistance: number, filter: { ignore?: object } = {}): GroundHit | null {
    const { hull, rayResult: result } = this;
    // Babylon cannot ignore a thin instance. A ray that resumes inside a convex one passes it anyway.
    const { body } = filter.ignore instanceof HostBody && filter.ignore.body.numInstances === 0 ? filter.ignore : hull;
    const end = vec3.addScaled(origin, direction, maxDistance);
    const query = { ignoreBody: body, membership: hull.layer, collideWith: hull.mask, shouldHitTriggers: false };
    this.physics.plugin.raycast(toVector3(origin), toVector3(end), result, query);
    if (!result.hasHit || !result.body) return null;
    // The normal of a triangle may face either way.
    const normal = fromVector3(result.hitNormalWorld);
    return {
      distance: result.hitDistance,
      point: fromVector3(result.hitPointWorld),
      normal: vec3.dot(normal, direction) > 0 ? vec3.negate(normal) : normal,
      body: this.see(result.body, result.bodyIndex),
    };
  }

  sweepSphere(origin: Vec3, radius: number, direction: Vec3, maxDistance: number): ReturnType<CameraWorld['raycast']> {
    const [own, hit] = this.sweepResults;
    const query = {
      shape: this.sphere(radius).root,
      rotation: Quaternion.Identity(),
      startPosition: toVector3(origin),
      endPosition: toVector3(vec3.addScaled(origin, direction, maxDistance)),
      shouldHitTriggers: false,
      ignoreBody: this.hull.body,
    };
    this.physics.plugin.shapeCast(query, own, hit);
    if (!hit.hasHit || !hit.body) return null;
    return { distance: hit.hitFraction * maxDistance, body: this.see(hit.body, hit.bodyIndex) };
  }

  dispose(): void {
    for (const sphere of this.spheres.values()) sphere.dispose();
  }

  /** The same object each time, which is how the board knows that it is still on the same ground. */
  private see(body: PhysicsBody, instance = 0): HostBody {
    const instances = this.seen.get(body) ?? [];
    this.seen.set(body, instances);
    return (instances[instance] ??= new HostBody(++this.lastId, body, instance));
  }

  private sphere(radius: number): HavokShape {
    let sphere = this.spheres.get(radius);
    if (!sphere) {
      sphere = new HavokShape({ type: 'sphere', radius }, this.physics.scene);
      sphere.setLayers(this.hull.layer, this.hull.mask);
      this.spheres.set(radius, sphere);
    }
    return sphere;
  }
}

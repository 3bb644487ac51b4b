import { PhysicsRaycastResult } from '@babylonjs/core/Physics/physicsRaycastResult.js';
import type { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import type { CameraWorld } from '../camera/world-obstruction.js';
import type { GroundHit, RayWorld } from '../vehicles/board/board-world.js';
import * as quat from '../core/math/quat.js';
import * as vec3 from '../core/math/vec3.js';
import type { Vec3 } from '../core/math/vec3.js';
import { HostBody } from './host-body.js';
import type { HostPhysics } from './host-physics.js';
import { hullOf } from './hull-body.js';
import type { HullBody } from './hull-body.js';
import { frameTime } from './step-timing.js';
import { isTeleported, TeleportedGround } from './teleported-ground.js';
import { fromVector3, toVector3 } from './vectors.js';

/** The host's bodies as one board and its camera see them: through that board's filter, and without triggers. */
export class SceneWorld implements RayWorld, CameraWorld {
  private readonly seen = new WeakMap<PhysicsBody, HostBody[]>();
  /** Of those that the host moves by their nodes: the ones that are being followed, and that rays have met since. */
  private followed = new Map<HostBody, TeleportedGround>();
  private met = new Map<HostBody, TeleportedGround>();
  private lastId = 0;
  private readonly rayResult = new PhysicsRaycastResult();

  constructor(
    private readonly physics: HostPhysics,
    private readonly hull: HullBody,
  ) {}

  get gravity(): Vec3 {
    return fromVector3(this.physics.engine.gravity);
  }

  beforeStep(dt: number): void {
    [this.followed, this.met] = [this.met, this.followed];
    this.met.clear();
    const frame = frameTime(this.physics.scene) / 1000;
    for (const ground of this.followed.values()) if (ground.exists) ground.follow(dt, frame);
  }

  raycast(origin: Vec3, direction: Vec3, maxDistance: number, filter: { ignore?: object } = {}): GroundHit | null {
    const { hull, rayResult: result } = this;
    // Babylon cannot ignore a thin instance. A ray that resumes inside a convex one passes it anyway.
    const { body } = filter.ignore instanceof HostBody && filter.ignore.body.numInstances === 0 ? filter.ignore : hull;
    const end = vec3.addScaled(origin, direction, maxDistance);
    const query = { ignoreBody: body, membership: hull.layer, collideWith: hull.mask, shouldHitTriggers: false };
    this.physics.engine.raycastToRef(toVector3(origin), toVector3(end), result, query);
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

  /**
   * Physics V2 has no sweep. Five parallel rays stand in, each stopped where the sphere would touch the plane that it
   * hits.
   */
  sweepSphere(origin: Vec3, radius: number, direction: Vec3, maxDistance: number): ReturnType<CameraWorld['raycast']> {
    const side = vec3.normalize(
      vec3.cross(direction, quat.rotate(this.hull.rotation, vec3.Y)),
      vec3.perpendicular(direction),
    );
    const top = vec3.cross(side, direction);
    let nearest: ReturnType<CameraWorld['raycast']> = null;
    for (const offset of [vec3.ZERO, side, vec3.negate(side), top, vec3.negate(top)]) {
      const hit = this.raycast(vec3.addScaled(origin, offset, radius), direction, maxDistance + radius);
      if (!hit) continue;
      const touching = (vec3.dot(vec3.sub(hit.point, origin), hit.normal) + radius) / vec3.dot(direction, hit.normal);
      const distance = Math.max(0, hit.distance - radius, touching || 0);
      if (distance < (nearest?.distance ?? maxDistance)) nearest = { distance, body: hit.body };
    }
    return nearest;
  }

  /** The same object each time, which is how the board knows that it is still on the same ground. */
  private see(body: PhysicsBody, instance = 0): HostBody {
    const hull = hullOf(body);
    if (hull) return hull;
    const instances = this.seen.get(body) ?? [];
    this.seen.set(body, instances);
    const plain = (instances[instance] ??= new HostBody(++this.lastId, body, instance));
    if (!isTeleported(plain)) return plain;
    // Once its motion is known it is new ground, or the board would take that for a sudden start.
    const followed = this.followed.get(plain);
    if (!this.met.has(plain)) this.met.set(plain, followed ?? new TeleportedGround(++this.lastId, body, instance));
    return followed?.isKnown ? followed : plain;
  }
}

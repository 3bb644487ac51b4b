import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { CastingResult } from '@babylonjs/core/Physics/castingResult.js';
import type { IPhysicsPointProximityQuery } from '@babylonjs/core/Physics/physicsPointProximityQuery.js';
import { PhysicsRaycastResult } from '@babylonjs/core/Physics/physicsRaycastResult.js';
import type { IRaycastQuery } from '@babylonjs/core/Physics/physicsRaycastResult.js';
import type { IPhysicsShapeCastQuery } from '@babylonjs/core/Physics/physicsShapeCastQuery.js';
import type { IPhysicsShapeProximityCastQuery } from '@babylonjs/core/Physics/physicsShapeProximityCastQuery.js';
import type { ProximityCastResult } from '@babylonjs/core/Physics/proximityCastResult.js';
import type { ShapeCastResult } from '@babylonjs/core/Physics/shapeCastResult.js';
import type { PhysicsShape } from '@babylonjs/core/Physics/v2/physicsShape.js';
import { checkWholeNumber } from '../../core/checks.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Hit, Pose } from '../../physics/world.js';
import { checkVector3, toVector3 } from '../vectors.js';
import { BodyRecord } from './body-record.js';
import { recordsOf } from './body-set.js';
import { BODIES_BY_HANDLE } from './character-queries.js';
import { ConstraintMethods } from './constraint-methods.js';
import { checkTurn } from './havok-arguments.js';
import { havokFunctions } from './havok-functions.js';
import { castRay, castShape, nearestToPoint, nearestToShape } from './scene-queries.js';
import type { QueryScope } from './scene-queries.js';
import { ShapeRecord } from './shape-record.js';

/** The plugin's methods for queries. Once it has been disposed of they find nothing. */
export abstract class QueryMethods extends ConstraintMethods {
  /** The names under which Babylon's character controller, and many a program, look for Havok. */
  readonly _hknp = havokFunctions(this.link, this.bodies, this.constraints);
  readonly _bodies = BODIES_BY_HANDLE;
  protected isDisposed = false;
  private mostHits = 1;

  setMaxQueryCollectorHits(hits: number): void {
    this.mostHits = checkWholeNumber('maxQueryCollectorHits', hits, 1, Number.MAX_SAFE_INTEGER);
  }

  getMaxQueryCollectorHits(): number {
    return this.mostHits;
  }

  /** An empty list is filled with as many results as there are hits. */
  raycast(
    from: Vector3,
    to: Vector3,
    result: PhysicsRaycastResult | PhysicsRaycastResult[],
    query?: IRaycastQuery,
  ): void {
    const results = Array.isArray(result) ? result : [result];
    const [start, end] = [checkVector3('from', from), checkVector3('to', to)];
    const most = Math.min(this.mostHits, results.length || Infinity);
    const hits = this.isDisposed ? [] : castRay(this.link.flush(), start, end, query ?? {}, scopeOf(query ?? {}), most);
    while (results.length < hits.length) results.push(new PhysicsRaycastResult());
    results.forEach((each, i) => {
      each.reset(from, to);
      if (i >= hits.length) return;
      describeHit(each, hits[i]);
      each.setHitDistance(hits[i].distance);
    });
  }

  pointProximity(query: IPhysicsPointProximityQuery, result: ProximityCastResult): void {
    result.reset();
    if (this.isDisposed) return;
    const point = checkVector3('position', query.position);
    const hit = nearestToPoint(
      this.link.flush(),
      point,
      query.maxDistance,
      query.collisionFilter ?? {},
      scopeOf(query),
    );
    if (!hit) return;
    describeHit(result, hit);
    result.setHitDistance(hit.distance);
  }

  shapeProximity(
    query: IPhysicsShapeProximityCastQuery,
    onShape: ProximityCastResult,
    onBody: ProximityCastResult,
  ): void {
    for (const result of [onShape, onBody]) result.reset();
    if (this.isDisposed) return;
    const pose = {
      position: checkVector3('position', query.position),
      rotation: checkTurn('rotation', query.rotation),
    };
    const hit = nearestToShape(this.link.flush(), ShapeRecord.of(query.shape), pose, query.maxDistance, scopeOf(query));
    if (!hit) return;
    describeHit(onBody, hit);
    describeProbe(onShape, query.shape, pose, hit, hit.distance);
    for (const result of [onShape, onBody]) result.setHitDistance(hit.distance);
  }

  shapeCast(query: IPhysicsShapeCastQuery, onShape: ShapeCastResult, onBody: ShapeCastResult): void {
    for (const result of [onShape, onBody]) result.reset();
    if (this.isDisposed) return;
    const [position, to] = [
      checkVector3('startPosition', query.startPosition),
      checkVector3('endPosition', query.endPosition),
    ];
    const rotation = checkTurn('rotation', query.rotation);
    const hit = castShape(this.link.flush(), ShapeRecord.of(query.shape), { position, rotation }, to, scopeOf(query));
    if (!hit) return;
    const fraction = hit.distance / vec3.distance(position, to);
    describeHit(onBody, hit);
    describeProbe(onShape, query.shape, { position: vec3.lerp(position, to, fraction), rotation }, hit, 0);
    for (const result of [onShape, onBody]) result.setHitFraction(fraction);
  }
}

function scopeOf({ ignoreBody, shouldHitTriggers }: IRaycastQuery): QueryScope {
  return {
    ignored: ignoreBody && !ignoreBody.isDisposed ? recordsOf(ignoreBody) : [],
    triggers: Boolean(shouldHitTriggers),
  };
}

function describeHit(result: CastingResult, { body, point, normal, part = 0, triangle }: Hit): void {
  const record = BodyRecord.of(body);
  result.body = record?.physics;
  result.bodyIndex = record?.index;
  result.shape = record?.shape?.leaves[part]?.record.physics;
  result.setHitData(toVector3(normal), toVector3(point), triangle);
}

/** The other end of a hit, in the query shape's own space. */
function describeProbe(
  result: CastingResult,
  shape: PhysicsShape,
  { position, rotation }: Pose,
  hit: Hit,
  gap: number,
): void {
  const point = quat.unrotate(rotation, vec3.sub(vec3.addScaled(hit.point, hit.normal, gap), position));
  result.shape = shape;
  result.setHitData(toVector3(quat.unrotate(rotation, vec3.negate(hit.normal))), toVector3(point));
}

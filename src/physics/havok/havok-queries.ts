import type { ContactPoint, HP_BodyId, HP_CollectorId } from '@babylonjs/havok';
import { poseToWorld, toLocal } from '../../core/math/pose.js';
import type { Pose } from '../../core/math/pose.js';
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { ALL_LAYERS } from '../body-options.js';
import { triangleAt } from '../height-field.js';
import type { CompoundChild, Shape } from '../shape.js';
import type { SolverFilter, SolverHit, SolverQueries } from '../solver.js';
import { lowWord } from './body-registry.js';
import type { BodyRegistry } from './body-registry.js';
import type { HavokBody } from './havok-body.js';
import type { QueryContact } from './havok-calls.js';
import type { Havok } from './havok-module.js';
import { HavokShape } from './havok-shape.js';
import type { HavokStage } from './havok-stage.js';
import { fromHavokVector } from './havok-vectors.js';
import { castAcrossSeams } from './seam-ray.js';

const NO_BODY: HP_BodyId = [0n];
/** A collector for one hit keeps the nearest. One for more keeps them all, and grows past this size as it needs to. */
const MANY_HITS = 64;
/** In metres. Bodies that are this near may rest on each other. */
const NEAR = 0.05;

/** Queries go to Havok itself, since Babylon's wrappers of all but the ray can report only one hit. */
export class HavokQueries implements SolverQueries {
  private readonly havok: Havok;
  private readonly nearest: HP_CollectorId;
  private readonly all: HP_CollectorId;

  constructor(
    private readonly stage: HavokStage,
    private readonly bodies: BodyRegistry,
  ) {
    this.havok = stage.havok;
    this.nearest = this.havok.HP_QueryCollector_Create(1)[1];
    this.all = this.havok.HP_QueryCollector_Create(MANY_HITS)[1];
  }

  raycast(origin: Vec3, direction: Vec3, maxDistance: number, filter: SolverFilter): SolverHit | null {
    const { calls, world } = this.stage;
    const collector = this.forNearest();
    const [triggers, ignored] = this.scope(filter);
    const scope = { layer: filter.layer || ALL_LAYERS, mask: filter.mask, triggers, ignored };
    return castAcrossSeams(origin, direction, maxDistance, (from, reach) => {
      calls.castRay(world, collector, from, vec3.addScaled(from, direction, reach), scope);
      let nearest: SolverHit | null = null;
      for (let i = 0, count = calls.countHits(collector); i < count; i++) {
        const contact = calls.rayHit(collector, i);
        const hit = this.toHit(contact, contact.fraction * reach, filter, direction);
        if (hit && !(nearest && nearest.distance <= hit.distance)) nearest = hit;
      }
      return nearest;
    });
  }

  sweepSphere(
    origin: Vec3,
    radius: number,
    direction: Vec3,
    maxDistance: number,
    filter: SolverFilter,
  ): SolverHit | null {
    // Havok's cast passes over a surface that the shape is already leaving.
    const touching = this.closestPoint(origin, radius, filter);
    if (touching) return { ...touching, distance: 0 };
    return this.cast({ type: 'sphere', radius }, origin, quat.IDENTITY, direction, maxDistance, filter);
  }

  sweep(
    shape: Shape,
    position: Vec3,
    rotation: Quat,
    direction: Vec3,
    maxDistance: number,
    filter: SolverFilter,
  ): SolverHit | null {
    const touching = this.closestTo(shape, position, rotation, 0, filter);
    if (touching) return { ...touching, distance: 0 };
    return this.cast(shape, position, rotation, direction, maxDistance, filter);
  }

  overlap(shape: Shape, position: Vec3, rotation: Quat, filter: SolverFilter): number[] {
    return this.proximities(shape, position, rotation, 0, filter).map((hit) => hit.id);
  }

  proximities(shape: Shape, position: Vec3, rotation: Quat, maxDistance: number, filter: SolverFilter): SolverHit[] {
    return this.proximity(this.all, shape, position, rotation, maxDistance, filter);
  }

  closestTo(shape: Shape, position: Vec3, rotation: Quat, maxDistance: number, filter: SolverFilter): SolverHit | null {
    return nearestOf(this.proximity(this.forNearest(), shape, position, rotation, maxDistance, filter));
  }

  closestPoint(point: Vec3, maxDistance: number, filter: SolverFilter): SolverHit | null {
    const collector = this.forNearest();
    this.havok.HP_World_PointProximityWithCollector(this.stage.world, collector, [
      [...point],
      maxDistance,
      [filter.layer || ALL_LAYERS, filter.mask],
      ...this.scope(filter),
    ]);
    return nearestOf(
      this.collect(collector, (i) => {
        const [distance, contact] = this.havok.HP_QueryCollector_GetPointProximityResult(collector, i)[1];
        return this.toHit(readContact(contact), distance, filter);
      }),
    );
  }

  /** The other bodies that are in or by a body's bounding box. */
  near(body: HavokBody): HavokBody[] {
    if (body.shape.parts.length === 0) return [];
    const [low, high] = this.havok
      .HP_Shape_GetBoundingBox(body.shape.handle, [
        [0, 0, 0],
        [0, 0, 0, 1],
      ])[1]
      .map(fromHavokVector);
    const halfExtents = vec3.add(vec3.scale(vec3.sub(high, low), 1 / 2), [NEAR, NEAR, NEAR]);
    const { position, rotation, definition } = body;
    const center = vec3.add(position, quat.rotate(rotation, vec3.lerp(low, high, 1 / 2)));
    const filter = { ignore: definition.id, mask: ALL_LAYERS, layer: 0, triggers: true };
    return this.overlap({ type: 'box', halfExtents }, center, rotation, filter).flatMap(
      (id) => this.bodies.byId(id) ?? [],
    );
  }

  dispose(): void {
    this.havok.HP_QueryCollector_Release(this.nearest);
    this.havok.HP_QueryCollector_Release(this.all);
  }

  private cast(
    shape: Shape,
    position: Vec3,
    rotation: Quat,
    direction: Vec3,
    maxDistance: number,
    filter: SolverFilter,
  ): SolverHit | null {
    const collector = this.forNearest();
    const hits = this.withProbes(shape, position, rotation, filter, (probe, from, turn) => {
      this.havok.HP_World_ShapeCastWithCollector(this.stage.world, collector, [
        probe.handle,
        [...turn],
        [...from],
        [...vec3.addScaled(from, direction, maxDistance)],
        ...this.scope(filter),
      ]);
      return this.collect(collector, (i) => {
        const [fraction, , contact] = this.havok.HP_QueryCollector_GetShapeCastResult(collector, i)[1];
        return this.toHit(readContact(contact), fraction * maxDistance, filter, direction);
      });
    });
    return nearestOf(hits);
  }

  private proximity(
    collector: HP_CollectorId,
    shape: Shape,
    position: Vec3,
    rotation: Quat,
    maxDistance: number,
    filter: SolverFilter,
  ): SolverHit[] {
    return this.withProbes(shape, position, rotation, filter, (probe, at, turn) => {
      this.havok.HP_World_ShapeProximityWithCollector(this.stage.world, collector, [
        probe.handle,
        [...at],
        [...turn],
        maxDistance,
        ...this.scope(filter),
      ]);
      return this.collect(collector, (i) => {
        const [distance, , contact] = this.havok.HP_QueryCollector_GetShapeProximityResult(collector, i)[1];
        return this.toHit(readContact(contact), distance, filter);
      });
    });
  }

  /** To see query-only parts a query must see triggers, and then the nearest hit may be one that does not count. */
  private forNearest(): HP_CollectorId {
    return this.bodies.hasQueryOnlyParts ? this.all : this.nearest;
  }

  private scope({ triggers, ignore }: SolverFilter): [triggers: boolean, ignored: HP_BodyId] {
    return [triggers || this.bodies.hasQueryOnlyParts, this.bodies.byId(ignore)?.handle ?? NO_BODY];
  }

  /** One part at a time, as Havok finds nothing between a compound probe and a mesh. */
  private withProbes(
    shape: Shape,
    position: Vec3,
    rotation: Quat,
    filter: SolverFilter,
    query: (probe: HavokShape, position: Vec3, rotation: Quat) => SolverHit[],
  ): SolverHit[] {
    if (shape.type === 'compound') {
      return shape.children.flatMap((child) => {
        const pose = placeOf(child, { position, rotation });
        return this.withProbes(child.shape, pose.position, pose.rotation, filter, query);
      });
    }
    const probe = new HavokShape(shape, this.stage.scene);
    try {
      probe.setLayers(filter.layer || ALL_LAYERS, filter.mask);
      return query(probe, position, rotation);
    } finally {
      probe.dispose();
    }
  }

  private collect(collector: HP_CollectorId, read: (index: number) => SolverHit | null): SolverHit[] {
    const hits: SolverHit[] = [];
    const count = this.stage.calls.countHits(collector);
    for (let i = 0; i < count; i++) {
      const hit = read(i);
      if (hit) hits.push(hit);
    }
    return hits;
  }

  /** The normal of a triangle may face either way, so a cast turns it against its own direction. */
  private toHit(contact: QueryContact, distance: number, filter: SolverFilter, along?: Vec3): SolverHit | null {
    const { point, normal } = contact;
    const body = this.bodies.byHandleWord(contact.body);
    if (!body) return null;
    const { index, child, filter: own } = body.shape.partOf(contact.collider);
    if ((own.trigger && !filter.triggers) || (own.mask === 0 && filter.layer !== 0)) return null;
    let triangle = child.shape.type === 'mesh' ? contact.triangle : -1;
    if (child.shape.type === 'heightField') {
      triangle = triangleAt(child.shape, toLocal(placeOf(child, body), point));
    }
    const facing = along && vec3.dot(normal, along) > 0 ? vec3.negate(normal) : normal;
    return { id: body.definition.id, distance, point, normal: facing, part: index, triangle };
  }
}

function readContact([body, collider, , point, normal, triangle]: ContactPoint): QueryContact {
  return {
    body: lowWord(body),
    collider: collider[0],
    point: fromHavokVector(point),
    normal: fromHavokVector(normal),
    triangle,
  };
}

function placeOf({ position = vec3.ZERO, rotation = quat.IDENTITY }: CompoundChild, frame: Pose): Pose {
  return poseToWorld(frame, { position, rotation });
}

function nearestOf(hits: readonly SolverHit[]): SolverHit | null {
  return hits.reduce<SolverHit | null>((best, hit) => (best && best.distance <= hit.distance ? best : hit), null);
}

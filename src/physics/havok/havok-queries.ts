import type { ContactPoint, HP_BodyId, HP_CollectorId } from '@babylonjs/havok';
import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import { ALL_LAYERS } from '../body-options.js';
import type { Shape } from '../shape.js';
import type { SolverFilter, SolverHit } from '../solver.js';
import type { BodyRegistry } from './body-registry.js';
import type { Havok } from './havok-module.js';
import { HavokShape } from './havok-shape.js';
import type { HavokStage } from './havok-stage.js';

const NO_BODY: HP_BodyId = [0n];
/** A collector for one hit keeps the nearest. One for more keeps them all, and grows past this size as it needs to. */
const MANY_HITS = 64;

/** Queries go to Havok itself, since Babylon's wrappers of all but the ray can report only one hit. */
export class HavokQueries {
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
    const end = vec3.addScaled(origin, direction, maxDistance);
    const { collector, triggers } = this.forNearest();
    this.havok.HP_World_CastRayWithCollector(this.stage.world, collector, [
      [...origin],
      [...end],
      [ALL_LAYERS, filter.mask],
      triggers,
      this.ignored(filter),
    ]);
    return nearestOf(
      this.collect(collector, (i) => {
        const [fraction, contact] = this.havok.HP_QueryCollector_GetCastRayResult(collector, i)[1];
        return this.toHit(contact, fraction * maxDistance, direction);
      }),
    );
  }

  sweepSphere(
    origin: Vec3,
    radius: number,
    direction: Vec3,
    maxDistance: number,
    filter: SolverFilter,
  ): SolverHit | null {
    // Havok's cast passes over a surface that the sphere is already leaving.
    const touching = this.closestPoint(origin, radius, filter);
    if (touching) return { ...touching, distance: 0 };
    const end = vec3.addScaled(origin, direction, maxDistance);
    const { collector, triggers } = this.forNearest();
    return this.withProbe({ type: 'sphere', radius }, filter, (probe) => {
      this.havok.HP_World_ShapeCastWithCollector(this.stage.world, collector, [
        probe.handle,
        [0, 0, 0, 1],
        [...origin],
        [...end],
        triggers,
        this.ignored(filter),
      ]);
      return nearestOf(
        this.collect(collector, (i) => {
          const [fraction, , contact] = this.havok.HP_QueryCollector_GetShapeCastResult(collector, i)[1];
          return this.toHit(contact, fraction * maxDistance, direction);
        }),
      );
    });
  }

  overlap(shape: Shape, position: Vec3, rotation: Quat, filter: SolverFilter): number[] {
    // Havok finds nothing between a compound probe and a mesh.
    if (shape.type === 'compound') {
      return shape.children.flatMap((child) => {
        const at = vec3.add(position, quat.rotate(rotation, child.position ?? vec3.ZERO));
        return this.overlap(child.shape, at, quat.multiply(rotation, child.rotation ?? quat.IDENTITY), filter);
      });
    }
    return this.withProbe(shape, filter, (probe) => {
      this.havok.HP_World_ShapeProximityWithCollector(this.stage.world, this.all, [
        probe.handle,
        [...position],
        [...rotation],
        0,
        this.bodies.hasGhosts,
        this.ignored(filter),
      ]);
      return this.collect(this.all, (i) => {
        const [distance, , contact] = this.havok.HP_QueryCollector_GetShapeProximityResult(this.all, i)[1];
        return this.toHit(contact, distance);
      }).map((hit) => hit.id);
    });
  }

  closestPoint(point: Vec3, maxDistance: number, filter: SolverFilter): SolverHit | null {
    const { collector, triggers } = this.forNearest();
    this.havok.HP_World_PointProximityWithCollector(this.stage.world, collector, [
      [...point],
      maxDistance,
      [ALL_LAYERS, filter.mask],
      triggers,
      this.ignored(filter),
    ]);
    return nearestOf(
      this.collect(collector, (i) => {
        const [distance, contact] = this.havok.HP_QueryCollector_GetPointProximityResult(collector, i)[1];
        return this.toHit(contact, distance);
      }),
    );
  }

  dispose(): void {
    this.havok.HP_QueryCollector_Release(this.nearest);
    this.havok.HP_QueryCollector_Release(this.all);
  }

  /** To see ghosts a query must see triggers, and then the nearest hit may be one that does not count. */
  private forNearest(): { collector: HP_CollectorId; triggers: boolean } {
    const triggers = this.bodies.hasGhosts;
    return { collector: triggers ? this.all : this.nearest, triggers };
  }

  private ignored(filter: SolverFilter): HP_BodyId {
    return this.bodies.byId(filter.ignore)?.handle ?? NO_BODY;
  }

  private withProbe<T>(shape: Shape, filter: SolverFilter, query: (probe: HavokShape) => T): T {
    const probe = new HavokShape(shape, this.stage.scene);
    try {
      probe.setLayers(ALL_LAYERS, filter.mask);
      return query(probe);
    } finally {
      probe.dispose();
    }
  }

  private collect(collector: HP_CollectorId, read: (index: number) => SolverHit | null): SolverHit[] {
    const hits: SolverHit[] = [];
    const count = this.havok.HP_QueryCollector_GetNumHits(collector)[1];
    for (let i = 0; i < count; i++) {
      const hit = read(i);
      if (hit) hits.push(hit);
    }
    return hits;
  }

  /** The normal of a triangle may face either way, so a cast turns it against its own direction. */
  private toHit([handle, , , point, normal]: ContactPoint, distance: number, along?: Vec3): SolverHit | null {
    const body = this.bodies.byHandle(handle);
    if (!body || body.definition.trigger) return null;
    const facing = along && vec3.dot(normal, along) > 0 ? vec3.negate(normal) : normal;
    return { id: body.definition.id, distance, point, normal: facing, part: 0, triangle: -1 };
  }
}

function nearestOf(hits: readonly SolverHit[]): SolverHit | null {
  return hits.reduce<SolverHit | null>((best, hit) => (best && best.distance <= hit.distance ? best : hit), null);
}

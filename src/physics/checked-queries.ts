import * as checks from '../core/checks.js';
import { InputError } from '../core/input-error.js';
import * as quat from '../core/math/quat.js';
import type { Quat } from '../core/math/quat.js';
import type { Vec3 } from '../core/math/vec3.js';
import { ALL_LAYERS } from './body-options.js';
import { checkShape, checkSize, givenTriangle, holdsMesh } from './shape-checks.js';
import type { Shape } from './shape.js';
import type { Solver, SolverFilter, SolverHit } from './solver.js';
import type { Body, Hit, QueryFilter } from './world.js';

/** In metres. A query with a longer reach, `Infinity` included, looks this far. */
const MAX_REACH = 1e6;
const NO_FILTER: SolverFilter = { ignore: 0, mask: ALL_LAYERS, layer: 0, triggers: false };

/** The half of a world that only looks. */
export abstract class CheckedQueries {
  abstract getBody(id: number): Body | undefined;
  protected abstract open(): Solver;
  protected abstract own(field: string, body: Body): Body;

  raycast(origin: Vec3, direction: Vec3, maxDistance: number, filter?: QueryFilter): Hit | null {
    const from = checks.borrowVector('origin', origin);
    const along = checks.checkDirection('direction', direction);
    return this.toHit(this.open().queries().raycast(from, along, checkReach(maxDistance), this.checkFilter(filter)));
  }

  sweepSphere(origin: Vec3, radius: number, direction: Vec3, maxDistance: number, filter?: QueryFilter): Hit | null {
    const from = checks.borrowVector('origin', origin);
    const along = checks.checkDirection('direction', direction);
    const size = checkSize('radius', radius);
    return this.toHit(
      this.open().queries().sweepSphere(from, size, along, checkReach(maxDistance), this.checkFilter(filter)),
    );
  }

  sweep(
    shape: Shape,
    position: Vec3,
    rotation: Quat,
    direction: Vec3,
    maxDistance: number,
    filter?: QueryFilter,
  ): Hit | null {
    const probe = checkProbe('a sweep', shape, position, rotation);
    const along = checks.checkDirection('direction', direction);
    return this.toHit(
      this.open()
        .queries()
        .sweep(...probe, along, checkReach(maxDistance), this.checkFilter(filter)),
    );
  }

  overlap(shape: Shape, position: Vec3, rotation: Quat = quat.IDENTITY, filter?: QueryFilter): Body[] {
    const ids = this.open()
      .queries()
      .overlap(...checkProbe('an overlap', shape, position, rotation), this.checkFilter(filter));
    return [...new Set(ids)].toSorted((a, b) => a - b).flatMap((id) => this.getBody(id) ?? []);
  }

  closestPoint(point: Vec3, maxDistance: number, filter?: QueryFilter): Hit | null {
    const from = checks.checkVector('point', point);
    return this.toHit(this.open().queries().closestPoint(from, checkReach(maxDistance), this.checkFilter(filter)));
  }

  closestTo(shape: Shape, position: Vec3, rotation: Quat, maxDistance: number, filter?: QueryFilter): Hit | null {
    const probe = checkProbe('a distance', shape, position, rotation);
    return this.toHit(
      this.open()
        .queries()
        .closestTo(...probe, checkReach(maxDistance), this.checkFilter(filter)),
    );
  }

  proximities(shape: Shape, position: Vec3, rotation: Quat, maxDistance: number, filter?: QueryFilter): Hit[] {
    const probe = checkProbe('a distance', shape, position, rotation);
    return this.open()
      .queries()
      .proximities(...probe, checkReach(maxDistance), this.checkFilter(filter))
      .toSorted((p, q) => p.distance - q.distance || p.id - q.id || p.part - q.part || p.triangle - q.triangle)
      .flatMap((hit) => this.toHit(hit) ?? []);
  }

  private checkFilter(filter: QueryFilter | undefined): SolverFilter {
    if (filter === undefined) return NO_FILTER;
    checks.checkObject('filter', filter);
    const ignored = filter.ignore === undefined ? null : this.own('filter.ignore', filter.ignore);
    return {
      ignore: ignored && !ignored.removed ? ignored.id : 0,
      mask: checks.checkBits('filter.mask', filter.mask ?? ALL_LAYERS),
      layer: checks.checkBits('filter.layer', filter.layer ?? 0),
      triggers: checks.checkBoolean('filter.triggers', filter.triggers ?? false),
    };
  }

  private toHit(hit: SolverHit | null): Hit | null {
    if (hit === null) return null;
    const body = this.getBody(hit.id);
    if (body === undefined) return null;
    const { distance, point, normal } = hit;
    const part = hit.part >= 0 && body.shape.type === 'compound' ? hit.part : undefined;
    const triangle = hit.triangle < 0 ? undefined : givenTriangle(body.shape, hit.part, hit.triangle);
    return { distance, point, normal, body, part, triangle };
  }
}

function checkProbe(query: string, shape: Shape, position: Vec3, rotation: Quat): [Shape, Vec3, Quat] {
  const probe = checkShape('shape', shape);
  if (holdsMesh(probe)) throw new InputError(`shape must have an inside for ${query}, and a mesh has none`);
  return [probe, checks.checkVector('position', position), checks.checkRotation('rotation', rotation)];
}

function checkReach(maxDistance: number): number {
  if (!(typeof maxDistance === 'number' && maxDistance >= 0)) checks.refuse('maxDistance', '0 or more', maxDistance);
  return Math.min(maxDistance, MAX_REACH);
}

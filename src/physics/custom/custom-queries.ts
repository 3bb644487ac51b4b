import * as quat from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { Shape } from '../shape.js';
import type { SolverFilter, SolverHit, SolverQueries } from '../solver.js';
import { numberIndex } from './kernel-instance.js';
import type { KernelInstance } from './kernel-instance.js';

/** The numbers of one hit, as `kernel/queries/query.ts` has them. */
const HIT = 10;

/** Asks the kernel about one leaf of a shape, in its place in the world. */
type LeafQuery<T> = (shape: number, position: Vec3, rotation: Quat) => T;

export class CustomQueries implements SolverQueries {
  private readonly found: number;
  private filter: SolverFilter | null = null;
  /** A ray's hit is the same object each time. */
  private readonly hit = { id: 0, distance: 0, point: vec3.ZERO, normal: vec3.ZERO, part: 0, triangle: -1 };

  constructor(private readonly kernel: KernelInstance) {
    this.found = numberIndex(kernel.exports.queryAddress(kernel.world));
  }

  raycast(o: Vec3, d: Vec3, maxDistance: number, filter: SolverFilter): SolverHit | null {
    this.use(filter);
    return this.read(this.kernel.exports.raycast(this.kernel.world, o[0], o[1], o[2], d[0], d[1], d[2], maxDistance));
  }

  sweepSphere(o: Vec3, radius: number, d: Vec3, maxDistance: number, filter: SolverFilter): SolverHit | null {
    const { exports, world } = this.kernel;
    this.use(filter);
    const sphere = exports.probeSphere(radius);
    return this.read(exports.sweep(world, sphere, o[0], o[1], o[2], 0, 0, 0, 1, d[0], d[1], d[2], maxDistance));
  }

  closestPoint(point: Vec3, maxDistance: number, filter: SolverFilter): SolverHit | null {
    const { exports, world } = this.kernel;
    this.use(filter);
    return this.read(exports.nearest(world, exports.probeSphere(0), ...point, 0, 0, 0, 1, maxDistance));
  }

  sweep(
    shape: Shape,
    position: Vec3,
    rotation: Quat,
    direction: Vec3,
    maxDistance: number,
    filter: SolverFilter,
  ): SolverHit | null {
    const { exports, world } = this.kernel;
    this.use(filter);
    return this.first(shape, position, rotation, (leaf, p, q) =>
      exports.sweep(world, leaf, ...p, ...q, ...direction, maxDistance),
    );
  }

  closestTo(shape: Shape, position: Vec3, rotation: Quat, maxDistance: number, filter: SolverFilter): SolverHit | null {
    const { exports, world } = this.kernel;
    this.use(filter);
    return this.first(shape, position, rotation, (leaf, p, q) => exports.nearest(world, leaf, ...p, ...q, maxDistance));
  }

  overlap(shape: Shape, position: Vec3, rotation: Quat, filter: SolverFilter): number[] {
    const { exports, world } = this.kernel;
    this.use(filter);
    return this.eachLeaf(shape, position, rotation, (leaf, p, q) => {
      const count = exports.overlap(world, leaf, ...p, ...q);
      const from = numberIndex(exports.outputAddress(world));
      return [...this.kernel.numbers.subarray(from, from + count)];
    }).flat();
  }

  proximities(shape: Shape, position: Vec3, rotation: Quat, maxDistance: number, filter: SolverFilter): SolverHit[] {
    const { exports, world } = this.kernel;
    this.use(filter);
    return this.eachLeaf(shape, position, rotation, (leaf, p, q) => {
      const length = exports.proximities(world, leaf, ...p, ...q, maxDistance);
      const from = numberIndex(exports.outputAddress(world));
      return Array.from({ length }, (_, i) => ({ ...this.hitAt(from + HIT * i) }));
    }).flat();
  }

  private use(filter: SolverFilter): void {
    if (filter === this.filter) return;
    this.filter = filter;
    this.kernel.exports.setFilter(this.kernel.world, filter.ignore, filter.mask, filter.layer, filter.triggers);
  }

  private read(id: number): SolverHit | null {
    return id === 0 ? null : this.hitAt(this.found);
  }

  private hitAt(found: number): SolverHit {
    const { kernel, hit } = this;
    const { numbers } = kernel;
    hit.id = numbers[found + 9] | 0;
    hit.distance = numbers[found];
    hit.point = kernel.vectorAt(found + 1);
    hit.normal = kernel.vectorAt(found + 4);
    hit.part = numbers[found + 7] | 0;
    hit.triangle = numbers[found + 8] | 0;
    return hit;
  }

  private first(shape: Shape, position: Vec3, rotation: Quat, ask: LeafQuery<number>): SolverHit | null {
    let best: SolverHit | null = null;
    this.eachLeaf(shape, position, rotation, (...leaf) => {
      const hit = this.read(ask(...leaf));
      if (hit && (!best || hit.distance < best.distance)) best = { ...hit };
    });
    return best;
  }

  private eachLeaf<T>(shape: Shape, position: Vec3, rotation: Quat, ask: LeafQuery<T>): T[] {
    const leaves = this.kernel.shapes.take(shape);
    const answers = leaves.map((leaf) =>
      ask(
        leaf.address,
        vec3.add(position, quat.rotate(rotation, leaf.position)),
        quat.multiply(rotation, leaf.rotation),
      ),
    );
    this.kernel.shapes.release(leaves);
    return answers;
  }
}

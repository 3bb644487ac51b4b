import { clamp } from '../../math/scalar';
import { Vec3, vec3 } from '../../math/vec3';
import { embedded } from '../../memory/records';

/** A triangle whose sides are parallel to within this squared sine is taken as its edges. */
const COLLINEAR: f64 = 1e-24;

/** A point of A less a point of B, which follows it. */
@unmanaged
export class SimplexVertex extends Vec3 {
  onBX: f64;
  onBY: f64;
  onBZ: f64;

  @inline get onB(): Vec3 {
    return embedded<Vec3, SimplexVertex>(this, offsetof<Vec3>());
  }
}

/** Up to four points of the Minkowski difference A − B, and the place among them that is nearest to the origin. */
@unmanaged
export class Simplex {
  count: i32;
  /** The vertices that span that place with the newest, and their weights. They may be repeated. */
  second: SimplexVertex;
  third: SimplexVertex;
  secondWeight: f64;
  thirdWeight: f64;
  squaredDistance: f64;
  nearestX: f64;
  nearestY: f64;
  nearestZ: f64;

  @inline get nearest(): Vec3 {
    return embedded<Vec3, Simplex>(this, offsetof<Simplex>('nearestX'));
  }

  @inline vertex(index: i32): SimplexVertex {
    return embedded<SimplexVertex, Simplex>(this, offsetof<Simplex>() + usize(index) * offsetof<SimplexVertex>());
  }

  /** Finds the nearest place, which the newest vertex has a part in. False if the origin is inside. */
  solve(): bool {
    const newest = this.vertex(this.count - 1);
    this.squaredDistance = Infinity;
    if (this.count === 1) this.offer(newest, newest, 0, newest, 0);
    else if (this.count === 2) this.trySegment(newest, this.vertex(0));
    else if (this.count === 3) this.tryTriangle(newest, this.vertex(0), this.vertex(1));
    else this.tryTetrahedron(newest, this.vertex(0), this.vertex(1), this.vertex(2));
    return this.squaredDistance < Infinity;
  }

  /** Gives the point of B at the nearest place, and keeps only the vertices that span it. */
  reduce(onB: Vec3): void {
    const newest = this.vertex(this.count - 1);
    onB.copy(newest.onB).scale(1 - this.secondWeight - this.thirdWeight);
    onB.addScaled(this.second.onB, this.secondWeight).addScaled(this.third.onB, this.thirdWeight);
    let kept = 0;
    for (let i = 0; i < this.count; i++) {
      const vertex = this.vertex(i);
      if (vertex !== newest && vertex !== this.second && vertex !== this.third) continue;
      this.vertex(kept).copy(vertex);
      this.vertex(kept++).onB.copy(vertex.onB);
    }
    this.count = kept;
  }

  private trySegment(a: SimplexVertex, b: SimplexVertex): void {
    const edge = vec3().difference(b, a);
    const squared = edge.lengthSquared();
    const along = -a.dot(edge);
    if (along <= 0) return this.offer(a, a, 0, a, 0);
    // As a triple product the result is square to the edge, however near that passes to the origin.
    const nearest = vec3().cross(a, edge);
    if (along < squared) nearest.cross(edge, nearest).scale(1 / squared);
    else nearest.copy(b);
    this.offer(nearest, b, clamp(along / squared, 0, 1), b, 0);
  }

  private tryTriangle(a: SimplexVertex, b: SimplexVertex, c: SimplexVertex): void {
    const ab = vec3().difference(b, a);
    const ac = vec3().difference(c, a);
    const normal = vec3().cross(ab, ac);
    const squared = normal.lengthSquared();
    const across = vec3().cross(a, normal);
    const weightB = across.dot(ac);
    const weightC = -across.dot(ab);
    // Only rounding can put the origin beyond the old edge, and then the triangle is too narrow to trust.
    const isFlat =
      squared <= COLLINEAR * ab.lengthSquared() * ac.lengthSquared() ||
      (weightB >= 0 && weightC >= 0 && weightB + weightC > squared);
    if (isFlat || weightB < 0 || weightC < 0) {
      if (isFlat || weightC < 0) this.trySegment(a, b);
      if (isFlat || weightB < 0) this.trySegment(a, c);
      return;
    }
    const share = 1 / squared;
    this.offer(normal.scale(normal.dot(a) * share), b, weightB * share, c, weightC * share);
  }

  /** Only the faces that the origin lies outside of are tried. */
  private tryTetrahedron(a: SimplexVertex, b: SimplexVertex, c: SimplexVertex, d: SimplexVertex): void {
    const ab = vec3().difference(b, a);
    const ac = vec3().difference(c, a);
    const ad = vec3().difference(d, a);
    const normal = vec3().cross(ab, ac);
    const volume = normal.dot(ad);
    if (normal.dot(a) * volume >= 0) this.tryTriangle(a, b, c);
    if (normal.cross(ac, ad).dot(a) * volume >= 0) this.tryTriangle(a, c, d);
    if (normal.cross(ad, ab).dot(a) * volume >= 0) this.tryTriangle(a, d, b);
  }

  @inline private offer(nearest: Vec3, b: SimplexVertex, weightB: f64, c: SimplexVertex, weightC: f64): void {
    const squared = nearest.lengthSquared();
    if (squared >= this.squaredDistance) return;
    this.squaredDistance = squared;
    this.nearest.copy(nearest);
    this.second = b;
    this.third = c;
    this.secondWeight = weightB;
    this.thirdWeight = weightC;
  }
}

/**
 * An empty temporary, like `vec3`.
 * @inline
 */
export function simplex(): Simplex {
  const made = changetype<Simplex>(memory.data(offsetof<Simplex>() + 4 * offsetof<SimplexVertex>(), 8));
  made.count = 0;
  return made;
}

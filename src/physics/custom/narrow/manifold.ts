import type { Part } from '../bodies/part.js';
import { Convex } from '../geometry/convex.js';
import { Separation } from '../geometry/separation.js';
import { Vector } from '../geometry/vector.js';
import { enlarged } from '../storage.js';

/** A manifold's point is a place on A and a place on B, both as the bodies stand at the start of the step. */
export const enum Touch {
  OnA = 0,
  OnB = 3,
  Size = 6,
}

/** Four points hold up any face. */
export const MAX_POINTS = 4;
/** In choosing the deepest point, height counts as this slope across the face too, so that rounding settles no tie. */
const TIE_SLOPE = 1e-3;
/** In square metres. A point that adds less area than this to the patch adds nothing. */
const LEAST_AREA = 1e-10;

const across = new Vector();
const side = new Vector();
const edge = new Vector();

/** Where a part A meets one convex piece of another part: a normal and up to four points. */
export class Manifold extends Separation {
  /** B: the other part's convex, or one of its triangles. */
  piece = Convex.triangle();
  /** Kept for `piece` to point at. */
  readonly triangle = this.piece;
  /** The gap before A has moved at all. */
  startGap = 0;
  /** Points with a wider gap than this cannot touch within the step. */
  reach = 0;
  /** A's expected path does meet B, at `time`. */
  hits = false;
  points = new Float64Array(2 * MAX_POINTS * Touch.Size);
  count = 0;

  constructor(public other: Part) {
    super();
  }

  addPoint(onA: Vector, onB: Vector): void {
    if ((this.count + 1) * Touch.Size > this.points.length) this.points = enlarged(this.points, 2 * this.points.length);
    onA.write(this.points, this.count * Touch.Size + Touch.OnA);
    onB.write(this.points, this.count++ * Touch.Size + Touch.OnB);
  }

  /** Takes the points of a manifold with the same normal. */
  absorb(twin: Manifold): void {
    for (let at = 0; at < twin.count * Touch.Size; at += Touch.Size) {
      this.addPoint(side.read(twin.points, at + Touch.OnA), edge.read(twin.points, at + Touch.OnB));
    }
    this.reduce();
  }

  /** Keeps the deepest point, the one farthest from it, and those that add most area on either side of that line. */
  reduce(): void {
    if (this.count <= MAX_POINTS) return;
    const { points, normal } = this;
    const end = this.count * Touch.Size;
    across.perpendicular(normal).add(side.cross(normal, across)).add(side).scale(TIE_SLOPE).add(normal);
    let best = 0;
    let least = Infinity;
    for (let at = 0; at < end; at += Touch.Size) {
      const onA = across.x * points[at] + across.y * points[at + 1] + across.z * points[at + 2];
      const height = onA - normal.x * points[at + 3] - normal.y * points[at + 4] - normal.z * points[at + 5];
      if (height < least) {
        least = height;
        best = at;
      }
    }
    this.swap(0, best);

    side.read(points, 0);
    let most = -1;
    for (let at = Touch.Size; at < end; at += Touch.Size) {
      const { x, y, z } = edge.read(points, at).subtract(side);
      if (x * x + y * y + z * z > most) {
        most = x * x + y * y + z * z;
        best = at;
      }
    }
    this.swap(Touch.Size, best);

    across.cross(normal, edge.read(points, Touch.Size).subtract(side));
    this.count = 2;
    this.keepFarthest(across, end);
    this.keepFarthest(across.negate(), end);
  }

  private keepFarthest(direction: Vector, end: number): void {
    const { points } = this;
    let best = -1;
    let most = LEAST_AREA;
    for (let at = this.count * Touch.Size; at < end; at += Touch.Size) {
      const { x, y, z } = edge.read(points, at).subtract(side);
      const area = direction.x * x + direction.y * y + direction.z * z;
      if (area > most) {
        most = area;
        best = at;
      }
    }
    if (best >= 0) this.swap(this.count++ * Touch.Size, best);
  }

  private swap(first: number, second: number): void {
    const { points } = this;
    for (let k = 0; k < Touch.Size; k++) {
      const value = points[first + k];
      points[first + k] = points[second + k];
      points[second + k] = value;
    }
  }
}

/** Manifolds that are used again and again. */
export class ManifoldList {
  readonly items: Manifold[] = [];
  count = 0;

  /** The manifold after the last, to fill in. Raising `count` keeps it. */
  spare(other: Part): Manifold {
    if (this.count === this.items.length) this.items.push(new Manifold(other));
    const manifold = this.items[this.count];
    manifold.other = other;
    manifold.piece = other.mesh ? manifold.triangle : other.convex;
    return manifold;
  }

  /** Lets go of the parts that were met, each of which may hold a large mesh. */
  clear(): void {
    this.items.length = this.count = 0;
  }
}

/**
 * The ways out of an overlap that lie across two edges. The direction square to an edge of each piece counts only if
 * both edges are outermost along it, which is so when the faces on either side of each one fall away behind it.
 */
import { adjacencyOf, Link } from './adjacency.js';
import { Core } from './convex.js';
import type { Convex } from './convex.js';
import type { Separation } from './separation.js';
import { Vector } from './vector.js';

/** In metres. A new direction must be this much shorter, so that a face is kept over a rounded copy of it. */
export const LEAST_GAIN = 1e-7;
/** The squared sine below which two edges are parallel, and the direction across them is noise. */
const PARALLEL = 1e-14;
/** Only finely rounded hulls have more pairs of edges than this, and their faces point every way already. */
const MAX_PAIRS = 1 << 16;

/** An edge in the world. Its wings point from it into its two faces; a segment's are zero. */
const enum Edge {
  Start = 0,
  Along = 3,
  LeftWing = 6,
  RightWing = 9,
  Size = 12,
}

const SEGMENT = Int32Array.of(0, 3, -1, -1);
const start = new Vector();
const along = new Vector();
const left = new Vector();
const right = new Vector();
const center = new Vector();

class EdgeList {
  data = new Float64Array(12 * Edge.Size);
  end = 0;

  /** Lists the edges of a piece that could beat `best`, where the other piece's centre lies at `center`. */
  fill(piece: Convex, best: Separation): void {
    const { vertices, planes } = piece.placed();
    const links = piece.core === Core.Segment ? SEGMENT : adjacencyOf(piece.placed()).links;
    const room = (links.length / Link.Size) * Edge.Size;
    if (this.data.length < room) this.data = new Float64Array(room);
    const { data } = this;
    const { x, y, z } = center;
    const level = Math.min(best.gap, 0);
    this.end = 0;
    for (let i = 0; i < links.length; i += Link.Size) {
      const p = links[i + Link.Left];
      const q = links[i + Link.Right];
      if (p < 0) {
        right.copy(left.set(0, 0, 0));
      } else {
        // A centre that lies deep beneath both faces lies as deep along every direction between them.
        const overLeft = planes[p] * x + planes[p + 1] * y + planes[p + 2] * z - planes[p + 3];
        const overRight = planes[q] * x + planes[q + 1] * y + planes[q + 2] * z - planes[q + 3];
        if (overLeft < level && overRight < level) continue;
        left.read(planes, p);
        right.read(planes, q);
      }
      start.read(vertices, links[i + Link.From]).write(data, this.end + Edge.Start);
      along.read(vertices, links[i + Link.To]).subtract(start);
      along.normalize().write(data, this.end + Edge.Along);
      left.cross(left, along).write(data, this.end + Edge.LeftWing);
      right.cross(along, right).write(data, this.end + Edge.RightWing);
      this.end += Edge.Size;
    }
  }
}

const ofA = new EdgeList();
const ofB = new EdgeList();

/** Gives `out` the normal and gap across two edges, if any is wider than the gap it has. A is moved by `shift`. */
export function tryEdges(a: Convex, b: Convex, shift: Vector, out: Separation): void {
  center.difference(b.frame.origin, shift);
  ofA.fill(a, out);
  center.copy(a.frame.origin).add(shift);
  ofB.fill(b, out);
  if ((ofA.end / Edge.Size) * (ofB.end / Edge.Size) > MAX_PAIRS) return;
  const p = ofA.data;
  const q = ofB.data;
  for (let i = 0; i < ofA.end; i += Edge.Size) {
    along.read(p, i + Edge.Along);
    left.read(p, i + Edge.LeftWing);
    right.read(p, i + Edge.RightWing);
    start.read(p, i + Edge.Start).add(shift);
    for (let k = 0; k < ofB.end; k += Edge.Size) {
      const x = along.y * q[k + Edge.Along + 2] - along.z * q[k + Edge.Along + 1];
      const y = along.z * q[k + Edge.Along] - along.x * q[k + Edge.Along + 2];
      const z = along.x * q[k + Edge.Along + 1] - along.y * q[k + Edge.Along];
      const leftA = x * left.x + y * left.y + z * left.z;
      const rightA = x * right.x + y * right.y + z * right.z;
      if (leftA * rightA < 0) continue;
      const leftB = x * q[k + Edge.LeftWing] + y * q[k + Edge.LeftWing + 1] + z * q[k + Edge.LeftWing + 2];
      const rightB = x * q[k + Edge.RightWing] + y * q[k + Edge.RightWing + 1] + z * q[k + Edge.RightWing + 2];
      const squaredSine = x * x + y * y + z * z;
      if (leftB * rightB < 0 || (leftA + rightA) * (leftB + rightB) > 0 || squaredSine < PARALLEL) continue;

      // The normal points into A's faces and out of B's. Where it runs along them all, a face has already covered it.
      const inward = leftA + rightA - leftB - rightB;
      if (inward * inward < PARALLEL * squaredSine) continue;
      const scale = Math.sign(inward) / Math.sqrt(squaredSine);
      const gap = scale * (x * (start.x - q[k]) + y * (start.y - q[k + 1]) + z * (start.z - q[k + 2]));
      if (gap <= out.gap + LEAST_GAIN) continue;
      out.gap = gap;
      out.normal.x = x * scale;
      out.normal.y = y * scale;
      out.normal.z = z * scale;
    }
  }
}
